"""Broadcasting and repeating elements."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    IntLike,
    IntsLike,
    Tensor,
    any_true,
    as_axis,
    as_int,
    as_ints,
    broadcast,
    certainly,
    constant,
    either,
    fresh_size,
    full_on,
    invalid,
    is_known,
    op,
    primitive,
    reshaped,
    sum_to,
    wrong_type,
)
from paddle_adapter.core import broadcast_shapes as common_shape
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.tensor.manipulation.calls import spread_sizes
from paddle_adapter.tensor.manipulation.joining import check_alike, stacked
from paddle_adapter.tensor.manipulation.positions import as_index, take_slices
from paddle_adapter.tensor.manipulation.shapes import flat, with_unit_axes
from paddle_backends.extras import layout

__all__ = [
    "broadcast_shape",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "cartesian_prod",
    "combinations",
    "expand",
    "expand_as",
    "meshgrid",
    "repeat_interleave",
    "tile",
]


expanded = primitive(lambda g: g, shielded=False, inputs=["x"])(layout.expanded_copy)


_repeated = primitive(
    lambda g, x_shape, units, grid: reshaped(sum_to(reshaped(g, grid), units), x_shape), shielded=False, inputs=["x"]
)(layout.repeated)


def _expand(name: str, x: Tensor, shape: Any) -> Tensor:
    return expanded(x, shape=_expanded_shape(name, x._array.shape, as_ints(shape, "A shape")))


@lru_cache(maxsize=256)
def _expanded_shape(name: str, old: tuple[int, ...], asked: tuple[int, ...]) -> tuple[int, ...]:
    sizes, added = list(asked), len(asked) - len(old)
    wrong = added < 0
    for axis, size in enumerate(asked):
        if axis < added or wrong:
            wrong = wrong or size < 0
        else:
            own = old[axis - added]
            sizes[axis] = own if certainly(own != 1) else either(size == -1, own, size)
            wrong = size < -1 or bool((size != -1) * (size != own) * (own != 1))
    if wrong:
        raise invalid(f"{name} cannot broadcast the shape {list(old)} to {list(asked)}")
    return tuple(sizes)


@op
def expand(x: Tensor, shape: IntsLike, name: str | IntLike | None = None, *more: IntLike) -> Tensor:
    """A copy broadcast to `shape`, where -1 keeps a size.

    Only axes of length 1 grow, and new ones go in front. Unlike PyTorch's view, it takes the memory of the whole
    result.

    >>> paddle.expand(paddle.to_tensor([1, 2]), [2, -1]).tolist()
    [[1, 2], [1, 2]]
    """
    shape = spread_sizes(shape, name, more)
    return x if isinstance(shape, (list, tuple)) and not shape else _expand("expand", x, shape)


@op
def broadcast_to(x: Tensor, shape: IntsLike, name: str | None = None) -> Tensor:
    """A copy broadcast to `shape`, where -1 keeps a size."""
    return x if isinstance(shape, (list, tuple)) and not shape else _expand("broadcast_to", x, shape)


@op
def expand_as(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """A copy broadcast to the shape of `y`.

    >>> paddle.expand_as(paddle.to_tensor([1, 2]), paddle.zeros([2, 2], "int64")).tolist()
    [[1, 2], [1, 2]]
    """
    return _expand("expand_as", x, y._shape)


@op
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None) -> list[Tensor]:
    """Copies of the tensors, all broadcast to one shape."""
    shape = common_shape("broadcast_tensors", *[x._shape for x in input])
    return [expanded(x, shape=shape) for x in input]


def broadcast_shapes(*shapes: Sequence[int]) -> list[int]:
    """The shape that all of `shapes` broadcast to. -1 stands for an unknown size."""
    known = [[fresh_size() if size == -1 else size for size in as_ints(shape, "A shape")] for shape in shapes]
    return [size if is_known(size) else -1 for size in common_shape("broadcast_shapes", (), *known)]


def broadcast_shape(x_shape: Sequence[int], y_shape: Sequence[int]) -> list[int]:
    """The shape that two shapes broadcast to."""
    return broadcast_shapes(x_shape, y_shape)


def _tile(name: str, x: Tensor, repeats: Any) -> Tensor:
    units, grid, shape = _tiling(name, x._array.shape, as_ints(repeats, "A number of repeats"))
    return _repeated(x, units=units, grid=grid, shape=shape)


@lru_cache(maxsize=256)
def _tiling(name: str, old: tuple[int, ...], times: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    units: list[int] = []
    grid: list[int] = []
    shape = []
    for size, count in zip((1,) * (len(times) - len(old)) + old, (1,) * (len(old) - len(times)) + times):
        if count < 0:
            raise invalid(f"{name} needs counts of 0 or more, but got {list(times)}")
        units += (size,) if certainly(count == 1) else (1, size)
        grid += (size,) if certainly(count == 1) else (count, size)
        shape.append(count * size)
    return tuple(units), tuple(grid), tuple(shape)


@op(aliases={"dims": "repeat_times"})
def tile(x: Tensor, repeat_times: IntsLike, name: str | None = None) -> Tensor:
    """`x` repeated whole along each axis. The counts are matched to the last axes.

    To repeat each element in its place, use `repeat_interleave`.

    >>> paddle.tile(paddle.to_tensor([1, 2]), [2, 2]).tolist()
    [[1, 2, 1, 2], [1, 2, 1, 2]]
    """
    return _tile("tile", x, repeat_times)


@op
def repeat(input: Tensor, repeats: IntsLike, *more: IntLike) -> Tensor:
    """`tile`, with the counts as a list or as separate arguments."""
    return _tile("repeat", input, (repeats, *more) if more else repeats)


@primitive()
def _repeated_positions(b: Backend, counts: Array) -> Array:
    return b.xp.repeat(b.xp.arange(counts.shape[0], dtype=b.xp.int64), counts)


@op
def repeat_interleave(
    x: Tensor, repeats: IntLike, axis: int | None = None, name: str | None = None, *, output_size: int | None = None
) -> Tensor:
    """Each position of an axis, or each element, repeated: all equally often, or each by its own count.

    `repeats` is a number, or a vector of counts. Without `axis`, the result is flat.

    >>> paddle.repeat_interleave(paddle.to_tensor([7, 8]), paddle.to_tensor([1, 3])).tolist()
    [7, 8, 8, 8]
    """
    if axis is None or not x.ndim:
        x = flat(x)
    old, at = x._shape, as_axis(0 if axis is None else axis, x.ndim, "repeat_interleave")
    before, after = old[:at], old[at + 1 :]
    if isinstance(repeats, Tensor) and not math.prod(repeats._shape) == 1:
        repeats = flat(repeats)
        if repeats._shape[0] != old[at] or any_true(repeats < 0):
            raise invalid(f"repeat_interleave needs {old[at]} counts of 0 or more, but got {repeats}")
        out = take_slices(x, _repeated_positions(as_index("repeat_interleave", repeats)), axis=at)
    else:
        count = as_int(repeats, "The repeats of repeat_interleave")
        if count < 0:
            raise invalid(f"repeat_interleave needs a count of 0 or more, but got {count}")
        units, grid = (*before, old[at], 1, *after), (*before, old[at], count, *after)
        out = _repeated(x, units=units, grid=grid, shape=(*before, old[at] * count, *after))
    if output_size is not None and output_size != -1 and out._shape[at] != output_size:
        raise invalid(f"repeat_interleave got output_size={output_size}, but the repeats give {out._shape[at]}")
    return out


def _grid_lines(name: str, vectors: Sequence[Tensor]) -> tuple[list[Tensor], tuple[int, ...]]:
    """Each vector on an axis of its own, and the shape that they broadcast to."""
    check_alike(name, vectors)
    if any([x.ndim > 1 for x in vectors]):
        raise invalid(f"{name} takes vectors, but got shapes {[list(x._shape) for x in vectors]}")
    shape = tuple([math.prod(x._shape) for x in vectors])
    return [with_unit_axes(x, shape=(shape[at], *[1] * (len(shape) - at - 1))) for at, x in enumerate(vectors)], shape


@op
def meshgrid(*args: Any, indexing: str | None = None, name: str | None = None) -> list[Tensor]:
    """A grid of coordinates for each vector. `indexing="xy"` swaps the first two axes.

    It takes the vectors, or one list of them. The default is "ij", where NumPy's is "xy".

    >>> rows, columns = paddle.meshgrid(paddle.arange(2), paddle.arange(3))
    >>> rows.tolist(), columns.tolist()
    ([[0, 0, 0], [1, 1, 1]], [[0, 1, 2], [0, 1, 2]])
    """
    vectors = list(args[0] if len(args) == 1 and isinstance(args[0], list | tuple) else args)
    if indexing not in (None, "ij", "xy"):
        raise invalid(f"The indexing of meshgrid must be 'ij' or 'xy', not {indexing!r}")
    step = -1 if indexing == "xy" else 1
    lines, shape = _grid_lines("meshgrid", vectors[:2][::step] + vectors[2:])
    return [expanded(line, shape=shape) for line in lines[:2][::step] + lines[2:]]


@op
def cartesian_prod(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """One row for each way to take an element from every vector. A single vector is returned as it is."""
    lines, shape = _grid_lines("cartesian_prod", x)
    if len(x) == 1:
        return x[0]
    grid = stacked(*[broadcast(line, shape=shape) for line in lines], axis=len(x))
    return reshaped(grid, (math.prod(shape), len(x)))


@op
def combinations(x: Tensor, r: int = 2, with_replacement: bool = False, name: str | None = None) -> Tensor:
    """One row for each way to choose `r` elements of a vector, in order."""
    if x.ndim != 1:
        raise wrong_type(f"combinations needs a vector, but got the shape {list(x._shape)}")
    if not isinstance(r, int) or r < 0:
        raise invalid(f"The r of combinations must be an integer of 0 or more, not {r!r}")
    check_repeats(r, "The r of combinations")
    length = x._shape[0]
    if r == 0:
        return full_on(x._backend, (0,), 0, x.dtype)
    if not is_known(length):
        return take_slices(x, full_on(x._backend, (fresh_size(), r), 0, int64), axis=0)
    gap = 0 if with_replacement else 1
    chosen = np.arange(length)[:, None]
    for later in reversed(range(r - 1)):
        # Each row branches into every next element that leaves room for the later ones.
        counts = np.maximum(length - gap * later - chosen[:, -1] - gap, 0)
        chosen = chosen.repeat(counts, 0)
        offsets = np.arange(len(chosen)) - (counts.cumsum() - counts).repeat(counts)
        chosen = np.column_stack([chosen, chosen[:, -1] + gap + offsets])
    return take_slices(x, constant(x._backend, chosen, int64), axis=0)
