"""Sorting and ranking on NumPy: its vectorised unstable sorts made stable, on all threads."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.extras.ordering import bisect
from paddle_backends.index_width import gives_indices
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.elementwise import in_blocks
from paddle_backends.numpy.threads import even_blocks, for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.thresholds import BLOCK, FEW_RANKS, LARGE, SHARED_BLOCK, SHORT_REDUCTION, SHORT_SEARCH, SMALL

_ALL = slice(None)


def _by_rows(function: Callable[[Array], Array], x: Array, axis: int, count: int, dtype: Any, limit: int) -> Array:
    """Apply `function` to blocks of the lines along `axis`, as rows. It gives `count` columns."""
    lines = x.swapaxes(axis, -1)
    out = np.empty((*x.shape[:axis], count, *x.shape[axis + 1 :]), dtype)
    targets, length = out.swapaxes(axis, -1), x.shape[axis]

    def fill(key: tuple[Any, ...]) -> None:
        targets[key] = function(np.ascontiguousarray(lines[key]).reshape(-1, length)).reshape(targets[key].shape)

    keys = [(...,)] if x.size <= max(BLOCK, limit // 2) else even_blocks(lines.shape[:-1], limit // length)
    for_each(fill, keys) if len(keys) > 1 else fill(keys[0])
    return out


def _sort_in_place(rows: Array) -> Array:
    parts = [rows]
    while rows.shape[1] >= LARGE and len(parts) < thread_count():  # halves about a median sort independently
        for_each(lambda part: part.partition(part.shape[1] // 2), parts)
        parts = [half for part in parts for half in np.split(part, [part.shape[1] // 2], 1)]
    for_each(np.ndarray.sort, parts) if len(parts) > 1 else rows.sort()
    return rows


def _sorted_rows(step: int, rows: Array) -> Array:
    return _sort_in_place(rows.copy())[:, ::step]


@NumpyBackend.extra
def sort_values(x: Array, axis: int, descending: bool) -> Array:
    if x.size >= LARGE:
        return _by_rows(partial(_sorted_rows, -1 if descending else 1), x, axis, x.shape[axis], x.dtype, BLOCK)
    out = x.copy()
    out.sort(axis)
    return out[(*(_ALL,) * axis, slice(None, None, -1))].copy() if descending else out


def _has_nan(x: Array) -> bool:
    return x.size > 0 and math.isnan(x.item(x.argmax()))  # NumPy stops at the first NaN


def _stable_order(x: Array, axis: int, descending: bool) -> Array:
    if not descending:
        return x.argsort(axis, "stable")
    if x.dtype.kind == "f" and not _has_nan(x):  # negated, NaN would still come last
        return np.negative(x).argsort(axis, "stable")
    backwards = (*(_ALL,) * axis, slice(None, None, -1))
    return x.shape[axis] - 1 - x[backwards].argsort(axis, "stable")[backwards]


def _narrow_keys(rows: Array) -> Array | None:
    """Keys of 32 bits that sort as `rows` do, if there are any."""
    if rows.dtype.kind != "f":
        fits = rows.itemsize < 8 or (rows.min() >= -(2**31) and rows.max() < 2**31)
        return rows if fits else None
    if rows.itemsize > 4:
        return None
    bits = rows.view(np.int32)
    signs = bits >> 31
    keys = ((bits & 0x7FFFFFFF) ^ signs) - signs  # sign and magnitude, so that -0.0 equals 0.0
    if math.isnan(rows.max()):
        keys[np.isnan(rows)] = 0x7FFFFFFF
    return keys


def _order(rows: Array, descending: bool) -> Array:
    keys = _narrow_keys(rows) if SMALL <= rows.size < 2**32 else None
    if keys is not None:
        # With its position in the low bits, no two keys tie.
        packed = np.multiply(keys, -(2**32) if descending else 2**32, dtype=np.int64)
        packed -= 2**32 * descending  # keeps the negative of the least key in range
        packed += np.arange(rows.shape[1])
        return np.bitwise_and(_sort_in_place(packed), 0xFFFFFFFF, out=packed)
    if rows.size >= SMALL:
        ordered = np.sort(rows)
        if (ordered[:, 1:] > ordered[:, :-1]).all():  # without ties, every sort is stable
            return rows.argsort()[:, :: -1 if descending else 1]
    return _stable_order(rows, 1, descending)


def _one_by_one(rows: Array, count: int, descending: bool) -> Array | None:
    """Each extreme is struck out for the next search. None at NaN, or at a value that equals the mark for those."""
    rest, lines, mark = rows.copy(), np.arange(len(rows)), -np.inf if descending else np.inf
    found = np.empty((len(rows), count), np.int64)
    for rank in range(count):
        found[:, rank] = at = rest.argmax(1) if descending else rest.argmin(1)
        values = rest[lines, at]
        if not (values > mark if descending else values < mark).all():
            return None
        rest[lines, at] = mark
    return found


def _first_few(rows: Array, count: int, descending: bool) -> Array:
    length = rows.shape[1]
    if count == 1 and descending:
        return rows.argmax(1)
    is_few = count <= FEW_RANKS and length >= SHORT_REDUCTION and rows.size >= BLOCK // 2 and rows.dtype.kind == "f"
    if is_few and (found := _one_by_one(rows, count, descending)) is not None:
        return found
    if count * 2 <= length:
        at = length - count if descending else count - 1
        bound = np.partition(rows, at)[:, at, None]
        chosen = np.flatnonzero(~(rows < bound if descending else rows > bound))
        if len(chosen) == len(rows) * count:  # or else there are ties at the bound, or NaN
            starts = np.arange(len(rows))[:, None]
            order = _order(rows.take(chosen).reshape(-1, count), descending)
            return chosen.take(order + starts * count) - starts * length
    return _order(rows, descending)[:, :count]


@NumpyBackend.extra
@gives_indices
def first_in_order(x: Array, count: int, axis: int, descending: bool) -> Array:
    if x.size >= SMALL and count:
        limit = SHARED_BLOCK if count <= FEW_RANKS else BLOCK
        return _by_rows(partial(_first_few, count=count, descending=descending), x, axis, count, np.int64, limit)
    order = _stable_order(x, axis, descending)
    return order if count == x.shape[axis] else order[(_ALL,) * axis + (slice(count),)].copy()


def _without_nan(x: Array, largest: bool) -> Array:
    return np.where(np.isnan(x), -np.inf if largest else np.inf, x) if x.dtype.kind == "f" and _has_nan(x) else x


def _extreme_by_slabs(x: Array, axis: int, largest: bool) -> Array:
    """For many short lines, where NumPy pays for each: the first match has the most steps left to the end."""
    length = x.shape[axis]
    slabs, steps_left = np.moveaxis(x, axis, 0), np.arange(length, 0, -1, dtype=np.uint8)[:, None]
    out = np.empty(slabs.shape[1:], np.int64)

    def fill(key: tuple[Any, ...]) -> None:
        block = _without_nan(np.ascontiguousarray(slabs[(_ALL, *key)]).reshape(length, -1), largest)
        matches = block == (block.max(0) if largest else block.min(0))
        out[key] = (length - (matches.view(np.uint8) * steps_left).max(0)).reshape(out[key].shape)

    for_each(fill, blocks(out.shape, 2 * BLOCK // length))
    return out


def _extreme(x: Array, axis: int | None, keepdims: bool, largest: bool) -> Array:
    if x.dtype.kind == "f" and _has_nan(x):
        x = _without_nan(x, largest)
    return x.argmax(axis, keepdims=keepdims) if largest else x.argmin(axis, keepdims=keepdims)


def _extreme_of_rows(rows: Array, largest: bool) -> Array:
    """NumPy stops at the first NaN, so what it finds tells if there is one."""
    found = rows.argmax(1) if largest else rows.argmin(1)
    return _extreme(rows, 1, False, largest) if np.isnan(rows[np.arange(len(rows)), found]).any() else found


@NumpyBackend.extra
@gives_indices
def extreme_index(x: Array, axis: int | None, keepdims: bool, largest: bool) -> Array:
    if x.size < LARGE or axis is None:
        return _extreme(x, axis, keepdims, largest)
    if x.shape[axis] <= (SHORT_SEARCH if abs(x.strides[axis]) < SHORT_SEARCH * x.itemsize else 255):
        found = _extreme_by_slabs(x, axis, largest)
        return np.expand_dims(found, axis) if keepdims else found
    found = _by_rows(partial(_extreme_of_rows, largest=largest), x, axis, 1, np.int64, SHARED_BLOCK)
    return found if keepdims else found.squeeze(axis)


@NumpyBackend.extra
def insertion_points(ordered: Array, values: Array, right: bool) -> Array:
    if ordered.ndim > 1 or values.size < BLOCK:
        return bisect(ordered, values, right)
    return in_blocks(partial(bisect, np.ascontiguousarray(ordered)), (values,), {"right": right}, np.dtype(np.int64))
