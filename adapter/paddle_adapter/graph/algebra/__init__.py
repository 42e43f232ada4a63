"""Rewrites of a lowered graph that leave its results the same within rounding, for every consumer.

A rule is `rule(node, around)`. It gives the nodes that take the place of `node`, or None. See `rewriting`.
"""

from __future__ import annotations

from functools import partial

from paddle_adapter.graph.algebra.activations import as_activation, with_gate_merged
from paddle_adapter.graph.algebra.affine import as_linear, into_the_map_after, into_the_map_before
from paddle_adapter.graph.algebra.attention import as_attention
from paddle_adapter.graph.algebra.projections import with_projections_merged
from paddle_adapter.graph.algebra.rewriting import pruned, rewritten
from paddle_adapter.graph.folding import Folder
from paddle_adapter.graph.nodes import Graph


def reduced(graph: Graph, folder: Folder, *, has_attention: bool = True) -> Graph:
    """`graph`, pruned and with fewer passes over its tensors. `has_attention` says whether its consumer has that op."""
    recognising = [as_activation, with_gate_merged, *[as_attention] * has_attention, as_linear]
    graph = rewritten(pruned(graph), *recognising)
    graph = rewritten(graph, partial(into_the_map_before, folder))
    for _ in range(2):  # one reader that takes a scale in may leave another as its only reader
        graph = rewritten(graph, partial(into_the_map_after, folder))
    return with_projections_merged(graph, folder)
