"""Reductions that take several passes, over the last axes of a large array: by blocks, on all threads."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from paddle_backends.numpy.channels import for_rows, ones
from paddle_backends.numpy_versions import vecdot
from paddle_backends.protocol import Array
from paddle_backends.thresholds import DOT_TERMS, LARGE, SHORT_REDUCTION


def _reduced(function: Callable[[Array, Array], object], x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    """What `function(rows, results)` fills in, unless the rows are too short, or too long for a dot product."""
    kept = x.ndim - len(axes)
    if x.size < LARGE or x.dtype.char not in "fd" or not x.flags.c_contiguous or axes[:1] != (kept,):
        return NotImplemented
    if not SHORT_REDUCTION <= (width := math.prod(x.shape[kept:])) <= DOT_TERMS:
        return NotImplemented
    out = np.empty(x.shape[:kept] + (1,) * (len(axes) if keepdim else 0), x.dtype)
    for_rows(function, x.reshape(-1, width), out.reshape(-1))
    return out


def _sums(rows: Array) -> Array:
    return vecdot(rows, ones(rows.shape[1], rows.dtype))


def spread_of_rows(x: Array, axes: tuple[int, ...], keepdim: bool, freedom: float) -> Any:
    def fill(rows: Array, results: Array) -> None:
        deviations = rows - (_sums(rows) / rows.shape[1])[:, None]
        np.divide(vecdot(deviations, deviations), freedom, results)

    out = _reduced(fill, x, axes, keepdim)
    return out if out is NotImplemented else (out, None)


def _logsumexp(rows: Array, results: Array) -> None:
    peaks = np.maximum.reduce(rows, 1)
    peaks[~np.isfinite(peaks)] = 0
    powers = rows - peaks[:, None]
    np.add(np.log(_sums(np.exp(powers, powers))), peaks, results)


def logsumexp_of_rows(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return _reduced(_logsumexp, x, axes, keepdim)
