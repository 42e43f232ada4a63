"""Merging a convolution or a linear map with the primitives after it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, full_on, same_shape, to_host
from paddle_adapter.core.nests import leaves
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_adapter.graph.folding import Folder, is_constant
from paddle_adapter.graph.frozen import activation_of
from paddle_adapter.graph.nodes import Graph, Node, Slot, leading_to, primitive_node

_CHANNEL_AXIS = {"conv": 1, "conv_transpose": 1, "linear": -1}
"""Each of these takes an input, a weight and a bias."""


def _name(node: Node) -> str:
    return node.primitive.name if node.primitive else ""


def _shape(source: Any) -> tuple[int, ...]:
    return source.shape if isinstance(source, Slot) else source._shape


def _as(name: str, inputs: tuple[Any, ...], attributes: dict[str, Any], former: Node) -> Node:
    node = primitive_node(PRIMITIVES[name], inputs, attributes, former.call or former)
    node.results, node.grad_enabled = former.results, former.grad_enabled
    return node


def _as_linear(node: Node) -> Node:
    if _name(node) != "matmul" or node.kwargs["flip_x"] or node.kwargs["flip_y"] or len(_shape(node.args[1])) != 2:
        return node
    return _as("linear", (*node.args, None), {}, node) if node.results.dtype.kind == "f" else node


def _is_per_channel(source: Any, result: Slot, axis: int) -> bool:
    """Whether `source` has one value, or one for each channel of `result`."""
    rank, shape = len(result.shape), _shape(source)
    sizes = enumerate([1] * (rank - len(shape)) + list(shape))
    fits = [certainly(size == 1) or (at == axis % rank and certainly(size == result.shape[at])) for at, size in sizes]
    return len(shape) <= rank and all(fits)


def _as_affine(node: Node, x: Slot, axis: int) -> tuple[Any, Any] | None:
    """The constant factor and offset for each channel, if these are all that `node` does to `x`."""
    name, others = _name(node), [source for source in node.args if source is not x]
    if name == "fixed_norm" and axis == 1 and all([one is None or is_constant(one) for one in node.args[1:]]):
        weight, bias, mean, variance = others
        factor = (1 if weight is None else weight) / ops.sqrt(variance + node.kwargs["epsilon"])
        return factor, (0 if bias is None else bias) - mean * factor
    if name in ("add", "multiply") and others:
        values = others[0]
        if is_constant(values) and _is_per_channel(values, x, axis):
            values = ops.reshape(values, [-1])
        elif type(values) not in (int, float):
            return None
        return (1, values) if name == "add" else (values, 0)
    return None


def _as_vector(bias: Any, x: Slot, axis: int) -> Any:
    """The vector that `bias` is, or was reshaped from, if it has a value for each channel of `x`."""
    if not _is_per_channel(bias, x, axis):
        return None
    maker = bias.node if isinstance(bias, Slot) else None
    if maker is not None and _name(maker) == "reshape" and maker.args[0].stop_gradient == bias.stop_gradient:
        bias = maker.args[0]
    return bias if same_shape(_shape(bias), [x.shape[axis]]) else None


def _is_finite(factor: Any) -> bool:
    return bool(np.isfinite(to_host(factor) if isinstance(factor, Tensor) else factor).all())


def _scaled(first: Node, factor: Any, channels: int) -> Tensor:
    weight = first.args[1]
    if not isinstance(factor, Tensor):
        return weight if factor == 1 else weight * factor
    factor = ops.expand(factor, [channels])
    if _name(first) == "conv_transpose":  # [inputs, outputs / groups, *kernel]
        groups = first.kwargs["groups"]
        grouped = ops.reshape(weight, [groups, -1, weight._shape[1], math.prod(weight._shape[2:])])
        return ops.reshape(grouped * ops.reshape(factor, [groups, 1, -1, 1]), weight._shape)
    return weight * (factor if _name(first) == "linear" else ops.reshape(factor, [-1, *[1] * (weight.ndim - 1)]))


def _with_tail(first: Node, second: Node) -> Node | None:
    """A residual, and then an activation, go into the frozen node before them."""
    if _name(first) not in ("frozen_conv", "frozen_linear") or first.kwargs["activation"] != "none":
        return None
    if activation := activation_of(_name(second), second.kwargs):
        return replace(first, kwargs=first.kwargs | {"activation": activation[0], "settings": activation[1]})
    if _name(second) == "add" and _name(first) == "frozen_conv" and first.args[3] is None:
        others = [source for source in second.args if source is not first.results]
        return replace(first, args=(*first.args[:3], others[0])) if leaves(others, Slot | Tensor) else None
    return None


def _merged(graph: Graph, merge: Callable[[Node, Node], Node | None]) -> Graph:
    """`graph`, where `merge` may replace a primitive and the only reader of its result."""
    read = [*[source for node in graph.nodes for source in node.inputs], *leaves(graph.outputs)]
    readers = Counter(map(id, read))
    kept: dict[int, Node] = {}
    movable: dict[int, Node] = {}
    for node in graph.nodes:
        if node.has_effect:  # it may write to a weight, so nothing moves past it
            movable.clear()
        for source in node.inputs if node.primitive else ():
            first = movable.get(id(source))
            if first is None or readers[id(source)] > 1 or first.grad_enabled != node.grad_enabled:
                continue
            if both := merge(first, node):
                del kept[id(source)]
                both.results, both.call, node = node.results, node.call, both
                break
        key = id(node.results if isinstance(node.results, Slot) else node)
        kept[key] = movable[key] = node
    return replace(graph, nodes=list(kept.values()))


class Fusion:
    """`frozen` remembers fixed weights, so that graphs which are lowered from the same calls share them."""

    def __init__(self, folder: Folder, frozen: dict[Any, Any]) -> None:
        self.folder, self.frozen = folder, frozen

    def simplified(self, graph: Graph) -> Graph:
        """Pruned and merged for a run."""
        graph = self.with_affine_maps_merged(graph)
        return _merged(replace(graph, nodes=list(map(self._frozen, graph.nodes))), _with_tail)

    def with_affine_maps_merged(self, graph: Graph) -> Graph:
        nodes = leading_to(graph.nodes, leaves(graph.outputs))
        graph = _merged(replace(graph, nodes=list(map(_as_linear, nodes))), self._with_affine)
        return replace(graph, nodes=leading_to(graph.nodes, leaves(graph.outputs)))

    def _with_affine(self, first: Node, second: Node) -> Node | None:
        """A bias, a fixed norm or a scale goes into the convolution or linear map before it."""
        if (axis := _CHANNEL_AXIS.get(_name(first))) is None or first.results.dtype.kind != "f":
            return None
        (source, weight, bias), x = first.args, first.results
        channels = x.shape[axis]
        if is_constant(weight) and (bias is None or is_constant(bias)) and 0 not in weight._shape:
            affine = _as_affine(second, x, axis)
            if affine is None or not _is_finite(affine[0]):
                return None
            if (isinstance(affine[0], Tensor) or affine[0] != 1) and not self.folder.affords(weight):
                return None
            bias = (full_on(weight._backend, (channels,), 0, x.dtype) if bias is None else bias) * affine[0] + affine[1]
            return replace(first, args=(source, _scaled(first, affine[0], channels), bias))
        others = [other for other in second.args if other is not x]
        if _name(second) != "add" or bias is not None or not leaves(others, Slot | Tensor):
            return None
        vector = _as_vector(others[0], x, axis)
        return None if vector is None else replace(first, args=(source, weight, vector))

    def _frozen(self, node: Node) -> Node:
        if _name(node) not in ("linear", "conv") or node.grad_enabled:
            return node
        x, weight, bias = node.args
        if not is_constant(weight) or not (bias is None or is_constant(bias)) or weight.ndim not in (2, 4):
            return node
        earlier = self.frozen.get(id(node.call))
        if earlier is None or not _are_equal(earlier[0], weight):
            earlier = self.frozen[id(node.call)] = weight, SimpleNamespace()
        tail = {"activation": "none", "settings": (), "kept": earlier[1]}
        if _name(node) == "linear":
            return _as("frozen_linear", (x, earlier[0], bias), tail, node)
        return _as("frozen_conv", (x, earlier[0], bias, None), node.kwargs | tail, node)


def _are_equal(first: Tensor, second: Tensor) -> bool:
    is_alike = first._backend is second._backend and first.dtype is second.dtype
    return first is second or (is_alike and bool(ops.equal_all(first, second)))
