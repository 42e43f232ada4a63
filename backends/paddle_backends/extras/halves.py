"""Sums of half types in float32, a block at a time, so that a huge array needs no float32 twin."""

import math
from collections.abc import Iterator
from typing import Any

from paddle_backends.blocks import blocks
from paddle_backends.extras.reductions import reduce_sum
from paddle_backends.extras.scans import running_sum
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import WIDENED_BLOCK

_ALL = slice(None)


def is_huge(b: Backend, x: Array) -> bool:
    return b.holds_data and b.place == "cpu" and math.prod(x.shape) > WIDENED_BLOCK


def _keys(shape: tuple[int, ...], axes: tuple[int, ...]) -> Iterator[tuple[Any, Any]]:
    """For each block in row-major order, its key, and that of its totals over `axes`. Both keep every axis."""
    for block in blocks(shape, WIDENED_BLOCK):
        key = tuple([slice(item, item + 1) if type(item) is int else item for item in block[:-1]])
        yield key, tuple([_ALL if axis in axes else item for axis, item in enumerate(key)])


def _zero_totals(b: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    return b.xp.zeros([1 if axis in axes else size for axis, size in enumerate(x.shape)], dtype=b.xp.float32)


def total(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool = False, count: int = 1) -> Array:
    """The sum over `count`."""
    totals = _zero_totals(b, x, axes)
    for key, target in _keys(x.shape, axes):
        totals[target] += reduce_sum(b, b.widen(x[key]), axes, True)
    out = b.xp.astype(totals / count, x.dtype)
    return out if keepdim else b.xp.squeeze(out, axis=axes)


def mean(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return total(b, x, axes, keepdim, math.prod([x.shape[axis] for axis in axes]))


def running_total(b: Backend, x: Array, axis: int, reverse: bool = False) -> Array:
    out, carries = b.xp.empty(x.shape, dtype=x.dtype), _zero_totals(b, x, (axis,))
    last = (*[_ALL] * axis, slice(1) if reverse else slice(-1, None))
    for key, target in list(_keys(x.shape, (axis,)))[:: -1 if reverse else 1]:
        sums = running_sum(b, b.widen(x[key]), axis, reverse)
        sums += carries[target]
        out[key], carries[target] = sums, sums[last]
    return out
