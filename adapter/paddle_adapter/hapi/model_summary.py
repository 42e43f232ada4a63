"""A table of a network's layers, shapes and parameters."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from paddle_adapter.core import Tensor, as_dtype
from paddle_adapter.core.blame import checked
from paddle_adapter.core.nests import leaves
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.hapi.tracing import layer_calls, table
from paddle_adapter.nn import Layer, LayerList, Sequential
from paddle_adapter.static.input import InputSpec

_MEGABYTES_EACH = 4 / 2**20


def _is_shape(size: Any) -> bool:
    return isinstance(size, InputSpec) or not any([isinstance(item, list | tuple | InputSpec) for item in size])


def _described(size: Any, dtype: Any) -> Any:
    """Tensors without data, nested as `size` is. A size of None or -1 counts as 1."""
    size = (size,) if isinstance(size, int) else size
    if not _is_shape(size):
        dtypes = dtype if isinstance(dtype, list | tuple) else [dtype] * len(size)
        if len(dtypes) != len(size):
            raise ValueError(f"summary got {len(size)} input sizes but {len(dtypes)} dtypes")
        return list(map(_described, size, dtypes))
    dtype = dtype[0] if isinstance(dtype, list | tuple) else dtype
    if isinstance(size, InputSpec):
        size, dtype = size.shape, dtype or size.dtype
    known = [length for length in size if length not in (None, -1)]
    if len(size) - len(known) > 1 or min(known, default=1) < 1:
        raise ValueError(f"An input size has positive lengths and at most one None or -1, unlike {size}")
    return shape_only([1 if length in (None, -1) else length for length in size], as_dtype(dtype or "float32"))


def _shapes(nest: Any) -> Any:
    if isinstance(nest, list | tuple | dict):
        return list(map(_shapes, nest.values() if isinstance(nest, dict) else nest))
    return list(nest.shape) if isinstance(nest, Tensor) else None


def _count(tensors: Iterable[Tensor]) -> int:
    return sum([math.prod(x.shape) for x in tensors])


def _label(layer: Layer, position: int) -> str:
    number = layer.full_name().rpartition("_")[2]
    return f"{type(layer).__name__}-{(int(number) if number.isdigit() else position) + 1}"


@checked
def summary(net: Layer, input_size: Any = None, dtypes: Any = None, input: Any = None) -> dict[str, int]:
    """Print each layer's shapes and parameter count, and give the totals.

    `input_size` is a shape or an InputSpec, or a list of them for several arguments; `input` is an actual argument.
    """
    if input is not None:
        if not leaves(input, Tensor):
            raise ValueError(f"input must be a Tensor, or a list, tuple or dict of them, not {type(input).__name__}")
        inputs = [input]
    elif input_size is None:
        raise ValueError("summary needs input_size or input")
    else:
        inputs = _described([input_size] if isinstance(input_size, InputSpec) else input_size, dtypes)
        inputs = inputs if isinstance(inputs, list) else [inputs]
    rows, activations = [["Layer (type)", "Input Shape", "Output Shape", "Param #"]], 0
    for layer, arguments, output in {id(call.layer): call for call in layer_calls(net, inputs)}.values():
        own = _count(layer.parameters(include_sublayers=False))
        if own or not (isinstance(layer, Sequential | LayerList) or (layer is net and layer.sublayers())):
            rows.append([_label(layer, len(rows) - 1), str(_shapes(arguments)), str(_shapes(output)), f"{own:,}"])
            activations += _count(leaves(output, Tensor))
    total = _count(net.parameters())
    trainable = _count([parameter for parameter in net.parameters() if not parameter.stop_gradient])
    counts = {"Total": total, "Trainable": trainable, "Non-trainable": total - trainable}
    sizes = {
        "Input size": _count(leaves(inputs, Tensor)),
        "Forward/backward pass size": 2 * activations,
        "Params size": total,
    }
    sizes["Estimated Total Size"] = sum(sizes.values())
    lines = table(rows)
    lines += [*[f"{name} params: {count:,}" for name, count in counts.items()], lines[0]]
    lines += [*[f"{name} (MB): {size * _MEGABYTES_EACH:.2f}" for name, size in sizes.items()], lines[0]]
    print(*lines, "", sep="\n")
    return {"total_params": total, "trainable_params": trainable}
