"""Layers as functions: each call makes its parameters and applies them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter import nn
from paddle_adapter.core import DTypeLike, IntsLike, Tensor, as_ints, certainly, invalid, is_known, wrong_type
from paddle_adapter.core.naming import generate
from paddle_adapter.core.nests import listed
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.initializer import Constant, Normal
from paddle_adapter.nn.parameter import ParamAttr
from paddle_adapter.static.parameters import layer_parameter

__all__ = [
    "batch_norm",
    "bilinear_tensor_product",
    "conv2d",
    "conv2d_transpose",
    "conv3d",
    "conv3d_transpose",
    "deform_conv2d",
    "embedding",
    "fc",
    "group_norm",
    "instance_norm",
    "layer_norm",
    "prelu",
    "spectral_norm",
]


class _Layer:
    """Makes the parameters of one call, for a float input."""

    def __init__(self, kind: str, name: str | None, x: Tensor) -> None:
        if not isinstance(x, AnyTensor) or x.dtype.kind != "f":
            raise wrong_type(f"{kind} needs a float tensor, not {getattr(x, 'dtype', type(x).__name__)}")
        self.kind, self.owner, self.dtype = kind, name or generate(kind), x.dtype

    def weight(self, shape: Sequence[int], attr: Any, default: Any = None, *, is_bias: bool = False) -> Any:
        if not is_known(*shape):
            raise invalid(f"{self.kind} cannot make a parameter of the shape {list(shape)}: a size is unknown")
        return layer_parameter(self.owner, shape, attr, self.dtype, default, is_bias=is_bias)

    def bias(self, size: int, attr: Any) -> Any:
        return self.weight([size], attr, is_bias=True)

    def affine(self, size: int, weight_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
        return self.weight([size], weight_attr, Constant(1.0)), self.bias(size, bias_attr)

    def fixed(self, size: int, name: str | None, initializer: Any, averaged: bool = False) -> Tensor:
        return self.weight([size], ParamAttr(name, initializer, trainable=False, do_model_average=averaged))


def _activated(x: Tensor, activation: str | None) -> Tensor:
    if activation is None:
        return x
    function = getattr(F, activation, None) or getattr(ops, activation, None)
    if function is None:
        raise invalid(f"There is no activation named {activation!r}")
    return function(x)


def _channels(name: str, x: Tensor, data_format: str) -> int:
    if x.ndim < 2 or data_format not in ("NCL", "NLC", "NCHW", "NHWC", "NCDHW", "NDHWC"):
        raise invalid(f"{name} cannot read the shape {list(x._shape)} as {data_format!r}")
    return x._shape[1 if data_format[1] == "C" else -1]


def _sizes(name: str, given: IntsLike, count: int) -> tuple[int, ...]:
    sizes = as_ints(given, f"A size of {name}")
    if len(sizes) not in (1, count):
        raise invalid(f"{name} needs one size or {count}, but got {list(sizes)}")
    return sizes * (count // len(sizes))


def fc(
    x: Tensor | Sequence[Tensor],
    size: int,
    num_flatten_dims: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    activation: str | None = None,
    name: str | None = None,
) -> Tensor:
    """A linear map of all axes from `num_flatten_dims` on. Several inputs get a weight each, and are added."""
    inputs = listed(x) or [None]
    layer, attrs = _Layer("fc", name, inputs[0]), listed(weight_attr) or [None]
    if len(attrs) not in (1, len(inputs)):
        raise invalid(f"fc got {len(attrs)} weight_attr for {len(inputs)} inputs")
    products = []
    for one, attr in zip(inputs, attrs * len(inputs)):
        flat = one if one.ndim - 1 == num_flatten_dims % one.ndim else ops.flatten(one, num_flatten_dims)
        weight = layer.weight([flat._shape[-1], size], attr)
        products.append((flat, weight))
    first = F.linear(*products[0], layer.bias(size, bias_attr))
    return _activated(reduce(lambda total, pair: total + F.linear(*pair), products[1:], first), activation)


def embedding(
    input: Tensor,
    size: Sequence[int],
    is_sparse: bool = False,
    is_distributed: bool = False,
    padding_idx: int | None = None,
    param_attr: Any = None,
    dtype: DTypeLike = "float32",
) -> Tensor:
    """The rows of a new table of shape `size` at the indices `input`."""
    return F.embedding(input, layer_parameter(generate("embedding"), size, param_attr, dtype), padding_idx)


def bilinear_tensor_product(
    x: Tensor,
    y: Tensor,
    size: int,
    act: str | None = None,
    name: str | None = None,
    param_attr: Any = None,
    bias_attr: Any = None,
) -> Tensor:
    """`x @ W[i] @ y + b[i]` for each row and each of `size` matrices."""
    layer = _Layer("bilinear_tensor_product", name, x)
    weight = layer.weight([size, x._shape[-1], y._shape[-1]], param_attr)
    return _activated(F.bilinear(x, y, weight, layer.weight([1, size], bias_attr, is_bias=True)), act)


def prelu(x: Tensor, mode: str, param_attr: Any = None, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """A leaky ReLU that learns one slope for "all", or one for each "channel" or "element"."""
    layer = _Layer("prelu", name, x)
    if mode == "element":
        return ops.where(x > 0, x, x * layer.weight([1, *x._shape[1:]], param_attr, Constant(0.25)))
    if mode not in ("all", "channel"):
        raise invalid(f"The mode of prelu is 'all', 'channel' or 'element', not {mode!r}")
    count = 1 if mode == "all" else _channels("prelu", x, data_format)
    return F.prelu(x, layer.weight([count], param_attr, Constant(0.25)), data_format)


def _filters(layer: _Layer, channels: int, count: int, window: Sequence[int], groups: int, attr: Any) -> Tensor:
    if groups < 1 or certainly(channels % groups != 0):
        raise invalid(f"{layer.kind} cannot split {channels} channels into {groups} groups")
    spread = 1.0 if not is_known(channels) else math.sqrt(2 / (channels * math.prod(window)))
    return layer.weight([count, channels // groups, *window], attr, Normal(0.0, spread))


def _convolution(rank: int, default_format: str) -> Any:
    kind = f"conv{rank}d"

    def convolution(
        input: Tensor,
        num_filters: int,
        filter_size: IntsLike,
        stride: IntsLike = 1,
        padding: Any = 0,
        dilation: IntsLike = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        name: str | None = None,
        data_format: str = default_format,
    ) -> Tensor:
        """A convolution with `num_filters` new filters."""
        layer, groups = _Layer(kind, name, input), 1 if groups is None else groups
        channels, window = _channels(kind, input, data_format), _sizes(kind, filter_size, rank)
        weight, bias = (
            _filters(layer, channels, num_filters, window, groups, param_attr),
            layer.bias(num_filters, bias_attr),
        )
        return _activated(getattr(F, kind)(input, weight, bias, stride, padding, dilation, groups, data_format), act)

    convolution.__name__ = convolution.__qualname__ = kind
    return convolution


def _transposed_convolution(rank: int, default_format: str) -> Any:
    kind = f"conv{rank}d_transpose"

    def convolution(
        input: Tensor,
        num_filters: int,
        output_size: IntsLike | None = None,
        filter_size: IntsLike | None = None,
        padding: Any = 0,
        stride: IntsLike = 1,
        dilation: IntsLike = 1,
        groups: int | None = None,
        param_attr: Any = None,
        bias_attr: Any = None,
        use_cudnn: bool = True,
        act: str | None = None,
        name: str | None = None,
        data_format: str = default_format,
    ) -> Tensor:
        """A transposed convolution with new filters, whose size follows from `output_size` if it is not given."""
        layer, groups = _Layer(kind, name, input), 1 if groups is None else groups
        channels = _channels(kind, input, data_format)
        if filter_size is None:
            if output_size is None or isinstance(padding, str):
                raise invalid(f"{kind} needs a filter_size, or an output_size and a padding in numbers")
            spatial = input._shape[2:] if data_format[1] == "C" else input._shape[1:-1]
            settings = [_sizes(kind, given, rank) for given in (output_size, stride, padding, dilation)]
            filter_size = [
                (out - (size - 1) * step + 2 * pad - 1) // gap + 1
                for size, out, step, pad, gap in zip(spatial, *settings)
            ]
        if groups < 1 or num_filters % groups:
            raise invalid(f"{kind} cannot split {num_filters} filters into {groups} groups")
        weight = layer.weight([channels, num_filters // groups, *_sizes(kind, filter_size, rank)], param_attr)
        options = {"groups": groups, "dilation": dilation, "output_size": output_size, "data_format": data_format}
        out = getattr(F, kind)(input, weight, layer.bias(num_filters, bias_attr), stride, padding, **options)
        return _activated(out, act)

    convolution.__name__ = convolution.__qualname__ = kind
    return convolution


conv2d, conv2d_transpose = _convolution(2, "NCHW"), _transposed_convolution(2, "NCHW")
conv3d, conv3d_transpose = _convolution(3, "NCDHW"), _transposed_convolution(3, "NCDHW")


def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    mask: Tensor | None,
    num_filters: int,
    filter_size: IntsLike,
    stride: IntsLike = 1,
    padding: IntsLike = 0,
    dilation: IntsLike = 1,
    groups: int = 1,
    deformable_groups: int = 1,
    im2col_step: int = 1,
    weight_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
) -> Tensor:
    """`vision.ops.deform_conv2d` with `num_filters` new filters."""
    from paddle_adapter.vision.ops import deform_conv2d as deformed

    layer = _Layer("deformable_conv", name, x)
    channels, window = _channels("deform_conv2d", x, "NCHW"), _sizes("deform_conv2d", filter_size, 2)
    weight, bias = (
        _filters(layer, channels, num_filters, window, groups, weight_attr),
        layer.bias(num_filters, bias_attr),
    )
    return deformed(x, offset, weight, bias, stride, padding, dilation, deformable_groups, groups, mask)


def _format(x: Tensor, data_layout: str) -> str:
    """`data_layout` for the number of dimensions that `x` has."""
    spatial = {2: "L", 3: "L", 4: "HW"}.get(x.ndim, "DHW")
    return f"NC{spatial}" if data_layout[1] == "C" else f"N{spatial}C"


def batch_norm(
    input: Tensor,
    act: str | None = None,
    is_test: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    data_layout: str = "NCHW",
    in_place: bool = False,
    name: str | None = None,
    moving_mean_name: str | None = None,
    moving_variance_name: str | None = None,
    do_model_average_for_mean_and_var: bool = True,
    use_global_stats: bool = False,
) -> Tensor:
    """Batch normalisation with a new scale, shift and running statistics."""
    layer = _Layer("batch_norm", name, input)
    channels = _channels("batch_norm", input, data_layout)
    weight, bias = layer.affine(channels, param_attr, bias_attr)
    mean = layer.fixed(channels, moving_mean_name, Constant(0.0), do_model_average_for_mean_and_var)
    variance = layer.fixed(channels, moving_variance_name, Constant(1.0), do_model_average_for_mean_and_var)
    training = not (is_test or use_global_stats)
    out = F.batch_norm(input, mean, variance, weight, bias, training, momentum, epsilon, _format(input, data_layout))
    return _activated(out, act)


def layer_norm(
    input: Tensor,
    scale: bool = True,
    shift: bool = True,
    begin_norm_axis: int = 1,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """Normalisation over all axes from `begin_norm_axis` on."""
    layer = _Layer("layer_norm", name, input)
    shape = input._shape[begin_norm_axis:]
    weight, bias = layer.affine(math.prod(shape), param_attr if scale else False, bias_attr if shift else False)
    return _activated(F.layer_norm(input, list(shape), weight, bias, epsilon), act)


def group_norm(
    input: Tensor,
    groups: int,
    epsilon: float = 1e-05,
    param_attr: Any = None,
    bias_attr: Any = None,
    act: str | None = None,
    data_layout: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Normalisation over each of `groups` sets of channels."""
    layer = _Layer("group_norm", name, input)
    weight, bias = layer.affine(_channels("group_norm", input, data_layout), param_attr, bias_attr)
    return _activated(F.group_norm(input, groups, epsilon, weight, bias, _format(input, data_layout)), act)


def instance_norm(
    input: Tensor, epsilon: float = 1e-05, param_attr: Any = None, bias_attr: Any = None, name: str | None = None
) -> Tensor:
    """Normalisation over each channel of each sample."""
    layer = _Layer("instance_norm", name, input)
    weight, bias = layer.affine(_channels("instance_norm", input, "NCHW"), param_attr, bias_attr)
    return F.instance_norm(input, weight=weight, bias=bias, eps=epsilon, data_format=_format(input, "NCHW"))


def spectral_norm(
    weight: Tensor, dim: int = 0, power_iters: int = 1, eps: float = 1e-12, name: str | None = None
) -> Tensor:
    """`weight` over its largest singular value, as a matrix with `dim` for rows, found by power iteration."""
    _Layer("spectral_norm", name, weight)
    if dim not in (0, 1) or not is_known(*weight._shape):
        raise invalid(f"spectral_norm needs a known shape and a dim of 0 or 1, not {list(weight._shape)} and {dim}")
    return nn.SpectralNorm(weight.shape, dim, power_iters, eps, weight.dtype.label)(weight)
