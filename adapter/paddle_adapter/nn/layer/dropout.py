"""Dropout as layers, which act in training mode only."""

from __future__ import annotations

from collections.abc import Sequence

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["AlphaDropout", "Dropout", "Dropout2D", "Dropout3D", "FeatureAlphaDropout"]


class Dropout(Layer):
    """Zeroes elements with probability `p`; see `functional.dropout`.

    In training it divides the rest by `1 - p`. After `eval()` it changes nothing, unless `mode` is
    "downscale_in_infer".

    >>> layer = paddle.nn.Dropout(0.5)
    >>> sorted(set(layer(paddle.ones([100])).tolist()))
    [0.0, 2.0]
    """

    def __init__(
        self,
        p: float = 0.5,
        inplace: bool = False,
        axis: int | Sequence[int] | None = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.p, self.inplace, self.axis, self.mode, self.name = p, inplace, axis, mode, name

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout(input, self.p, self.axis, self.training, self.inplace, self.mode)

    def extra_repr(self) -> str:
        return self._describe(p=self.p, axis=self.axis, mode=self.mode, name=self.name, inplace=self.inplace)


class Dropout2D(Layer):
    """Zeroes whole channels of images."""

    def __init__(self, p: float = 0.5, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__()
        self.p, self.data_format, self.name = p, data_format, name

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout2d(input, self.p, self.training, self.data_format)

    def extra_repr(self) -> str:
        return self._describe(p=self.p, data_format=self.data_format, name=self.name)


class Dropout3D(Layer):
    """Zeroes whole channels of volumes."""

    def __init__(self, p: float = 0.5, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__()
        self.p, self.data_format, self.name = p, data_format, name

    def forward(self, input: Tensor) -> Tensor:
        return F.dropout3d(input, self.p, self.training, self.data_format)

    def extra_repr(self) -> str:
        return self._describe(p=self.p, data_format=self.data_format, name=self.name)


class _AlphaDropout(Layer):
    def __init__(self, p: float = 0.5, name: str | None = None) -> None:
        super().__init__()
        self.p, self.name = p, name

    def extra_repr(self) -> str:
        return self._describe(p=self.p, name=self.name)


class AlphaDropout(_AlphaDropout):
    """Dropout for SELU networks, which keeps the mean and the variance."""

    def forward(self, input: Tensor) -> Tensor:
        return F.alpha_dropout(input, self.p, self.training)


class FeatureAlphaDropout(_AlphaDropout):
    """`AlphaDropout` of whole channels."""

    def forward(self, input: Tensor) -> Tensor:
        return F.feature_alpha_dropout(input, self.p, self.training)
