"""PyTorch's forms of simple layers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import paddle_adapter.nn.functional as F
from paddle_adapter import nn
from paddle_adapter.compat.nn import functional
from paddle_adapter.core import DTypeLike, PlaceLike, Tensor
from paddle_adapter.nn import Layer, init
from paddle_adapter.nn.initializer import Constant

Sizes: TypeAlias = "int | Sequence[int]"


class Linear(Layer):
    """`input @ weight.T + bias`, where `weight` is [out_features, in_features]."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        self.in_features, self.out_features = in_features, out_features
        self._dtype = dtype = dtype or self._helper.get_default_dtype()
        self.weight = self.create_parameter([out_features, in_features], None, dtype, False, Constant(), device)
        self.bias = self.create_parameter([out_features], None if bias else False, dtype, True, None, device)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the parameters uniformly within `1 / sqrt(in_features)`."""
        bound = self.in_features**-0.5 if self.in_features else 0.0
        for parameter in self.parameters(include_sublayers=False):
            init.uniform_(parameter, -bound, bound)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"in_features={self.in_features}, out_features={self.out_features}, bias={self.bias is not None}"


class Softmax(Layer):
    """`softmax` along `dim`. By default that is axis 0 for 0, 1 or 3 dimensions, or else axis 1."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return functional.softmax(input, self.dim)

    def extra_repr(self) -> str:
        return f"dim={self.dim}"


class Unfold(nn.Unfold):
    """Every patch of the images as a column."""

    def __init__(self, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1) -> None:
        super().__init__(kernel_size, dilation, padding, stride)

    def forward(self, input: Tensor) -> Tensor:
        return functional.unfold(input, self.kernel_sizes, self.dilations, self.paddings, self.strides)


class _AvgPool(Layer):
    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__()
        self.kernel_size, self.stride, self.padding = kernel_size, kernel_size if stride is None else stride, padding
        self.ceil_mode, self.count_include_pad, self.divisor_override = ceil_mode, count_include_pad, divisor_override

    def _pooled(self, pool: Callable[..., Tensor], x: Tensor, **more: int | None) -> Tensor:
        window = (self.kernel_size, self.stride, self.padding)
        return pool(x, *window, ceil_mode=self.ceil_mode, exclusive=not self.count_include_pad, **more)

    def extra_repr(self) -> str:
        return f"kernel_size={self.kernel_size}, stride={self.stride}, padding={self.padding}"


class AvgPool1D(_AvgPool):
    """The mean of each window over a sequence. Padding counts by default."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool1d, input)


class AvgPool2D(_AvgPool):
    """The mean of each window over an image. Padding counts by default."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool2d, input, divisor_override=self.divisor_override)


class AvgPool3D(_AvgPool):
    """The mean of each window over a volume. Padding counts by default."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool3d, input, divisor_override=self.divisor_override)
