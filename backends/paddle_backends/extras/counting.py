"""Counting into bins."""

from paddle_backends.extras import extra
from paddle_backends.extras.indexing import add_at
from paddle_backends.protocol import Array, Backend


@extra
def tally(b: Backend, bins: Array, weights: Array | None, length: int) -> Array:
    """The total weight, or else the int64 count, of each number below `length` in the int64 vector `bins`."""
    amounts = b.xp.ones_like(bins) if weights is None else b.xp.astype(weights, b.xp.float64)
    totals = b.xp.zeros((length,), dtype=amounts.dtype)
    add_at(b, totals, [bins], amounts)
    return totals if weights is None else b.xp.astype(totals, weights.dtype)
