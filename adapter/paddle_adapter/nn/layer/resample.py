"""Layers that resize."""

from __future__ import annotations

from paddle_adapter.core import IntsLike, Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.resample import Scales
from paddle_adapter.nn.layer.aliases import keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["Upsample", "UpsamplingBilinear2D", "UpsamplingBilinear2d", "UpsamplingNearest2D", "UpsamplingNearest2d"]


def _target(layer: Layer) -> str:
    return f"size={layer.size}" if layer.scale_factor is None else f"scale_factor={layer.scale_factor}"


class Upsample(Layer):
    """Resizes as `interpolate` does.

    Give `size` or `scale_factor`, for the spatial axes only. It can shrink too, and has no parameters.

    >>> paddle.nn.Upsample(scale_factor=2)(paddle.to_tensor([[[[1.0, 2.0]]]])).tolist()
    [[[[1.0, 1.0, 2.0, 2.0], [1.0, 1.0, 2.0, 2.0]]]]
    """

    def __init__(
        self,
        size: IntsLike | None = None,
        scale_factor: Scales | None = None,
        mode: str = "nearest",
        align_corners: bool = False,
        align_mode: int = 0,
        data_format: str | None = None,
        recompute_scale_factor: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size, self.scale_factor, self.recompute_scale_factor = size, scale_factor, recompute_scale_factor
        self.mode, self.align_corners, self.align_mode = mode.lower(), align_corners, align_mode
        self.data_format, self.name = data_format, name

    def forward(self, x: Tensor) -> Tensor:
        method = self.mode, self.align_corners, int(self.align_mode)
        return F.interpolate(x, self.size, self.scale_factor, *method, self.data_format, self.recompute_scale_factor)

    def extra_repr(self) -> str:
        method = self._describe(mode=self.mode, align_corners=self.align_corners, align_mode=self.align_mode)
        return f"{_target(self)}, {method}, {self._describe(data_format=self.data_format, name=self.name)}"


class _Upsampling2D(Layer):
    def __init__(
        self,
        size: IntsLike | None = None,
        scale_factor: Scales | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.size = [size, size] if isinstance(size, int) else size
        self.scale_factor, self.data_format, self.name = scale_factor, data_format, name

    def extra_repr(self) -> str:
        return f"{_target(self)}, {self._describe(data_format=self.data_format, name=self.name)}"


class UpsamplingNearest2D(_Upsampling2D):
    """Resizes images by repeating or dropping pixels."""

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.interpolate(x, self.size, self.scale_factor, "nearest", False, 0, self.data_format)


class UpsamplingBilinear2D(_Upsampling2D):
    """Resizes images bilinearly, with their corners aligned."""

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.interpolate(x, self.size, self.scale_factor, "bilinear", True, 0, self.data_format)


UpsamplingNearest2d, UpsamplingBilinear2d = UpsamplingNearest2D, UpsamplingBilinear2D
