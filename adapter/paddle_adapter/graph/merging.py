"""Computing once what several nodes compute alike."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from enum import Enum
from types import NoneType
from typing import Any

from paddle_adapter.core import Tensor, Unknown
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.graph.expansion import refuse_any
from paddle_adapter.graph.nodes import ArrayNode, Graph, Node, Slot, leading_to


def key_of(node: Node) -> Hashable:
    """Equal for nodes that call one function with the same arguments."""
    return node.primitive or node.function, _key(node.args), _key(node.kwargs)


def _key(value: Any) -> Any:
    kind = type(value)
    if kind is Slot:
        return value
    if isinstance(value, list | tuple):
        return kind, *map(_key, value)
    if kind is dict:
        return kind, *value, *map(_key, value.values())
    if kind is slice:
        return kind, _key((value.start, value.stop, value.step))
    if kind is Unknown:
        return kind, value.key
    # As text, since 0.0 equals -0.0 and False.
    return repr(value) if isinstance(value, int | float | complex | str | NoneType | Enum) else id(value)


def draws(node: Node) -> bool:
    return node.primitive is not None and node.primitive.draws


def _is_pure(node: Node) -> bool:
    """Whether its arguments decide its results, and these have no history that would tell them from equal ones."""
    return isinstance(node, ArrayNode) or (node.primitive is not None and not node.grad_enabled and not draws(node))


def _is_local(node: Node) -> bool:
    """Whether the results of a pure node are in memory that nothing outside the run can see."""
    return not node.primitive.is_view if node.primitive else not leaves(node.args, Tensor)


def without_repeats(graph: Graph) -> Graph:
    """`graph` without the nodes that repeat an earlier one, the copies that guard nothing, and whatever is then dead.

    Its outputs stay apart from each other.
    """
    outputs = leaves(graph.outputs, Slot)
    is_output = set(outputs).__contains__
    first: dict[Hashable, Node] = {}
    renamed: dict[int, Slot] = {}
    local: set[int] = set()
    nodes = []
    for node in graph.nodes:
        if not renamed.keys().isdisjoint(map(id, node.inputs)):
            args, kwargs = mapped(lambda leaf: renamed.get(id(leaf), leaf), (node.args, node.kwargs))
            node = replace(node, args=args, kwargs=kwargs)
        if node.has_effect and node.function is not refuse_any:  # it may write to what they read
            first.clear()
        if _is_pure(node):
            is_copy = node.type in ("copy", "same") and id(node.args[0]) in local
            equal = node.args if is_copy else first.setdefault(key_of(node), node).outputs
            if equal is not node.outputs and not any(map(is_output, node.outputs)):
                renamed.update(zip(map(id, node.outputs), equal))
                continue
            if _is_local(node):
                local.update(map(id, node.outputs))
        nodes.append(node)
    return replace(graph, nodes=leading_to(nodes, outputs, lambda node: node.has_effect or draws(node)))
