"""Integer-position extras on NumPy."""

from collections.abc import Sequence

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array


@NumpyBackend.extra
def take_at(x: Array, indices: Sequence[Array]) -> Array:
    if len(indices) == 1 and x.flags.c_contiguous:
        return x.take(indices[0], 0)
    return x[(*indices, ...)]


@NumpyBackend.extra
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    target[(*indices, ...)] = values


@NumpyBackend.extra
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    np.add.at(target, tuple(indices), values)
