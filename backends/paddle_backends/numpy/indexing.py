"""Integer-position and mask extras on NumPy."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.extras.bags import turned
from paddle_backends.index_width import gives_indices, takes_indices
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.bags import bag_sums
from paddle_backends.numpy.channels import unbuffered
from paddle_backends.numpy.direct import plain_where, putmask
from paddle_backends.numpy.elementwise import in_blocks
from paddle_backends.numpy.threads import for_each, thread_count
from paddle_backends.numpy_versions import combine_at
from paddle_backends.protocol import Array
from paddle_backends.quiet import imported, is_present
from paddle_backends.thresholds import (
    BLOCK,
    FEW_CHOICES,
    FEW_CLASSES,
    FEW_INDICES,
    FEW_UPDATES,
    IRREGULAR,
    LARGE,
    PASS_BLOCK,
    TINY_ROW,
    WORTH_SORTING,
    WORTH_SPARSE,
)

_ALL = slice(None)
_UNSIGNED = np.dtype(np.uint64)


@NumpyBackend.extra
def all_below(index: Array, size: int) -> bool:
    unsigned = index.view(_UNSIGNED)  # which makes a negative index too large
    if index.size < FEW_INDICES:
        return not index.size or unsigned.item(unsigned.argmax()) < size  # quicker to start than a reduction
    return int(unsigned.max()) < size


def _from_the_front(index: Array, size: int) -> Array:
    if all_below(index, size):
        return index
    low, high = index.min(), index.max()
    if low < -size or high >= size:
        raise IndexError(f"index {high if high >= size else low} is out of bounds for size {size}")
    return index + size * (index < 0)


def _as_rows(x: Array, indices: Sequence[Array]) -> tuple[Array, Array]:
    """Contiguous `x` with its indexed axes merged, and one index into that axis."""
    count = len(indices)
    terms = []
    for axis, index in enumerate(indices):
        stride, index = math.prod(x.shape[axis + 1 : count]), _from_the_front(index, x.shape[axis])
        terms.append(index if stride == 1 else index * stride)
    terms.sort(key=np.size)
    return x.reshape(math.prod(x.shape[:count]), *x.shape[count:]), np.asarray(sum(terms[1:], terms[0]))


def _pays_to_merge(x: Array, indices: Sequence[Array]) -> bool:
    return x.size >= FEW_INDICES and x.flags.c_contiguous and max([index.size for index in indices]) >= FEW_INDICES


@NumpyBackend.extra
@takes_indices
def take_slices(x: Array, index: Array, axis: int) -> Array:
    if not x.flags.c_contiguous:  # take would copy all of x first
        return (np.asarray if index.ndim else np.array)(x[(*(_ALL,) * axis, index, ...)], order="C")
    if (size := x.size * index.size) <= LARGE or size <= LARGE * x.shape[axis]:
        return x.take(index if size else _from_the_front(index, x.shape[axis]), axis)  # an empty take checks nothing
    return _take_slices_in_blocks(x, index, axis)


def _take_slices_in_blocks(x: Array, index: Array, axis: int) -> Array:
    before, after = x.shape[:axis], x.shape[axis + 1 :]
    source, rows = x.reshape(math.prod(before), x.shape[axis], -1), _from_the_front(index, x.shape[axis]).ravel()
    out = np.empty((len(source), len(rows), source.shape[2]), x.dtype)

    def fill(key: tuple[Any, ...]) -> None:
        outer, inner = (*key[:-1], _ALL, _ALL)[:2]
        source[outer].take(rows[inner], -2, out[key], "clip")  # "raise" would write to a buffer first

    for_each(fill, blocks(out.shape[:2], math.ceil(len(source) * len(rows) / (2 * thread_count()))))
    return out.reshape((*before, *index.shape, *after))


@NumpyBackend.extra
@takes_indices
def take_at(x: Array, indices: Sequence[Array]) -> Array:
    if len(indices) == 1:
        return take_slices(x, indices[0], 0)
    if _pays_to_merge(x, indices):
        return take_slices(*_as_rows(x, indices), 0)
    taken = x[(*indices, ...)]
    return taken if taken.ndim > x.ndim - len(indices) else taken.copy()  # 0-D indices may give a view


@lru_cache(maxsize=64)
def _small_grid(shape: tuple[int, ...]) -> tuple[Array, ...]:
    return np.indices(shape, sparse=True)


@NumpyBackend.extra
@takes_indices
def take_along(x: Array, index: Array, axis: int) -> Array:
    if index.size < FEW_INDICES:
        key = [*_small_grid(index.shape)]
        key[axis] = index
        return x[tuple(key)]
    return _take_along_in_blocks(x, index, axis)


def _take_along_in_blocks(x: Array, index: Array, axis: int) -> Array:
    grid, out = np.indices(index.shape, np.int64, sparse=True), np.empty(index.shape, x.dtype)

    def fill(key: tuple[Any, ...]) -> None:
        lines = [line[tuple(item if size > 1 else _ALL for item, size in zip(key[:-1], line.shape))] for line in grid]
        indices = (*lines[:axis], index[key], *lines[axis + 1 :])
        if x.flags.c_contiguous:
            flat, positions = _as_rows(x, indices)
            flat.take(positions, 0, out[key], "wrap")  # they are checked, and "raise" would write to a buffer first
        else:
            out[key] = take_at(x, indices)

    keys = blocks(index.shape, PASS_BLOCK)
    keys = [tuple([slice(at, at + 1) if type(at) is int else at for at in key]) for key in keys]
    for_each(unbuffered(fill, index.shape[-1]), keys)
    return out


@NumpyBackend.extra
@takes_indices
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    if len(indices) == 1 and indices[0].ndim == 1 and indices[0].flags.c_contiguous:
        target[indices[0]] = values
        return
    if len(indices) > 1 and _pays_to_merge(target, indices):
        target, *indices = _as_rows(target, indices)
    # NumPy writes in the memory order of the indices, and the last in row-major order must win.
    target[(*[np.ascontiguousarray(index) if index.ndim else index for index in indices], ...)] = values


@NumpyBackend.extra
def with_values_at(x: Array, values: Array, indices: Sequence[Array]) -> Array:
    if x.size >= LARGE:
        return NotImplemented
    out = x.copy()
    put_at(out, indices, values)
    return out


def sums_of_rows(rows: Array, values: Array, length: int) -> Array:
    """`length` rows, where row `i` of the matrix `values` is added to row `rows[i]`."""
    if values.size >= WORTH_SORTING:
        return bag_sums(values, None, *turned(rows, length))
    total = np.zeros((length, values.shape[1]), values.dtype)
    _reduce_at(np.add, total, (rows,), values)
    return total


def _scattered(rows: Array, values: Array, length: int) -> Array:
    """`sums_of_rows`. For as many as a graph has edges, a sparse product takes a third of the time."""
    if (count := len(rows)) <= WORTH_SPARSE or not is_present("scipy.sparse"):
        return sums_of_rows(rows, values, length)
    ones = np.ones(count, values.dtype), rows, np.arange(count + 1)
    return imported("scipy.sparse").csc_array(ones, (length, count)) @ values


def _row_updates(target: Array, indices: Sequence[Array], values: Array) -> tuple[Array, Array, Array]:
    """Contiguous `target` as a matrix, a vector of its rows, and a matrix with the values for each."""
    rest = target.shape[len(indices) :]
    target, rows = _as_rows(target, indices)
    values = np.broadcast_to(values, (*rows.shape, *rest)).reshape(rows.size, -1)
    return target.reshape(len(target), -1), rows.ravel(), values


def _has_many_rows(shape: tuple[int, ...], indices: Sequence[Array], values: Array) -> bool:
    return values.size >= BLOCK and math.prod(shape[len(indices) :]) >= TINY_ROW and values.dtype.char in "fdFDil"


def _reduce_at(ufunc: Any, target: Array, indices: Sequence[Array], values: Array) -> None:
    """`ufunc.at`, which is fast only for one vector of indices into a vector."""
    if values.size <= FEW_UPDATES or not target.flags.c_contiguous:
        ufunc.at(target, tuple(indices), values)
    else:
        target, rows, values = _row_updates(target, indices, values)
        width = target.shape[1]
        positions = rows if width == 1 else (rows * width)[:, None] + np.arange(width)
        combine_at(ufunc, target.ravel(), positions.ravel(), values.ravel())


@NumpyBackend.extra
@takes_indices
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    if _has_many_rows(target.shape, indices, values) and target.flags.c_contiguous:
        target, rows, values = _row_updates(target, indices, values)
        if len(target) > len(rows):
            touched, rows = np.unique(rows, return_inverse=True)
            target[touched] += _scattered(rows, values, len(touched))
        else:
            target += _scattered(rows, values, len(target))
    else:
        _reduce_at(np.add, target, indices, values)


@NumpyBackend.extra
def sum_at(shape: tuple[int, ...], indices: Sequence[Array], values: Array) -> Array:
    if not _has_many_rows(shape, indices, values):
        return NotImplemented
    outline, rows, values = _row_updates(np.empty(shape, "V0"), indices, values)  # a shape without memory
    return _scattered(rows, values, len(outline)).reshape(shape)


@NumpyBackend.extra
@takes_indices
def reduce_at(target: Array, indices: Sequence[Array], values: Array, how: str) -> None:
    _reduce_at(getattr(np, how), target, indices, values)


@lru_cache(maxsize=16)
def _identity(count: int) -> Array:
    return np.eye(count, dtype=np.float32)


@NumpyBackend.extra
def one_hot_rows(ids: Array, count: int) -> Array:
    return take_slices(_identity(count), ids, 0) if count <= FEW_CLASSES else NotImplemented


def _unravel(positions: Array, shape: tuple[int, ...]) -> tuple[Array, ...]:
    later = []
    for size in shape[:0:-1]:
        quotient = positions // size
        later.append(positions - quotient * size)
        positions = quotient
    return (positions, *later[::-1])


@NumpyBackend.extra
@gives_indices
def true_positions(mask: Array) -> tuple[Array, ...]:
    if mask.ndim == 1 or mask.size < FEW_INDICES:
        return mask.nonzero()
    return _unravel(mask.ravel().nonzero()[0], mask.shape)  # the search is many times faster on one axis


def _by_mask_blocks(
    fill: Callable[[Any, Array, Array], object], mask: Array, shape: Sequence[int], dtype: Any
) -> Array:
    """One row of `shape` for each True in a vector. `fill` gets a block's key, its True positions and its rows."""
    keys = blocks(mask.shape, BLOCK)
    edges = np.cumsum([0, *[np.count_nonzero(mask[key]) for key in keys]])
    out = np.empty((edges[-1], *shape), dtype)
    for_each(lambda at: fill(keys[at], mask[keys[at]].nonzero()[0], out[edges[at] : edges[at + 1]]), range(len(keys)))
    return out


@NumpyBackend.extra
def true_coordinates(mask: Array) -> Array:
    if mask.size < LARGE:
        return np.array(true_positions(mask)).T.copy()

    def fill(key: Any, found: Array, out: Array) -> None:
        for axis, positions in enumerate(_unravel(found + key[0].start, mask.shape)):
            out[:, axis] = positions

    return _by_mask_blocks(fill, mask.ravel(), (mask.ndim,), np.int64)


@NumpyBackend.extra
def take_masked(x: Array, mask: Array) -> Array:
    return x[mask] if x.size < FEW_INDICES or not x.flags.c_contiguous else _take_masked_rows(x, mask)


def _take_masked_rows(x: Array, mask: Array) -> Array:
    rows, mask = x.reshape(mask.size, *x.shape[mask.ndim :]), mask.ravel()
    if mask.size < LARGE:
        return rows.take(mask.nonzero()[0], 0)
    return _by_mask_blocks(lambda key, found, out: rows[key].take(found, 0, out, "clip"), mask, rows.shape[1:], x.dtype)


@NumpyBackend.extra
def copy_rows(target: Array, source: Array, mask: Array) -> None:
    if source.size > FEW_INDICES and source.flags.c_contiguous:  # with each row as one element, it is copied only once
        row = np.dtype((np.void, source[:1].nbytes))
        np.copyto(target.ravel().view(row), source.ravel().view(row), where=mask)
    else:
        np.copyto(target.T, source.T, where=mask)


def _blend(condition: Array, x: Array, y: Array, *, out: Array | None = None) -> Array:
    """`where` on the bits, since a branch for each element is slow when the condition is irregular."""
    out = np.multiply(np.bitwise_xor(x, y, out), condition, out)
    out ^= y
    return out


@NumpyBackend.extra
def choose(condition: Array, x: Array, y: Array) -> Array:
    if x.size < FEW_CHOICES and condition.shape == x.shape == y.shape:
        out = np.array(y)  # a formula may pass scalars
        putmask(out, condition, x)
        return out
    if (condition.size < IRREGULAR and x.size < LARGE and y.size < LARGE) or x.itemsize > 8:
        return plain_where(condition, x, y)
    bits = np.dtype(f"i{x.itemsize}")
    operands = condition, x.view(bits), y.view(bits)
    is_large = max(condition.size, x.size, y.size) >= LARGE
    return (in_blocks(_blend, operands, {}, bits) if is_large else _blend(*operands)).view(x.dtype)
