"""Cutting a batch of images into tiles that fit the cache, and working on them with all threads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from paddle_backends.blas import free_blas_threads, one_blas_thread
from paddle_backends.numpy.layouts import allocate, channels_to_end, has_channels_last
from paddle_backends.numpy.threads import for_each, in_parallel, thread_count
from paddle_backends.protocol import Array
from paddle_backends.thresholds import THREADED_BY_BLAS, WORTH_A_THREAD
from paddle_backends.windows import Window

T = TypeVar("T")
Multiply: TypeAlias = Callable[[Array, Array, Array], Array]
"""Puts the product of two matrices, or stacks of them, into a third."""


class Tile(NamedTuple):
    images: slice
    rows: slice
    window: Window

    def of(self, out: Array) -> Array:
        """This tile's part of an [N, C, *counts] array."""
        return out[self.images, :, self.rows]


def _cuts(length: int, count: int) -> list[slice]:
    return [slice(length * i // count, length * (i + 1) // count) for i in range(count)]


def _even_count(work: int, limit: int, most: int) -> int:
    count, threads = -(-work // limit), thread_count()
    return min(most, count if count < threads else -(-count // threads) * threads)


def even_cuts(length: int, limit: int) -> list[slice]:
    """Parts of at most `limit`, as many for each thread."""
    return _cuts(length, _even_count(length, limit, length))


@lru_cache(256)
def tiles(images: int, window: Window, places: int) -> list[list[Tile]]:
    """Tiles of about `places` places each: several images, or some rows of one. They are grouped by their images."""
    area, height = math.prod(window.counts), window.counts[0]
    places = max(places, 1)
    bands = [(rows, window.rows(rows.start, rows.stop)) for rows in _cuts(height, _even_count(area, places, height))]
    groups = _cuts(images, _even_count(images * area, places, images))
    return [[Tile(group, rows, band) for rows, band in bands] for group in groups]


def for_each_product(function: Callable[[T], object], items: Sequence[T]) -> None:
    """`for_each` for work that calls BLAS."""
    with one_blas_thread:
        for_each(function, items)


def product(x: Array, y: Array, out: Array) -> Array:
    """`x @ y` into `out`. While our threads have no tiles, they share its longer side."""
    work = out.size * x.shape[-1]
    if work <= THREADED_BY_BLAS or in_parallel.get():
        return np.matmul(x, y, out=out)
    count, (rows, columns) = min(thread_count(), work // WORTH_A_THREAD), out.shape[-2:]
    if count < 2:
        with free_blas_threads():
            np.matmul(x, y, out=out)
    elif rows > columns:
        for_each_product(lambda cut: np.matmul(x[..., cut, :], y, out=out[..., cut, :]), _cuts(rows, count))
    else:
        for_each_product(lambda cut: np.matmul(x, y[..., cut], out=out[..., cut]), _cuts(columns, count))
    return out


def each_tile(function: Callable[[Tile], object], groups: list[list[Tile]], run: Any = for_each) -> None:
    every = [tile for group in groups for tile in group]
    if len(every) == 1:
        function(every[0])
    else:
        run(function, every)


def each_tile_in_order(function: Callable[[Tile], object], groups: list[list[Tile]], run: Any = for_each) -> None:
    """For writes to the windows' positions: one image's tiles overlap there, so one thread takes them all."""
    run(lambda group: [function(tile) for tile in group], groups)


def sum_over_tiles(function: Callable[[Tile], Array], groups: list[list[Tile]], run: Any = for_each) -> Array:
    """The sum of the function's fresh results, in an order that does not depend on timing."""
    every = [tile for group in groups for tile in group]
    if len(every) == 1:
        return function(every[0])
    shares = _cuts(len(every), min(thread_count(), len(every)))
    totals: list[Any] = [None] * len(shares)

    def add_up(index: int) -> None:
        first, *rest = every[shares[index]]
        totals[index] = function(first)
        for tile in rest:
            totals[index] += function(tile)

    run(add_up, range(len(shares)))
    for total in totals[1:]:
        totals[0] += total
    return totals[0]


@lru_cache(4096)
def _region(window: Window) -> tuple[Any, Any, list[int]]:
    """The part of an array that `window` covers, where that lies in the padded region, and the region's size."""
    axes = list(zip(window.before, window.size, window.after))
    sources = [range(size)[max(-before, 0) : max(size + after, 0)] for before, size, after in axes]
    targets = [slice(max(before, 0), max(before, 0) + len(part)) for before, part in zip(window.before, sources)]
    return (..., *[slice(part.start, part.stop) for part in sources]), (..., *targets), list(map(sum, axes))


def sliding(x: Array, window: Window, channels_last: bool) -> Array:
    """What every tap reads at every place, as a view [N, C, *kernel, *counts] of a dense, padded copy or of `x`."""
    source, target, size = _region(window)
    region = x[source]
    memory = channels_to_end(region) if channels_last else region
    if list(region.shape[2:]) != size or not memory.flags.c_contiguous:
        inside, region = region, allocate((*x.shape[:2], *size), x.dtype, channels_last, np.zeros)
        region[target] = inside
        memory = region.base
    steps = region.strides[2:]
    strides = [step * scale for scales in (window.dilation, window.stride) for step, scale in zip(steps, scales)]
    shape = (*x.shape[:2], *window.kernel, *window.counts)
    return np.ndarray(shape, x.dtype, memory, 0, (*region.strides[:2], *strides))


def _unfolded_rows(x: Array, window: Window) -> Array:
    rank, rows = len(window.size), window.before[0] + window.size[0] + window.after[0]
    kernel, stride, dilation = [(1, *each[1:]) for each in (window.kernel, window.stride, window.dilation)]
    within = Window(window.size, kernel, stride, dilation, window.before, (rows, *window.counts[1:]))
    view = sliding(x, within, has_channels_last(x))[:, :, 0]
    return np.ascontiguousarray(view.transpose(*range(2, rank + 1), 0, *range(rank + 1, 2 * rank + 1), 1))


@lru_cache(256)
def _pixels_read(images: int, window: Window) -> tuple[Array, Array]:
    """The pixel that each entry of `taps_of_rows` comes from, and which entries are padding."""
    area = math.prod(window.size)
    table = _unfolded_rows(np.arange(1, images * area + 1).reshape(images, 1, *window.size), window)[..., 0] - 1
    return table, np.flatnonzero(table < 0)


@lru_cache(4096)
def _on_own_rows(window: Window) -> tuple[slice, Window]:
    """The rows that `window` covers, and the same window on those alone."""
    rows = _region(window)[0][1]
    size, before = len(range(rows.start, rows.stop)), max(window.before[0], 0)
    return rows, replace(window, size=(size, *window.size[1:]), before=(before, *window.before[1:]))


def taps_of_rows(x: Array, window: Window) -> Array:
    """A dense [*kernel[1:], N, rows read, *counts[1:], C]: unfolded along every spatial axis but the first."""
    rows, band = _on_own_rows(window)  # so that the inner bands of an image share one table
    pixels = channels_to_end(x[:, :, rows])
    if not (pixels.size and pixels.flags.c_contiguous):
        return _unfolded_rows(x, window)
    table, padding = _pixels_read(len(x), band)  # one pass, with no padded copy
    out = pixels.reshape(-1, x.shape[1]).take(table, 0, mode="clip")
    out.reshape(-1, x.shape[1])[padding] = 0
    return out
