"""SqueezeNet."""

from __future__ import annotations

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.tensor import concat, squeeze
from paddle_adapter.vision.models._utils import Chain, Classifier, scaled_dropout
from paddle_adapter.vision.models.pretrained import variant

# The stem's width, size and padding, and the fire modules that a pooling follows.
_VERSIONS = {"1.0": (96, 7, 0, (3, 7)), "1.1": (64, 3, 1, (2, 4))}


def _activated(inputs: int, outputs: int, size: int) -> Chain:
    return Chain(_conv=nn.Conv2D(inputs, outputs, size, padding=size // 2), relu=nn.ReLU())


class _Fire(nn.Layer):
    def __init__(self, inputs: int, squeezed: int) -> None:
        super().__init__()
        self._conv = _activated(inputs, squeezed, 1)
        self._conv_path1, self._conv_path2 = [_activated(squeezed, 4 * squeezed, size) for size in (1, 3)]

    def forward(self, x: Tensor) -> Tensor:
        x = self._conv(x)
        return concat([self._conv_path1(x), self._conv_path2(x)], 1)


class SqueezeNet(Classifier):
    """Eight fire modules, in the arrangement of version "1.0" or "1.1"."""

    def __init__(self, version: str, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        if version not in _VERSIONS:
            raise AssertionError(f"A SqueezeNet's version is one of {list(_VERSIONS)}, not {version!r}")
        self.version = version
        channels, size, padding, self._pooled_after = _VERSIONS[version]
        self._conv, self._pool = nn.Conv2D(3, channels, size, 2, padding), nn.MaxPool2D(3, 2)
        for number in range(1, 9):
            squeezed = (number + 1) // 2 * 16
            self.add_sublayer(f"_conv{number}", _Fire(channels, squeezed))
            channels = 8 * squeezed
        if num_classes > 0:
            self._drop, self._conv9 = scaled_dropout(0.5), nn.Conv2D(channels, num_classes, 1)
        self._avg_pool = nn.AdaptiveAvgPool2D(1)

    def forward(self, inputs: Tensor) -> Tensor:
        x = self._pool(F.relu(self._conv(inputs)))
        for number in range(1, 9):
            x = getattr(self, f"_conv{number}")(x)
            if number in self._pooled_after:
                x = self._pool(x)
        if self.num_classes > 0:
            x = self._conv9(self._drop(x))
        return squeeze(self._avg_pool(F.relu(x)), [2, 3]) if self.with_pool else x


squeezenet1_0 = variant("squeezenet1_0", SqueezeNet, "1.0")
squeezenet1_1 = variant("squeezenet1_1", SqueezeNet, "1.1")
