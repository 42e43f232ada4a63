"""Convolutions over stored sites, as layers."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter.core import Tensor, asserted, invalid
from paddle_adapter.nn import Layer
from paddle_adapter.nn.functional.sliding import FORMATS, Padding, Sizes, per_axis, read_padding
from paddle_adapter.nn.initializer import Normal
from paddle_adapter.sparse.nn import functional as F

__all__ = ["Conv2D", "Conv3D", "SubmConv2D", "SubmConv3D"]


class _Conv(Layer):
    """The parameters and settings. The weight is [*kernel_size, in_channels, out_channels]."""

    _rank: int
    _function: Any

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes,
        padding: Padding,
        dilation: Sizes,
        groups: int,
        padding_mode: str,
        weight_attr: Any,
        bias_attr: Any,
        data_format: str,
    ) -> None:
        super().__init__()
        name, rank = type(self).__name__, self._rank
        if weight_attr is False or padding_mode != "zeros" or groups != 1:
            raise asserted(f"sparse {name} needs a weight, padding_mode='zeros' and groups=1, as in Paddle")
        if data_format != FORMATS[rank][1]:
            raise invalid(f"sparse {name} needs the data_format {FORMATS[rank][1]!r}, not {data_format!r}")
        read_padding(name, padding, rank, True)
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._kernel_size = list(per_axis(name, "kernel_size", kernel_size, rank))
        self._stride = list(per_axis(name, "stride", stride, rank))
        self._dilation = list(per_axis(name, "dilation", dilation, rank))
        self._padding, self._data_format = padding, data_format
        initializer = Normal(0.0, math.sqrt(2 / max(in_channels * math.prod(self._kernel_size), 1)))
        shape = [*self._kernel_size, in_channels, out_channels]
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=initializer)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor) -> Tensor:
        return self._function(x, self.weight, self.bias, self._stride, self._padding, self._dilation)

    def extra_repr(self) -> str:
        ones = [1] * self._rank
        optional = {"stride": (self._stride, ones), "padding": (self._padding, 0), "dilation": (self._dilation, ones)}
        changed = {key: value for key, (value, default) in optional.items() if value != default}
        settings = self._describe(kernel_size=self._kernel_size, **changed, data_format=self._data_format)
        return f"{self._in_channels}, {self._out_channels}, {settings}"


def _check_backend(backend: str | None) -> None:
    """It chooses among Paddle's GPU kernels, which give the same result."""
    if backend not in (None, "igemm"):
        raise asserted(f"A submanifold convolution needs the backend None or 'igemm', not {backend!r}")


class Conv2D(_Conv):
    """A convolution of images, with a result wherever the window covers a stored site."""

    _rank, _function = 2, staticmethod(F.conv2d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NHWC",
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__(in_channels, out_channels, *window, groups, padding_mode, weight_attr, bias_attr, data_format)


class Conv3D(_Conv):
    """A convolution of volumes, with a result wherever the window covers a stored site."""

    _rank, _function = 3, staticmethod(F.conv3d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
    ) -> None:
        window = kernel_size, stride, padding, dilation
        super().__init__(in_channels, out_channels, *window, groups, padding_mode, weight_attr, bias_attr, data_format)


class SubmConv2D(_Conv):
    """A convolution of images, with results at the input's sites alone."""

    _rank, _function = 2, staticmethod(F.subm_conv2d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        key: str | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NHWC",
        backend: str | None = None,
    ) -> None:
        _check_backend(backend)
        window = kernel_size, stride, padding, dilation
        super().__init__(in_channels, out_channels, *window, groups, padding_mode, weight_attr, bias_attr, data_format)


class SubmConv3D(_Conv):
    """A convolution of volumes, with results at the input's sites alone."""

    _rank, _function = 3, staticmethod(F.subm_conv3d)

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        key: str | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NDHWC",
        backend: str | None = None,
    ) -> None:
        _check_backend(backend)
        window = kernel_size, stride, padding, dilation
        super().__init__(in_channels, out_channels, *window, groups, padding_mode, weight_attr, bias_attr, data_format)
