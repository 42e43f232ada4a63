"""Bags of a table's rows. Bag m holds the rows `index[starts[m]:starts[m + 1]]`, each with its entry of `weights`.

`index` and `starts` are both int64, or both int32.
"""

from typing import Any

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.index_width import repeat_each
from paddle_backends.protocol import Array, Backend
from paddle_backends.quiet import imported
from paddle_backends.thresholds import BLOCK


def _matrix(weights: np.ndarray, index: np.ndarray, starts: np.ndarray, *, rows: int) -> Any:
    return imported("scipy.sparse").csr_array((weights, index, starts), shape=(len(starts) - 1, rows))


@extra
def bag_sums(b: Backend, table: Array, weights: Array, index: Array, starts: Array) -> Array:
    """The weighted sum of each bag."""
    return on_host(b, lambda table, *bags: _matrix(*bags, rows=len(table)) @ table, table, weights, index, starts)


@extra
def bag_spread(b: Backend, values: Array, weights: Array, index: Array, starts: Array, rows: int) -> Array:
    """The transpose of `bag_sums`: a table in which each bag's value is added to its rows."""
    return on_host(b, lambda values, *bags: _matrix(*bags, rows=rows).T @ values, values, weights, index, starts)


def dots(values: np.ndarray, table: np.ndarray, index: np.ndarray, starts: np.ndarray) -> np.ndarray:
    sizes = starts[1:] - starts[:-1]
    if table.shape[1] == 1:
        return table[:, 0].take(index) * repeat_each(values[:, 0], sizes)
    owners, out = repeat_each(np.arange(len(values)), sizes), np.empty(len(index), table.dtype)
    table, values = np.ascontiguousarray(table), np.ascontiguousarray(values)  # or each `take` would copy them
    step = BLOCK // (table.shape[1] + 1) + 1
    for first in range(0, len(index), step):
        part = slice(first, first + step)
        np.einsum("ij,ij->i", table.take(index[part], 0), values.take(owners[part], 0), out=out[part])
    return out


@extra
def bag_dots(b: Backend, values: Array, table: Array, index: Array, starts: Array) -> Array:
    """For each entry, the dot product of its row with its bag's value."""
    return on_host(b, dots, values, table, index, starts)


def _maxima(table: np.ndarray, index: np.ndarray, starts: np.ndarray, locate: bool) -> np.ndarray:
    sizes = np.diff(starts)
    out = np.zeros((len(sizes), table.shape[1]), np.int64 if locate else table.dtype)
    for size in np.unique(sizes[sizes > 0]).tolist():
        alike = np.flatnonzero(sizes == size)
        for bags in np.array_split(alike, min(len(alike), len(alike) * size * table.shape[1] // BLOCK + 1)):
            rows = index[starts[bags] + np.arange(size)[:, None]]
            members = table.take(rows, 0)
            best = members.max(0)
            if locate:  # far faster than `argmax` along a short axis
                from_end = np.arange(size, dtype=np.min_scalar_type(size))[::-1, None, None]
                found = (~(members < best) * from_end).max(0)
                best = rows[::-1].T.ravel().take(found + np.arange(0, rows.size, size)[:, None])
            out[bags] = best
    return out


@extra
def bag_maxima(b: Backend, table: Array, index: Array, starts: Array, locate: bool) -> Array:
    """Each bag's maximum in each column, or with `locate` the first row that holds it. An empty bag gives 0."""
    return on_host(b, _maxima, table, index, starts, locate=locate)
