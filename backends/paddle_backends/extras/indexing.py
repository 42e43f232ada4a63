"""Reading and writing at integer positions.

`indices` holds one int64 array for each leading axis. They broadcast together and lie in `[-size, size)`.
"""

import math
from collections.abc import Sequence

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.extras.layout import expanded_copy
from paddle_backends.protocol import Array, Backend


@extra
def all_below(b: Backend, index: Array, size: int) -> bool:
    """Whether every int64 lies in `[0, size)`."""
    return bool(b.xp.all((index >= 0) & (index < size)))


@extra
def take_at(b: Backend, x: Array, indices: Sequence[Array]) -> Array:
    """A copy of `x[*indices]`."""
    return on_host(b, lambda x, *at: np.array(x[at]), x, *indices)


@extra
def put_at(b: Backend, target: Array, indices: Sequence[Array], values: Array) -> None:
    """`target[*indices] = values`; the last of several writes to one position wins."""
    host = b.to_host(target).copy()
    # NumPy writes in the memory order of the indices, and a copy is in row-major order.
    host[tuple([b.to_host(index).copy() for index in indices])] = b.to_host(values)
    b.assign(target, ..., b.from_host(host))


@extra
def with_values_at(b: Backend, x: Array, values: Array, indices: Sequence[Array]) -> Array:
    """`put_at` into a copy."""
    out = expanded_copy(b, x, x.shape)
    put_at(b, out, indices, values)
    return out


@extra
def add_at(b: Backend, target: Array, indices: Sequence[Array], values: Array) -> None:
    """`target[*indices] += values`, once for each time that a position is named."""
    host = b.to_host(target).copy()
    np.add.at(host, tuple(map(b.to_host, indices)), b.to_host(values))
    b.assign(target, ..., b.from_host(host))


@extra
def sum_at(b: Backend, shape: tuple[int, ...], indices: Sequence[Array], values: Array) -> Array:
    """`add_at` into zeros of `shape`."""
    out = b.xp.zeros(shape, dtype=values.dtype)
    add_at(b, out, indices, values)
    return out


@extra
def take_slices(b: Backend, x: Array, index: Array, axis: int) -> Array:
    """A copy of `x` with the axes of `index` in place of `axis`."""
    if b.holds_data and 0 in x.shape:  # a library may check no index when there is nothing to copy
        take_at(b, b.xp.arange(x.shape[axis]), (index,))
    taken = take_at(b, b.xp.moveaxis(x, axis, 0), (index,))
    own = tuple(range(index.ndim))
    return b.xp.moveaxis(taken, own, tuple([axis + at for at in own])) if axis and own else taken


def open_grid(b: Backend, index: Array, axis: int) -> list[Array]:
    """One index for every axis: `index` on `axis`, and each element's own position on the others."""
    rank = index.ndim
    return [
        index if at == axis else b.xp.reshape(b.xp.arange(size, dtype=b.xp.int64), (size, *[1] * (rank - at - 1)))
        for at, size in enumerate(index.shape)
    ]


@extra
def take_along(b: Backend, x: Array, index: Array, axis: int) -> Array:
    """The elements at `open_grid(index, axis)`. On the other axes, `index` is no longer than `x`."""
    return take_at(b, x, open_grid(b, index, axis))


@extra
def reduce_at(b: Backend, target: Array, indices: Sequence[Array], values: Array, how: str) -> None:
    """Like `add_at`, where `how` is multiply, maximum or minimum."""
    host = b.to_host(target).copy()
    getattr(np, how).at(host, tuple(map(b.to_host, indices)), b.to_host(values))
    b.assign(target, ..., b.from_host(host))


@extra
def one_hot_rows(b: Backend, ids: Array, count: int) -> Array:
    """For each id in `[0, count)`, a float32 row that is 1 there and 0 elsewhere."""
    xp, rows = b.xp, math.prod(ids.shape)
    out = xp.zeros((rows, count), dtype=xp.float32)
    put_at(b, out, (xp.arange(rows, dtype=xp.int64), xp.reshape(ids, (rows,))), xp.ones((), dtype=xp.float32))
    return xp.reshape(out, (*ids.shape, count))


@extra
def true_positions(b: Backend, mask: Array) -> tuple[Array, ...]:
    """For each axis, the index of every True element."""
    return tuple(b.xp.nonzero(mask))


@extra
def true_coordinates(b: Backend, mask: Array) -> Array:
    """One row of indices for every True element."""
    return b.xp.stack(true_positions(b, mask), axis=1)


@extra
def take_masked(b: Backend, x: Array, mask: Array) -> Array:
    """A copy of `x[mask]`, for a mask with the shape of the leading axes."""
    return x[mask]


@extra
def copy_rows(b: Backend, target: Array, source: Array, mask: Array) -> None:
    """`target[mask] = source[mask]`, for a vector `mask` and a contiguous `target`."""
    b.assign(target, ..., b.xp.where(mask[(..., *[None] * (source.ndim - 1))], source, target))


@extra
def choose(b: Backend, condition: Array, x: Array, y: Array) -> Array:
    """`where`, for operands of one dtype."""
    return b.xp.where(condition, x, y)
