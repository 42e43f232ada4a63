"""Copies, and views that the standard lacks. Without strided views, the latter are copies too."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend


@extra
def cast(b: Backend, x: Array, dtype: Any) -> Array:
    """A copy in another of the library's dtypes."""
    return b.xp.astype(x, dtype)


@extra
def reshape(b: Backend, x: Array, shape: tuple[int, ...]) -> Array:
    return b.xp.reshape(x, shape)


@extra
def permute(b: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    return b.xp.permute_dims(x, axes)


@extra
def broadcast_view(b: Backend, x: Array, shape: tuple[int, ...]) -> Array:
    """For reading only."""
    return b.xp.broadcast_to(x, shape)


@extra
def expanded_copy(b: Backend, x: Array, shape: tuple[int, ...]) -> Array:
    """A contiguous copy of `x`, broadcast to `shape`."""
    return b.copy(b.xp.broadcast_to(x, shape))


@extra
def repeated(b: Backend, x: Array, units: tuple[int, ...], grid: tuple[int, ...], shape: tuple[int, ...]) -> Array:
    """`x` with the unit axes of `units`, broadcast to `grid`, and with axes merged into `shape`."""
    return reshape(b, expanded_copy(b, reshape(b, x, units), grid), shape)


@extra
def in_zeros(b: Backend, x: Array, shape: tuple[int, ...], key: tuple[Any, ...]) -> Array:
    """Zeros of `shape` that have `x` at a basic key."""
    out = b.xp.zeros(shape, dtype=x.dtype)
    b.assign(out, key if b.strided_views else within(key, shape), x)
    return out


def within(key: tuple[Any, ...], shape: tuple[int, ...]) -> tuple[Any, ...]:
    """A basic key whose forward slices end within `shape`, as the standard asks."""
    spare = len(shape) - sum([item is not None and item is not ... for item in key])
    items, axis = [], 0
    for item in key:
        if type(item) is slice:
            start, stop, step = item.indices(shape[axis])
            item = slice(start, stop, step) if start < stop else slice(0, 0)
        items.append(item)
        axis += spare if item is ... else item is not None
    return tuple(items)


@extra
def join(b: Backend, arrays: Sequence[Array], axis: int) -> Array:
    return b.xp.concat(arrays, axis=axis)


@extra
def pile(b: Backend, arrays: Sequence[Array], axis: int) -> Array:
    return b.xp.stack(arrays, axis=axis)


@extra
def cut(b: Backend, x: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    """Copies of consecutive parts."""
    before, start, parts = (slice(None),) * axis, 0, []
    for size in sizes:
        parts.append(b.copy(x[(*before, slice(start, start + size), ...)]))
        start += size
    return parts


@extra
def reverse(b: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    """A flipped copy."""
    return b.copy(b.xp.flip(x, axis=axes) if axes else x)


@extra
def rotate(b: Backend, x: Array, shifts: tuple[int, ...], axes: tuple[int, ...]) -> Array:
    """A rolled copy. No axis comes twice."""
    return b.xp.roll(x, shifts, axis=axes)


@extra
def windows(b: Backend, x: Array, axis: int, size: int, step: int) -> Array:
    """A view with one window for each position of `axis`, whose elements lie on a new last axis."""
    every = (*[slice(None)] * axis, slice(None, None, step))
    return on_host(b, lambda x: np.lib.stride_tricks.sliding_window_view(x, size, axis)[every].copy(), x)


@extra
def restrided(b: Backend, flat: Array, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    """A view of a contiguous vector. Strides and offset count elements, and stay within it."""
    positions = b.xp.full((), offset, dtype=b.xp.int64)
    for size, stride in zip(shape, strides):
        positions = positions[..., None] + b.xp.arange(size, dtype=b.xp.int64) * stride
    return b.xp.reshape(b.xp.take(flat, b.xp.reshape(positions, (math.prod(shape),))), shape)


@extra
def whole_memory(b: Backend, x: Array) -> Array:
    """A vector on all the memory that `x` is a view of."""
    return b.xp.reshape(x, (math.prod(x.shape),))


@extra
def diagonal(b: Backend, x: Array, offset: int, first: int, second: int) -> Array:
    """A writable view with the diagonal of two axes as its last axis."""
    return on_host(b, lambda x: x.diagonal(offset, first, second).copy(), x)


def put_diagonal(b: Backend, target: Array, values: Array, offset: int, first: int, second: int) -> None:
    """Write `values` to that `diagonal` of `target`."""
    if b.strided_views:
        b.assign(diagonal(b, target, offset, first, second), ..., values)
    else:
        host = b.to_host(target).copy()
        line = host.diagonal(offset, first, second)
        line.setflags(write=True)
        line[...] = b.to_host(values)
        b.assign(target, ..., b.from_host(host))


@extra
def reinterpret(b: Backend, x: Array, dtype: str) -> Array:
    """A view of the same bytes in another dtype. If the item size changes, so does the contiguous last axis."""
    return on_host(b, lambda x: x.copy().view(dtype), x)


@extra
def triangle(b: Backend, x: Array, offset: int, upper: bool) -> Array:
    return (b.xp.triu if upper else b.xp.tril)(x, k=offset)


@extra
def regrouped(b: Backend, x: Array, shape: tuple[int, ...]) -> Array:
    """A view in another shape. Raises if the strides of `x` allow none."""
    return b.xp.reshape(x, shape)


@extra
def strides(b: Backend, x: Array) -> tuple[int, ...]:
    """In elements."""
    host = b.to_host(x)
    return tuple([stride // host.itemsize for stride in host.strides])


@extra
def offset(b: Backend, x: Array) -> int:
    """The bytes of `whole_memory` before the first element."""
    return 0
