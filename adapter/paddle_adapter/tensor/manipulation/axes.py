"""Reordering axes, and the elements along them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import permutations, repeat
from typing import Any

from paddle_adapter.core import (
    IntsLike,
    Tensor,
    as_axis,
    as_int,
    as_ints,
    inplace,
    invalid,
    op,
    out_of_range,
    permuted,
    primitive,
    reshaped,
)
from paddle_adapter.tensor.manipulation.shapes import flat, flipped
from paddle_backends.extras import layout

__all__ = [
    "flip",
    "matrix_transpose",
    "moveaxis",
    "permute",
    "reverse",
    "roll",
    "rot90",
    "swapaxes",
    "swapdims",
    "t",
    "t_",
    "transpose",
    "transpose_",
]

_RANK_OF_ORDER = {order: rank for rank in range(6) for order in permutations(range(rank))}


def swapped(x: Tensor, first: int, second: int) -> Tensor:
    axes = list(range(x._array.ndim))
    if axes:
        axes[first], axes[second] = second % len(axes), first % len(axes)
    return permuted(x, tuple(axes))


def moved(x: Tensor, sources: Sequence[int], destinations: Sequence[int]) -> Tensor:
    """A view with each source axis at its destination, both counted from the front; `x` if nothing moves."""
    if sources == destinations:
        return x
    axes = [axis for axis in range(x.ndim) if axis not in sources]
    for destination, source in sorted(zip(destinations, sources)):
        axes.insert(destination, source)
    return permuted(x, tuple(axes))


@lru_cache(maxsize=256)
def _order(name: str, rank: int, perm: tuple[int, ...]) -> tuple[int, ...]:
    axes = tuple([as_axis(axis, rank, name) for axis in perm])
    if sorted(axes) != list(range(len(axes))) or len(axes) > rank:
        raise invalid(f"{name} needs each of the {rank} axes once, or of the first few, but got {list(axes)}")
    return (*axes, *range(len(axes), rank))  # as in Paddle, the axes after a short order stay


@op(aliases={"dim0": "perm", "axis0": "perm", "axis1": "dim1"})
def transpose(x: Tensor, perm: IntsLike, name: str | int | None = None, *, dim1: int | None = None) -> Tensor:
    """A view whose axis `i` is axis `perm[i]` of `x`; `transpose(x, i, j)` swaps two axes.

    >>> paddle.transpose(paddle.zeros([2, 3, 4]), [2, 0, 1]).shape
    paddle.Size([4, 2, 3])
    """
    if (type(perm) is list or type(perm) is tuple) and _RANK_OF_ORDER.get(axes := (*perm,)) == x._array.ndim:
        return permuted(x, axes)
    other = name if dim1 is None else dim1
    if other is None or isinstance(other, str):
        return permuted(x, _order("transpose", x._array.ndim, as_ints(perm, "The perm of transpose")))
    rank = x._array.ndim
    first, second, bound = as_int(perm, "An axis"), as_int(other, "An axis"), rank or 1
    if not (-bound <= first < bound and -bound <= second < bound):
        raise out_of_range(f"transpose got the axes {first} and {second} for the shape {list(x._shape)}")
    return swapped(x, first, second)


@op
def permute(input: Tensor, dims: IntsLike, *more: int) -> Tensor:
    """A view whose axis `i` is axis `dims[i]` of `input`."""
    axes = as_ints((dims, *more) if more else dims, "The dims of permute")
    return permuted(input, axes=_order("permute", input._array.ndim, axes))


@op
def reversed_axes(x: Tensor) -> Tensor:
    """A view with the axes in reverse order."""
    rank = x._array.ndim
    return x if rank == 1 else permuted(x, tuple(range(rank - 1, -1, -1)))


@op
def t(input: Tensor, name: str | None = None) -> Tensor:
    """The transpose of a matrix, as a view; a vector or scalar is its own."""
    rank = input._array.ndim
    if rank > 2:
        raise invalid(f"t takes at most 2 axes, but got the shape {list(input._shape)}; use transpose")
    return permuted(input, axes=(1, 0)) if rank == 2 else input


@op
def matrix_transpose(x: Tensor, name: str | None = None) -> Tensor:
    """A view with the last two axes swapped."""
    if x.ndim < 2:
        raise invalid(f"matrix_transpose needs 2 axes or more, but got the shape {list(x._shape)}")
    return swapped(x, -2, -1)


def _distinct_axes(name: str, axis: Any, rank: int) -> tuple[int, ...]:
    if type(axis) is int:
        return (as_axis(axis, rank, name),)
    axes = tuple(map(as_axis, as_ints(axis, "An axis"), repeat(rank), repeat(name)))
    if len(set(axes)) != len(axes):
        raise invalid(f"{name} got an axis twice in {list(axes)}")
    return axes


@op
def moveaxis(x: Tensor, source: IntsLike, destination: IntsLike, name: str | None = None) -> Tensor:
    """A view with each source axis at its destination, and the others in their old order."""
    sources, destinations = _distinct_axes("moveaxis", source, x.ndim), _distinct_axes("moveaxis", destination, x.ndim)
    if len(sources) != len(destinations):
        raise AssertionError(f"moveaxis got {len(sources)} sources but {len(destinations)} destinations")
    return swapped(x, 0, 0) if sources == destinations else moved(x, sources, destinations)


@op
def flip(x: Tensor, axis: IntsLike, name: str | None = None) -> Tensor:
    """A copy with the elements reversed along each axis.

    `axis` is one axis or a list. Here `[]` means none, unlike in `sum`.

    >>> paddle.flip(paddle.to_tensor([[1, 2], [3, 4]]), axis=1).tolist()
    [[2, 1], [4, 3]]
    """
    rank = x._array.ndim
    axes = _distinct_axes("flip", axis, rank)
    return flipped(x, axes if rank else ())


@op(aliases={"dims": "axes"})
def rot90(x: Tensor, k: int = 1, axes: Sequence[int] = [0, 1], name: str | None = None) -> Tensor:
    """`x` turned by `k` quarters, from the first of two axes towards the second."""
    if len(axes) != 2 or x.ndim < 2:
        raise invalid(f"rot90 needs two axes of a tensor that has them, but got {list(axes)} of {list(x._shape)}")
    first, second = _distinct_axes("rot90", axes, x.ndim)
    quarters = as_int(k, "The k of rot90") % 4
    if quarters % 2 == 0:
        return flipped(x, (first, second)) if quarters else x
    return flipped(swapped(x, first, second), axes=(first if quarters == 1 else second,))


_rolled: Callable[..., Tensor] = primitive(
    lambda g, shifts, axes: _rolled(g, shifts=tuple([-shift for shift in shifts]), axes=axes),
    shielded=False,
    inputs=["x"],
)(layout.rotate)


@op
def roll(x: Tensor, shifts: IntsLike, axis: IntsLike | None = None, name: str | None = None) -> Tensor:
    """A copy with the elements shifted cyclically along each axis, or in row-major order if there is none.

    A positive shift moves elements towards the end. For several axes, `shifts` and `axis` are lists of one length.

    >>> paddle.roll(paddle.arange(4), 1).tolist()
    [3, 0, 1, 2]
    """
    if type(shifts) is int and type(axis) is int and 0 <= axis < x._array.ndim:
        return _rolled(x, (shifts,), (axis,))
    steps = as_ints(shifts, "The shifts of roll")
    axes = () if axis is None else as_ints(axis, "The axis of roll")
    if len(steps) != (len(axes) or 1):
        raise invalid(f"roll needs one shift for each axis, but got shifts {list(steps)} for axes {list(axes)}")
    rank = x._array.ndim
    if not axes or not rank:
        return reshaped(_rolled(flat(x), shifts=steps[:1], axes=(0,)), x._shape)
    totals: dict[int, int] = {}
    for one, step in zip(axes, steps):
        at = as_axis(one, rank, "roll")
        totals[at] = totals.get(at, 0) + step
    return _rolled(x, shifts=tuple(totals.values()), axes=tuple(totals))


swapaxes = swapdims = transpose
reverse = flip
t_ = inplace(t, reshapes=True)
transpose_ = inplace(transpose, reshapes=True)
