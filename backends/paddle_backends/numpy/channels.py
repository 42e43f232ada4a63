"""Sums and factors for each channel of an [N, C, ...] array, in whatever order it lies in memory."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_backends.numpy.layouts import memory_order
from paddle_backends.numpy.threads import even_blocks, for_each, thread_count
from paddle_backends.numpy_versions import vecdot
from paddle_backends.protocol import Array
from paddle_backends.thresholds import LONG_ROW, PASS_BLOCK, SHARED_BLOCK, SHORT_REDUCTION


@lru_cache(8)
def ones(length: int, dtype: np.dtype) -> Array:
    """For reading only. A dot product with these sums four times faster than `add.reduce`."""
    return np.ones(length, dtype)


def unbuffered(function: Callable[[Any], object], width: int) -> Callable[[Any], object]:
    """For `for_each`, whose context ends with it: ufuncs copy broadcast rows that are shorter than their buffer."""

    def call(item: Any) -> None:
        np.setbufsize(LONG_ROW)
        function(item)

    return call if width >= LONG_ROW else function


def for_rows(function: Callable[..., object], x: Array, *others: Array) -> None:
    """Call `function(x, *others)` on blocks of their first axis, on all threads."""
    arrays, keys = (x, *others), even_blocks(x.shape[:1], SHARED_BLOCK * len(x) // x.size)
    for_each(unbuffered(lambda key: function(*[array[key] for array in arrays]), x.shape[-1]), keys)


def _joined(width: int, size: int) -> int:
    """The width of several rows end to end: a divisor of `size` that is just long enough, or else the longest."""
    widths = [joined for joined in range(width, width + 16 * LONG_ROW, width) if size % joined == 0]
    return next((joined for joined in widths if joined >= LONG_ROW), widths[-1])


class ChannelRows:
    """Views arrays of one shape as a matrix with long rows, where either the row or the column decides the channel."""

    def __init__(self, sizes: tuple[int, ...], strides: tuple[int, ...], dtype: np.dtype) -> None:
        self.order = order = memory_order(sizes, strides)
        self.shape = shape = [sizes[axis] for axis in order]
        self.undo = sorted(range(len(order)), key=order.__getitem__)
        at, size = order.index(1), math.prod(sizes)
        self.channels, self.dtype = shape[at], dtype
        run = math.prod(shape[at + 1 :])
        self.by_column = run == 1 or (run < SHORT_REDUCTION and run * self.channels <= min(PASS_BLOCK, size // 8))
        width = _joined(self.channels * run, size) if self.by_column else 1
        inner = shape[at + 1 :]
        while not self.by_column and inner and (width == 1 or width * inner[-1] <= PASS_BLOCK):
            width *= inner.pop()
        self.width, self.height = width, size // width
        self.run = run if self.by_column else math.prod(inner)
        """How many rows or columns on end belong to one channel."""
        count = -(-size // (PASS_BLOCK if self.by_column else 4 * PASS_BLOCK))  # sums down long columns would drift
        count = min(self.height, count + (-count % thread_count() if count > thread_count() else 0))
        self.blocks = [slice(self.height * i // count, self.height * (i + 1) // count) for i in range(count)]

    def matrix(self, x: Array) -> Array:
        return np.ascontiguousarray(x.transpose(self.order)).reshape(self.height, self.width)

    def restore(self, matrix: Array) -> Array:
        return matrix.reshape(self.shape).transpose(self.undo)

    def spread(self, values: Array) -> Callable[[slice], Array]:
        """For each block, a value for each channel in a shape that broadcasts against it."""
        length = self.width if self.by_column else self.height
        line = np.empty((length // (self.channels * self.run), self.channels, self.run), self.dtype)
        line[...] = values[:, None]
        row = line.reshape(-1)
        return (lambda block: row) if self.by_column else row[:, None].__getitem__

    def reduce(self, part: Array, factor: Array | None = None) -> Array:
        """A block, or its product with another, summed along the axis that keeps the channel."""
        if factor is None:
            return np.einsum("ij->j", part) if self.by_column else vecdot(part, ones(self.width, self.dtype))
        return np.einsum("ij,ij->j", part, factor) if self.by_column else vecdot(part, factor)

    def each(self, function: Callable[[slice], object]) -> None:
        if len(self.blocks) == 1:
            function(self.blocks[0])
        else:
            for_each(unbuffered(function, self.width), self.blocks)

    def totals(self, function: Callable[[slice], list[Array]]) -> Array:
        """The float64 totals, for each channel, of each `reduce` that `function` gives for a block."""
        if len(self.blocks) == 1:
            parts = np.array(function(self.blocks[0]), np.float64)
        else:
            found: dict[int, list[Array]] = {}
            self.each(lambda block: found.__setitem__(block.start, function(block)))
            parts = np.concatenate([found[block.start] for block in self.blocks], 1, dtype=np.float64)
        return np.add.reduce(parts.reshape(len(parts), -1, self.channels, self.run), (1, 3))


_planned = lru_cache(512)(ChannelRows)


def rows_of(x: Array) -> ChannelRows:
    return _planned(x.shape, x.strides, x.dtype)


def channel_sums(x: Array) -> Array:
    rows = rows_of(x)
    matrix = rows.matrix(x)
    return rows.totals(lambda block: [rows.reduce(matrix[block])])[0].astype(x.dtype)
