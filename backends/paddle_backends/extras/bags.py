"""Bags of a table's rows. Bag m holds the rows `index[starts[m]:starts[m + 1]]`, each with its entry of `weights`.

`index` and `starts` are both int64, or both int32.
"""

from collections.abc import Iterator

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.index_width import repeat_each
from paddle_backends.protocol import Array, Backend
from paddle_backends.thresholds import BLOCK, SHARED_BLOCK


def _alike(starts: np.ndarray, width: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Blocks of bags of one size, but for empty ones. Each comes with its entries, as [size, bags]."""
    sizes = np.subtract(starts[1:], starts[:-1], dtype=np.intp)
    filled = sizes.nonzero()[0]
    counts = np.bincount(sizes := sizes.take(filled))
    order = filled.take(sorting_order(sizes, len(counts)))
    firsts, end = starts.take(order), 0
    for size in counts.nonzero()[0].tolist():
        begin, end, step = end, end + counts.item(size), SHARED_BLOCK // (size * width + 1) + 1
        for at in range(begin, end, step):
            part = slice(at, min(at + step, end))
            yield order[part], firsts[part] + np.arange(size)[:, None]


def sorting_order(index: np.ndarray, limit: int) -> np.ndarray:
    """A stable `argsort` of integers in `[0, limit)`, by 16 bits at a time, for which NumPy has a radix sort."""
    order = index.astype(np.uint16).argsort(kind="stable")
    for shift in range(16, (limit - 1).bit_length(), 16):
        order = order.take((index.take(order) >> shift).astype(np.uint16).argsort(kind="stable"))
    return order


def turned(index: np.ndarray, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, a bag of the entries that name it: their positions, and the bags' starts."""
    return sorting_order(index, rows), np.bincount(np.add(index, 1, dtype=np.intp), minlength=rows + 1).cumsum()


def fill_sums(
    table: np.ndarray, weights: np.ndarray | None, index: np.ndarray, starts: np.ndarray, out: np.ndarray
) -> np.ndarray:
    """Write the sum of each bag that is not empty. Without weights, all are 1."""
    for bags, entries in _alike(starts, table.shape[1]):
        if weights is not None:
            out[bags] = (weights.take(entries.T)[:, None] @ table.take(index.take(entries.T), 0))[:, 0]
        else:
            members = table.take(index.take(entries), 0)
            out[bags] = members[0] if len(members) == 1 else np.add.reduce(members, 0, table.dtype)
    return out


def _sums(table: np.ndarray, weights: np.ndarray, index: np.ndarray, starts: np.ndarray) -> np.ndarray:
    out = np.zeros((len(starts) - 1, table.shape[1]), np.result_type(table, weights))
    return fill_sums(np.ascontiguousarray(table), weights, index, starts, out)


@extra
def bag_sums(b: Backend, table: Array, weights: Array, index: Array, starts: Array) -> Array:
    """The weighted sum of each bag."""
    return on_host(b, _sums, table, weights, index, starts)


def _transposed(weights: np.ndarray, index: np.ndarray, starts: np.ndarray, rows: int) -> tuple[np.ndarray, ...]:
    order, row_starts = turned(index, rows)
    return weights.take(order), repeat_each(np.arange(len(starts) - 1), np.diff(starts)).take(order), row_starts


@extra
def bag_spread(b: Backend, values: Array, weights: Array, index: Array, starts: Array, rows: int) -> Array:
    """The transpose of `bag_sums`: a table in which each bag's value is added to its rows."""
    return bag_sums(b, values, *on_host(b, _transposed, weights, index, starts, rows=rows))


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
    out = np.zeros((len(starts) - 1, table.shape[1]), np.int64 if locate else table.dtype)
    for bags, entries in _alike(starts, table.shape[1]):
        rows, size = index[entries], len(entries)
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
