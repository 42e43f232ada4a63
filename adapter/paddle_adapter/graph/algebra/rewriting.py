"""Applying rules to each primitive of a graph, in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor, to_host
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_adapter.graph.folding import is_constant
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to, primitive_node
from paddle_adapter.graph.trial import shape_only

Rule: TypeAlias = Callable[[Node, "Surroundings"], Sequence[Node] | None]


def name_of(node: Node | None) -> str:
    return node.primitive.name if node and node.primitive else ""


def shape_of(source: Any) -> tuple[Any, ...]:
    return source.shape if isinstance(source, Slot) else source._shape


def number_in(source: Any) -> float | None:
    """The value of a Python number, or of a constant with one element."""
    if is_constant(source) and source.dtype.kind == "f" and all([size == 1 for size in source._shape]):
        return float(to_host(source).item())
    return source if type(source) in (int, float) else None


def is_for_inference(node: Node) -> bool:
    """Whether no gradient passes it, and its dtype has room for another order of rounding."""
    result = node.results
    return not node.grad_enabled and isinstance(result, Slot) and result.dtype.kind == "f" and not result.dtype.is_half


def instead_of(former: Node, name: str, *inputs: Any, **attributes: Any) -> Node:
    """Another primitive, which gives the results of `former`."""
    node = primitive_node(PRIMITIVES[name], inputs, attributes, former.call or former)
    node.results, node.grad_enabled = former.results, former.grad_enabled
    return node


def leading_up_to(former: Node, shape: Sequence[Any], name: str, /, *inputs: Any, **attributes: Any) -> Node:
    """A step on the way to the result of `former`, with the same dtype."""
    node = instead_of(former, name, *inputs, **attributes)
    node.results = Slot(f"{former.results.name}.{name}", shape_only(shape, former.results.dtype))
    node.results.node = node
    return node


class Surroundings:
    """The nodes before the current one, as they have been rewritten, and how many nodes read each slot."""

    def __init__(self, graph: Graph) -> None:
        self.nodes: dict[Node, None] = {}
        self.is_taped = False
        self._makers: dict[int, Node] = {}
        self._readers = Counter(map(id, [*[x for node in graph.nodes for x in node.inputs], *leaves(graph.outputs)]))

    def maker(self, source: Any, *names: str, shared: bool = False) -> Node | None:
        """The primitive with one of these names that gives `source`. Unless `shared`, it has only one reader."""
        node = self._makers.get(id(source))
        fits = node and name_of(node) in names and node.grad_enabled == self.is_taped
        return node if fits and (shared or self._readers[id(source)] == 1) else None

    def add(self, node: Node) -> None:
        if node.has_effect:  # it may write to a weight, so nothing moves past it
            self._makers.clear()
        elif isinstance(node.results, Slot):
            self._makers[id(node.results)] = node
        self.nodes[node] = None

    def put(self, nodes: Sequence[Node], former: Node) -> None:
        """Add `nodes`, and drop at once what only `former` read: its weights may be large."""
        for node in nodes:
            self._readers.update([id(x) for x in node.inputs if isinstance(x, Slot)])
            self.add(node)
        unread = [x for x in former.inputs if not isinstance(x, Tensor)]
        for source in unread:
            self._readers[id(source)] -= 1
            if not self._readers[id(source)] and (maker := self._makers.pop(id(source), None)):
                del self.nodes[maker]
                unread += [x for x in maker.inputs if not isinstance(x, Tensor)]


def pruned(graph: Graph) -> Graph:
    return replace(graph, nodes=leading_to(graph.nodes, leaves([graph.outputs, graph.measured])))


def rewritten(graph: Graph, *rules: Rule) -> Graph:
    """`graph`, where the first rule that applies to a primitive replaces it."""
    around = Surroundings(graph)
    for node in graph.nodes:
        around.is_taped = node.grad_enabled
        applies = node.primitive and isinstance(node.results, Slot)
        if nodes := next(filter(None, (rule(node, around) for rule in rules if applies)), None):
            around.put(nodes, node)
        else:
            around.add(node)
    return replace(graph, nodes=list(around.nodes))
