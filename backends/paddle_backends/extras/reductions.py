"""Reductions over sorted axes, which keep the dtype. Backends have quicker routes for small arrays."""

import math

from paddle_backends.extras import extra
from paddle_backends.extras.norms import vector_norm
from paddle_backends.protocol import Array, Backend


@extra
def reduce_sum(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool = False) -> Array:
    return b.xp.sum(x, axis=axes, dtype=x.dtype, keepdims=keepdim)


@extra
def reduce_mean(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if 0 in x.shape:  # NaN, without the warning that some libraries give
        return b.xp.astype(b.xp.sum(x, axis=axes, keepdims=keepdim) * math.nan, x.dtype)
    return b.xp.mean(x, axis=axes, keepdims=keepdim)


@extra
def reduce_max(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.max(x, axis=axes, keepdims=keepdim)


@extra
def reduce_min(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.min(x, axis=axes, keepdims=keepdim)


@extra
def reduce_any(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.any(x, axis=axes, keepdims=keepdim)


@extra
def reduce_all(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    return b.xp.all(x, axis=axes, keepdims=keepdim)


@extra
def reduce_norm(b: Backend, x: Array, p: float, axes: tuple[int, ...], keepdim: bool) -> Array:
    out = vector_norm(b, x, p, axes)
    if not keepdim:
        return out
    return b.xp.reshape(out, tuple([1 if axis in axes else size for axis, size in enumerate(x.shape)]))


@extra
def reduce_logsumexp(b: Backend, x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    """For float32 or float64."""
    xp = b.xp
    if 0 in x.shape:
        return xp.log(xp.sum(x, axis=axes, keepdims=keepdim))
    peak = xp.max(x, axis=axes, keepdims=True)
    peak = xp.where(xp.isfinite(peak), peak, xp.zeros_like(peak))
    total = xp.sum(xp.exp(x - peak), axis=axes, keepdims=keepdim)
    return xp.log(total) + xp.reshape(peak, total.shape)
