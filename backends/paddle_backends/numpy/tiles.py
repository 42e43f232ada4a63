"""Cutting a batch of images into tiles that fit the cache, and working on them with all threads."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from paddle_backends.numpy.layouts import allocate, has_channels_last
from paddle_backends.numpy.threads import for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.windows import Window

T = TypeVar("T")

_limiting_blas = threading.Lock()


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


@lru_cache(1024)
def tiles(images: int, window: Window, places: int) -> list[list[Tile]]:
    """Tiles of about `places` places each: several images, or some rows of one. They are grouped by their images."""
    area, height = math.prod(window.counts), window.counts[0]
    places = max(places, 1)
    bands = [(rows, window.rows(rows.start, rows.stop)) for rows in _cuts(height, _even_count(area, places, height))]
    groups = _cuts(images, _even_count(images * area, places, images))
    return [[Tile(group, rows, band) for rows, band in bands] for group in groups]


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def for_each_product(function: Callable[[T], object], items: Sequence[T]) -> None:
    """`for_each` for work that calls BLAS, whose own threads would only compete with ours."""
    if 1 < thread_count() <= 2 * len(items) - 2 and _limiting_blas.acquire(blocking=False):
        try:
            with _blas().limit(limits=1):
                for_each(function, items)
        finally:
            _limiting_blas.release()
    else:
        for item in items:
            function(item)


def each_tile(function: Callable[[Tile], object], groups: list[list[Tile]], run: Any = for_each) -> None:
    run(function, [tile for group in groups for tile in group])


def each_tile_in_order(function: Callable[[Tile], object], groups: list[list[Tile]], run: Any = for_each) -> None:
    """For writes to the windows' positions: one image's tiles overlap there, so one thread takes them all."""
    run(lambda group: [function(tile) for tile in group], groups)


def sum_over_tiles(function: Callable[[Tile], Array], groups: list[list[Tile]], run: Any = for_each) -> Array:
    """The sum of the function's fresh results, in an order that does not depend on timing."""
    every = [tile for group in groups for tile in group]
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


def padded(x: Array, window: Window, channels_last: bool) -> Array:
    """The region of `x` that `window` covers, with zeros outside it, in the given layout."""
    axes = list(zip(window.before, window.size, window.after))
    inside = x[(..., *[slice(max(-before, 0), max(size + after, 0)) for before, size, after in axes])]
    if max(window.before + window.after) <= 0 and has_channels_last(x) == channels_last:
        return inside
    region = allocate((*x.shape[:2], *map(sum, axes)), x.dtype, channels_last, np.zeros)
    starts = [max(before, 0) for before in window.before]
    region[(..., *[slice(start, start + size) for start, size in zip(starts, inside.shape[2:])])] = inside
    return region


def sliding(region: Array, window: Window) -> Array:
    """A view of a `padded` region as [N, C, *kernel, *counts]."""
    steps = region.strides[2:]
    strides = [step * scale for scales in (window.dilation, window.stride) for step, scale in zip(steps, scales)]
    shape = (*region.shape[:2], *window.kernel, *window.counts)
    return np.lib.stride_tricks.as_strided(region, shape, (*region.strides[:2], *strides))
