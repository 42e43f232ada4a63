"""Numbering the nodes of a sampled graph from zero."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, constant, invalid, op
from paddle_adapter.geometric.ids import host_ids, unknown_ids

__all__ = ["reindex_graph", "reindex_heter_graph"]


def _first_places(ids: np.ndarray) -> np.ndarray:
    """For each id, the position where it first occurs."""
    if not ids.size or ids.min() < 0 or ids.max() > 64 * ids.size:
        _, first, inverse = np.unique(ids, return_index=True, return_inverse=True)
        return first[inverse]
    table = np.full(int(ids.max()) + 1, ids.size)  # ids this dense need no sorting
    np.minimum.at(table, ids, np.arange(ids.size))
    return table[ids]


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
    if not x._backend.holds_data:
        return unknown_ids(x), unknown_ids(x), unknown_ids(x)
    centres, others, counts = (host_ids("reindex_graph", ids) for ids in (x, neighbors, count))
    kinds = len(counts) // max(len(centres), 1)
    if len(counts) != kinds * len(centres) or counts.sum() != len(others) or (counts < 0).any():
        raise invalid(
            f"reindex_graph got {len(centres)} nodes and {len(others)} neighbors, "
            f"but {len(counts)} counts that add up to {counts.sum()}"
        )
    ids = np.concatenate([centres, others])
    first = _first_places(ids)
    is_new = first == np.arange(len(ids))
    numbers = (np.cumsum(is_new) - 1)[first]
    targets = np.repeat(np.tile(numbers[: len(centres)], kinds), counts)
    return tuple([constant(x._backend, part, x.dtype) for part in (numbers[len(centres) :], targets, ids[is_new])])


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
