"""Evenly spaced values in any dtype, and the positions of a triangle."""

from typing import Any

import numpy as np

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import BLOCK


@extra
def progression(b: Backend, start: complex, step: complex, count: int, dtype: Any) -> Array:
    """`start + step * i` for `count` values of i, computed in 64 bits and rounded once."""
    xp = b.xp
    reach = abs(start) + abs(step) * count
    is_exact = type(start) is int and type(step) is int and reach < 2**63
    if is_exact and step and (dtype == xp.int64 or (reach < 2**24 and dtype in (xp.float32, xp.float64, xp.int32))):
        return xp.arange(start, start + step * count, step, dtype=dtype)
    if not is_exact:
        start, step = start * 1.0, step * 1.0
    return b.scope().run(_in_blocks, xp, start, step, count, xp.int64 if is_exact else xp.float64, dtype)


def _in_blocks(xp: Any, start: complex, step: complex, count: int, wide: Any, dtype: Any) -> Array:
    offsets = xp.arange(min(count, BLOCK), dtype=wide) * step
    if count <= BLOCK:
        return xp.astype(offsets + start, dtype, copy=False)
    out = xp.empty((count,), dtype=dtype)
    for first in range(0, count, BLOCK):
        last = min(first + BLOCK, count)
        out[first:last] = xp.astype(offsets[: last - first] + (start + step * first), dtype, copy=False)
    return out


@extra
def triangle_positions(b: Backend, rows: int, columns: int, offset: int, upper: bool) -> np.ndarray:
    """On the host: the rows and, under them, columns of the elements on a diagonal and above or below it."""
    lines = np.arange(rows)
    edges = (lines + offset + (not upper)).clip(0, columns)
    counts = columns - edges if upper else edges
    out = np.repeat([lines, (columns if upper else edges) - counts.cumsum()], counts, 1)
    out[1] += np.arange(out.shape[1])
    return out
