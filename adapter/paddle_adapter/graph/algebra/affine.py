"""Biases, fixed norms, scales and offsets go into the convolution or linear map before or after them."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, certainly, full_on, is_known, same_shape, to_host
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.algebra.rewriting import (
    Surroundings,
    instead_of,
    is_for_inference,
    leading_up_to,
    name_of,
    shape_of,
)
from paddle_adapter.graph.algebra.terms import ARITHMETIC, as_scale_and_offset
from paddle_adapter.graph.folding import Folder, is_constant
from paddle_adapter.graph.nodes import Node, Slot

_CHANNEL_AXIS = {"conv": 1, "conv_transpose": 1, "linear": -1}
"""Each of these takes an input, a weight and a bias."""
_LARGEST_OFFSET = 32
"""A larger one may cancel a mean far from 0, which is exact before a sum and would not be after it."""
_WIDEST_SCALE = 1e6


class _Affine(NamedTuple):
    """`factor * x + offset`, each a number or a vector with a value for each channel."""

    x: Slot
    factor: Any = 1
    offset: Any = 0


def has_fixed_weights(node: Node) -> bool:
    _, weight, bias = node.args
    return is_constant(weight) and (bias is None or is_constant(bias)) and 0 not in weight._shape and weight.ndim > 1


def as_linear(node: Node, around: Surroundings) -> list[Node] | None:
    if name_of(node) != "matmul" or node.kwargs["flip_x"] or node.kwargs["flip_y"] or len(shape_of(node.args[1])) != 2:
        return None
    return [instead_of(node, "linear", *node.args, None)] if node.results.dtype.kind == "f" else None


def _is_per_channel(source: Any, x: Slot, axis: int) -> bool:
    """Whether `source` has one value, or one for each channel of `x`."""
    rank, shape = len(x.shape), shape_of(source)
    sizes = enumerate([1] * (rank - len(shape)) + list(shape))
    fits = [certainly(size == 1) or (at == axis % rank and certainly(size == x.shape[at])) for at, size in sizes]
    return len(shape) <= rank and all(fits)


def _as_affine(node: Node, axis: int) -> _Affine | None:
    """All that `node` does, if that is to scale and shift the channels of a slot by constants."""
    name, slots = name_of(node), [source for source in node.args if isinstance(source, Slot)]
    if len(slots) != 1:
        return None
    x, others = slots[0], [source for source in node.args if source is not slots[0]]
    if name == "fixed_norm" and axis == 1 and all([one is None or is_constant(one) for one in node.args[1:]]):
        weight, bias, mean, variance = others
        factor = (1 if weight is None else weight) / ops.sqrt(variance + node.kwargs["epsilon"])
        return _Affine(x, factor, (0 if bias is None else bias) - mean * factor)
    if name not in ARITHMETIC or x.dtype is not node.results.dtype:
        return None
    values = others[0]
    if is_constant(values) and _is_per_channel(values, x, axis):
        values = ops.reshape(values, [-1])
    elif type(values) not in (int, float):
        return None
    return (both := as_scale_and_offset(name, values, node.args[1] is x)) and _Affine(x, *both)


def _sizes(values: Any) -> np.ndarray:
    return np.abs(to_host(values) if isinstance(values, Tensor) else values)


def _is_number(values: Any, number: int) -> bool:
    return not isinstance(values, Tensor) and values == number


def bias_of(node: Node) -> Tensor:
    _, weight, bias = node.args
    channels = node.results.shape[_CHANNEL_AXIS[name_of(node)]]
    return full_on(weight._backend, (channels,), 0, node.results.dtype) if bias is None else bias


def _by_group(node: Node) -> Tensor:
    """A convolution's weight as [groups, rows, columns, taps]. Rows are outputs, or a transposed one's inputs."""
    weight = node.args[1]
    return ops.reshape(weight, [node.kwargs["groups"], -1, weight._shape[1], math.prod(weight._shape[2:])])


def _for_columns(node: Node, values: Any) -> Any:
    """A number, or a value for each column of `_by_group`."""
    if not isinstance(values, Tensor) or values._shape == (1,):
        return values
    return ops.reshape(values, [node.kwargs["groups"], 1, -1, 1])


def _with_outputs_scaled(node: Node, factor: Any) -> Tensor:
    weight = node.args[1]
    if not isinstance(factor, Tensor) or name_of(node) == "linear":
        return weight if _is_number(factor, 1) else weight * factor
    if name_of(node) == "conv":
        return weight * ops.reshape(factor, [-1, *[1] * (weight.ndim - 1)])
    return ops.reshape(_by_group(node) * _for_columns(node, factor), weight._shape)


def _as_vector(bias: Any, x: Slot, axis: int, around: Surroundings) -> Any:
    """The vector that `bias` is, or was reshaped from, if it has a value for each channel of `x`."""
    if not _is_per_channel(bias, x, axis):
        return None
    maker = around.maker(bias, "reshape", shared=True)
    if maker and maker.args[0].stop_gradient == bias.stop_gradient:
        bias = maker.args[0]
    elif is_constant(bias):
        bias = ops.reshape(bias, [-1])
    return bias if same_shape(shape_of(bias), [x.shape[axis]]) else None


def into_the_map_before(folder: Folder, node: Node, around: Surroundings) -> list[Node] | None:
    for x in leaves(node.args, Slot) if name_of(node) in (*ARITHMETIC, "fixed_norm") else ():
        if (first := around.maker(x, *_CHANNEL_AXIS)) is None or x.dtype.kind != "f":
            continue
        axis, (source, weight, bias) = _CHANNEL_AXIS[name_of(first)], first.args
        if has_fixed_weights(first):
            affine = _as_affine(node, axis)
            if affine is None or not np.isfinite(_sizes(affine.factor)).all():
                continue
            if not _is_number(affine.factor, 1) and not folder.affords(weight):
                continue
            weight, bias = _with_outputs_scaled(first, affine.factor), bias_of(first) * affine.factor + affine.offset
        else:
            others = leaves([other for other in node.args if other is not x], Slot | Tensor)
            if name_of(node) != "add" or bias is not None or not others:
                continue
            if (bias := _as_vector(others[0], x, axis, around)) is None:
                continue
        return [replace(first, args=(source, weight, bias), results=node.results, call=node.call)]
    return None


def _affine_before(x: Slot, axis: int, around: Surroundings, shared: bool) -> _Affine:
    """`x` as far back as scales and offsets of a moderate size lead."""
    whole = _Affine(x)
    for _ in ARITHMETIC:
        step = (node := around.maker(whole.x, *ARITHMETIC, "fixed_norm", shared=shared)) and _as_affine(node, axis)
        if not step:
            break
        both = _Affine(step.x, whole.factor * step.factor, whole.factor * step.offset + whole.offset)
        scales, offsets = _sizes(both.factor), _sizes(both.offset)
        if not (1 / _WIDEST_SCALE < scales.min() <= scales.max() < _WIDEST_SCALE and offsets.max() <= _LARGEST_OFFSET):
            break
        whole = both
    return whole


def _shifted(node: Node, x: Slot, offset: Any) -> Node:
    if isinstance(offset, Tensor):
        offset = ops.reshape(offset, [-1, *[1] * (len(x.shape) - 2)])
    return leading_up_to(node, x.shape, "add", x, offset)


def into_the_map_after(folder: Folder, node: Node, around: Surroundings) -> list[Node] | None:
    """Padding is not shifted with the input, so a padded convolution takes in only the factor."""
    name = name_of(node)
    if name not in ("conv", "linear") or not is_for_inference(node) or not has_fixed_weights(node):
        return None
    (given, weight, bias), steps = node.args, []
    if not isinstance(given, Slot) or not is_known(given.shape[_CHANNEL_AXIS[name]]):
        return None
    margins = [*node.kwargs["window"].before, *node.kwargs["window"].after] if name == "conv" else []
    is_padded = not all([certainly(margin <= 0) for margin in margins])
    x, factor, offset = _affine_before(given, _CHANNEL_AXIS[name], around, shared=not is_padded)
    if x is given or (is_padded and _is_number(factor, 1)) or not folder.affords(weight):
        return None
    if is_padded and not _is_number(offset, 0):
        steps = [_shifted(node, x, offset / factor)]
        x, offset = steps[0].results, 0
    if name == "linear":
        table, summed = weight, [0]
        factor, offset = [ops.unsqueeze(one, 1) if isinstance(one, Tensor) else one for one in (factor, offset)]
    else:
        table, summed = _by_group(node), [2, 3]
        factor, offset = _for_columns(node, factor), _for_columns(node, offset)
    if not _is_number(offset, 0):
        bias = bias_of(node) + ops.reshape(ops.sum(table * offset, summed), [-1])
    return [*steps, replace(node, args=(x, ops.reshape(table * factor, weight._shape), bias))]
