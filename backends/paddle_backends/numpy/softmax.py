"""Softmax and cross entropy on NumPy: in place, on blocks that stay in the cache."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.channels import for_rows
from paddle_backends.numpy.small_reductions import is_moderate, reduce_max, reduce_sum, row_sums
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK, EINSUM_TERMS, MANY_ROWS, SHORT_SEARCH, SMALL


def _by_rows(function: Callable[..., object], out: Array, *arrays: Array) -> Array:
    """Call `function(out, *arrays)` on blocks of their first axis, and give `out`."""
    if out.size <= BLOCK:
        function(out, *arrays)
    else:
        for_rows(function, out, *arrays)
    return out


def _along(axis: int, function: Callable[..., object], x: Array, *others: Array) -> Array:
    """The array that `function(out, x, *others)` fills, where each is seen with `axis` as its axis 1."""
    shape = x.shape
    if axis == 1 and len(shape) == 2:
        return _by_rows(function, np.empty(shape, x.dtype), x, *others)
    seen = (-1, shape[axis]) if axis == len(shape) - 1 else (-1, shape[axis], math.prod(shape[axis + 1 :]))
    out = np.empty(shape, x.dtype)
    _by_rows(function, *[array.reshape(seen) for array in (out, x, *others)])
    return out


def _largest(x: Array) -> Array:
    if 0 < x.size <= SMALL:
        return reduce_max(x, (1,), True)
    if x.ndim == 2 and x.shape[1] <= SHORT_SEARCH <= len(x):
        return np.maximum.reduce(x.T.copy(), 0)[:, None]
    return np.maximum.reduce(x, 1, keepdims=True)


def _total(x: Array) -> Array:
    if x.size <= SMALL:
        return reduce_sum(x, (1,), True)
    if x.ndim == 2 and x.shape[1] <= EINSUM_TERMS and len(x) >= MANY_ROWS:  # quicker, but less exact than pairwise sums
        return np.einsum("ij->i", x)[:, None]
    return np.add.reduce(x, 1, keepdims=True)


def _softmax(out: Array, x: Array) -> None:
    np.exp(np.subtract(x, _largest(x), out), out)
    out /= _total(out)


def _softmax_gradient(out: Array, g: Array, y: Array) -> None:
    np.subtract(g, _total(np.multiply(g, y, out)), out)
    out *= y


def _log_softmax(out: Array, x: Array) -> None:
    np.subtract(x, _largest(x), out)
    out -= np.log(_total(np.exp(out)))


def _log_softmax_gradient(out: Array, g: Array, y: Array) -> None:
    np.exp(y, out)
    out *= _total(g)
    np.subtract(g, out, out)


@NumpyBackend.kernel
def softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    if x.dtype.char not in "fd":
        return NotImplemented
    if axis == x.ndim - 1 and is_moderate(x):
        out = np.exp(x)
        out /= row_sums(out)
    else:
        out = _along(axis, _softmax, x)
    return out, lambda g: (_along(axis, _softmax_gradient, g, out),)


@NumpyBackend.kernel
def log_softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    if x.dtype.char not in "fd":
        return NotImplemented
    out = _along(axis, _log_softmax, x)
    return out, lambda g: (_along(axis, _log_softmax_gradient, g, out),)


def _exponentials(out: Array, x: Array, peaks: Array, totals: Array) -> None:
    peaks[...] = _largest(x)
    totals[...] = _total(np.exp(np.subtract(x, peaks, out), out))


def _scaled(out: Array, x: Array, factors: Array) -> None:
    np.multiply(x, factors, out)


def _targets(labels: Array, classes: int, ignore_index: int) -> tuple[Array | None, Array | None]:
    """The flat position of each label, or None if one is no class; and which count, or None if all do."""
    counted = None
    # Read as unsigned, a negative label is too large.
    if 0 <= ignore_index < classes or np.maximum.reduce(labels.view(np.uint64)) >= classes:
        counted = labels != ignore_index
        labels = labels * counted
        if np.maximum.reduce(labels.view(np.uint64)) >= classes:
            return None, None
    return np.arange(0, len(labels) * classes, classes) + labels, counted


@NumpyBackend.kernel
def cross_entropy(wanted: Wanted, logits: Array, labels: Array, *, ignore_index: int, scale: float | None) -> Any:
    (count, classes), dtype = logits.shape, logits.dtype
    targets, counted = _targets(labels, classes, ignore_index)
    if targets is None:
        return NotImplemented
    peaks, totals = np.empty((count, 1), dtype), np.empty((count, 1), dtype)
    powers = _by_rows(_exponentials, np.empty((count, classes), dtype), logits, peaks, totals)
    totals = totals.ravel()
    losses = peaks.ravel() - logits.take(targets) + np.log(totals)
    if counted is not None:
        losses = np.where(counted, losses, 0)

    def pullback(g: Array) -> tuple[Array, None]:
        share = g if scale is None else g * dtype.type(scale)
        share = share if counted is None else share * counted
        grad = _by_rows(_scaled, np.empty_like(powers), powers, (share / totals)[:, None])
        grad.ravel()[targets] -= share
        return grad, None

    return (losses if scale is None else np.add.reduce(losses) * dtype.type(scale)), pullback
