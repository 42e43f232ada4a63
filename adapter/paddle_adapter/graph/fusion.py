"""For a replay: a convolution or linear map with fixed weights, a residual and an activation become one primitive."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.algebra.affine import has_fixed_weights
from paddle_adapter.graph.algebra.rewriting import Surroundings, instead_of, name_of, rewritten
from paddle_adapter.graph.frozen import activation_of
from paddle_adapter.graph.nodes import Graph, Node, Slot


def with_frozen_maps(graph: Graph, frozen: dict[Any, Any]) -> Graph:
    """`frozen` remembers fixed weights, so that graphs which are lowered from the same calls share them."""
    return rewritten(graph, partial(_as_frozen, frozen), _as_tail)


def _as_frozen(frozen: dict[Any, Any], node: Node, around: Surroundings) -> list[Node] | None:
    if name_of(node) not in ("linear", "conv") or node.grad_enabled or not has_fixed_weights(node):
        return None
    x, weight, bias = node.args
    if weight.ndim not in (2, 4):
        return None
    earlier = frozen.get(id(node.call))
    if earlier is None or not _are_equal(earlier[0], weight):
        earlier = frozen[id(node.call)] = weight, SimpleNamespace()
    tail: dict[str, Any] = {"activation": "none", "settings": (), "kept": earlier[1]}
    if name_of(node) == "linear":
        return [instead_of(node, "frozen_linear", x, earlier[0], bias, **tail)]
    return [instead_of(node, "frozen_conv", x, earlier[0], bias, None, **node.kwargs, **tail)]


def _are_equal(first: Tensor, second: Tensor) -> bool:
    is_alike = first._backend is second._backend and first.dtype is second.dtype
    return first is second or (is_alike and bool(ops.equal_all(first, second)))


def _as_tail(node: Node, around: Surroundings) -> list[Node] | None:
    """A residual, and then an activation, go into the frozen node before them."""
    for x in node.inputs:
        first = around.maker(x, "frozen_conv", "frozen_linear")
        if first is None or first.kwargs["activation"] != "none":
            continue
        both = replace(first, results=node.results, call=node.call)
        if activation := activation_of(name_of(node), node.kwargs):
            return [replace(both, kwargs=first.kwargs | {"activation": activation[0], "settings": activation[1]})]
        others = leaves([source for source in node.args if source is not x], Slot | Tensor)
        if name_of(node) == "add" and name_of(first) == "frozen_conv" and first.args[3] is None and others:
            return [replace(both, args=(*first.args[:3], others[0]))]
    return None
