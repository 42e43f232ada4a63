"""Doing at load what need not be done in each run: dead nodes go, and neighbours merge."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from types import SimpleNamespace
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, full_on, same_shape
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.frozen import ACTIVATIONS, frozen_conv, frozen_linear
from paddle_adapter.graph.nodes import Node, Slot, leading_to
from paddle_adapter.inference.constants import Folder, is_constant
from paddle_adapter.inference.operators.networks import has_fixed_statistics
from paddle_adapter.nn import functional as F

_CONVOLUTIONS = ("conv2d", "depthwise_conv2d")
_TRANSPOSED = ("conv2d_transpose", "depthwise_conv2d_transpose")


def _shape_of(source: Any) -> tuple[int, ...]:
    return source.shape if isinstance(source, Slot) else source._shape


def _is_per_channel(source: Any, result: Slot, axis: int) -> bool:
    """Whether `source` has one value, or one for each channel of `result`, and its dtype."""
    rank, shape = len(result.shape), _shape_of(source)
    if len(shape) > rank or source.dtype is not result.dtype:
        return False
    sizes = enumerate([1] * (rank - len(shape)) + list(shape))
    return all(
        [certainly(size == 1) or (at == axis % rank and certainly(size == result.shape[at])) for at, size in sizes]
    )


def _as_affine(node: Node, x: Slot, axis: int) -> tuple[Any, Any] | None:
    """The constant factor and offset for each channel, if these are all that `node` does to `x`."""
    others = [source for source in node.args if source is not x]
    if node.type == "scale" and len(others) == 1 and not isinstance(others[0], Slot):
        return others[0], node.kwargs["bias"] * (1 if node.kwargs["bias_after_scale"] else others[0])
    if not others or not all([source is None or is_constant(source) for source in others]):
        return None
    if node.type in ("add", "multiply") and _is_per_channel(others[0], x, axis):
        values = ops.reshape(others[0], [-1])
        return (1, values) if node.type == "add" else (values, 0)
    if node.type == "batch_norm" and axis == 1 and node.kwargs["data_format"] == "NCHW":
        fit = [
            source is None or (same_shape(source._shape, x.shape[1:2]) and source.dtype is x.dtype) for source in others
        ]
        if has_fixed_statistics(**node.kwargs) and all(fit):
            mean, variance, weight, bias = others
            factor = (1 if weight is None else weight) / ops.sqrt(variance + node.kwargs["epsilon"])
            return factor, (0 if bias is None else bias) - mean * factor
    return None


def _scaled(first: Node, factor: Any, channels: int) -> Tensor:
    weight = first.args[1]
    if not isinstance(factor, Tensor):
        return weight if factor == 1 else weight * factor
    factor = ops.expand(factor, [channels])
    if first.type in _TRANSPOSED:  # [inputs, outputs / groups, height, width]
        groups = first.kwargs["groups"]
        grouped = ops.reshape(weight, [groups, -1, *weight._shape[1:]])
        return ops.reshape(grouped * ops.reshape(factor, [groups, 1, -1, 1, 1]), weight._shape)
    return weight * (factor if first.type == "linear" else ops.reshape(factor, [-1, 1, 1, 1]))


def _with_affine(folder: Folder, first: Node, second: Node) -> Node | None:
    """A bias, BatchNorm or scale goes into the weights of the convolution or linear map before it."""
    is_conv = first.type in _CONVOLUTIONS + _TRANSPOSED and first.kwargs["layout"] == "NCHW"
    if not (is_conv or first.type == "linear") or first.results.dtype.kind != "f":
        return None
    x, weight, bias, axis = first.results, first.args[1], first.kwargs.get("bias"), 1 if is_conv else -1
    shape = _shape_of(weight)
    channels = shape[0] if first.type in _CONVOLUTIONS else shape[1] * first.kwargs.get("groups", 1)
    if not (certainly(x.shape[axis] == channels) and certainly(channels <= math.prod(shape))):
        return None
    if is_constant(weight) and (bias is None or is_constant(bias)) and (affine := _as_affine(second, x, axis)):
        factor, offset = affine
        if not folder.affords(weight):
            return None
        bias = (full_on(weight._backend, (channels,), 0, x.dtype) if bias is None else bias) * factor + offset
        return replace(
            first, args=(first.args[0], _scaled(first, factor, channels)), kwargs=first.kwargs | {"bias": bias}
        )
    if second.type == "add" and bias is None and second.args[0] is x and second.args[1] is not x:
        bias = second.args[1]
        if (
            _is_per_channel(bias, x, axis)
            and certainly(math.prod(_shape_of(bias)) == channels)
            and not is_constant(weight)
        ):
            return replace(first, kwargs=first.kwargs | {"bias": bias})
    return None


def _with_tail(first: Node, second: Node) -> Node | None:
    """A residual, and then an activation, go into the frozen node before them."""
    if first.function not in (frozen_conv, frozen_linear) or first.kwargs["activation"] != "none":
        return None
    name = "swish" if second.type == "silu" else second.type
    if name in ACTIVATIONS:
        return replace(first, kwargs=first.kwargs | {"activation": name, "settings": (*second.kwargs.values(),)})
    if name == "add" and first.function is frozen_conv and first.args[3] is None:
        others = [source for source in second.args if source is not first.results]
        return replace(first, args=(*first.args[:3], others[0])) if others else None
    return None


def _merged(nodes: Sequence[Node], results: Any, merge: Callable[[Node, Node], Node | None]) -> list[Node]:
    """`nodes`, where `merge` may replace a node and the only reader of its result."""
    readers = Counter([id(source) for node in nodes for source in node.inputs] + list(map(id, leaves(results))))
    kept: dict[int, Node] = {}
    for node in nodes:
        for source in node.inputs:
            first = kept.get(id(source))
            if first and readers[id(source)] == 1 and (both := merge(first, node)):
                del kept[id(source)]
                both.results, node = node.results, both
                break
        kept[id(node.results if isinstance(node.results, Slot) else node)] = node
    return list(kept.values())


def _as_linear(node: Node) -> Node:
    if node.type == "matmul" and len(_shape_of(node.args[1])) == 2 and not node.kwargs["transpose_x"]:
        transposed, bias = node.kwargs["transpose_y"], None
    elif node.type == "linear_v2" and len(_shape_of(node.args[1])) == 2:
        transposed, bias = node.kwargs.get("transpose_weight"), node.args[2]
    else:
        return node
    x, weight = node.args[:2]
    if transposed or (bias is not None and not same_shape(_shape_of(bias), _shape_of(weight)[1:])):
        return node
    return Node("linear", F.linear, (x, weight), {"bias": bias}, node.results)


def _frozen(node: Node) -> Node:
    if node.type not in ("linear", *_CONVOLUTIONS):
        return node
    inputs, given = (*node.args, node.kwargs.get("bias")), node.kwargs
    if not is_constant(inputs[1]) or not (inputs[2] is None or is_constant(inputs[2])):
        return node
    tail = {"activation": "none", "settings": (), "kept": SimpleNamespace()}
    if node.type == "linear":
        return Node("linear", frozen_linear, inputs, tail, node.results)
    if given["layout"] != "NCHW" or given["algorithm"] != "EXPLICIT" or len(given["paddings"]) != 2:
        return node
    window = {"stride": (*given["stride"],), "padding": (*given["paddings"],), "dilation": (*given["dilation"],)}
    return Node(node.type, frozen_conv, (*inputs, None), window | {"groups": given["groups"]} | tail, node.results)


def simplified(nodes: Sequence[Node], results: Any, folder: Folder) -> list[Node]:
    nodes = leading_to(nodes, leaves(results), lambda node: node.has_effect)
    nodes = _merged(list(map(_as_linear, nodes)), results, partial(_with_affine, folder))
    return _merged(list(map(_frozen, nodes)), results, _with_tail)
