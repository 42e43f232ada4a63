"""Pooling and resizing on NumPy. Results keep the memory order of their inputs."""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.direct import operand
from paddle_backends.numpy.layouts import BLAS_TYPES, from_order, memory_order
from paddle_backends.numpy.threads import for_each
from paddle_backends.numpy.tiles import Tile, each_tile, each_tile_in_order, for_each_product, tiles
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK, DENSE_ADVANTAGE, FEW_READS, MANY_TAPS
from paddle_backends.windows import AxisMap, Window, flat_positions


def _first_maxima(x: Array, out: Array, tile: Tile) -> Any:
    """For each tap: its places and positions, and where it is the first to hold the maximum."""
    source, best = x[tile.images], tile.of(out)
    unclaimed: Array = np.ones_like(best, bool)
    for _, where, what in tile.window.taps:
        places, positions = (..., *where), (..., *what)
        values, still = source[positions], unclaimed[places]
        hit = values == best[places]
        hit &= still
        still ^= hit
        yield places, positions, hit


def _maxima(x: Array, window: Window, out: Array) -> Array:
    out[...] = -np.inf
    for _, places, positions in window.taps:
        part = out[(..., *places)]
        np.maximum(part, x[(..., *positions)], out=part)
    return out


def _has_few_reads(x: Array, window: Window) -> bool:
    return x.size * math.prod(window.kernel) <= FEW_READS


@lru_cache(64)
def _tap_positions(shape: tuple[int, ...], window: Window) -> Array:
    """For each tap and result, a flat position in an input of `shape`. Padding repeats one inside the window."""
    numbers: Array = np.arange(math.prod(shape)).reshape(shape)
    table: Array = np.full((len(window.taps), *shape[:2], *window.counts), -1)
    for row, (_, places, positions) in zip(table, window.taps):
        row[(..., *places)] = numbers[(..., *positions)]
    return np.where(table < 0, table.max(0), table)


def _combined(ufunc: Any, x: Array, window: Window) -> Array:
    return ufunc.reduce(x.take(_tap_positions(x.shape, window)))


@NumpyBackend.kernel
def avg_pool(wanted: Wanted, x: Array, *, window: Window, divisor: str) -> Any:
    if (
        wanted
        or not _has_few_reads(x, window)
        or x.dtype not in BLAS_TYPES
        or any(window.before)
        or max(window.after) > 0
    ):
        return NotImplemented
    out = _combined(np.add, x, window)
    if divisor != "one":
        out /= operand(math.prod(window.kernel), x.dtype)
    return out, None


@NumpyBackend.kernel
def max_pool(wanted: Wanted, x: Array, *, window: Window, with_mask: bool) -> Any:
    is_separable = not (wanted or with_mask) and set(window.stride) == {1} and window.counts >= window.kernel
    if x.dtype not in BLAS_TYPES or (sum if is_separable else math.prod)(window.kernel) >= MANY_TAPS:
        return NotImplemented
    if not (wanted or with_mask) and _has_few_reads(x, window):
        return _combined(np.maximum, x, window), None
    out = np.empty_like(x, shape=(*x.shape[:2], *window.counts))
    groups = tiles(len(x), window, BLOCK // x.shape[1])
    mask = np.zeros_like(out, np.int32) if with_mask else None

    def fill(tile: Tile) -> None:
        source = x[tile.images]
        *firsts, last = tile.window.by_axis if math.prod(window.kernel) > sum(window.kernel) else [tile.window]
        for along in firsts:
            source = _maxima(source, along, np.empty_like(source, shape=(*source.shape[:2], *along.counts)))
        _maxima(source, last, tile.of(out))
        if mask is not None:
            numbers = np.arange(math.prod(window.size), dtype=np.int32).reshape(window.size)
            for places, positions, hit in _first_maxima(x, out, tile):
                tile.of(mask)[places] += hit * numbers[positions]

    def pullback(g: Array) -> tuple[Array]:
        result = np.zeros_like(x)

        def add(tile: Tile) -> None:
            source, target = np.empty_like(tile.of(out)), result[tile.images]
            source[...] = tile.of(g)
            # Masking the bits keeps an infinite gradient from turning its neighbours into NaN.
            bits = source.view(f"i{source.itemsize}")
            for places, positions, hit in _first_maxima(x, out, tile):
                part = target[positions]
                part += (bits[places] * hit).view(source.dtype)

        each_tile_in_order(add, groups)
        return (result,)

    each_tile(fill, groups)
    if mask is not None and np.isnan(out).any():  # NaN equals nothing, so its position was not found
        return NotImplemented
    return (out if mask is None else (out, mask)), pullback


@NumpyBackend.kernel
def max_unpool(wanted: Wanted, x: Array, indices: Array, *, size: tuple[int, ...]) -> Any:
    planes, area = math.prod(x.shape[:2]), math.prod(size)
    if not x.size or indices.min() < 0 or int(indices.max()) >= area:
        return NotImplemented
    values, positions = x.reshape(planes, -1), indices.reshape(planes, -1)
    out, step = np.empty((planes, area), x.dtype), min(max(2 * BLOCK // area, 1), planes)
    parts, offsets = [slice(at, at + step) for at in range(0, planes, step)], np.arange(step)[:, None] * area

    def targets(part: slice) -> Array:
        return (positions[part] + offsets[: len(positions[part])]).ravel()

    def fill(part: slice) -> None:
        target = out[part].reshape(-1)
        target.fill(0)
        target[targets(part)] = values[part].ravel()

    def pullback(g: Array) -> tuple[Array, None]:
        g, result = g.reshape(planes, area), np.empty(positions.shape, g.dtype)

        def take(part: slice) -> None:
            at, target = targets(part), result[part].reshape(-1)
            g[part].take(at, out=target, mode="clip")
            written = np.zeros(step * area, bool)
            written[at] = True
            if np.count_nonzero(written) < len(at):  # of several writes to one position, only the last counts
                writers, last = np.arange(len(at)), np.empty(step * area, np.intp)
                last[at] = writers
                target[last[at] != writers] = 0

        for_each(take, parts)
        return result.reshape(indices.shape), None

    for_each(fill, parts)
    return out.reshape(*x.shape[:2], *size), pullback


@lru_cache(32)
def _dense(mapping: AxisMap, dtype: np.dtype) -> Array:
    positions, weights = mapping.table
    matrix = np.zeros((mapping.count, mapping.size))
    np.add.at(matrix, (np.arange(mapping.count)[:, None], positions), weights)
    return matrix.astype(dtype)


@NumpyBackend.extra
def map_axis(x: Array, axis: int, mapping: AxisMap) -> Array:
    if not x.size or not mapping.count:
        return NotImplemented
    order = memory_order(x.shape, x.strides)
    at, shape = order.index(axis), [x.shape[axis] for axis in order]
    source = np.ascontiguousarray(x.transpose(order)).reshape(math.prod(shape[:at]), mapping.size, -1)
    out = np.empty((len(source), mapping.count, source.shape[2]), x.dtype)
    positions, weights = mapping.table
    step = max(4 * BLOCK * len(out) // max(out.size, x.size), 1)
    parts = [slice(at, at + step) for at in range(0, len(out), step)]

    def gather(part: Any) -> None:
        target = np.take(source[part], positions[:, 0], 1, out[part], "clip")
        if not mapping.only_selects:
            factors = weights.T[..., None].astype(x.dtype)
            target *= factors[0]
            target[:, mapping.idle[0]] = 0
            for tap in range(1, len(factors)):
                term = np.take(source[part], positions[:, tap], 1, mode="clip")
                term *= factors[tap]
                term[:, mapping.idle[tap]] = 0
                target += term

    def multiply(part: Any) -> None:
        if source.shape[2] == 1:
            np.matmul(source[part][..., 0], matrix.T, out=out[part][..., 0])
        else:
            np.matmul(matrix, source[part], out=out[part])
        if not np.isfinite(out[part][:, 0]).all():  # the matrix's zeros have spread a NaN along the axis
            gather(part)

    small = mapping.size <= DENSE_ADVANTAGE * positions.shape[1] and mapping.size * mapping.count <= 4 * BLOCK
    if small and x.dtype in BLAS_TYPES and not mapping.only_selects:
        matrix = _dense(mapping, x.dtype)
        for_each_product(multiply, parts)
    else:
        for_each(gather, parts)
    shape[at] = mapping.count
    return from_order(out.reshape(shape), order)


@lru_cache(32)
def _joint_table(dtype: np.dtype, *maps: AxisMap) -> tuple[Array, Array | None]:
    """The flat positions of all the maps at once; and their weights, unless they only select."""
    positions = flat_positions([mapping.size for mapping in maps], [mapping.table[0] for mapping in maps])
    if all([mapping.only_selects for mapping in maps]):
        return positions[:, 0].copy(), None
    return positions, reduce(np.kron, [mapping.table[1] for mapping in maps]).astype(dtype)[..., None]


@NumpyBackend.extra
def map_axes(x: Array, maps: Sequence[tuple[int, AxisMap]]) -> Array:
    """All the last axes at once, for a result that reads little: of a small input, or of each plane of a large one."""
    maps, reads, area, shape = sorted(maps), 1, 1, list(x.shape)
    for at, (axis, mapping) in enumerate(maps, x.ndim - len(maps)):
        if at != axis or not x.size or not mapping.count:
            return NotImplemented
        reads, area, shape[axis] = reads * mapping.table[0].size, area * mapping.size, mapping.count
    is_sparse = reads <= min(area // 4, FEW_READS) and x.flags.c_contiguous
    if not is_sparse and max(x.size, x.size // area * reads) > FEW_READS:
        return NotImplemented
    positions, weights = _joint_table(x.dtype, *[mapping for _, mapping in maps])
    taken = x.reshape(-1, area).take(positions, 1, mode="wrap")
    if weights is not None:
        taken = np.ascontiguousarray(np.matmul(taken.swapaxes(0, 1), weights)[..., 0].T)
        if math.isnan(taken.item(taken.argmax())):  # perhaps from a weight of 0
            return NotImplemented
    return taken.reshape(shape)
