"""Reductions, scans and searches."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, certainly
from paddle_adapter.core.dtypes import bool_, int32, int64
from paddle_adapter.export.pir.operators.emitting import emit, flags_as_integers, only_for, retyped
from paddle_adapter.export.pir.operators.windows import adaptive_average
from paddle_adapter.export.writing import Writer, Writing, like_of

_SAME_DTYPE = {"#": "1.a_dtype", "D": "Undefined(ALL_DTYPE)"}


def _reduction(op: str, **fixed: Any) -> Writer:
    def write(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int], keepdim: bool = False) -> Any:
        if op == "sum":
            fixed["dtype"] = _SAME_DTYPE if x.dtype.kind in "fc" else x.dtype
        return emit(w, op, out, x, w.vector(axes), keepdim=bool(keepdim), **fixed) if axes else x

    return flags_as_integers(write)


def _mean(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int], keepdim: bool) -> Any:
    if x.ndim == 4 and tuple(axes) == (2, 3) and keepdim and x.dtype.kind == "f":  # oneDNN then keeps its layout
        return adaptive_average(w, out, x, counts=(1, 1))
    return _reduction("mean")(w, out, x, axes, keepdim)


def _of_flags(op: str) -> Writer:
    def write(w: Writing, out: Tensor, x: Tensor, axes: Sequence[int], keepdim: bool) -> Any:
        return emit(w, op, out, as_type(x, bool_), axis=list(axes), keepdim=bool(keepdim)) if axes else x

    return write


def _running_sum(w: Writing, out: Tensor, x: Tensor, axis: int, reverse: bool = False) -> Any:
    return emit(w, "cumsum", out, x, w.vector([axis], int32), flatten=False, exclusive=False, reverse=bool(reverse))


def _running_extreme(w: Writing, outs: tuple[Tensor, Tensor], x: Tensor, *, axis: int, function: str) -> Any:
    return emit(w, f"cum{function[:3]}", (outs[0], retyped(outs[1], int64)), x, axis=axis, dtype=int64)


def _sorted(w: Writing, x: Tensor, axis: int, descending: bool) -> Any:
    return emit(w, "argsort", (x, retyped(x, int64)), x, axis=axis, descending=bool(descending), stable=True)


def _first_in_order(w: Writing, out: Tensor, x: Tensor, count: Any, axis: int, descending: bool) -> Any:
    if certainly(count == x._shape[axis]):
        return _sorted(w, x, axis, descending)[1]
    outs = retyped(out, x.dtype), out
    return emit(w, "topk", outs, x, w.vector([count], int32), axis=axis, largest=bool(descending), sorted=True)[1]


def _extreme_index(w: Writing, out: Tensor, x: Tensor, axis: int | None, keepdims: bool, largest: bool) -> Any:
    op, at = "argmax" if largest else "argmin", w.vector([axis or 0])
    return emit(w, op, retyped(out, int64), x, at, keepdims=bool(keepdims), flatten=axis is None, dtype=int64)


def _insertion_points(w: Writing, out: Tensor, ordered: Tensor, values: Tensor, *, right: bool) -> Any:
    if not values.ndim:
        return NotImplemented
    return emit(w, "searchsorted", retyped(out, int64), ordered, values, out_int32=False, right=bool(right))


def _runs(w: Writing, outs: tuple[Tensor, ...], x: Tensor, *, axis: int, sort: bool, wanted: Sequence[bool]) -> Any:
    each, every = retyped(like_of(x, [outs[0]._shape[axis]]), int64), retyped(like_of(x, [x._shape[axis]]), int64)
    settings = {"return_inverse": True, "return_counts": True, "axis": [axis] * (x.ndim > 1), "dtype": int64}
    if sort:
        values, *others = emit(
            w, "unique", (outs[0], each, every, each), x, return_index=True, is_sorted=True, **settings
        )
    else:
        values, runs, counts = emit(w, "unique_consecutive", (outs[0], every, each), x, **settings)
        others = [ops.cumsum(counts) - counts, runs, counts]
    return values, *[other for other, is_wanted in zip(others, wanted) if is_wanted]


WRITERS: dict[str, Writer] = {
    "reduce_sum": _reduction("sum"),
    "reduce_mean": _mean,
    "reduce_max": _reduction("max"),
    "reduce_min": _reduction("min"),
    "prod": _reduction("prod", reduce_all=False),
    "reduce_any": _of_flags("any"),
    "reduce_all": _of_flags("all"),
    "running_sum": flags_as_integers(_running_sum),
    "cumprod": lambda w, out, x, *, axis: emit(w, "cumprod", out, x, dim=axis, exclusive=False, reverse=False),
    "logcumsumexp": lambda w, out, x, *, axis: emit(
        w, "logcumsumexp", out, x, axis=axis, flatten=False, exclusive=False, reverse=False
    ),
    "running_extreme": flags_as_integers(_running_extreme),
    "sort_values": flags_as_integers(lambda w, out, x, axis, descending: _sorted(w, x, axis, descending)[0]),
    "first_in_order": flags_as_integers(_first_in_order),
    "extreme_index": flags_as_integers(_extreme_index),
    "insertion_points": only_for("if", _insertion_points),
    "runs": flags_as_integers(_runs),
}
