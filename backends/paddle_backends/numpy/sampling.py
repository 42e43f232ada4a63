"""Blending gathered rows on NumPy."""

from typing import Any

import numpy as np

from paddle_backends.extras.bags import turned
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.bags import bag_sums
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SHARED_BLOCK, TINY_ROW


def _blended(table: Array, rows: Array, weights: Array) -> Array:
    (terms, results), width = rows.shape, table.shape[1]
    out, step = np.empty((results, width), table.dtype), SHARED_BLOCK // (terms * width + 1) + 1

    def fill(first: int) -> None:
        part = slice(first, first + step)
        order: Any = "F" if width <= TINY_ROW else "K"  # the innermost loop is then along the results
        np.einsum("ij,ijk->jk", weights[:, part], table.take(rows[:, part], 0), out=out[part], order=order)

    for_each(fill, range(0, results, step))
    return out


def _spread(g: Array, rows: Array, weights: Array, count: int) -> Array:
    if g.shape[1] <= TINY_ROW:
        targets = rows.ravel().astype(np.intp, copy=False)
        sums = [np.bincount(targets, (weights * column).ravel(), count) for column in g.T]
        return np.stack(sums, 1).astype(g.dtype)
    order, starts = turned(rows.ravel(), count)
    return bag_sums(g, weights.take(order), order % len(g), starts)


@NumpyBackend.kernel
def blend_rows(wanted: Wanted, table: Array, rows: Array, weights: Array) -> Any:
    if not (rows.size and table.size):
        return NotImplemented
    out, count = _blended(table := np.ascontiguousarray(table), rows, weights), len(table)
    if wanted is None:
        return out, None
    weights, table = weights if wanted[0] else None, table if wanted[2] else None
    return out, lambda g: (
        _spread(g, rows, weights, count) if wanted[0] else None,
        None,
        np.stack([np.einsum("ij,ij->i", table.take(term, 0), g) for term in rows]) if wanted[2] else None,
    )
