"""Numbering the nodes of a sampled graph from zero."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, constant, fused, invalid, op
from paddle_adapter.geometric.ids import host_ids, like_ids
from paddle_backends.index_width import repeat_each

__all__ = ["reindex_graph", "reindex_heter_graph"]


def _renumbered(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each id's number in the order of first appearance, and the ids in that order."""
    slots, count = ids, int(ids.max(initial=0)) + 1
    if count > 64 * len(ids) or ids.min() < 0:  # denser ids need no sorting
        slots, count = np.unique(ids, return_inverse=True)[1], len(ids)
    slots, table, places = slots.astype(np.intp, copy=False), np.empty(count, np.intp), np.arange(len(ids))
    table[slots[::-1]] = places[::-1]  # the last write wins
    firsts = np.flatnonzero(table.take(slots) == places)
    table[slots[firsts]] = places[: len(firsts)]
    return table.take(slots), ids[firsts]


@fused("reindex_graph", like=lambda x, *_: (like_ids(x), like_ids(x), like_ids(x)))
def _reindexed(x: Tensor, neighbors: Tensor, count: Tensor) -> tuple[Tensor, ...]:
    centres, others, counts = (host_ids("reindex_graph", ids) for ids in (x, neighbors, count))
    kinds = len(counts) // max(len(centres), 1)
    if len(counts) != kinds * len(centres) or counts.sum() != len(others) or (counts < 0).any():
        raise invalid(
            f"reindex_graph got {len(centres)} nodes and {len(others)} neighbors, "
            f"but {len(counts)} counts that add up to {counts.sum()}"
        )
    numbers, nodes = _renumbered(np.concatenate([centres, others]))
    targets = repeat_each(np.tile(numbers[: len(centres)], kinds), counts)
    return tuple([constant(x._backend, part, x.dtype) for part in (numbers[len(centres) :], targets, nodes)])


@op
def reindex_graph(
    x: Tensor,
    neighbors: Tensor,
    count: Tensor,
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The new source and destination of each edge, and the old id of each node, in order of first appearance.

    `count` says how many `neighbors` each node of `x` has. The buffers are a GPU's scratch space, and go unused.
    """
    return _reindexed(x, neighbors, count)


@op
def reindex_heter_graph(
    x: Tensor,
    neighbors: Sequence[Tensor],
    count: Sequence[Tensor],
    value_buffer: Tensor | None = None,
    index_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`reindex_graph` with `neighbors` and `count` for each kind of edge."""
    return reindex_graph(x, ops.concat(neighbors), ops.concat(count))
