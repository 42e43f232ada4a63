"""Choosing the part of a program that an export holds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor, invalid
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to
from paddle_adapter.graph.programs.program import Program


def for_inference(program: Program, inputs: Sequence[Slot], outputs: Sequence[Any], *, whole: bool = False) -> Graph:
    """What leads from `inputs` to `outputs`, with dropout and batch normalisation in their testing mode.

    A node with an effect stays if it could change a result or, with `whole`, in any case.
    """
    given = set(map(id, inputs))
    nodes = [
        node for node in program.clone(for_test=True).global_block().ops if given.isdisjoint(map(id, node.outputs))
    ]
    needed = Graph(leading_to(nodes, outputs, lambda node: False), inputs, list(outputs))
    state = {id(x) for x in needed.captured if isinstance(x, Tensor)}

    def matters(node: Node) -> bool:
        return node.has_effect and (whole or not state.isdisjoint(map(id, node.inputs)))

    graph = Graph(leading_to(nodes, outputs, matters), inputs, list(outputs))
    if missing := [x.name for x in graph.captured if isinstance(x, Slot)]:
        raise invalid(f"The outputs of the export need {', '.join(missing)}, which its inputs do not give")
    return graph
