"""Evenly spaced values in any dtype."""

from typing import Any

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend

_BLOCK = 1 << 16


@extra
def progression(b: Backend, start: complex, step: complex, count: int, dtype: Any) -> Array:
    """`start + step * i` for `count` values of i, computed in 64 bits and rounded once."""
    xp = b.xp
    is_exact = type(start) is int and type(step) is int and abs(start) + abs(step) * count < 2**63
    if is_exact and step and dtype == xp.int64:
        return xp.arange(start, start + step * count, step, dtype=dtype)
    wide = xp.int64 if is_exact else xp.complex128 if isinstance(start + step, complex) else xp.float64

    def part(first: int, last: int) -> Array:
        values = xp.astype(xp.arange(first, last, dtype=xp.int64 if is_exact else xp.float64), wide, copy=False)
        values *= step if is_exact else step * 1.0
        values += start if is_exact else start * 1.0
        return xp.astype(values, dtype, copy=False)

    if count <= _BLOCK:
        return b.scope().run(part, 0, count)
    out = xp.empty((count,), dtype=dtype)
    for first in range(0, count, _BLOCK):
        last = min(first + _BLOCK, count)
        out[first:last] = b.scope().run(part, first, last)
    return out
