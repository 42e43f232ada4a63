"""Attention that a model spells out, as one primitive. A query that may see no key then gives zeros, not NaN."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter.core import Tensor, same_shape
from paddle_adapter.graph.algebra.rewriting import (
    Surroundings,
    instead_of,
    is_for_inference,
    leading_up_to,
    name_of,
    shape_of,
)
from paddle_adapter.graph.algebra.terms import line_to
from paddle_adapter.graph.nodes import Node, Slot


def _scores(logits: Any, around: Surroundings) -> tuple[Node, float, Any] | None:
    """The product of the queries and the keys, its factor, and the mask that is added."""
    added = around.maker(logits, "add")
    for scaled, mask in (added.args, added.args[::-1]) if added else [(logits, None)]:
        line = line_to(scaled, around, offsets=False)
        product = around.maker(line.x, "matmul")
        if product and isinstance(mask, Slot | Tensor | None) and same_shape(line.x.shape, logits.shape):
            return product, line.slope, mask
    return None


def _transposed(keys: Any, node: Node, around: Surroundings) -> tuple[Any, list[Node]]:
    """`keys` with its last two axes swapped, and the nodes that this takes."""
    earlier = around.maker(keys, "permute")
    source, (*leading, width, length) = (earlier.args[0], earlier.kwargs["axes"]) if earlier else (keys, range(4))
    if (axes := (*leading, length, width)) == (0, 1, 2, 3):
        return source, []
    step = leading_up_to(node, [shape_of(source)[axis] for axis in axes], "permute", source, axes=axes)
    return step.results, [step]


def as_attention(node: Node, around: Surroundings) -> list[Node] | None:
    if name_of(node) != "matmul" or node.kwargs["flip_x"] or node.kwargs["flip_y"] or not is_for_inference(node):
        return None
    softmax = around.maker(node.args[0], "softmax")
    if softmax is None or softmax.kwargs["axis"] != 3 or not (found := _scores(softmax.args[0], around)):
        return None
    product, scale, mask = found
    queries, keys = [line_to(x, around, offsets=False) for x in product.args]
    scale *= queries.slope * keys.slope
    shapes = [shape_of(x) for x in (queries.x, keys.x, node.args[1])]
    if not all([len(shape) == 4 and same_shape(shape[:2], shapes[0][:2]) for shape in shapes]):
        return None
    if product.kwargs["flip_x"] or not 0 < scale < math.inf or product.results.dtype is not node.results.dtype:
        return None
    k, steps = (keys.x, []) if product.kwargs["flip_y"] else _transposed(keys.x, node, around)
    settings = {"scale": scale, "boost": 1.0, "causal": False}
    return [*steps, instead_of(node, "attention", queries.x, k, node.args[1], mask, None, **settings)]
