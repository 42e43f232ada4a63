"""Counting a network's operations, by Paddle's rules: a multiply and its add count as one."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor, as_dtype, unsupported
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.programs.program import Program
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.hapi.tracing import LayerCall, layer_calls, restoring, table, with_data
from paddle_adapter.tensor import to_tensor, zeros

Rule = Callable[[Any, Tensor, Tensor], int]
"""From a layer, its input and its output to the operations for each element of the output."""


def _convolution(layer: Any, x: Tensor, y: Tensor) -> int:
    return layer._in_channels // layer._groups * math.prod(layer.weight.shape[2:]) + (layer.bias is not None)


def _adaptive_average(layer: Any, x: Tensor, y: Tensor) -> int:
    return math.prod([before // after for before, after in zip(x.shape, y.shape)]) + 1


_RULES: dict[type, Rule] = {
    **dict.fromkeys([nn.Conv1D, nn.Conv2D, nn.Conv3D], _convolution),
    **dict.fromkeys([nn.Conv1DTranspose, nn.Conv2DTranspose, nn.Conv3DTranspose], _convolution),
    **dict.fromkeys([nn.AdaptiveAvgPool1D, nn.AdaptiveAvgPool2D, nn.AdaptiveAvgPool3D], _adaptive_average),
    **dict.fromkeys([nn.ReLU, nn.ReLU6, nn.Dropout], lambda layer, x, y: 0),
    **dict.fromkeys([nn.LeakyReLU, nn.AvgPool1D, nn.AvgPool2D, nn.AvgPool3D], lambda layer, x, y: 1),
    **dict.fromkeys([nn.BatchNorm, nn.BatchNorm2D], lambda layer, x, y: 2),
    nn.Linear: lambda layer, x, y: layer.weight.shape[0],
}


def _count_operations(rule: Rule, layer: Any, inputs: Sequence[Tensor], output: Tensor) -> None:
    layer.total_ops += rule(layer, inputs[0], output) * math.prod(output.shape)


register_hooks = {kind: partial(_count_operations, rule) for kind, rule in _RULES.items()}
"""The rules as forward hooks. With the two below, PaddleSeg builds a count of its own from them."""


def count_parameters(m: Any, x: Any, y: Any) -> None:
    m.total_params[0] = _parameter_count(m)


def count_io_info(m: Any, x: Any, y: Any) -> None:
    for name, nest in (("input_shape", x), ("output_shape", y)):
        m.register_buffer(name, to_tensor(list(leaves(nest, Tensor)[0].shape)))


def _parameter_count(layer: nn.Layer) -> int:
    return sum([math.prod(parameter.shape) for parameter in layer.parameters()])


def _by_hook(hook: Callable[..., Any], call: LayerCall) -> int:
    """Hooks read sizes as `int(x.numel())`, so they get tensors with data."""
    layer: Any = call.layer
    with restoring(layer), eagerly():
        layer.eval()
        layer.total_ops = zeros([1], "int64")
        hook(*with_data(call))
        return int(layer.total_ops.item() if isinstance(layer.total_ops, Tensor) else layer.total_ops)


def _first_shape(nest: Any) -> str:
    return next((str(list(x.shape)) for x in leaves(nest, Tensor)), "")


@checked
def flops(
    net: nn.Layer,
    input_size: Sequence[int],
    custom_ops: Mapping[type, Callable[..., Any]] | None = None,
    print_detail: bool = False,
) -> int:
    """Print and give the operations of the innermost layers for an input of `input_size`.

    `custom_ops` maps a layer class to a `hook(layer, inputs, output)` that adds to `layer.total_ops`.
    """
    if isinstance(net, Program):
        raise unsupported("flops counts the layers of a network, which a Program does not keep; pass the Layer")
    if not isinstance(net, nn.Layer):
        warnings.warn(f"flops needs a Layer, not {type(net).__name__}", stacklevel=2)
        return -1
    if any([size is None or size < 0 for size in input_size]):
        raise ValueError(f"flops needs every size of the input, but got {list(input_size)}")
    hooks, rows, uncounted = custom_ops or {}, [], set()
    total, parameters = 0, {}
    for call in layer_calls(net, [shape_only(input_size, as_dtype(None))]):
        layer, kind, count = call.layer, type(call.layer), 0
        if layer.sublayers():
            continue
        if kind in hooks:
            count = _by_hook(hooks[kind], call)
        elif kind in _RULES:
            source = call.inputs[0] if call.inputs else call.output
            count = _RULES[kind](layer, source, call.output) * math.prod(call.output.shape)
        else:
            uncounted.add(kind.__name__)
        total += count
        own = parameters[id(layer)] = _parameter_count(layer)
        rows.append([layer.full_name(), _first_shape(call.inputs), _first_shape(call.output), str(own), str(count)])
    if uncounted:
        print(f"Counted as 0 for lack of a rule in custom_ops: {', '.join(sorted(uncounted))}")
    if print_detail:
        print(*table([["Layer Name", "Input Shape", "Output Shape", "Params", "Flops"], *rows]), sep="\n")
    print(f"Total Flops: {total}     Total Params: {sum(parameters.values())}")
    return total
