"""Deciding which calls of a graph write the tape."""

from __future__ import annotations

from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from paddle_adapter.core import alias
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to


def flagged(x: Any, stop_gradient: bool) -> Any:
    if type(x) is list:  # a tensor array, whose items keep their history unless it stops gradients
        return [flagged(item, True) for item in x] if stop_gradient else x
    if x.stop_gradient == stop_gradient:
        return x
    twin = alias(x)
    twin.stop_gradient = stop_gradient
    return twin


def with_tape(graph: Graph, taped: bool, nested: bool = False) -> Graph:
    """`graph` with gradients enabled only where a later node reads the history, or with `taped` the caller does.

    There, each `stop_gradient` that the user set becomes a node.
    """
    readers = [node for node in graph.nodes if node.differentiates]
    read = [*(leaves(graph.outputs) if taped else ()), *[source for node in readers for source in node.inputs]]
    on_tape = set(leading_to(graph.nodes, read, lambda node: False))
    inputs, nodes = list(graph.inputs), []
    for at, slot in enumerate(inputs if read else ()):
        if isinstance(slot, Slot) and slot.flag_was_set:
            inputs[at] = copy(slot)
            nodes.append(Node("stop_gradient", flagged, (inputs[at], slot.stop_gradient), {}, slot, traceable=True))
            nodes[-1].grad_enabled = taped
    for node in graph.nodes:
        enabled = node in on_tape and node.grad_enabled
        new = node.with_graphs(partial(with_tape, taped=enabled, nested=True))
        if node.differentiates and not node.graphs:
            new = replace(new, kwargs=new.kwargs | {"retain_graph": taped or nested or node is not readers[-1]})
        new = new if new.grad_enabled is enabled else replace(new, grad_enabled=enabled)
        flags = {slot: [slot.stop_gradient] for slot in node.outputs if slot.flag_was_set and node in on_tape}
        nodes += new.followed_by(flagged, flags) if flags else [new]
    return Graph(nodes, inputs, graph.outputs)
