"""Products over pairs of rows on NumPy. A few make one product; many go by blocks of targets, on all threads."""

import numpy as np

from paddle_backends.extras.pairs import by_tap
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.tiles import even_cuts, for_each_product, product
from paddle_backends.protocol import Array
from paddle_backends.thresholds import FEW_PAIR_PRODUCTS, SHARED_BLOCK


def _patches(x: Array, taps: Array, sources: Array, targets: Array, size: int, count: int) -> Array:
    """For each target, what each tap brings it, or zeros."""
    patches = np.zeros((size * count, x.shape[1]), x.dtype)
    if patches.size:
        _whole_rows(patches)[targets * count + taps] = _whole_rows(x.take(sources, 0))
    return patches.reshape(size, count * x.shape[1])


def _whole_rows(x: Array) -> Array:
    """With each row as one element, NumPy moves it in one step."""
    return x.view(f"V{x.shape[1] * x.itemsize}")[:, 0]


@NumpyBackend.extra
def pair_products(x: Array, weight: Array, taps: Array, sources: Array, targets: Array, size: int) -> Array:
    count, inner, width = weight.shape
    if size * weight.size <= FEW_PAIR_PRODUCTS:
        patches = _patches(x, taps, sources, targets, size, count)
        return product(patches, weight.reshape(count * inner, width), np.empty((size, width), x.dtype))
    x, weight, out = np.ascontiguousarray(x), np.ascontiguousarray(weight), np.zeros((size, width), x.dtype)
    rows, parts = _whole_rows(out), list(by_tap(taps, count))

    def fill(block: slice) -> None:
        for tap, part in parts:
            start, stop = targets[part].searchsorted((block.start, block.stop)) + part.start
            sums = x.take(sources[start:stop], 0) @ weight[tap]
            sums += out.take(targets[start:stop], 0)
            rows[targets[start:stop]] = _whole_rows(sums)

    for_each_product(fill, even_cuts(size, SHARED_BLOCK // max(inner, width) + 1))
    return out


@NumpyBackend.extra
def pair_outers(x: Array, y: Array, taps: Array, sources: Array, targets: Array, count: int) -> Array:
    out = np.zeros((count, x.shape[1], y.shape[1]), x.dtype)
    x, y = np.ascontiguousarray(x), np.ascontiguousarray(y)
    if len(y) * out.size <= FEW_PAIR_PRODUCTS:
        patches = _patches(x, taps, sources, targets, len(y), count)
        product(patches.T, y, out.reshape(patches.shape[1], y.shape[1]))
        return out
    step = SHARED_BLOCK // max(out.shape[1:]) + 1

    def fill(item: tuple[int, slice]) -> None:
        tap, part = item
        for start in range(part.start, part.stop, step):
            block = slice(start, min(start + step, part.stop))
            out[tap] += x.take(sources[block], 0).T @ y.take(targets[block], 0)

    for_each_product(fill, list(by_tap(taps, count)))
    return out
