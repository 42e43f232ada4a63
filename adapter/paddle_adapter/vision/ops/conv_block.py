"""The block that most of the models are built from."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter import nn

__all__ = ["ConvNormActivation"]


class ConvNormActivation(nn.Sequential):
    """A convolution, by default padded to keep the size, then an optional norm and an optional activation."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any = 3,
        stride: Any = 1,
        padding: Any = None,
        groups: int = 1,
        norm_layer: Callable[[int], nn.Layer] | None = nn.BatchNorm2D,
        activation_layer: Callable[[], nn.Layer] | None = nn.ReLU,
        dilation: int = 1,
        bias: bool | None = None,
    ) -> None:
        if padding is None:
            sizes = [kernel_size] * 2 if isinstance(kernel_size, int) else kernel_size
            padding = [(size - 1) // 2 * dilation for size in sizes]
        has_bias = norm_layer is None if bias is None else bias
        conv = nn.Conv2D(in_channels, out_channels, kernel_size, stride, padding, dilation, groups, bias_attr=has_bias)
        norm = [] if norm_layer is None else [norm_layer(out_channels)]
        super().__init__(conv, *norm, *([] if activation_layer is None else [activation_layer()]))
