"""Reading and writing the neighbourhoods of [N, C, *size] arrays."""

import math
from collections.abc import Sequence

import numpy as np

from paddle_backends.extras import extra
from paddle_backends.extras.layout import expanded_copy
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import SHORT_RUN, SHORT_SEARCH
from paddle_backends.windows import AxisMap, Bins, Window


def _tiles(window: Window) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For a tiling: the spatial axes split into place and tap, and the order that makes patches of them."""
    split = tuple([length for pair in zip(window.counts, window.kernel) for length in pair])
    return split, (0, 1, *range(3, 2 + len(split), 2), *range(2, 2 + len(split), 2))


@extra
def patches(b: Backend, x: Array, window: Window) -> Array:
    """What every tap reads at every place, as [N, C, *kernel, *counts]; zero outside."""
    if window.is_tiling:
        split, order = _tiles(window)
        tiles = b.xp.permute_dims(b.xp.reshape(x, (*x.shape[:2], *split)), order)
        return expanded_copy(b, tiles, tiles.shape)
    out = b.xp.zeros((*x.shape[:2], *window.kernel, *window.counts), dtype=x.dtype)
    for tap, places, positions in window.taps:
        out[(..., *tap, *places)] = x[(..., *positions)]
    return out


@extra
def overlap_add(b: Backend, x: Array, window: Window) -> Array:
    """The transpose of `patches`: each value is added at the position that its tap reads."""
    xp, planes, rank = b.xp, x.shape[:2], len(window.size)
    if window.is_tiling and window.kernel[-1] >= SHORT_RUN:
        tiles = xp.permute_dims(x, tuple(np.argsort(_tiles(window)[1]).tolist()))
        return xp.reshape(expanded_copy(b, tiles, tiles.shape), (*planes, *window.size))
    if window.counts[-1] < SHORT_RUN < math.prod(planes):  # with the planes innermost, every loop is long
        x, out = xp.permute_dims(x, (*range(2, x.ndim), 0, 1)), xp.zeros((*window.size, *planes), dtype=x.dtype)
        for tap, places, positions in window.taps:
            out[(*positions, ...)] += b.copy(x[(*tap, *places, ...)])
        return expanded_copy(b, xp.permute_dims(out, (rank, rank + 1, *range(rank))), (*planes, *window.size))
    out = xp.zeros((*planes, *window.size), dtype=x.dtype)
    for tap, places, positions in window.taps:
        out[(..., *positions)] += x[(..., *tap, *places)]
    return out


def _along(b: Backend, values: np.ndarray, axis: int, ndim: int) -> Array:
    return b.from_host(values.reshape(-1, *[1] * (ndim - axis - 1)).copy())


@extra
def map_axis(b: Backend, x: Array, axis: int, mapping: AxisMap) -> Array:
    """Apply `mapping` along `axis`."""
    if x.shape[axis] == 0:
        return b.xp.zeros((*x.shape[:axis], mapping.count, *x.shape[axis + 1 :]), dtype=x.dtype)
    total = None
    for positions, weights in zip(*[part.T for part in mapping.table]):
        term = b.xp.take(x, b.from_host(positions.copy()), axis=axis)
        if not mapping.only_selects:
            term *= _along(b, weights.astype(b.dtype_name(x.dtype)), axis, x.ndim)
        if not weights.all():  # 0 times an infinity is NaN
            term = b.xp.where(_along(b, weights == 0, axis, x.ndim), b.xp.zeros((), dtype=x.dtype), term)
        if total is None:
            total = term
        else:
            total += term
    return total


@extra
def map_axes(b: Backend, x: Array, maps: Sequence[tuple[int, AxisMap]]) -> Array:
    """`x` after a linear map along each of one or more axes."""
    for axis, mapping in maps:
        x = map_axis(b, x, axis, mapping)
    return x


def _best_of_long_bins(b: Backend, x: Array, found: Array, axis: int, table: np.ndarray) -> tuple[Array, Array]:
    boxes = b.xp.take(x, b.from_host(table.flatten()), axis=axis)
    boxes = b.xp.reshape(boxes, (*x.shape[:axis], *table.shape, *x.shape[axis + 1 :]))
    best = b.xp.argmax(boxes, axis=axis + 1) + _along(b, table[:, 0], axis, x.ndim)
    return b.xp.take_along_axis(x, best, axis=axis), b.xp.take_along_axis(
        b.xp.broadcast_to(found, x.shape), best, axis=axis
    )


def _best_of_short_bins(b: Backend, x: Array, found: Array, axis: int, table: np.ndarray) -> tuple[Array, Array]:
    xp = b.xp
    (best, at), *others = [
        [xp.take(part, b.from_host(tap.copy()), axis=axis) for part in (x, found)] for tap in table.T
    ]
    for values, positions in others:
        # The first NaN wins. Later taps have higher positions, so a maximum selects them, and without branches.
        wins = ~(values <= best) & (best == best)
        best, at = xp.maximum(best, values), xp.maximum(at, positions * xp.astype(wins, at.dtype))
    return best, at


@extra
def argmax_in_bins(b: Backend, x: Array, bins: Sequence[Bins]) -> Array:
    """The flat spatial position, as int32, of the first maximum in each box of `bins`, or -1 for an empty box."""
    xp, planes, size = b.xp, x.shape[:2], x.shape[2:]
    if all([along.count == 1 and along.lengths[0] == along.size for along in bins]):
        found = xp.argmax(xp.reshape(x, (*planes, math.prod(size))), axis=2)
        return xp.astype(xp.reshape(found, (*planes, *[1] * len(size))), xp.int32)
    # With the planes innermost, every gather moves long runs.
    x = b.copy(xp.permute_dims(x, (*range(2, x.ndim), 0, 1)))
    found = xp.reshape(xp.arange(math.prod(size), dtype=xp.int32), (*size, 1, 1))
    for axis, along in reversed(list(enumerate(bins))):
        best_of = _best_of_short_bins if along.positions.shape[1] <= SHORT_SEARCH else _best_of_long_bins
        x, found = best_of(b, x, found, axis, along.positions)
    for axis, along in enumerate(bins):
        if along.has_empty:
            found = xp.where(_along(b, along.lengths == 0, axis, x.ndim), xp.full_like(found, -1), found)
    return b.copy(xp.permute_dims(xp.broadcast_to(found, x.shape), (x.ndim - 2, x.ndim - 1, *range(x.ndim - 2))))
