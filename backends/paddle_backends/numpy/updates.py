"""Updates of many arrays on NumPy: small ones joined, large ones in cache-sized blocks on all threads."""

import inspect
from collections.abc import Callable, Sequence

import numpy as np

from paddle_backends.blas import free_blas_threads
from paddle_backends.blocks import blocks
from paddle_backends.extras.updates import Row
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.elementwise import in_blocks
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.thresholds import BLOCK, LARGE, WORTH_JOINING

_concatenate = inspect.unwrap(np.concatenate)  # without the search for other libraries' arrays


@NumpyBackend.extra
def split_small(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    sides: tuple[list[Row], list[Row]] = [], []
    for row in rows:
        sides[row[0].size > WORTH_JOINING].append(row)
    return sides


@NumpyBackend.extra
def flatten_together(arrays: Sequence[Array]) -> Array:
    return _concatenate(arrays, None)


@NumpyBackend.extra
def write_rows_back(flats: Sequence[Array], columns: Sequence[Sequence[Array]]) -> None:
    for flat, column in zip(flats, columns):
        stop = 0
        for array in column:
            start = stop
            stop += array.size
            array[...] = flat[start:stop] if array.ndim == 1 else flat[start:stop].reshape(array.shape)


@NumpyBackend.extra
def apply_in_blocks(apply: Callable[..., None], rows: Sequence[Row]) -> None:
    run = quiet().run
    pieces: list[Row] = []
    for row in rows:
        if row[0].size < BLOCK:
            run(apply, *row)
        else:
            pieces += [[array[block] for array in row] for block in blocks(row[0].shape, BLOCK)]

    def apply_to(piece: Row) -> None:
        weight, grad, *states = piece
        apply(weight, np.ascontiguousarray(grad), *states)  # a transposed gradient is read across only once

    if pieces:
        for_each(apply_to, pieces)


def _squared_norm(array: Array) -> float:
    flat = array.ravel("K")
    if flat.size > LARGE:  # short sums lose less to rounding
        return sum([_squared_norm(flat[block]) for block in blocks(flat.shape, LARGE)])
    if flat.itemsize == 2:
        flat = flat.astype(np.float32)
    return float(flat.dot(flat) if flat.dtype.kind == "f" else np.vdot(flat, flat).real)


@NumpyBackend.extra
def squared_norms(arrays: Sequence[Array]) -> list[float]:
    with free_blas_threads():
        return quiet().run(list, map(_squared_norm, arrays))


@NumpyBackend.extra
def scaled_copies(arrays: Sequence[Array], factor: float) -> list[Array]:
    def scale(array: Array) -> Array:
        if array.itemsize == 2:
            return np.asarray(array.astype(np.float32) * factor, array.dtype)
        if array.size >= LARGE:
            return in_blocks(np.multiply, (array, np.asarray(factor, array.dtype)), {}, array.dtype)
        return np.asarray(array * factor, array.dtype)

    return quiet().run(list, map(scale, arrays))
