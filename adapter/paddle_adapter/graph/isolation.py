"""Keeping what a run has read from a parameter apart from the later writes to that parameter."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy as shallow_copy
from dataclasses import replace
from typing import Any

from paddle_adapter.core import Tensor, copy
from paddle_adapter.core.nests import mapped, refilled
from paddle_adapter.graph.nodes import Graph, Node, Slot


def unshared(x: Any, *state: Tensor) -> Any:
    """`x`, or a copy if it is in the memory of any of `state`."""
    if type(x) is list:  # a tensor array
        return [unshared(item, *state) for item in x]
    for other in state:
        if x is other or (x._storage is not None and x._storage is other._storage):
            return copy(x)
    return x


def apart_from_state(nodes: Sequence[Node], written: set[int] | None = None) -> list[Node]:
    """`nodes`, where no result is a view of a real tensor that any of them writes to."""
    if written is None:
        written = {id(x) for node in nodes if node.has_effect for x in node.inputs if isinstance(x, Tensor)}

    def convert(leaf: Any) -> Any:
        return replace(leaf, nodes=apart_from_state(leaf.nodes, written)) if isinstance(leaf, Graph) else leaf

    kept = []
    for node in nodes:
        state = [source for source in node.inputs if id(source) in written]
        if not state or node.type == "gradients":
            kept.append(node)
            continue
        args, kwargs = mapped(convert, (node.args, node.kwargs))
        shared = {slot: shallow_copy(slot) for slot in node.outputs if slot not in node.writes.values()}
        results = refilled(node.results, shared.values(), Slot)
        kept.append(replace(node, args=args, kwargs=kwargs, results=results))
        for slot, source in shared.items():
            kept.append(Node(node.type, unshared, (source, *state), results=slot, grad_enabled=node.grad_enabled))
    return kept
