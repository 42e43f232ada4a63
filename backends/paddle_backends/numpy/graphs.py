"""Reductions over the edges of a graph on NumPy."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import imported, is_present
from paddle_backends.thresholds import BLOCK, SHORT_RUN


@NumpyBackend.extra
def extreme_rows(rows: Array, index: Array, size: int, largest: bool) -> Any:
    """In rounds that fold in one more row of every group, so that whole rows are compared at once."""
    if rows.size < BLOCK or rows[0].size < SHORT_RUN:
        return NotImplemented
    fold = np.maximum if largest else np.minimum
    counts = np.bincount(index, minlength=size)
    order = np.argsort(index) if (index[1:] < index[:-1]).any() else np.arange(len(index))
    groups = np.argsort(-counts)[: np.count_nonzero(counts)]
    starts, lengths = (np.cumsum(counts) - counts)[groups], counts[groups]
    unfinished = np.searchsorted(-lengths, -np.arange(lengths[0] + 1))  # after each number of rounds
    # The few longest groups are quicker to finish one by one.
    rounds = max(1, int(np.argmin(np.arange(len(unfinished)) + unfinished)))
    best = rows.take(order[starts], 0)
    for turn in range(1, rounds):
        live = best[: unfinished[turn]]
        fold(live, rows.take(order[starts[: len(live)] + turn], 0), out=live)
    for group in range(unfinished[rounds]):
        best[group] = fold.reduce(rows.take(order[starts[group] : starts[group] + lengths[group]], 0))
    out = np.zeros((size, *rows.shape[1:]), rows.dtype)
    out[groups] = best
    return out


@NumpyBackend.kernel
def neighbour_sums(wanted: Wanted, x: Array, sources: Array, targets: Array, *, size: int) -> Any:
    """A product with the adjacency matrix, which makes no row for each edge."""
    if x.dtype.char not in "fdil" or len(sources) * x[:1].size < BLOCK or not is_present("scipy.sparse"):
        return NotImplemented
    edges = np.ones(len(sources), x.dtype), (targets, sources)
    adjacency = imported("scipy.sparse").coo_array(edges, (size, len(x)))

    def product(matrix: Any, rows: Array) -> Array:
        return (matrix @ rows.reshape(len(rows), -1)).reshape(-1, *rows.shape[1:])

    return product(adjacency, x), lambda g: (product(adjacency.T, g), None, None)
