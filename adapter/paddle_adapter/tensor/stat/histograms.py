"""Counting values into bins."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    IntLike,
    Tensor,
    alias,
    any_true,
    arange_on,
    as_count,
    as_int,
    as_number,
    as_type,
    check_kind,
    constant,
    copy,
    elementwise,
    full_on,
    invalid,
    is_known,
    largest,
    op,
    presumed,
    primitive,
    reshaped,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_, default_dtype, float32, float64, int64
from paddle_adapter.core.primitive import is_traced
from paddle_adapter.tensor.manipulation.positions import take_at
from paddle_backends.extras import counting

__all__ = ["bincount", "histogram", "histogram_bin_edges", "histogramdd"]


@primitive(None, lambda g, bins: take_at(g, bins))
def _weigh(b: Backend, bins: Array, weights: Array, *, length: int) -> Array:
    return counting.tally(b, bins, weights, length)


@primitive()
def _count(b: Backend, bins: Array, *, length: int) -> Array:
    return counting.tally(b, bins, None, length)


def _find_bins(b: Backend, x: Array, *, low: float, high: float, bins: int) -> Array:
    """What lies outside the range goes in a spare last bin."""
    is_inside = (x >= low) & (x <= high)
    if is_known(low, high, bins) and (high - low) * bins > 2.0**127:  # the product below could overflow
        x, low, high = x * 2.0**-64, low * 2.0**-64, high * 2.0**-64
    scaled = b.xp.clip((x - low) * bins / (high - low), min=0.0, max=bins - 1.0)
    return b.xp.where(is_inside, scaled, float(bins))


_bin_of = elementwise("bin_of", _find_bins, kinds="f")


def _ends(x: Tensor) -> tuple[Any, Any]:
    """The least and the greatest element, as numbers."""
    return as_number(ops.min(x), "An end"), as_number(ops.max(x), "An end")


def _tally(name: str, bins: Tensor, weights: Tensor | None, length: int) -> Tensor:
    """Counts in int64; totals of weights in their dtype, or float64 for integers."""
    if weights is None:
        return _count(_flat(bins), length=length)
    if weights.ndim != bins.ndim or any([size != other for size, other in zip(weights._shape, bins._shape)]):
        raise invalid(f"{name} needs weights of shape {list(bins._shape)}, but got {list(weights._shape)}")
    check_kind(name, weights, "bif")
    dtype = weights.dtype if weights.dtype.kind == "f" else float64
    return as_type(_weigh(_flat(bins), _flat(widen(as_type(weights, dtype))), length=length), dtype)


def _flat(x: Tensor) -> Tensor:
    return x if x.ndim == 1 else reshaped(x, (math.prod(x._shape),))


@op
def bincount(x: Tensor, weights: Tensor | None = None, minlength: IntLike = 0, name: str | None = None) -> Tensor:
    """How often each number from 0 up occurs in a vector, or its total weight."""
    if len(x._shape) != 1:
        raise invalid(f"bincount needs a vector, but got the shape {list(x._shape)}")
    if x.dtype.kind != "i":
        raise wrong_type(f"bincount needs integers, not {x.dtype.label}")
    length = as_count(minlength, "The minlength of bincount")
    if length < 0:
        raise invalid(f"The minlength of bincount must be 0 or more, but is {length}")
    if x._shape[0] != 0:
        least, most = _ends(x)
        if least < 0:
            raise invalid("bincount needs numbers of 0 or more, but got a negative one")
        needed = most + 1
        length = largest(length, needed)
    return _tally("bincount", as_type(x, int64), weights, length)


def _bin_count(name: str, bins: object) -> int:
    if (count := as_int(bins, f"The bins of {name}")) < 1:
        raise invalid(f"{name} needs 1 or more bins, but got {count}")
    return count


def _span(name: str, x: Tensor, given: Sequence[float] | None, margin: float) -> tuple[float, float]:
    """The range given, or else that of the values other than NaN; widened by `margin` if it is a point."""
    if given is None and is_traced(x._backend):  # a graph cannot ask whether there is a NaN
        x = x[x == x]
    if given is None and 0 not in x._shape:
        given = _ends(x)
        if not presumed(given[0] == given[0]) and any_true(x == x):
            return _span(name, x[x == x], None, margin)
    low, high = (as_number(end, f"The range of {name}") for end in given or (0, 0))
    if high < low:
        raise invalid(f"{name} needs max to be at least min, but got min {low} and max {high}")
    if is_known(low, high) and not (math.isfinite(low) and math.isfinite(high)):
        raise invalid(f"{name} needs a finite range, but got [{low}, {high}]")
    if low == high:
        margin = largest(margin, abs(low) * 2**-22)  # or it would be lost in float32
        return low - margin, high + margin
    return low, high


def _edges(x: Tensor, low: float, high: float, bins: int, dtype: DataType) -> Tensor:
    first, last = (full_on(x._backend, (), end, float64) for end in (low, high))
    return as_type(ops.lerp(first, last, arange_on(x._backend, bins + 1, float64) / bins), dtype)


@op
def histogram(
    input: Tensor,
    bins: int = 100,
    min: float = 0.0,
    max: float = 0.0,
    weight: Tensor | None = None,
    density: bool = False,
    name: str | None = None,
) -> Tensor:
    """How many values fall in each of `bins` equal parts of `[min, max]`; if those are equal, of the data's range."""
    bins = _bin_count("histogram", bins)
    check_kind("histogram", input, "if")
    min, max = as_number(min, "min"), as_number(max, "max")
    low, high = _span("histogram", input, None if min == max else (min, max), 1)
    values = widen(input) if input.dtype.kind == "f" and bins < 1 << 20 else as_type(input, float64)
    places = as_type(_bin_of(values, low=low, high=high, bins=bins), int64)
    totals = copy(_tally("histogram", places, weight, bins + 1)[:bins])
    if density:
        totals = as_type(totals, float64)
        totals = totals / ops.sum(totals) / ((high - low) / bins)
    return as_type(totals, float32) if density or weight is not None else totals


@op
def histogram_bin_edges(
    input: Tensor, bins: int = 100, min: float = 0.0, max: float = 0.0, name: str | None = None
) -> Tensor:
    """The `bins + 1` edges of equal parts of `[min, max]`; if both are 0, of the data's range."""
    bins = _bin_count("histogram_bin_edges", bins)
    return _edges(
        input, *_span("histogram_bin_edges", input, None if min == max == 0 else (min, max), 0.5), bins, default_dtype()
    )


def _edges_by_column(
    columns: Sequence[Tensor], bins: int | Sequence[int] | Sequence[Tensor], ranges: Sequence[float] | None
) -> list[Tensor]:
    each = bins if isinstance(bins, list | tuple) else [bins] * len(columns)
    if len(each) != len(columns) or (ranges is not None and len(ranges) != 2 * len(columns)):
        raise AssertionError(
            f"histogramdd needs one entry of bins and two of ranges for each of {len(columns)} columns"
        )
    edges = []
    for at, (column, spec) in enumerate(zip(columns, each)):
        if isinstance(spec, int | np.integer):
            count = _bin_count("histogramdd", spec)
            span = None if ranges is None else ranges[2 * at : 2 * at + 2]
            edges.append(_edges(column, *_span("histogramdd", column, span, 0.5), count, column.dtype))
            continue
        given = (
            as_type(spec, column.dtype) if isinstance(spec, Tensor) else constant(column._backend, spec, column.dtype)
        )
        if given.ndim != 1 or given._shape[0] < 2 or any_true(ops.diff(given) < 0):
            raise invalid(
                "Each entry of the bins of histogramdd must be a count, or a rising vector of 2 or more edges"
            )
        edges.append(copy(given))
    return edges


@op
def histogramdd(
    x: Tensor,
    bins: int | Sequence[int] | Sequence[Tensor] = 10,
    ranges: Sequence[float] | None = None,
    density: bool = False,
    weights: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, list[Tensor]]:
    """The histogram of points whose coordinates lie along the last axis, and the edges for each coordinate."""
    if len(x._shape) < 2:
        raise AssertionError(f"histogramdd needs 2 or more axes, but got the shape {list(x._shape)}")
    if x._shape[-1] > 64:
        raise invalid(f"histogramdd gives an axis for each column, so it takes at most 64, not {x._shape[-1]}")
    if x.dtype.kind != "f":
        raise wrong_type(f"histogramdd needs floats, not {x.dtype.label}")
    columns = ops.unstack(alias(x), -1)
    settings: list[Any] = [one.tolist() if isinstance(one, np.ndarray | Tensor) else one for one in (bins, ranges)]
    edges = _edges_by_column(columns, *settings)
    shape = tuple([edge._shape[0] - 1 for edge in edges])
    cells, inside = full_on(x._backend, (), 0, int64), full_on(x._backend, (), True, bool_)
    for column, edge, count in zip(columns, edges, shape):
        cells = cells * count + ops.minimum(ops.searchsorted(edge, column, right=True), count) - 1
        inside = inside & (column >= edge[0]) & (column <= edge[-1])
    size = math.prod(shape)
    totals = _tally("histogramdd", ops.where(inside, cells, size), weights, size + 1)  # the rest go in a spare cell
    totals = reshaped(as_type(totals, float64)[:size], shape)
    if density:
        totals = totals / ops.sum(totals)
        for at, edge in enumerate(edges):
            totals = totals / reshaped(as_type(ops.diff(edge), float64), (shape[at], *[1] * (len(shape) - at - 1)))
    return as_type(totals, x.dtype), edges
