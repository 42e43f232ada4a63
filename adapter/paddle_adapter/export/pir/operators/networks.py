"""Normalisation, resizing, recurrence and other layers."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, certainly, is_known, reshaped
from paddle_adapter.core.dtypes import int32, int64
from paddle_adapter.export.pir.operators.emitting import are_known, emit
from paddle_adapter.export.pir.operators.windows import as_image
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.rewrites.layout import call, expanded
from paddle_adapter.export.writing import Writer, Writing, like_of
from paddle_adapter.graph.trial import shape_only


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
    if (weight is None) != (bias is None):  # oneDNN would apply neither
        weight, bias = (
            ops.ones_like(bias) if weight is None else weight,
            ops.zeros_like(weight) if bias is None else bias,
        )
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
    scales: list[Any] = [whole if factor is None else factor for factor, whole in zip(factors, wholes)]
    by_factor = any([factor is not None for factor in factors])
    if not all([scale is not None and is_known(scale) for scale in scales]):
        if by_factor:
            raise Refusal("its scale_factor is not known until the model runs")
        scales = []
    fixed = [-1] * 3 if scales or not are_known(size) else [*[-1] * (3 - len(size)), *size]
    sizes = None if scales or are_known(size) else w.vector(size, int32)
    settings = dict(zip(("out_d", "out_h", "out_w"), fixed), scale=list(map(float, scales)), interp_method=mode)
    settings |= {
        "align_corners": anchor == "corners",
        "align_mode": int(anchor == "first"),
        "data_format": "NCHW",
    }
    if mode == "nearest" and x.ndim == 3:
        image = call("resize", as_image(x), size=(1, *size), mode=mode, align_corners=False, antialias=False)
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
    if data_format[1] != "C":  # oneDNN takes the second axis for the channels in any case
        return NotImplemented
    return emit(w, "prelu", x, x, weight, data_format="NCHW", mode="all" if weight._shape[0] == 1 else "channel")


def _ctc_loss(w: Writing, out: Tensor, logits: Tensor, labels: Tensor, *lengths: Tensor, blank: int) -> Any:
    likes = like_of(out, [*out._shape, 1]), logits
    losses, _ = emit(w, "warpctc", likes, logits, as_type(labels, int32), *lengths, blank=blank, norm_by_times=False)
    return ops.squeeze(losses, 1)


def _viterbi(
    w: Writing, outs: Any, potentials: Tensor, moves: Tensor, lengths: Tensor, *, include_bos_eos_tag: bool
) -> Any:
    inputs = potentials, moves, as_type(lengths, int64)
    return emit(w, "viterbi_decode", outs, *inputs, include_bos_eos_tag=bool(include_bos_eos_tag))


WRITERS: dict[str, Writer] = {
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
    "ctc_loss": _ctc_loss,
    "viterbi": _viterbi,
    "prelu()": _prelu,
}
