"""Linear maps of one input, such as attention's three, as one wider map."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import paddle_adapter.tensor as ops
from paddle_adapter.graph.algebra.affine import bias_of, has_fixed_weights
from paddle_adapter.graph.algebra.rewriting import instead_of, is_for_inference, leading_up_to, name_of
from paddle_adapter.graph.folding import Folder
from paddle_adapter.graph.nodes import Graph, Node


def _as_one(maps: list[Node]) -> list[Node]:
    first, weight = maps[0], ops.concat([node.args[1] for node in maps], 1)
    bias = ops.concat(list(map(bias_of, maps))) if any([node.args[2] is not None for node in maps]) else None
    wide = leading_up_to(first, [*first.results.shape[:-1], weight._shape[1]], "linear", first.args[0], weight, bias)
    nodes, end = [wide], 0
    for node in maps:
        start, end = end, end + node.args[1]._shape[1]
        nodes.append(instead_of(node, "sliced", wide.results, key=(..., slice(start, end))))
    return nodes


def with_projections_merged(graph: Graph, folder: Folder) -> Graph:
    groups: dict[tuple[int, int], list[Node]] = defaultdict(list)
    effects = 0
    for node in graph.nodes:
        effects += node.has_effect  # it may write to the input
        if name_of(node) == "linear" and is_for_inference(node) and has_fixed_weights(node):
            groups[id(node.args[0]), effects].append(node)
    instead: dict[Node, list[Node]] = {}
    for maps in groups.values():
        if len(maps) > 1 and folder.affords(*[node.args[1] for node in maps]):
            instead |= {node: [] for node in maps} | {maps[0]: _as_one(maps)}
    return replace(graph, nodes=[new for node in graph.nodes for new in instead.get(node, [node])])
