"""Scans that the standard lacks."""

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend


@extra
def running_sum(b: Backend, x: Array, axis: int, reverse: bool = False) -> Array:
    """In the dtype of `x`."""
    if reverse:
        return b.copy(b.xp.flip(running_sum(b, b.xp.flip(x, axis=axis), axis), axis=axis))
    return b.xp.cumulative_sum(x, axis=axis, dtype=x.dtype)


@extra
def running(b: Backend, x: Array, axis: int, function: str) -> Array:
    """Each element combined with all before it by the standard's "maximum", "minimum" or "logaddexp"."""
    out, before, reach = b.copy(x), (slice(None),) * axis, 1
    while reach < x.shape[axis]:
        later, earlier = (*before, slice(reach, None), ...), (*before, slice(-reach), ...)
        b.assign(out, later, getattr(b.xp, function)(out[later], out[earlier]))
        reach *= 2
    return out


@extra
def running_extreme(b: Backend, x: Array, axis: int, function: str) -> tuple[Array, Array]:
    """The running "maximum" or "minimum", and the latest index that holds it."""
    values, length = running(b, x, axis, function), x.shape[axis]
    positions = b.xp.reshape(b.xp.arange(length, dtype=b.xp.int64), (length, *[1] * (x.ndim - axis - 1)))
    holds = b.xp.logical_or(b.xp.equal(x, values), b.xp.isnan(x))
    return values, running(b, b.xp.multiply(b.xp.astype(holds, b.xp.int64), positions), axis, "maximum")
