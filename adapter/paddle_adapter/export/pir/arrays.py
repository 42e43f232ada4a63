"""Our tensor arrays are values, and PIR's change in place. So one that is still needed is copied before it changes."""

from __future__ import annotations

from collections.abc import Set
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from paddle_adapter.core.nests import mapped
from paddle_adapter.graph.nodes import Graph, Node, is_array, leading_to


def with_arrays_copied(graph: Graph, needed_afterwards: Set[int] = frozenset()) -> Graph:
    """`graph`, where nothing reads an array after a node or a block has handed it on as another."""
    needed, backwards = set(needed_afterwards), list[Node]()

    def given_up(source: Any) -> Any:
        if is_array(source) and id(source) in needed:
            backwards.append(Node("array_copy", list, (source,), results=copy(source)))
            return backwards[-1].results
        needed.add(id(source))
        return source

    outputs = mapped(given_up, graph.outputs)
    for node in reversed(leading_to(graph.nodes, graph.outputs)):
        is_loop = node.type == "while_loop"
        if is_loop:  # each turn reads these again
            needed.update([id(source) for part in node.graphs for source in part.captured])
        node = node.with_graphs(partial(with_arrays_copied, needed_afterwards=needed))
        at = len(backwards)
        if is_loop or (not node.graphs and any(map(is_array, node.outputs))):
            node = replace(node, args=mapped(given_up, node.args))
        backwards.insert(at, node)
        needed.update(map(id, node.inputs))
    return replace(graph, nodes=backwards[::-1], outputs=outputs)
