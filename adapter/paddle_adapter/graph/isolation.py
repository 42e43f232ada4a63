"""Keeping what a run has read from a parameter apart from the later writes to that parameter."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from paddle_adapter.core import Tensor, copy
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.nodes import Graph, Slot


def unshared(x: Any, *state: Tensor) -> Any:
    """`x`, or a copy if it is in the memory of any of `state`."""
    if type(x) is list:  # a tensor array
        return [unshared(item, *state) for item in x]
    for other in state:
        if x is other or (x._storage is not None and x._storage is other._storage):
            return copy(x)
    return x


def apart_from_state(graph: Graph, written: set[int] | None = None) -> Graph:
    """`graph`, where no result is a view of a real tensor that any node writes to."""
    if written is None:
        written = {id(x) for node in graph.nodes if node.has_effect for x in node.inputs if isinstance(x, Tensor)}
    nodes = []
    for node in graph.nodes:
        if (state := [source for source in node.inputs if id(source) in written]) and not node.trains:
            node = node.with_graphs(lambda inner: apart_from_state(inner, written))
            nodes += node.followed_by(unshared, dict.fromkeys(leaves(node.results, Slot), state))
        else:
            nodes.append(node)
    return replace(graph, nodes=nodes)
