"""Losses with their reduction on NumPy."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.indexing import all_below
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


@NumpyBackend.kernel
def weighted_nll_loss(
    wanted: Wanted, log_probs: Array, labels: Array, weight: Array | None, *, ignore_index: int, reduction: str
) -> Any:
    (count, classes), dtype = log_probs.shape[:2], log_probs.dtype
    is_plain = weight is None or (weight.shape == (classes,) and weight.dtype == dtype and not (wanted and wanted[2]))
    if not is_plain or not log_probs.size or reduction not in ("mean", "sum"):
        return None
    area, counted = labels.size // count, None
    labels = labels.reshape(count, area)
    if 0 <= ignore_index < classes or not all_below(labels, classes):
        counted = labels != ignore_index
    spots = np.arange(0, log_probs.size, classes * area)[:, None] + (labels if area == 1 else labels * area)
    if area > 1:
        spots += np.arange(area)
    if counted is not None:
        labels, spots = labels[counted], spots[counted]
        if not all_below(labels, classes):
            return None  # the portable form says which label is wrong
    picked, weights = log_probs.take(spots), 1 if weight is None else weight.take(labels)
    total = spots.size if weight is None else np.add.reduce(weights, None)
    scale = dtype.type(-1 / total if reduction == "mean" and total else -1)

    def pullback(g: Array) -> tuple[Array, None, None]:
        grad = np.zeros(log_probs.size, dtype)
        grad[spots] = weights * (g * scale)
        return grad.reshape(log_probs.shape), None, None

    return np.add.reduce(picked if weight is None else picked * weights, None) * scale, pullback
