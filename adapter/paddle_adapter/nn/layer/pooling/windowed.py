"""Layers that pool with a sliding window, and those that undo it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from paddle_adapter.core import IntsLike, Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.sliding import Padding, Sizes
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = [
    "AvgPool1D",
    "AvgPool2D",
    "AvgPool3D",
    "LPPool1D",
    "LPPool1d",
    "LPPool2D",
    "LPPool2d",
    "MaxPool1D",
    "MaxPool2D",
    "MaxPool3D",
    "MaxUnPool1D",
    "MaxUnPool2D",
    "MaxUnPool3D",
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
]


class _Windowed(Layer):
    ksize: Sizes
    kernel_size = attribute("ksize")

    def __init__(self, kernel_size: Sizes, stride: Sizes | None, padding: Any, name: str | None) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding, self.name = kernel_size, stride, padding, name

    def extra_repr(self) -> str:
        return self._describe(kernel_size=self.ksize, stride=self.stride, padding=self.padding)


class MaxPool1D(_Windowed):
    """The maximum of each window over sequences."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.return_mask, self.ceil_mode = return_mask, ceil_mode

    def forward(self, input: Tensor) -> Any:
        return F.max_pool1d(input, self.ksize, self.stride, self.padding, self.return_mask, self.ceil_mode)


class MaxPool2D(_Windowed):
    """The maximum of each window over images.

    `stride` defaults to `kernel_size`, and `ceil_mode` keeps a last, partial window. With `return_mask`, it also gives
    the flat position of each maximum.

    >>> paddle.nn.MaxPool2D(2)(paddle.to_tensor([[[[1.0, 4.0], [3.0, 2.0]]]])).tolist()
    [[[[4.0]]]]
    """

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.return_mask, self.ceil_mode, self.data_format = return_mask, ceil_mode, data_format

    def forward(self, x: Tensor) -> Any:
        return F.max_pool2d(
            x, self.ksize, self.stride, self.padding, self.return_mask, self.ceil_mode, self.data_format
        )


class MaxPool3D(_Windowed):
    """The maximum of each window over volumes."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.return_mask, self.ceil_mode, self.data_format = return_mask, ceil_mode, data_format

    def forward(self, x: Tensor) -> Any:
        return F.max_pool3d(
            x, self.ksize, self.stride, self.padding, self.return_mask, self.ceil_mode, self.data_format
        )


class AvgPool1D(_Windowed):
    """The mean of each window over sequences."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        exclusive: bool = True,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.exclusive, self.ceil_mode = exclusive, ceil_mode

    def forward(self, x: Tensor) -> Tensor:
        return F.avg_pool1d(x, self.ksize, self.stride, self.padding, self.exclusive, self.ceil_mode)


class AvgPool2D(_Windowed):
    """The mean of each window over images.

    `stride` defaults to `kernel_size`. Unlike in PyTorch, padding does not count in the mean, unless `exclusive=False`.

    >>> paddle.nn.AvgPool2D(2)(paddle.to_tensor([[[[1.0, 4.0], [3.0, 2.0]]]])).tolist()
    [[[[2.5]]]]
    """

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        ceil_mode: bool = False,
        exclusive: bool = True,
        divisor_override: float | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.ceil_mode, self.exclusive, self.data_format = ceil_mode, exclusive, data_format
        self.divisor = divisor_override

    def forward(self, x: Tensor) -> Tensor:
        return F.avg_pool2d(
            x, self.ksize, self.stride, self.padding, self.ceil_mode, self.exclusive, self.divisor, self.data_format
        )


class AvgPool3D(_Windowed):
    """The mean of each window over volumes."""

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        ceil_mode: bool = False,
        exclusive: bool = True,
        divisor_override: float | None = None,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.ceil_mode, self.exclusive, self.data_format = ceil_mode, exclusive, data_format
        self.divisor = divisor_override

    def forward(self, x: Tensor) -> Tensor:
        return F.avg_pool3d(
            x, self.ksize, self.stride, self.padding, self.ceil_mode, self.exclusive, self.divisor, self.data_format
        )


class _PowerSum(_Windowed):
    norm_type: float

    def extra_repr(self) -> str:
        return f"norm_type={self.norm_type}, {super().extra_repr()}"


class LPPool1D(_PowerSum):
    """The root of the sum of powers in each window over sequences."""

    def __init__(
        self,
        norm_type: float,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        ceil_mode: bool = False,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.norm_type, self.ceil_mode, self.data_format = float(norm_type), ceil_mode, data_format

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.lp_pool1d(x, self.norm_type, self.ksize, self.stride, self.padding, self.ceil_mode, self.data_format)


class LPPool2D(_PowerSum):
    """The root of the sum of powers in each window over images."""

    def __init__(
        self,
        norm_type: float,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Padding = 0,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, kernel_size if stride is None else stride, padding, name)
        self.norm_type, self.ceil_mode, self.data_format = float(norm_type), ceil_mode, data_format

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.lp_pool2d(x, self.norm_type, self.ksize, self.stride, self.padding, self.ceil_mode, self.data_format)


class _Unpool(_Windowed):
    _function: ClassVar[Callable[..., Tensor]]
    data_format: str
    output_size: IntsLike | None

    @keywords(input="x")
    def forward(self, x: Tensor, indices: Tensor, output_size: IntsLike | None = None) -> Tensor:
        size = self.output_size if output_size is None else output_size
        return type(self)._function(x, indices, self.ksize, self.stride, self.padding, self.data_format, size)

    def extra_repr(self) -> str:
        return self._describe(output_size=self.output_size)


class MaxUnPool1D(_Unpool):
    """Puts the maxima of `MaxPool1D` back at the positions in its mask."""

    _function = F.max_unpool1d

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        data_format: str = "NCL",
        output_size: IntsLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.data_format, self.output_size = data_format, output_size


class MaxUnPool2D(_Unpool):
    """Puts the maxima of `MaxPool2D` back at the positions in its mask."""

    _function = F.max_unpool2d

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        data_format: str = "NCHW",
        output_size: IntsLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.data_format, self.output_size = data_format, output_size


class MaxUnPool3D(_Unpool):
    """Puts the maxima of `MaxPool3D` back at the positions in its mask."""

    _function = F.max_unpool3d

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        data_format: str = "NCDHW",
        output_size: IntsLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, name)
        self.data_format, self.output_size = data_format, output_size


LPPool1d, LPPool2d = LPPool1D, LPPool2D
MaxUnpool1d, MaxUnpool2d, MaxUnpool3d = MaxUnPool1D, MaxUnPool2D, MaxUnPool3D
