"""Convolutions over stored sites. The input is [N, *size, C], and the weight [*kernel, C, out_channels]."""

from __future__ import annotations

import math
from collections.abc import Callable

from paddle_adapter.core import Array, Backend, Tensor, as_type, asserted, differ, invalid, primitive, reshaped
from paddle_adapter.nn.functional.sliding import FORMATS, Padding, Sizes, per_axis, read_padding, window_over
from paddle_adapter.sparse.calls import sparse_op, widened
from paddle_adapter.sparse.nn.functional.rulebooks import sites, sliding_rules, submanifold_rules
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_backends.extras import pairs

__all__ = ["conv2d", "conv3d", "subm_conv2d", "subm_conv2d_igemm", "subm_conv3d", "subm_conv3d_igemm"]


@primitive(
    lambda g, weight, taps, sources, targets, x_shape: _pair_products(g, weight.mT, taps, targets, sources, x_shape[0]),
    lambda g, x, taps, sources, targets, weight_shape: _pair_outers(x, g, taps, sources, targets, weight_shape[0]),
    None,
    None,
    None,
)
def _pair_products(
    b: Backend, x: Array, weight: Array, taps: Array, sources: Array, targets: Array, *, size: int
) -> Array:
    return pairs.pair_products(b, x, weight, taps, sources, targets, size)


@primitive(
    lambda g, y, taps, sources, targets, x_shape: _pair_products(y, g.mT, taps, targets, sources, x_shape[0]),
    lambda g, x, taps, sources, targets, y_shape: _pair_products(x, g, taps, sources, targets, y_shape[0]),
    None,
    None,
    None,
)
def _pair_outers(b: Backend, x: Array, y: Array, taps: Array, sources: Array, targets: Array, *, count: int) -> Array:
    return pairs.pair_outers(b, x, y, taps, sources, targets, count)


def _convolved(
    name: str,
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sizes,
    padding: Padding,
    dilation: Sizes,
    groups: int,
    data_format: str,
) -> Tensor:
    if groups != 1:
        raise asserted(f"sparse {name} needs groups=1, as in Paddle, but got {groups}")
    x = sites(name, x, rank, data_format)
    pattern, channels, shape = x._pattern, x._values._shape[1], tuple(weight._shape)
    if len(shape) != rank + 2 or shape[-2] != channels or 0 in shape[:rank]:
        raise invalid(f"sparse {name} needs a weight [*kernel, {channels}, out_channels], but got {list(shape)}")
    if bias is not None and differ(bias._shape, shape[-1:]):
        raise invalid(f"sparse {name} needs a bias of shape {list(shape[-1:])}, but got {list(bias._shape)}")
    strides, dilations = per_axis(name, "stride", stride, rank), per_axis(name, "dilation", dilation, rank)
    kernel, pads = shape[:rank], read_padding(name, padding, rank, True)
    if name.startswith("subm"):
        rules = submanifold_rules(pattern, kernel, dilations)
    else:
        pattern, rules = sliding_rules(pattern, window_over(name, pattern.sizes[1:], kernel, strides, dilations, pads))
    dtype, (values, weight) = widened(name, x._values, weight)
    out = _pair_products(values, reshaped(weight, (math.prod(kernel), *shape[rank:])), *rules, len(pattern))
    return SparseTensor(pattern, as_type(out if bias is None else out + bias, dtype))


def _public(function: Callable[..., Tensor], name: str) -> Callable[..., Tensor]:
    function.__name__ = function.__qualname__ = name
    return sparse_op(function)


def _sliding(own: str, rank: int) -> Callable[..., Tensor]:
    def conv(
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        data_format: str = FORMATS[rank][1],
        name: str | None = None,
    ) -> Tensor:
        """A convolution with a result wherever the window covers a stored site."""
        return _convolved(own, rank, x, weight, bias, stride, padding, dilation, groups, data_format)

    return _public(conv, own)


def _submanifold(own: str, rank: int) -> Callable[..., Tensor]:
    def conv(
        x: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        data_format: str = FORMATS[rank][1],
        key: str | None = None,
        name: str | None = None,
    ) -> Tensor:
        """A convolution with results at the input's sites alone.

        The window is centred on each, so as in Paddle, `stride` and `padding` have no say. Neighbours are searched
        once for each set of sites, with or without a `key`.
        """
        return _convolved(own, rank, x, weight, bias, stride, padding, dilation, groups, data_format)

    return _public(conv, own)


conv2d, conv3d = _sliding("conv2d", 2), _sliding("conv3d", 3)
subm_conv2d, subm_conv3d = _submanifold("subm_conv2d", 2), _submanifold("subm_conv3d", 3)
subm_conv2d_igemm, subm_conv3d_igemm = subm_conv2d, subm_conv3d  # Paddle's second GPU kernel for the same result
