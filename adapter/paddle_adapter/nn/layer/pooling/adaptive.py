"""Layers that pool to a given size."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.pooling.adaptive import OutputSize
from paddle_adapter.nn.functional.sliding import Sizes
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = [
    "AdaptiveAvgPool1D",
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2D",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3D",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1D",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2D",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3D",
    "AdaptiveMaxPool3d",
    "FractionalMaxPool2D",
    "FractionalMaxPool3D",
]


class _ToSize(Layer):
    output_size = attribute("_output_size")

    def __init__(self, output_size: OutputSize, name: str | None) -> None:
        super().__init__()
        self._output_size, self._name = output_size, name

    def extra_repr(self) -> str:
        return self._describe(output_size=self._output_size)


class AdaptiveAvgPool1D(_ToSize):
    """Averages sequences down to `output_size`."""

    def __init__(self, output_size: OutputSize, name: str | None = None) -> None:
        super().__init__(output_size, name)

    def forward(self, input: Tensor) -> Tensor:
        return F.adaptive_avg_pool1d(input, self._output_size)


class AdaptiveAvgPool2D(_ToSize):
    """Averages images down to `output_size`.

    `output_size` is one number or (height, width), where None keeps a size. 1 gives global average pooling.

    >>> paddle.nn.AdaptiveAvgPool2D(1)(paddle.ones([2, 8, 7, 5])).shape
    paddle.Size([2, 8, 1, 1])
    """

    def __init__(self, output_size: OutputSize, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(output_size, name)
        self._data_format = data_format

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.adaptive_avg_pool2d(x, self._output_size, self._data_format)


class AdaptiveAvgPool3D(_ToSize):
    """Averages volumes down to `output_size`."""

    def __init__(self, output_size: OutputSize, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(output_size, name)
        self._data_format = data_format

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.adaptive_avg_pool3d(x, self._output_size, self._data_format)


class _MaxToSize(_ToSize):
    return_mask = return_indices = attribute("_return_mask")

    @keywords(return_indices="return_mask")
    def __init__(self, output_size: OutputSize, return_mask: bool = False, name: str | None = None) -> None:
        super().__init__(output_size, name)
        self._return_mask = return_mask

    def extra_repr(self) -> str:
        return self._describe(output_size=self._output_size, return_mask=self._return_mask)


class AdaptiveMaxPool1D(_MaxToSize):
    """The maxima of `output_size` even boxes of sequences."""

    def forward(self, input: Tensor) -> Any:
        return F.adaptive_max_pool1d(input, self._output_size, self._return_mask)


class AdaptiveMaxPool2D(_MaxToSize):
    """The maxima of `output_size` even boxes of images."""

    @keywords(input="x")
    def forward(self, x: Tensor) -> Any:
        return F.adaptive_max_pool2d(x, self._output_size, self._return_mask)


class AdaptiveMaxPool3D(_MaxToSize):
    """The maxima of `output_size` even boxes of volumes."""

    @keywords(input="x")
    def forward(self, x: Tensor) -> Any:
        return F.adaptive_max_pool3d(x, self._output_size, self._return_mask)


class _Fractional(_MaxToSize):
    def __init__(
        self,
        output_size: OutputSize,
        kernel_size: Sizes | None = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(output_size, return_mask, name)
        self._kernel_size, self._random_u = kernel_size, random_u


class FractionalMaxPool2D(_Fractional):
    """The maxima of `output_size` pseudo-random boxes of images."""

    def forward(self, x: Tensor) -> Any:
        return F.fractional_max_pool2d(x, self._output_size, self._kernel_size, self._random_u, self._return_mask)


class FractionalMaxPool3D(_Fractional):
    """The maxima of `output_size` pseudo-random boxes of volumes."""

    def forward(self, x: Tensor) -> Any:
        return F.fractional_max_pool3d(x, self._output_size, self._kernel_size, self._random_u, self._return_mask)


AdaptiveAvgPool1d, AdaptiveAvgPool2d, AdaptiveAvgPool3d = AdaptiveAvgPool1D, AdaptiveAvgPool2D, AdaptiveAvgPool3D
AdaptiveMaxPool1d, AdaptiveMaxPool2d, AdaptiveMaxPool3d = AdaptiveMaxPool1D, AdaptiveMaxPool2D, AdaptiveMaxPool3D
