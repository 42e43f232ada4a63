"""Slicing by functions, and replacing a slice."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import (
    IntLike,
    IntsLike,
    Tensor,
    as_axis,
    as_int,
    as_ints,
    copy,
    differ,
    either,
    invalid,
    op,
    out_of_range,
)
from paddle_adapter.tensor.manipulation.slices import ALL, along, sliced
from paddle_adapter.tensor.manipulation.subscripts import getitem, setitem

__all__ = ["crop", "narrow", "select_scatter", "slice", "slice_scatter", "strided_slice"]


def _slice_key(name: str, x: Tensor, axes: Any, starts: Any, ends: Any, strides: Any = None) -> tuple[Any, ...]:
    axes, starts, ends = as_ints(axes, "The axes"), as_ints(starts, "The starts"), as_ints(ends, "The ends")
    steps = (1,) * len(axes) if strides is None else as_ints(strides, "The strides")
    if not len(axes) == len(starts) == len(ends) == len(steps) > 0:
        raise invalid(f"{name} needs bounds for each of one or more axes, but got {axes}, {starts} and {ends}")
    rank = x._array.ndim
    key = [ALL] * rank
    for axis, start, end, step in zip(axes, starts, ends, steps):
        key[as_axis(axis, rank, name)] = builtins.slice(start, end, step)
    return tuple(key)


@op
def slice(input: Tensor, axes: Sequence[int], starts: IntsLike, ends: IntsLike) -> Tensor:
    """A view of `starts[i]:ends[i]` on each axis `axes[i]`.

    As in Python, negative bounds count from the end, and bounds past it are clamped.

    >>> paddle.slice(paddle.to_tensor([[1, 2, 3]]), axes=[1], starts=[-2], ends=[100]).tolist()
    [[2, 3]]
    """
    return getitem(input, _slice_key("slice", input, axes, starts, ends))


@op
def strided_slice(
    x: Tensor, axes: Sequence[int], starts: IntsLike, ends: IntsLike, strides: IntsLike, name: str | None = None
) -> Tensor:
    """`starts[i]:ends[i]:strides[i]` on each axis `axes[i]`."""
    return getitem(x, _slice_key("strided_slice", x, axes, starts, ends, strides))


@op
def narrow(input: Tensor, dim: int, start: IntLike, length: int) -> Tensor:
    """A view of `length` positions of an axis, from `start` on."""
    shape, start, length = input._shape, as_int(start, "The start of narrow"), as_int(length, "The length of narrow")
    dim = as_int(dim, "The axis of narrow")
    if not shape:
        raise AssertionError("narrow cannot be applied to a 0-D tensor")
    if not -len(shape) <= dim < len(shape):
        raise out_of_range(f"narrow got axis {dim} for the shape {list(shape)}")
    first = either(start < 0, start + shape[dim], start)
    if length < 0 or first < 0 or first + length > shape[dim]:
        raise AssertionError(f"narrow cannot take {length} positions from {start} on an axis of length {shape[dim]}")
    return sliced(input, key=along(dim % len(shape), builtins.slice(first, first + length)))


@op
def crop(x: Tensor, shape: IntsLike | None = None, offsets: IntsLike | None = None, name: str | None = None) -> Tensor:
    """A copy of the block of `shape` that starts at `offsets`. A size of -1 reaches to the end."""
    whole = x._shape
    sizes = whole if shape is None else as_ints(shape, "The shape of crop")
    starts = (0,) * len(whole) if offsets is None else as_ints(offsets, "The offsets of crop")
    ends = [either(size == -1, length, start + size) for length, start, size in zip(whole, starts, sizes)]
    if not len(sizes) == len(starts) == len(whole) or any(
        [start < 0 or end < start or end > length for length, start, end in zip(whole, starts, ends)]
    ):
        raise invalid(f"crop cannot take the shape {list(sizes)} at {list(starts)} from {list(whole)}")
    return copy(sliced(x, key=(*map(builtins.slice, starts, ends), ...)))


@op
def slice_scatter(
    x: Tensor,
    value: Tensor,
    axes: Sequence[int],
    starts: IntsLike,
    ends: IntsLike,
    strides: IntsLike,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` that has `value` in a strided slice."""
    return setitem(copy(x), _slice_key("slice_scatter", x, axes, starts, ends, strides), value)


@op
def select_scatter(x: Tensor, values: Tensor, axis: int, index: int, name: str | None = None) -> Tensor:
    """A copy of `x` that has `values` at one position of an axis."""
    at = as_axis(axis, x.ndim, "select_scatter")
    expected = x._shape[:at] + x._shape[at + 1 :]
    if differ(values._shape, expected):
        raise RuntimeError(f"select_scatter needs values of shape {list(expected)}, but got {list(values._shape)}")
    return setitem(copy(x), along(at, as_int(index, "The index of select_scatter")), values)
