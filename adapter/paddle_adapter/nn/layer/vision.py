"""Layers that rearrange the values of images."""

from __future__ import annotations

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.sliding import Sizes, is_channels_last, per_axis
from paddle_adapter.nn.functional.vision.rearranging import FOLD_ALIASES
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["ChannelShuffle", "Fold", "PixelShuffle", "PixelUnshuffle", "Unfold"]


class _Shuffle(Layer):
    """Keeps its one positive setting as the attribute `_<what>`."""

    def __init__(self, what: str, factor: int, data_format: str, name: str | None) -> None:
        super().__init__()
        is_channels_last(type(self).__name__, data_format, 2)
        setattr(self, f"_{what}", per_axis(type(self).__name__, what, factor, 1)[0])
        self._setting, self._data_format, self._name = what, data_format, name

    def extra_repr(self) -> str:
        layout = {} if self._data_format == "NCHW" else {"data_format": self._data_format}
        return self._describe(**{self._setting: getattr(self, f"_{self._setting}")}, **layout, name=self._name)


class PixelShuffle(_Shuffle):
    """Trades channels for pixels."""

    def __init__(self, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__("upscale_factor", upscale_factor, data_format, name)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_shuffle(x, self._upscale_factor, self._data_format)


class PixelUnshuffle(_Shuffle):
    """Trades pixels for channels."""

    def __init__(self, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__("downscale_factor", downscale_factor, data_format, name)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_unshuffle(x, self._downscale_factor, self._data_format)


class ChannelShuffle(_Shuffle):
    """Interleaves groups of channels."""

    def __init__(self, groups: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__("groups", groups, data_format, name)

    def forward(self, x: Tensor) -> Tensor:
        return F.channel_shuffle(x, self._groups, self._data_format)


class _Patches(Layer):
    def __init__(
        self,
        kernel_sizes: Sizes,
        dilations: Sizes = 1,
        paddings: Sizes = 0,
        strides: Sizes = 1,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.kernel_sizes, self.dilations, self.paddings, self.strides = kernel_sizes, dilations, paddings, strides
        self.name = name

    def extra_repr(self) -> str:
        return self._describe(
            kernel_size=self.kernel_sizes,
            dilation=self.dilations,
            padding=self.paddings,
            stride=self.strides,
            name=self.name,
        )


class Unfold(_Patches):
    """Lays every patch of an image out as a column."""

    def forward(self, input: Tensor) -> Tensor:
        return F.unfold(input, self.kernel_sizes, self.strides, self.paddings, self.dilations)


class Fold(_Patches):
    """Adds columns of patches up into an image."""

    output_size, kernel_size = attribute("output_sizes"), attribute("kernel_sizes")
    stride, padding, dilation = attribute("strides"), attribute("paddings"), attribute("dilations")

    @keywords(**FOLD_ALIASES)
    def __init__(
        self,
        output_sizes: Sizes,
        kernel_sizes: Sizes,
        dilations: Sizes = 1,
        paddings: Sizes = 0,
        strides: Sizes = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_sizes, dilations, paddings, strides, name)
        self.output_sizes = output_sizes

    def forward(self, input: Tensor) -> Tensor:
        return F.fold(input, self.output_sizes, self.kernel_sizes, self.strides, self.paddings, self.dilations)
