"""Bags of rows on NumPy, on all threads.

SciPy's loops are twice as quick. Where it is present they serve sparse matrices, whose positions are int32, and
gradients. The sums of dense models must not load it, since a predictor runs them.
"""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from paddle_backends.blas import one_blas_thread
from paddle_backends.extras import bags
from paddle_backends.numpy import private
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.threads import for_each, thread_count
from paddle_backends.protocol import Array
from paddle_backends.thresholds import SHORT_ROW, WORTH_A_THREAD


def _loops(table: Array, weights: Array, index: Array, starts: Array) -> Any:
    """They check no length, so they get only what fits."""
    fits = table.dtype == weights.dtype and len(weights) == len(index) >= starts.item(-1)
    return private.sparse_loops() if fits and table.dtype.char in "fd" else None


def _is_small(table: Array, index: Array) -> bool:
    """Finding a row costs about as much as reading a short one."""
    return len(index) * (table.shape[1] + SHORT_ROW) < WORTH_A_THREAD


def _shares(starts: Array) -> list[tuple[int, int]]:
    """The first and the last bag for each thread, so that all get about as many entries."""
    cuts = starts.searchsorted(np.arange(1, thread_count()) * int(starts[-1]) // thread_count())
    return list(pairwise([0, *cuts.tolist(), len(starts) - 1]))


def _add_sums(loops: Any, table: Array, weights: Array | None, index: Array, starts: Array, out: Array) -> None:
    if loops is None:
        bags.fill_sums(table, weights, index, starts, out)
    elif table.shape[1] == 1:
        loops.csr_matvec(len(out), len(table), starts, index, weights, table, out)
    else:
        loops.csr_matvecs(len(out), *table.shape, starts, index, weights, table, out)


@NumpyBackend.extra
def bag_sums(table: Array, weights: Array | None, index: Array, starts: Array) -> Array:
    """Without weights, all are 1."""
    if weights is not None and weights.dtype != table.dtype:
        return NotImplemented
    weights = None if weights is None else np.ascontiguousarray(weights)
    loops = _loops(table, weights, index, starts) if weights is not None and index.itemsize == 4 else None
    table, index = np.ascontiguousarray(table), np.ascontiguousarray(index)  # or each thread would copy them
    out = np.zeros((len(starts) - 1, table.shape[1]), table.dtype)
    add = partial(_add_sums, loops, table, weights, index)
    if _is_small(table, index):
        add(starts, out)
    else:
        with one_blas_thread:
            for_each(lambda at: add(starts[at[0] : at[1] + 1], out[at[0] : at[1]]), _shares(starts))
    return out


@NumpyBackend.extra
def bag_spread(values: Array, weights: Array, index: Array, starts: Array, rows: int) -> Array:
    if (loops := _loops(values, weights, index, starts)) is None or len(values) != len(starts) - 1:
        return NotImplemented
    out = np.zeros((rows, values.shape[1]), values.dtype)
    if values.shape[1] == 1:
        loops.csc_matvec(rows, len(values), starts, index, weights, values, out)
    else:
        loops.csc_matvecs(rows, *values.shape, starts, index, weights, values, out)
    return out


@NumpyBackend.extra
def bag_dots(values: Array, table: Array, index: Array, starts: Array) -> Array:
    if _is_small(table, index):
        return bags.dots(values, table, index, starts)
    out, table = np.empty(len(index), table.dtype), np.ascontiguousarray(table)

    def fill(share: tuple[int, int]) -> None:
        first, last = share
        part = slice(starts[first], starts[last])
        out[part] = bags.dots(values[first:last], table, index[part], starts[first : last + 1])

    for_each(fill, _shares(starts))
    return out
