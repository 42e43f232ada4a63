"""Convolution, pooling, normalisation, resizing and recurrence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, certainly, is_known, largest, reshaped, same_shape
from paddle_adapter.core.dtypes import int32, int64
from paddle_adapter.export.pir.operators.emitting import are_known, emit, only_for, retyped
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.rewrites.layout import call, expanded
from paddle_adapter.export.writing import Writer, Writing, like_of
from paddle_adapter.graph.trial import shape_only
from paddle_backends.unknown import evaluate
from paddle_backends.windows import Window


def _as_image(x: Tensor) -> Tensor:
    return reshaped(x, (*x._shape[:2], 1, x._shape[2]))


def _like_image(like: Tensor) -> Tensor:
    return like_of(like, (*like._shape[:2], 1, like._shape[2]))


def _in_two_dimensions(writer: Writer) -> Writer:
    """PIR has no ops for one spatial axis."""

    def write(w: Writing, out: Any, x: Tensor, *others: Any, **attributes: Any) -> Any:
        if x.ndim != 3:
            return writer(w, out, x, *others, **attributes)
        if window := attributes.get("window"):
            attributes["window"] = Window(*[(one, *part) for one, part in zip((1, 1, 1, 1, 0, 1), astuple(window))])
        if "counts" in attributes:
            attributes["counts"] = (1, *attributes["counts"])
        images = [_as_image(one) if one is not None and one.ndim == 3 else one for one in (x, *others)]
        if type(out) is not tuple:
            result = writer(w, _like_image(out), *images, **attributes)
            return result if result is NotImplemented else reshaped(result, out._shape)
        results = writer(w, tuple(map(_like_image, out)), *images, **attributes)
        return results if results is NotImplemented else [reshaped(one, out[0]._shape) for one in results]

    return write


def _format(x: Tensor) -> str:
    return "NCDHW" if x.ndim == 5 else "NCHW"


def _spans(window: Window) -> list[Any]:
    return [(kernel - 1) * dilation + 1 for kernel, dilation in zip(window.kernel, window.dilation)]


def _gives_counts(window: Window, axis: int, after: int, ceil: bool = False) -> bool:
    stride, room = window.stride[axis], window.size[axis] + window.before[axis] + after - _spans(window)[axis]
    room += (stride - 1) * ceil
    count = largest(room, 0) // stride - largest(-room, 0) // stride + 1  # Paddle rounds toward zero
    return certainly(count == window.counts[axis]) or certainly(evaluate(count - window.counts[axis], {}) == 0)


def _padding(window: Window, may_round_up: bool = False) -> dict[str, Any] | None:
    """The attributes from which Paddle finds this window for every size, if there are any."""
    axes = range(len(window.size))
    if not are_known(window.kernel, window.stride, window.dilation):
        return None
    if not are_known(window.before):
        ceiled = [-(-size // stride) for size, stride in zip(window.size, window.stride)]
        is_same = same_shape(ceiled, window.counts) and set(window.dilation) == {1}
        return {"paddings": [0] * len(axes), "padding_algorithm": "SAME"} if is_same else None
    for ceil in (False, True)[: 1 + may_round_up]:
        if all([_gives_counts(window, axis, window.before[axis], ceil) for axis in axes]):
            return {"paddings": list(window.before), "padding_algorithm": "EXPLICIT"} | (
                {"ceil_mode": True} if ceil else {}
            )
    paddings = []
    for axis, before in enumerate(window.before):
        options = range(before + 4 * (_spans(window)[axis] + window.stride[axis]) + 64)
        if (after := next((one for one in options if _gives_counts(window, axis, one)), None)) is None:
            return None
        paddings += [before, after]
    return {"paddings": paddings, "padding_algorithm": "EXPLICIT"}


def _plus_bias(x: Tensor, bias: Tensor | None) -> Tensor:
    return x if bias is None else x + reshaped(bias, (1, *bias._shape, *[1] * (x.ndim - 2)))


def _conv_settings(x: Tensor, window: Window, groups: int) -> dict[str, Any]:
    return {"strides": window.stride, "dilations": window.dilation, "groups": groups, "data_format": _format(x)}


def _conv(w: Writing, out: Tensor, x: Tensor, weight: Tensor, bias: Any, *, window: Window, groups: int) -> Any:
    if (padding := _padding(window)) is None or x.dtype.kind != "f":
        return NotImplemented
    is_depthwise = x.ndim == 4 and groups > 1 and certainly(x._shape[1] == groups)
    op = "depthwise_conv2d" if is_depthwise else f"conv{x.ndim - 2}d"
    return _plus_bias(emit(w, op, out, x, weight, **padding, **_conv_settings(x, window, groups)), bias)


def _conv_transpose(
    w: Writing, out: Tensor, x: Tensor, weight: Tensor, bias: Any, *, window: Window, groups: int
) -> Any:
    if not are_known(window.before, window.after) or x.dtype.kind != "f":
        return NotImplemented
    extra = [before - after for before, after in zip(window.before, window.after)]
    if all([0 <= one < stride for one, stride in zip(extra, window.stride)]):
        padding = {"paddings": window.before, "output_padding": extra if any(extra) else []}
    elif min(window.after) >= 0:
        padding = {"paddings": [one for pair in zip(window.before, window.after) for one in pair], "output_padding": []}
    else:
        return NotImplemented
    settings = padding | _conv_settings(x, window, groups) | {"padding_algorithm": "EXPLICIT"}
    if x.ndim == 5:
        return _plus_bias(emit(w, "conv3d_transpose", out, x, weight, output_size=[], **settings), bias)
    return _plus_bias(emit(w, "conv2d_transpose", out, x, weight, w.vector([]), **settings), bias)


def _pool(w: Writing, out: Tensor, x: Tensor, kind: str, kernel: Sequence[Any], **settings: Any) -> Any:
    rank = x.ndim - 2
    usual = {"strides": [1] * rank, "paddings": [0] * rank, "padding_algorithm": "EXPLICIT", "ceil_mode": False}
    usual |= {"exclusive": True, "adaptive": False, "global_pooling": False}
    settings = usual | settings | {"data_format": _format(x), "pooling_type": kind}
    if rank == 3:
        return emit(w, "pool3d", out, x, kernel_size=kernel, **settings)
    return emit(w, "pool2d", out, x, w.vector(kernel), **settings)


def _with_indices(w: Writing, outs: Any, x: Tensor, kernel: Sequence[Any], **settings: Any) -> Any:
    rank = x.ndim - 2
    usual = {
        "strides": [1] * rank,
        "paddings": [0] * rank,
        "ceil_mode": False,
        "adaptive": False,
        "global_pooling": False,
    }
    likes = outs[0], retyped(outs[1], int32)
    return emit(w, f"max_pool{rank}d_with_index", likes, x, kernel_size=kernel, **usual | settings)


def _adaptive_max(w: Writing, out: Any, x: Tensor, *, counts: Sequence[Any], with_mask: bool) -> Any:
    results = _with_indices(w, out if with_mask else (out, out), x, counts, adaptive=True)
    return results if with_mask or results is NotImplemented else results[0]


def _adaptive_average(w: Writing, out: Tensor, x: Tensor, *, counts: Sequence[Any]) -> Any:
    return _pool(w, out, x, "avg", counts, adaptive=True)


def _tiles(window: Window) -> bool:
    covered = [count * kernel for count, kernel in zip(window.counts, window.kernel)]
    return window.is_whole or (same_shape(window.kernel, window.stride) and same_shape(covered, window.size))


def _max_pool(w: Writing, out: Any, x: Tensor, *, window: Window, with_mask: bool) -> Any:
    if set(window.dilation) != {1}:
        raise Refusal("Paddle's max pooling has no dilation")
    if (padding := _padding(window, True)) is None:
        return _adaptive_max(w, out, x, counts=window.counts, with_mask=with_mask) if _tiles(window) else NotImplemented
    if not with_mask:
        return _pool(w, out, x, "max", window.kernel, strides=window.stride, **padding)
    if padding.pop("padding_algorithm") == "SAME" or len(padding["paddings"]) != x.ndim - 2:
        raise Refusal("Paddle gives the positions of maxima only for equal padding at both ends")
    return _with_indices(w, out, x, window.kernel, strides=window.stride, **padding)


def _avg_pool(w: Writing, out: Tensor, x: Tensor, *, window: Window, divisor: str) -> Any:
    if divisor == "one":
        return ops.sum(call("patches", x, window=window), list(range(2, x.ndim)))
    if (padding := _padding(window, True)) is None:
        return _adaptive_average(w, out, x, counts=window.counts) if _tiles(window) else NotImplemented
    return _pool(w, out, x, "avg", window.kernel, strides=window.stride, exclusive=divisor == "inside", **padding)


def _fixed_norm(w: Writing, out: Tensor, x: Tensor, *vectors: Any, epsilon: float) -> Any:
    weight, bias, mean, variance = vectors
    if not 2 <= x.ndim <= 5 or any(
        [one is not None and (one.ndim != 1 or one.dtype is not x.dtype) for one in vectors]
    ):
        return NotImplemented
    weight, bias = ops.ones_like(mean) if weight is None else weight, ops.zeros_like(mean) if bias is None else bias
    outs = out, mean, mean, mean, mean, shape_only([-1], DataType.UINT8)
    mode = {"is_test": True, "momentum": 0.9, "use_global_stats": False, "trainable_statistics": False}
    op = (
        "batch_norm_"
        if all([getattr(w.source(one), "persistable", False) for one in (mean, variance)])
        else "batch_norm"
    )
    return emit(w, op, outs, x, mean, variance, weight, bias, epsilon=float(epsilon), data_format="NCHW", **mode)[0]


def _layer_norm(w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, *, width: Any, epsilon: float) -> Any:
    if x.ndim < 2 or any([one is not None and (one.ndim != 1 or one.dtype is not x.dtype) for one in (weight, bias)]):
        return NotImplemented
    moments = like_of(x, x._shape[:-1])
    settings = {"epsilon": float(epsilon), "begin_norm_axis": x.ndim - 1}
    return emit(w, "layer_norm", (out, moments, moments), x, weight, bias, **settings)[0]


def _group_norm(w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, *, groups: Any, epsilon: float) -> Any:
    if not is_known(groups):
        return NotImplemented
    moments, settings = like_of(x, [x._shape[0], groups]), {"groups": groups, "data_format": "NCHW"}
    return emit(w, "group_norm", (out, moments, moments), x, weight, bias, epsilon=float(epsilon), **settings)[0]


def _rescale(
    w: Writing, out: Tensor, x: Tensor, *, size: Any, factors: Any, mode: str, anchor: str, antialias: bool
) -> Any:
    if antialias:
        raise Refusal("Paddle's format has no interpolation with antialias")
    for axis, (old, new) in enumerate(zip(x._shape[2:], size), 2):
        # Paddle's kernel gives the first pixel here, and not the middle.
        if certainly(new == 1) and not certainly(old == 1) and anchor == "centres" and mode != "nearest":
            if mode == "bicubic" or any([factor is not None for factor in factors]):
                raise Refusal("Paddle's kernel is wrong for an output size of 1")
            middle = call("sliced", x, key=(*[slice(None)] * axis, slice((old - 1) // 2, old // 2 + 1), ...))
            x = ops.mean(middle, axis, keepdim=True)
    wholes = [new // old if certainly(new // old * old == new) else None for old, new in zip(x._shape[2:], size)]
    scales = [whole if factor is None else factor for factor, whole in zip(factors, wholes)]
    by_factor = any([factor is not None for factor in factors])
    if not all([scale is not None and is_known(scale) for scale in scales]):
        if by_factor:
            raise Refusal("its scale_factor is not known until the model runs")
        scales = []
    fixed = [-1] * 3 if scales or not are_known(size) else [*[-1] * (3 - len(size)), *size]
    sizes = None if scales or are_known(size) else w.vector(size, int32)
    settings = dict(zip(("out_d", "out_h", "out_w"), fixed), scale=list(map(float, scales)), interp_method=mode)
    settings |= {"align_corners": anchor == "corners", "align_mode": int(anchor == "first"), "data_format": _format(x)}
    if mode == "nearest" and x.ndim == 3:
        image = call("resize", _as_image(x), size=(1, *size), mode=mode, align_corners=False, antialias=False)
        return NotImplemented if by_factor else reshaped(image, out._shape)
    return emit(w, f"{mode}_interp", out, x, sizes, None, None, **settings)


def _resize(w: Writing, out: Tensor, x: Tensor, *, size: Any, align_corners: bool, **settings: Any) -> Any:
    anchor = "corners" if align_corners else "centres"
    return _rescale(w, out, x, size=size, factors=[None] * len(size), anchor=anchor, **settings)


def _rnn(w: Writing, outs: Any, x: Tensor, states: list[Tensor], weights: Any, lengths: Any, mode: str) -> list[Tensor]:
    stacked, unused = [ops.unsqueeze(state, 0) for state in states], like_of(x, [])
    settings = {"input_size": x._shape[2], "hidden_size": states[0]._shape[1], "num_layers": 1, "is_bidirec": False}
    settings |= {"mode": mode, "dropout_prob": 0.0, "seed": 0, "is_test": True}
    inputs = x, stacked, weights, lengths, ops.zeros([], DataType.UINT8)
    history, _, finals, _ = emit(w, "rnn", (outs[0], unused, stacked, unused), *inputs, **settings)
    return [history, *[ops.squeeze(final, 0) for final in finals]]


def _recurrence(w: Writing, outs: Any, x: Tensor, active: Any, h: Tensor, c: Any, *weights: Any, mode: str) -> Any:
    w_ih, w_hh, b_ih, b_hh, w_ho = weights
    if w_ho is not None or certainly(x._shape[0] <= 1) or not are_known(x._shape[2], h._shape[1]):
        return NotImplemented
    biases = [ops.zeros(w_ih._shape[:1], x.dtype) if bias is None else bias for bias in (b_ih, b_hh)]
    states, cell = [h] if c is None else [h, c], [w_ih, w_hh, *biases]
    if active is None:
        return _rnn(w, outs, x, states, cell, None, mode)
    # The op wants the active steps first. An idle one shows the state after the last active step before it.
    flags = as_type(active, int32)
    x = call("take_along", x, expanded(ops.argsort(-flags, 0, stable=True), x._shape), 0)
    history, *finals = _rnn(w, outs, x, states, cell, as_type(ops.sum(flags, [0, 2]), int32), mode)
    steps = expanded(ops.cumsum(flags, 0, int64), history._shape)
    return call("take_along", ops.concat([ops.unsqueeze(h, 0), history]), steps, 0), *finals


def _embedding(w: Writing, out: Tensor, weight: Tensor, ids: Tensor, *, padding_idx: int) -> Any:
    if weight.dtype.kind != "f" or weight.ndim != 2 or not ids.ndim:
        return NotImplemented
    return emit(w, "embedding", out, ids, weight, padding_idx=max(padding_idx, -1), sparse=False)


def _along_axis(op: str) -> Writer:
    return lambda w, out, x, *, axis: emit(w, op, out, x, axis=-1 if axis == x.ndim - 1 else axis)


def _grid_sample(w: Writing, out: Tensor, x: Tensor, grid: Tensor, *, align_corners: bool, **modes: str) -> Any:
    return emit(w, "grid_sample", out, x, as_type(grid, x.dtype), align_corners=bool(align_corners), **modes)


def _prelu(w: Writing, outs: Any, x: Tensor, weight: Tensor, data_format: str = "NCHW", name: Any = None) -> Any:
    if x.ndim < 2 or weight.ndim != 1 or weight.dtype is not x.dtype or not is_known(*weight._shape):
        return NotImplemented
    layout = "NCHW" if data_format[1] == "C" else "NHWC"
    return emit(w, "prelu", x, x, weight, data_format=layout, mode="all" if weight._shape[0] == 1 else "channel")


WRITERS: dict[str, Writer] = {
    "conv": _in_two_dimensions(_conv),
    "conv_transpose": _in_two_dimensions(_conv_transpose),
    "max_pool": only_for("f", _in_two_dimensions(_max_pool)),
    "avg_pool": only_for("f", _in_two_dimensions(_avg_pool)),
    "adaptive_max_pool": only_for("f", _in_two_dimensions(_adaptive_max)),
    "adaptive_avg_pool": only_for("f", _in_two_dimensions(_adaptive_average)),
    "fixed_norm": _fixed_norm,
    "layer_norm": _layer_norm,
    "group_norm": _group_norm,
    "resize": _resize,
    "rescale": _rescale,
    "grid_sample": _grid_sample,
    "softmax": _along_axis("softmax"),
    "log_softmax": _along_axis("log_softmax"),
    "embedding": _embedding,
    "recurrence": _recurrence,
    "traced": lambda w, out, ids, parents: emit(w, "gather_tree", out, ids, as_type(parents, ids.dtype)),
    "prelu()": _prelu,
}
