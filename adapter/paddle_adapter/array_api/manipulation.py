"""The standard's functions that rearrange arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter import core
from paddle_adapter.array_api.dtypes import alike
from paddle_adapter.core import Tensor, as_axis, invalid

Axes = int | tuple[int, ...]


def listed(numbers: Any) -> list[int]:
    return list(numbers) if isinstance(numbers, list | tuple) else [numbers]


def axes_of(axis: Axes | None, rank: int, name: str) -> list[int]:
    """None is all of them. An empty tuple is none, where Paddle would take all."""
    return list(range(rank)) if axis is None else [as_axis(one, rank, name) for one in listed(axis)]


def flat(x: Tensor) -> Tensor:
    return reshape(x, (int(x.size),))


def reshape(x: Tensor, /, shape: tuple[int, ...], *, copy: bool | None = None) -> Tensor:
    """A size of 0 means 0, where Paddle would keep the old size."""
    sizes = listed(shape)
    if 0 in sizes and x.size:
        raise invalid(f"reshape cannot give the shape {sizes} to {x.size} elements")
    return ops.view(x, sizes) if copy is False else ops.reshape(ops.clone(x) if copy else x, sizes)


def broadcast_shapes(*shapes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(reduce(partial(core.broadcast_shapes, "broadcast_shapes"), map(tuple, shapes), ()))


def broadcast_to(x: Tensor, /, shape: tuple[int, ...]) -> Tensor:
    return ops.broadcast_to(x, listed(shape))


def broadcast_arrays(*arrays: Tensor) -> tuple[Tensor, ...]:
    shape = broadcast_shapes(*[x._shape for x in arrays])
    return tuple([x if x.shape == shape else broadcast_to(x, shape) for x in arrays])


def concat(arrays: Sequence[Tensor], /, *, axis: int | None = 0) -> Tensor:
    return ops.concat(alike(*(map(flat, arrays) if axis is None else arrays)), axis or 0)


def stack(arrays: Sequence[Tensor], /, *, axis: int = 0) -> Tensor:
    return ops.stack(alike(*arrays), axis)


def unstack(x: Tensor, /, *, axis: int = 0) -> tuple[Tensor, ...]:
    return tuple(ops.unbind(x, axis))


def expand_dims(x: Tensor, /, axis: Axes = 0) -> Tensor:
    return reduce(ops.unsqueeze, sorted(axes_of(axis, x.ndim + len(listed(axis)), "expand_dims")), x)


def squeeze(x: Tensor, /, axis: Axes) -> Tensor:
    axes = axes_of(axis, x.ndim, "squeeze")
    if any([x.shape[at] != 1 for at in axes]):
        raise invalid(f"squeeze cannot drop the axes {axes} of the shape {list(x.shape)}, since not all have size 1")
    return ops.squeeze(x, axes) if axes else x


def flip(x: Tensor, /, *, axis: Axes | None = None) -> Tensor:
    return ops.flip(x, axes_of(axis, x.ndim, "flip"))


def moveaxis(x: Tensor, source: Axes, destination: Axes, /) -> Tensor:
    return ops.moveaxis(x, listed(source), listed(destination))


def permute_dims(x: Tensor, /, axes: tuple[int, ...]) -> Tensor:
    return ops.transpose(x, list(axes))


def repeat(x: Tensor, repeats: int | Tensor, /, *, axis: int | None = None) -> Tensor:
    x, axis = (flat(x), 0) if axis is None else (x, axis)
    if isinstance(repeats, Tensor):
        repeats = ops.expand(repeats.astype("int64"), [x.shape[axis]])
    return ops.repeat_interleave(x, repeats, axis)


def roll(x: Tensor, /, shift: Axes, *, axis: Axes | None = None) -> Tensor:
    if axis is None:
        return reshape(ops.roll(flat(x), shift, 0), x._shape)
    axes = listed(axis)
    return ops.roll(x, listed(shift) if isinstance(shift, list | tuple) else [shift] * len(axes), axes)


def tile(x: Tensor, repetitions: tuple[int, ...], /) -> Tensor:
    counts = listed(repetitions)
    tiled = ops.tile(x, [count or 1 for count in counts])
    return tiled[(..., *[slice(None if count else 0) for count in counts])]


def take(x: Tensor, indices: Tensor, /, *, axis: int | None = None) -> Tensor:
    if axis is None and x.ndim != 1:
        raise invalid(f"take needs an axis for an array of {x.ndim} dimensions")
    return x[(*[slice(None)] * as_axis(axis or 0, x.ndim, "take"), indices.astype("int64"))]


def take_along_axis(x: Tensor, indices: Tensor, /, *, axis: int = -1) -> Tensor:
    at = as_axis(axis, x.ndim, "take_along_axis")
    lines = [[-1 if other == own else 1 for other in range(x.ndim)] for own in range(x.ndim)]
    grid = [core.reshaped(core.arange_on(x._backend, size), (*line,)) for size, line in zip(x._shape, lines)]
    return x[(*grid[:at], indices.astype("int64"), *grid[at + 1 :])]
