"""p-norms of real arrays, free of needless overflow, underflow and drift."""

import math

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import DOT_TERMS

SMALLEST_SAFE_NORM = 1e-15
"""Above it, the squares that underflowed even in float32 were too small to count."""


@extra
def row_norms(b: Backend, x: Array) -> Array:
    """The Euclidean norms along a short last axis, with no care for overflow."""
    return b.xp.sqrt(b.xp.sum(x * x, axis=-1))


@extra
def value_range(b: Backend, x: Array) -> tuple[float, float]:
    """The least and the greatest element; NaN if there is one."""
    return float(b.xp.min(x)), float(b.xp.max(x))


def _long_row_norms(b: Backend, x: Array) -> Array:
    length = x.shape[-1]
    if length <= DOT_TERMS:
        return row_norms(b, x)
    runs = length // DOT_TERMS
    whole = runs * DOT_TERMS
    parts = row_norms(b, b.xp.reshape(x[..., :whole], (*x.shape[:-1], runs, DOT_TERMS)))
    return _long_row_norms(b, b.xp.concat([parts, row_norms(b, x[..., None, whole:])], axis=-1))


def _unscaled_euclidean(b: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    kept = x.ndim - len(axes)
    if axes and axes[0] == kept:
        return _long_row_norms(b, x if len(axes) == 1 else b.xp.reshape(x, (*x.shape[:kept], -1)))
    return b.xp.sqrt(_total(b, x * x, axes))


def _total(b: Backend, x: Array, axes: tuple[int, ...]) -> Array:
    if math.prod([x.shape[axis] for axis in axes if axis != x.ndim - 1]) <= DOT_TERMS:
        return b.xp.sum(x, axis=axes)
    # Libraries add pairwise only along the last axis.
    return b.xp.astype(b.xp.sum(x, axis=axes, dtype=b.xp.float64), x.dtype)


def vector_norm(b: Backend, x: Array, p: float, axes: tuple[int, ...]) -> Array:
    """The p-norm over sorted `axes`; 0 where there are no elements."""
    xp = b.xp
    if not b.holds_data or 0 in x.shape:
        return xp.sum(x, axis=axes)
    if p == 2:
        norm = _unscaled_euclidean(b, x, axes)
        low, high = value_range(b, norm) if norm.ndim else (float(norm),) * 2
        if low > SMALLEST_SAFE_NORM and high < math.inf:
            return norm
    if p == 0:
        return xp.astype(xp.count_nonzero(x, axis=axes) if axes else x != 0, x.dtype)
    sizes = xp.abs(x)
    if p == 1 or not axes:
        return _total(b, sizes, axes)
    peak = (xp.max if p > 0 else xp.min)(sizes, axis=axes, keepdims=True)
    if math.isinf(p):
        return xp.squeeze(peak, axis=axes)
    scale = xp.where(xp.isfinite(peak) & (peak > 0), peak, xp.ones_like(peak))
    return xp.astype(_total(b, (sizes / scale) ** p, axes) ** (1 / p) * xp.squeeze(scale, axis=axes), x.dtype)
