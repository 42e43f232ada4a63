"""Sampling neighbours from a graph in compressed-column form: those of node `n` are `row[colptr[n]:colptr[n + 1]]`."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.core import Array, DataType, Tensor, as_int, check_kind, constant, fused, invalid, op, to_host
from paddle_adapter.core.generator import generator
from paddle_adapter.geometric.ids import host_ids, like_ids
from paddle_backends.index_width import repeat_each

__all__ = ["sample_neighbors", "weighted_sample_neighbors"]


def _runs(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """`range(start, start + length)` for each pair, joined."""
    return repeat_each(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def _uniform_draws(starts: np.ndarray, degrees: np.ndarray, size: int) -> np.ndarray:
    """Floyd's algorithm for all nodes at once, whose cost does not grow with their degrees."""
    picks = np.empty((size, len(degrees)), np.int64)
    for turn in range(size):
        last = degrees - size + turn
        drawn = generator().integers(last + 1)
        picks[turn] = np.where((picks[:turn] == drawn).any(0), last, drawn)
    return (picks + starts).T


def _raced_draws(starts: np.ndarray, degrees: np.ndarray, size: int, weights: np.ndarray | None) -> np.ndarray:
    """Each node's first edges to finish, in exponential times whose rates are the weights."""
    edges = _runs(starts, degrees)
    times = generator().standard_exponential(len(edges))
    if weights is not None:
        if not (weights[edges] >= 0).all():
            raise invalid("weighted_sample_neighbors needs weights of 0 or more")
        with np.errstate(divide="ignore"):
            times /= weights[edges]
    ranked = edges[np.lexsort((times, repeat_each(np.arange(len(degrees)), degrees)))]
    return ranked[(np.cumsum(degrees) - degrees)[:, None] + np.arange(size)]


def _like_sampled(row: Array, colptr: Array, nodes: Array, eids: Array | None, weight: Any, **settings: Any) -> Any:
    return like_ids(row), like_ids(row, np.int32), *([] if eids is None else [like_ids(eids)])


@fused("sample_neighbors", differentiable=0, draws=True, like=_like_sampled)
def _sampled(
    row: Tensor, colptr: Tensor, nodes: Tensor, eids: Tensor | None, weight: Tensor | None, *, name: str, size: int
) -> tuple[Tensor, ...]:
    b, labels = row._backend, [row] if eids is None else [row, eids]
    bounds, centres = host_ids(name, colptr), host_ids(name, nodes)
    if centres.size and not 0 <= centres.min() <= centres.max() < len(bounds) - 1:
        raise invalid(f"{name} got nodes from {centres.min()} to {centres.max()}, outside [0, {len(bounds) - 1})")
    starts = bounds[centres].astype(np.int64)
    degrees = bounds[centres + 1] - starts
    if ((starts < 0) | (degrees < 0) | (starts + degrees > row._shape[0])).any():
        raise invalid(f"{name} needs a colptr that rises from 0 to the number of edges, {row._shape[0]}")
    counts = degrees if size < 0 else np.minimum(degrees, size)
    edges, crowded = _runs(starts, counts), counts < degrees
    if crowded.any():
        if weight is None and size <= 256:  # Floyd's checks grow with the square of the size
            drawn = _uniform_draws(starts[crowded], degrees[crowded], size)
        else:
            drawn = _raced_draws(
                starts[crowded], degrees[crowded], size, None if weight is None else to_host(weight).ravel()
            )
        edges[repeat_each(crowded, counts)] = drawn.ravel()
    neighbours, *ids = [constant(b, host_ids(name, column)[edges]) for column in labels]
    return neighbours, constant(b, counts, DataType.INT32), *ids


def _sample(
    name: str,
    row: Tensor,
    colptr: Tensor,
    nodes: Tensor,
    size: int,
    eids: Tensor | None,
    with_eids: bool,
    weight: Tensor | None,
) -> tuple[Tensor, ...]:
    if with_eids and eids is None:
        raise invalid(f"{name} needs eids for return_eids")
    if weight is not None:
        check_kind(name, weight, "bif")
    for column in (eids if with_eids else None, weight):
        if column is not None and (not column.ndim or column._shape[0] < row._shape[0]):
            raise invalid(f"{name} got {row._shape[0]} edges, but weights or eids of shape {list(column._shape)}")
    return _sampled(
        row, colptr, nodes, eids if with_eids else None, weight, name=name, size=as_int(size, "sample_size")
    )


@op
def sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    perm_buffer: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Up to `sample_size` neighbours of each node (-1 for all), how many each has, and on request their edges' ids."""
    return _sample("sample_neighbors", row, colptr, input_nodes, sample_size, eids, return_eids, None)


@op
def weighted_sample_neighbors(
    row: Tensor,
    colptr: Tensor,
    edge_weight: Tensor,
    input_nodes: Tensor,
    sample_size: int = -1,
    eids: Tensor | None = None,
    return_eids: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`sample_neighbors`, where each draw picks among the remaining edges in proportion to `edge_weight`."""
    return _sample("weighted_sample_neighbors", row, colptr, input_nodes, sample_size, eids, return_eids, edge_weight)
