"""Convolution layers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, ClassVar

from paddle_adapter.core import DTypeLike, IntsLike, PlaceLike, Tensor, invalid, wrong_type
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.sliding import FORMATS, Padding, Sizes, per_axis, read_padding
from paddle_adapter.nn.initializer import Normal
from paddle_adapter.nn.layer.aliases import keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = [
    "Conv1D",
    "Conv1DTranspose",
    "Conv1d",
    "Conv2D",
    "Conv2DTranspose",
    "Conv2d",
    "Conv3D",
    "Conv3DTranspose",
    "Conv3d",
]

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")
_CHANNELS_LAST = {name: name == pair[1] for pair in FORMATS.values() for name in pair}


class _ConvNd(Layer):
    """The parameters and settings of a convolution with `dims` spatial axes."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        transposed: bool,
        dims: int,
        stride: Sizes = 1,
        padding: Padding = 0,
        padding_mode: str = "zeros",
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        name = type(self).__name__
        if weight_attr is False:
            raise AssertionError(f"{name} cannot do without a weight, so weight_attr must not be False")
        if padding_mode not in _PADDING_MODES:
            raise invalid(f"{name} needs a padding_mode among {list(_PADDING_MODES)}, not {padding_mode!r}")
        if data_format not in _CHANNELS_LAST:
            raise invalid(f"{name} needs a data_format among {list(FORMATS[dims])}, not {data_format!r}")
        if groups < 1 or in_channels % groups or out_channels % groups:
            raise invalid(f"{name} cannot divide {in_channels} inputs and {out_channels} outputs into {groups} groups")
        last = _CHANNELS_LAST[data_format]
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._kernel_size = list(per_axis(name, "kernel_size", kernel_size, dims))
        self._stride = list(per_axis(name, "stride", stride, dims))
        self._dilation = list(per_axis(name, "dilation", dilation, dims))
        self._padding, self._padding_mode, self.output_padding = padding, padding_mode, output_padding
        self._data_format, self._channel_dim = FORMATS[dims][last], dims + 1 if last else 1
        self._param_attr, self._bias_attr, self._device = weight_attr, bias_attr, device
        self._dtype = dtype or self._helper.get_default_dtype()

        pads = read_padding(name, padding, dims, last)
        self._padding_algorithm = padding.upper() if isinstance(padding, str) else "EXPLICIT"
        self._updated_padding = [0] * dims
        if isinstance(pads, str):
            if padding_mode != "zeros":
                raise wrong_type(f"{name} needs the padding in numbers when padding_mode is {padding_mode!r}")
        elif padding_mode != "zeros":
            self._reversed_padding_repeated_twice = [pad for pair in [*zip(*pads)][::-1] for pad in pair]
        else:
            self._updated_padding = [*pads[0]] if pads[0] == pads[1] else [pad for pair in zip(*pads) for pad in pair]

        if transposed:
            shape, initializer = [in_channels, out_channels // groups, *self._kernel_size], None
        else:
            shape = [out_channels, in_channels // groups, *self._kernel_size]
            initializer = Normal(0.0, math.sqrt(2 / max(in_channels * math.prod(self._kernel_size), 1)))
        self.weight = self.create_parameter(shape, weight_attr, self._dtype, False, initializer, device)
        self.bias = self.create_parameter([out_channels], bias_attr, self._dtype, True, None, device)

    def extra_repr(self) -> str:
        ones = [1] * len(self._stride)
        optional = {
            "stride": (self._stride, ones),
            "padding": (self._padding, 0),
            "padding_mode": (self._padding_mode, "zeros"),
            "output_padding": (self.output_padding, 0),
            "dilation": (self._dilation, ones),
            "groups": (self._groups, 1),
        }
        changed = {key: value for key, (value, default) in optional.items() if value != default}
        settings = self._describe(kernel_size=self._kernel_size, **changed, data_format=self._data_format)
        return f"{self._in_channels}, {self._out_channels}, {settings}"


class _Conv(_ConvNd):
    _function: ClassVar[Callable[..., Tensor]]

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        padding = self._padding
        if self._padding_mode != "zeros":
            x = F.pad(x, self._reversed_padding_repeated_twice, self._padding_mode, data_format=self._data_format)
            padding = 0
        return type(self)._function(
            x, self.weight, self.bias, self._stride, padding, self._dilation, self._groups, self._data_format
        )


class _ConvTranspose(_ConvNd):
    _function: ClassVar[Callable[..., Tensor]]

    def forward(self, x: Tensor, output_size: IntsLike | None = None) -> Tensor:
        extra = self.output_padding if output_size is None else 0
        return type(self)._function(
            x,
            self.weight,
            self.bias,
            self._stride,
            self._padding,
            extra,
            dilation=self._dilation,
            groups=self._groups,
            output_size=output_size,
            data_format=self._data_format,
        )


class Conv1D(_Conv):
    """A learned convolution over sequences.

    The input is [batch, channels, length], or with "NLC" has its channels last. The arguments are those of `Conv2D`.

    >>> paddle.nn.Conv1D(3, 8, kernel_size=5)(paddle.ones([2, 3, 20])).shape
    paddle.Size([2, 8, 16])
    """

    _function = F.conv1d

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
    ) -> None:
        sliding = stride, padding, padding_mode, 0, dilation, groups
        attrs = weight_attr, False if bias is False else bias_attr
        super().__init__(in_channels, out_channels, kernel_size, False, 1, *sliding, *attrs, data_format, device, dtype)


class Conv2D(_Conv):
    """A learned convolution over images.

    The input is [batch, channels, height, width], or with "NHWC" has its channels last. Sizes are one number, or one
    for each axis; `padding` may also be "SAME" or "VALID". `groups` splits the channels into that many separate
    convolutions. `bias_attr=False` leaves the bias out. The weight starts normal, with the variance
    `2 / (in_channels * kernel area)`.

    >>> conv = paddle.nn.Conv2D(3, 8, kernel_size=3, stride=2, padding=1)
    >>> conv.weight.shape, conv(paddle.ones([1, 3, 8, 8])).shape
    (paddle.Size([8, 3, 3, 3]), paddle.Size([1, 8, 4, 4]))
    """

    _function = F.conv2d

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
    ) -> None:
        sliding = stride, padding, padding_mode, 0, dilation, groups
        attrs = weight_attr, False if bias is False else bias_attr
        super().__init__(in_channels, out_channels, kernel_size, False, 2, *sliding, *attrs, data_format, device, dtype)


class Conv3D(_Conv):
    """A learned convolution over volumes.

    The input is [batch, channels, depth, height, width], or with "NDHWC" has its channels last. The arguments are those
    of `Conv2D`.

    >>> paddle.nn.Conv3D(1, 2, kernel_size=3)(paddle.ones([1, 1, 4, 5, 6])).shape
    paddle.Size([1, 2, 2, 3, 4])
    """

    _function = F.conv3d

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        *,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
    ) -> None:
        sliding = stride, padding, padding_mode, 0, dilation, groups
        attrs = weight_attr, False if bias is False else bias_attr
        super().__init__(in_channels, out_channels, kernel_size, False, 3, *sliding, *attrs, data_format, device, dtype)


class Conv1DTranspose(_ConvTranspose):
    """A learned transposed convolution over sequences.

    The length grows as the sizes of `Conv2DTranspose` do. Unlike there, `groups` comes before `dilation`.

    >>> paddle.nn.Conv1DTranspose(3, 8, kernel_size=4, stride=2, padding=1)(paddle.ones([1, 3, 5])).shape
    paddle.Size([1, 8, 10])
    """

    _function = F.conv1d_transpose

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        dilation: Sizes = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCL",
    ) -> None:
        sliding = stride, padding, "zeros", output_padding, dilation, groups
        super().__init__(in_channels, out_channels, kernel_size, True, 1, *sliding, weight_attr, bias_attr, data_format)


class Conv2DTranspose(_ConvTranspose):
    """A learned transposed convolution over images.

    Each size becomes `(size - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1 + output_padding`. The
    weight is [in_channels, out_channels / groups, height, width].

    >>> up = paddle.nn.Conv2DTranspose(3, 8, kernel_size=4, stride=2, padding=1)
    >>> up(paddle.ones([1, 3, 5, 5])).shape
    paddle.Size([1, 8, 10, 10])
    """

    _function = F.conv2d_transpose

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCHW",
    ) -> None:
        sliding = stride, padding, "zeros", output_padding, dilation, groups
        super().__init__(in_channels, out_channels, kernel_size, True, 2, *sliding, weight_attr, bias_attr, data_format)


class Conv3DTranspose(_ConvTranspose):
    """A learned transposed convolution over volumes."""

    _function = F.conv3d_transpose

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Padding = 0,
        output_padding: Sizes = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
        data_format: str = "NCDHW",
    ) -> None:
        sliding = stride, padding, "zeros", output_padding, dilation, groups
        super().__init__(in_channels, out_channels, kernel_size, True, 3, *sliding, weight_attr, bias_attr, data_format)


Conv1d, Conv2d, Conv3d = Conv1D, Conv2D, Conv3D
