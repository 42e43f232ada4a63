"""Losses with their reduction on NumPy."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array, Wanted


@NumpyBackend.kernel
def mean_squared_error(wanted: Wanted, x: Array, y: Array) -> Any:
    if x.dtype.char not in "fd" or x.dtype != y.dtype or x.shape != y.shape or not x.size:
        return None
    error = x - y
    flat = error.ravel()
    # BLAS is quicker, but loses digits over long sums; so it sums pieces.
    whole = flat.size & -4096
    total = flat[whole:] @ flat[whole:]
    if whole:
        pieces = flat[:whole].reshape(-1, 4096)
        total += np.add.reduce(np.vecdot(pieces, pieces))

    def pullback(g: Array) -> tuple[Array, Array | None]:
        grad = error * (g * (2 / flat.size))
        return grad, -grad if wanted and wanted[1] else None

    return total / flat.size, pullback
