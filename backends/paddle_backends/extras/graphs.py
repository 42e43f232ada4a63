"""Reducing rows along the edges of a graph. Indices are int64 vectors whose values are in range and not negative."""

from paddle_backends.extras import extra, indexing
from paddle_backends.protocol import Array, Backend


@extra
def extreme_rows(b: Backend, rows: Array, index: Array, size: int, largest: bool) -> Array:
    """`size` rows, each the elementwise maximum or minimum of the `rows` with that index, or else zeros."""
    out = b.xp.zeros((size, *rows.shape[1:]), dtype=rows.dtype)
    indexing.put_at(b, out, (index,), rows)
    indexing.reduce_at(b, out, (index,), rows, "maximum" if largest else "minimum")
    return out
