"""Losses with their reduction on NumPy."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.indexing import all_below
from paddle_backends.numpy_versions import vecdot
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import DOT_TERMS


@NumpyBackend.kernel
def mean_squared_error(wanted: Wanted, x: Array, y: Array) -> Any:
    if x.dtype.char not in "fd" or x.dtype != y.dtype or x.shape != y.shape or not x.size:
        return NotImplemented
    error = x - y
    flat = error.ravel()
    # BLAS is quicker, but loses digits over long sums; so it sums pieces.
    whole = flat.size - flat.size % DOT_TERMS
    total = flat[whole:] @ flat[whole:]
    if whole:
        pieces = flat[:whole].reshape(-1, DOT_TERMS)
        total += np.add.reduce(vecdot(pieces, pieces))

    def pullback(g: Array) -> tuple[Array, Array | None]:
        grad = error * (g * (2 / flat.size))
        return grad, -grad if wanted and wanted[1] else None

    return np.asarray(total / flat.size, x.dtype), pullback


@NumpyBackend.kernel
def nll_loss(
    wanted: Wanted, log_probs: Array, labels: Array, weight: Array | None, *, ignore_index: int, reduction: str
) -> Any:
    shape, dtype = log_probs.shape, log_probs.dtype
    count, classes = shape[:2]
    is_plain = weight is None or (weight.shape == (classes,) and weight.dtype == dtype and not (wanted and wanted[2]))
    if not is_plain or not log_probs.size or reduction not in ("mean", "sum", "none"):
        return NotImplemented
    area, counted = labels.size // count, None
    spots = np.arange(0, log_probs.size, classes * area)
    if labels.ndim > 1:
        spots = (spots[:, None] + np.arange(area)).reshape(labels.shape)
    spots += labels if area == 1 else labels * area
    if 0 <= ignore_index < classes or not all_below(labels, classes):
        counted = labels != ignore_index
        labels, spots = labels[counted], spots[counted]
        if not all_below(labels, classes):
            return NotImplemented  # the portable form says which label is wrong
    picked, weights = log_probs.take(spots), 1 if weight is None else weight.take(labels)
    total = spots.size if weight is None else np.add.reduce(weights, None)
    scale = dtype.type(-1 / total if reduction == "mean" and total else -1)

    def pullback(g: Array) -> tuple[Array, None, None]:
        grad = np.zeros(shape, dtype)
        grad.ravel()[spots] = (g[counted] if g.ndim and counted is not None else g) * (weights * scale)
        return grad, None, None

    if weight is not None:
        picked *= weights
    if reduction != "none":
        return np.add.reduce(picked, None) * scale, pullback
    if counted is None:
        return np.negative(picked, picked), pullback
    losses = np.zeros(counted.shape, dtype)
    losses[counted] = -picked
    return losses, pullback
