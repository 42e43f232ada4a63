"""Making, moving, picking and placing elements."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    Tensor,
    arange_on,
    as_type,
    certainly,
    constant,
    filled_like,
    full_on,
    is_known,
    largest,
    permuted,
    reshaped,
    same_shape,
)
from paddle_adapter.core.dtypes import dtype_of, float32, float64, int64
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_adapter.graph.trial import META
from paddle_backends.windows import Window

Shape = tuple[Any, ...]


def call(name: str, /, *inputs: Any, **attributes: Any) -> Any:
    """A primitive by its name, without the checks and conventions of an op."""
    return PRIMITIVES[name].call(*inputs, **attributes)


def expanded(x: Tensor, shape: Sequence[Any]) -> Tensor:
    return x if same_shape(x._shape, shape) else call("expanded_copy", x, shape=tuple(shape))


def flat(x: Tensor) -> Tensor:
    return x if x.ndim == 1 else reshaped(x, (math.prod(x._shape),))


def steps_on(axis: int, rank: int, count: Any) -> Tensor:
    """0, 1, ... along one axis, to broadcast over the others."""
    return reshaped(arange_on(META, count), (count, *[1] * (rank - axis - 1)))


def _part(x: Tensor, axis: int, start: Any, stop: Any) -> Tensor:
    return call("sliced", x, key=(*[slice(None)] * axis, slice(start, stop), ...))


def _positions(shape: Shape) -> Tensor:
    return reshaped(arange_on(META, math.prod(shape)), shape)


def _flat_index(shape: Shape, indices: Sequence[Tensor]) -> Tensor:
    """One index for the leading axes merged. Those given may count from the end."""
    wide = [as_type(index, int64) for index in indices]
    total, *others = [index + as_type(index < 0, int64) * size for index, size in zip(wide, shape)]
    for index, size in zip(others, shape[1:]):
        total = total * size + index
    return total


def _merged(x: Tensor, count: int) -> Tensor:
    return reshaped(x, (math.prod(x._shape[:count]), *x._shape[count:]))


def _take_at(x: Tensor, *indices: Tensor) -> Tensor:
    if len(indices) == 1:
        return call("take_slices", x, indices[0], axis=0)
    return call("take_slices", _merged(x, len(indices)), _flat_index(x._shape, indices), axis=0)


def _take_along(x: Tensor, index: Tensor, axis: int) -> Tensor:
    grid = [index if at == axis else steps_on(at, x.ndim, size) for at, size in enumerate(index._shape)]
    return _take_at(x, *grid)


def as_rows(x: Tensor, values: Tensor, indices: Sequence[Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """For writing `values` at `x[*indices]`: `x` as rows, a vector of positions from 0 on, and a row for each."""
    index, rest = _flat_index(x._shape, indices), x._shape[len(indices) :]
    rows = reshaped(expanded(values, (*index._shape, *rest)), (math.prod(index._shape), *rest))
    return _merged(x, len(indices)), flat(index), rows


def _placed(x: Tensor, values: Tensor, positions: Tensor, how: str = "with_values_at") -> Tensor:
    """`x` with `values` at flat `positions`."""
    return reshaped(call(how, flat(x), values, positions), x._shape)


def _with_slice(x: Tensor, value: Tensor, *, key: Any) -> Tensor:
    positions = call("sliced", _positions(x._shape), key=key)
    return _placed(x, reshaped(value, value._shape[max(value.ndim - positions.ndim, 0) :]), positions)


def _diagonal(x: Tensor, *, offset: Any, axes: tuple[int, int]) -> Tensor:
    others = [axis for axis in range(x.ndim) if axis not in axes]
    rows, columns = x._shape[axes[0]], x._shape[axes[1]]
    top, left = largest(-offset, 0), largest(offset, 0)
    count = largest(-largest(top - rows, left - columns), 0)
    planes = reshaped(permuted(x, (*others, *axes)), (*[x._shape[axis] for axis in others], rows * columns))
    return call("take_slices", planes, arange_on(META, count) * (columns + 1) + (top * columns + left), axis=x.ndim - 2)


def _overwritten(x: Tensor, y: Tensor, **diagonal: Any) -> Tensor:
    return _placed(x, y, _diagonal(_positions(x._shape), **diagonal))


def _triangle(x: Tensor, offset: Any, upper: bool) -> Tensor:
    gaps = steps_on(1, 2, x._shape[-1]) - steps_on(0, 2, x._shape[-2])
    return ops.where(gaps >= offset if upper else gaps <= offset, x, ops.zeros([], x.dtype))


def _rotate(x: Tensor, shifts: Sequence[Any], axes: Sequence[int]) -> Tensor:
    for shift, axis in zip(shifts, axes):
        split = -shift % largest(x._shape[axis], 1)
        x = ops.concat([_part(x, axis, split, None), _part(x, axis, 0, split)], axis)
    return x


def _reverse(x: Tensor, axes: Sequence[int]) -> Tensor:
    for axis in axes:
        x = call("take_slices", x, (x._shape[axis] - 1) - arange_on(META, x._shape[axis]), axis=axis)
    return x


def _cut(x: Tensor, sizes: Sequence[Any], axis: int) -> tuple[Tensor, ...]:
    return tuple([_part(x, axis, *ends) for ends in itertools.pairwise([0, *itertools.accumulate(sizes)])])


def _unstacked(x: Tensor, *, axis: int, count: int) -> tuple[Tensor, ...]:
    return tuple([call("sliced", x, key=(*[slice(None)] * axis, at, ...)) for at in range(count)])


def _pile(*xs: Tensor, axis: int) -> Tensor:
    return ops.concat([ops.unsqueeze(x, axis) for x in xs], axis)


def _shifted(x: Tensor, *, axis: int, steps: int, fill: Any) -> Tensor:
    source = steps_on(axis, x.ndim, x._shape[axis]) - steps
    moved = _rotate(x, [steps], [axis])
    return ops.where((source >= 0) & (source < x._shape[axis]), moved, ops.full([], fill, x.dtype))


def _window_positions(count: Any, size: Any, step: Any) -> Tensor:
    return steps_on(0, 2, count) * step + arange_on(META, size)


def _windows(x: Tensor, *, axis: int, size: Any, step: Any) -> Tensor:
    positions = _window_positions((x._shape[axis] - size) // step + 1, size, step)
    return ops.moveaxis(call("take_slices", x, positions, axis=axis), axis + 1, -1)


def _added_along(x: Tensor, positions: Tensor, length: Any, axis: int) -> Tensor:
    """The adjoint of `take_slices`, for a matrix of positions."""
    rows = ops.moveaxis(x, [axis, axis + 1], [0, 1])
    return ops.moveaxis(call("add_at", full_on(META, (length, *rows._shape[2:]), 0, x.dtype), rows, positions), 0, axis)


def _overlap_added(x: Tensor, *, length: Any, axis: int, step: Any) -> Tensor:
    positions = _window_positions(x._shape[axis], x._shape[-1], step)
    return _added_along(ops.moveaxis(x, -1, axis + 1), positions, length, axis)


def _taps(window: Window, axis: int) -> Tensor:
    """For each tap and place, the position that it reads; past the end if that lies outside."""
    size, taps = window.size[axis], steps_on(0, 2, window.kernel[axis]) * window.dilation[axis]
    positions = taps + (arange_on(META, window.counts[axis]) * window.stride[axis] - window.before[axis])
    return ops.where((positions >= 0) & (positions < size), positions, constant(META, size, int64))


def _patches(x: Tensor, *, window: Window) -> Tensor:
    rank = len(window.size)
    for axis in reversed(range(rank)):
        zeros = full_on(META, (*x._shape[: axis + 2], 1, *x._shape[axis + 3 :]), 0, x.dtype)
        x = call("take_slices", ops.concat([x, zeros], axis + 2), _taps(window, axis), axis=axis + 2)
    return permuted(x, (0, 1, *range(2, x.ndim, 2), *range(3, x.ndim, 2)))


def _overlap_add(x: Tensor, *, window: Window) -> Tensor:
    rank = len(window.size)
    x = permuted(x, (0, 1, *[2 + axis + half for axis in range(rank) for half in (0, rank)]))
    for axis, size in enumerate(window.size):
        x = _part(_added_along(x, _taps(window, axis), size + 1, axis + 2), axis + 2, 0, size)
    return x


def _restrided(x: Tensor, *, shape: Shape, strides: Shape, offset: Any) -> Tensor:
    steps = [steps_on(axis, len(shape), size) * stride for axis, (size, stride) in enumerate(zip(shape, strides))]
    return call("take_slices", flat(x), sum(steps, constant(META, offset, int64)), axis=0)


def _chosen_positions(mask: Tensor) -> Tensor:
    return flat(call("true_coordinates", flat(mask)))


def _unmasked(x: Tensor, mask: Tensor, *, shape: Shape) -> Tensor:
    zeros = _merged(full_on(META, shape, 0, x.dtype), mask.ndim)
    return reshaped(call("with_values_at", zeros, x, _chosen_positions(mask)), shape)


def _by_row(mask: Tensor, x: Tensor) -> Tensor:
    return reshaped(mask, (*mask._shape, *[1] * (x.ndim - mask.ndim)))


def _chosen_rows(chosen: Tensor, *xs: Tensor) -> Tensor:
    return reduce(lambda out, at: ops.where(_by_row(chosen == at, out), xs[at], out), range(1, len(xs)), xs[0])


def _repeated_positions(counts: Tensor) -> Tensor:
    ends = ops.cumsum(counts, dtype=int64)
    return ops.searchsorted(ends, ops.arange(ops.sum(counts), dtype=int64), right=True)


def _assembled(*parts: Tensor, places: Any, dtype: DataType | None) -> Tensor:
    like: Any = PRIMITIVES["assembled"].like
    common = dtype_of(META, like(*[part._array for part in parts], places=places, dtype=dtype).dtype)

    def built(item: Any) -> Tensor:
        if isinstance(item, list | tuple):
            return ops.stack(list(map(built, item)))
        return as_type(parts[int(item)], common) if type(item) is str else constant(META, item, common)

    return built(places)


def _progression(*, shape: Shape, dtype: DataType, start: Any, step: Any, last: Any = None) -> Tensor:
    is_whole = all([isinstance(x, int) or getattr(x, "whole", False) for x in (start, step)])
    steps = arange_on(META, shape[0])
    values = as_type(steps, int64 if is_whole else float64)
    values = values if certainly(step == 1) else values * step
    values = values if certainly(start == 0) else values + start
    return values if last is None else ops.where(steps == shape[0] - 1, constant(META, last, values.dtype), values)


def _linspace(*, shape: Shape, dtype: DataType, first: Any, last: Any) -> Tensor:
    ends = [as_type(constant(META, end, dtype if dtype.kind == "i" else float64), float64) for end in (first, last)]
    return as_type(arange_on(META, shape[0]), float64) * (ends[1] - ends[0]) / largest(shape[0] - 1, 1) + ends[0]


def _triangle_positions(*, shape: Shape, dtype: DataType, rows: Any, columns: Any, offset: Any, upper: bool) -> Tensor:
    return ops.t(ops.nonzero(_triangle(ops.ones([rows, columns], "bool"), offset, upper)))


def _full(*, shape: Shape, value: Any, dtype: DataType) -> Tensor:
    return expanded(full_on(META, (), value, dtype) if is_known(value) else constant(META, value, dtype), shape)


def _choose(condition: Tensor, x: Tensor, y: Tensor) -> Any:
    return (condition & x) | (~condition & y) if x.dtype.kind == "b" else NotImplemented


def _unchanged(x: Tensor, *others: Any, **attributes: Any) -> Tensor:
    return x


REWRITES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("copy", "same", "move", "scale_gradient"), _unchanged),
    "with_history": lambda rows, low, high, middle: middle,
    "cast_real_part": lambda x, *, dtype: ops.real(x),
    # Making
    "assembled": _assembled,
    "full": _full,
    "empty": lambda *, shape, dtype: full_on(META, shape, 0, dtype),
    "all_dropped": lambda x: filled_like(x, 0),
    "progression": _progression,
    "linspace": _linspace,
    "logspace": lambda base, exponents, *, dtype: ops.pow(base, exponents),
    "eye": lambda *, shape, dtype: steps_on(0, 2, shape[0]) == steps_on(1, 2, shape[1]),
    "grid_line": lambda *, shape, dtype: reshaped(arange_on(META, shape[0]), shape),
    "triangle_positions": _triangle_positions,
    "one_hot_rows": lambda ids, count: ops.unsqueeze(as_type(ids, int64), -1) == arange_on(META, count),
    "keep_mask": lambda *, shape, dtype, p: ops.rand(shape, float32) >= p,
    "coin_flips": lambda x, p, *, checked: ops.rand(x._shape, float32) < as_type(p, float32),
    "exponential": lambda *, shape, dtype, rate: ops.log1p(-ops.rand(shape, dtype)) / -rate,
    "cauchy": lambda *, shape, dtype: ops.tan((ops.rand(shape, dtype) - 0.5) * math.pi),
    "permutation": lambda *, shape, dtype: ops.argsort(ops.rand(shape, float64)),
    # Moving
    "relay": lambda x, axes: permuted(x, axes),
    "with_unit_axes": lambda x, shape: reshaped(x, shape),
    "broadcast_view": expanded,
    "repeated": lambda x, units, grid, shape: reshaped(expanded(reshaped(x, units), grid), shape),
    "reordered": lambda x, *, split, axes, shape: reshaped(permuted(reshaped(x, split), axes), shape),
    "reversed_view": lambda x, axes: call("reverse", x, axes=axes),
    "reverse": _reverse,
    "rotate": _rotate,
    "shifted": _shifted,
    "pile": _pile,
    "cut": _cut,
    "unstacked": _unstacked,
    # Picking
    "choose": _choose,
    "column": lambda index, *, at: call("sliced", index, key=(..., at)),
    "take_at": _take_at,
    "take_along": _take_along,
    "take_masked": lambda x, mask: call("take_slices", _merged(x, mask.ndim), _chosen_positions(mask), axis=0),
    "true_positions": lambda mask: _unstacked(call("true_coordinates", mask), axis=1, count=mask.ndim),
    "repeated_positions": _repeated_positions,
    "diagonal": _diagonal,
    "triangle": _triangle,
    "windows": _windows,
    "patches": _patches,
    "restrided": _restrided,
    "only_rows": lambda x, mask: ops.where(_by_row(mask, x), x, ops.zeros([], x.dtype)),
    "chosen_rows": _chosen_rows,
    # Placing
    "with_slice": _with_slice,
    "in_zeros": lambda x, shape, key: call("with_slice", full_on(META, shape, 0, x.dtype), x, key=key),
    "add_at_zeros": lambda x, *indices, shape: call("add_at", full_on(META, shape, 0, x.dtype), x, *indices),
    "unmasked": _unmasked,
    "overwritten": _overwritten,
    "embedded": lambda y, *, shape, **diagonal: _overwritten(full_on(META, shape, 0, y.dtype), y, **diagonal),
    "overlap_added": _overlap_added,
    "overlap_add": _overlap_add,
}
