"""Convolution and pooling."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import astuple, replace
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, largest, reshaped, same_shape
from paddle_adapter.core.dtypes import int32
from paddle_adapter.export.pir.operators.emitting import are_known, emit, only_for, retyped
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.rewrites.layout import call
from paddle_adapter.export.writing import Writer, Writing, like_of
from paddle_adapter.nn.functional import pad
from paddle_adapter.nn.functional.sliding import explicit
from paddle_backends.unknown import Atom, Unknown, evaluate, symbols
from paddle_backends.windows import Window


def as_image(x: Tensor) -> Tensor:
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
        images = [as_image(one) if one is not None and one.ndim == 3 else one for one in (x, *others)]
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


def _are_equal(first: Any, second: Any) -> bool:
    """For sizes that are large enough for a window, since both may have lost their cases for smaller ones."""
    gap = first - second
    return certainly(gap == 0) or certainly(evaluate(gap, {one: _large(one) for one in symbols(gap)}) == 0)


def _large(symbol: Atom) -> Any:
    return Unknown({(symbol,): 1}) + 2**20


def _gives_counts(window: Window, axis: int, after: int, ceil: bool = False) -> bool:
    stride, room = window.stride[axis], window.size[axis] + window.before[axis] + after - _spans(window)[axis]
    room += (stride - 1) * ceil
    count = largest(room, 0) // stride - largest(-room, 0) // stride + 1  # Paddle rounds toward zero
    return _are_equal(count, window.counts[axis])


def _padding(window: Window, may_round_up: bool = False) -> dict[str, Any] | None:
    """The attributes from which Paddle finds this window for every size, if there are any."""
    axes = range(len(window.size))
    if not are_known(window.kernel, window.stride, window.dilation):
        return None
    before, same_after, ones = explicit("SAME", window.size, window.kernel, window.stride, window.dilation)
    options: list[Any] = [("EXPLICIT", window.before, window.before)] if are_known(window.before) else []
    if all(map(_are_equal, before + ones, window.before + window.dilation)) and not are_known(before, same_after):
        options.append(("SAME", [0] * len(axes), same_after))
    for (algorithm, given, ends), ceil in itertools.product(options, (False, True)[: 1 + may_round_up]):
        if all([_gives_counts(window, axis, ends[axis], ceil) for axis in axes]):
            return {"paddings": list(given), "padding_algorithm": algorithm} | ({"ceil_mode": True} if ceil else {})
    if not are_known(window.before):
        return None
    paddings: list[int] = []
    for axis, start in enumerate(window.before):
        widths = range(start + 4 * (_spans(window)[axis] + window.stride[axis]) + 64)
        if (after := next((one for one in widths if _gives_counts(window, axis, one)), None)) is None:
            return None
        paddings += [start, after]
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


def adaptive_average(w: Writing, out: Tensor, x: Tensor, *, counts: Sequence[Any]) -> Any:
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
        return adaptive_average(w, out, x, counts=window.counts) if _tiles(window) else NotImplemented
    exclusive = divisor == "inside"
    is_even = padding["padding_algorithm"] == "EXPLICIT" and len(padding["paddings"]) == x.ndim - 2
    if not exclusive and ("ceil_mode" in padding or not is_even):
        # Paddle counts only as much padding at the end as at the start, but under oneDNN it counts all.
        if not are_known(window.before):
            return NotImplemented
        padded = pad(x, [side for side in reversed(window.before) for _ in range(2)]) if any(window.before) else x
        inner = replace(window, size=padded._shape[2:], before=(0,) * len(window.before))
        return _avg_pool(w, out, padded, window=inner, divisor="inside")
    return _pool(w, out, x, "avg", window.kernel, strides=window.stride, exclusive=exclusive, **padding)


WRITERS: dict[str, Writer] = {
    "conv": _in_two_dimensions(_conv),
    "conv_transpose": _in_two_dimensions(_conv_transpose),
    "max_pool": only_for("f", _in_two_dimensions(_max_pool)),
    "avg_pool": only_for("f", _in_two_dimensions(_avg_pool)),
    "adaptive_max_pool": only_for("f", _in_two_dimensions(_adaptive_max)),
    "adaptive_avg_pool": only_for("f", _in_two_dimensions(adaptive_average)),
}
