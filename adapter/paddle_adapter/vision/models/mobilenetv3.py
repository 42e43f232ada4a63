"""MobileNet V3."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Chain, Classifier, _make_divisible
from paddle_adapter.vision.models.pretrained import scalable
from paddle_adapter.vision.ops import ConvNormActivation

# Each block's kernel size, inner width, width, stride, and whether it has squeeze-and-excitation.
# fmt: off
_SMALL = (
    (3, 16, 16, 2, True), (3, 72, 24, 2, False), (3, 88, 24, 1, False), (5, 96, 40, 2, True),
    (5, 240, 40, 1, True), (5, 240, 40, 1, True), (5, 120, 48, 1, True), (5, 144, 48, 1, True),
    (5, 288, 96, 2, True), (5, 576, 96, 1, True), (5, 576, 96, 1, True),
)
_LARGE = (
    (3, 16, 16, 1, False), (3, 64, 24, 2, False), (3, 72, 24, 1, False), (5, 72, 40, 2, True),
    (5, 120, 40, 1, True), (5, 120, 40, 1, True), (3, 240, 80, 2, False), (3, 200, 80, 1, False),
    (3, 184, 80, 1, False), (3, 184, 80, 1, False), (3, 480, 112, 1, True), (3, 672, 112, 1, True),
    (5, 672, 160, 2, True), (5, 960, 160, 1, True), (5, 960, 160, 1, True),
)
# fmt: on
_block = partial(ConvNormActivation, norm_layer=partial(nn.BatchNorm2D, epsilon=0.001, momentum=0.99))


class _Excitation(Chain):
    def __init__(self, channels: int) -> None:
        inner = _make_divisible(channels // 4)
        super().__init__(
            avgpool=nn.AdaptiveAvgPool2D(1),
            fc1=nn.Conv2D(channels, inner, 1),
            activation=nn.ReLU(),
            fc2=nn.Conv2D(inner, channels, 1),
            scale_activation=nn.Hardsigmoid(),
        )

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(input)


class _InvertedResidual(Chain):
    def __init__(self, inputs: int, inner: int, outputs: int, size: int, stride: int, excites: bool, act: Any) -> None:
        super().__init__()
        self.use_res_connect = (stride, inputs) == (1, outputs)
        if inputs != inner:
            self.expand_conv = _block(inputs, inner, 1, activation_layer=act)
        self.bottleneck_conv = _block(inner, inner, size, stride, groups=inner, activation_layer=act)
        if excites:
            self.mid_se = _Excitation(inner)
        self.linear_conv = _block(inner, outputs, 1, activation_layer=None)

    def forward(self, input: Tensor) -> Tensor:
        result = super().forward(input)
        return input + result if self.use_res_connect else result


class _MobileNetV3(Classifier):
    _plan: Sequence[tuple[int, int, int, int, bool]]
    _relu_blocks: int
    _hidden: int

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        self.scale, self.last_channel = scale, _make_divisible(self._hidden * scale)
        channels = _make_divisible(16 * scale)
        self.conv = _block(3, channels, stride=2, activation_layer=nn.Hardswish)
        blocks = []
        for at, (size, inner, width, stride, excites) in enumerate(self._plan):
            inputs, inner, channels = channels, _make_divisible(inner * scale), _make_divisible(width * scale)
            activation = nn.ReLU if at < self._relu_blocks else nn.Hardswish
            blocks.append(_InvertedResidual(inputs, inner, channels, size, stride, excites, activation))
        self.blocks, self.lastconv_out_channels = nn.Sequential(*blocks), 6 * channels
        self.lastconv = _block(channels, 6 * channels, 1, activation_layer=nn.Hardswish)
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            hidden = nn.Linear(6 * channels, self.last_channel), nn.Hardswish(), nn.Dropout(0.2)
            self.classifier = nn.Sequential(*hidden, nn.Linear(self.last_channel, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        return self._classify(self.lastconv(self.blocks(self.conv(x))), "avgpool", "classifier")


class MobileNetV3Small(_MobileNetV3):
    """The MobileNet V3 of eleven blocks, with widths multiplied by `scale`."""

    _plan, _relu_blocks, _hidden = _SMALL, 3, 1024


class MobileNetV3Large(_MobileNetV3):
    """The MobileNet V3 of fifteen blocks, with widths multiplied by `scale`."""

    _plan, _relu_blocks, _hidden = _LARGE, 6, 1280


mobilenet_v3_small = scalable("mobilenet_v3_small", MobileNetV3Small, "mobilenet_v3_small_x")
mobilenet_v3_large = scalable("mobilenet_v3_large", MobileNetV3Large, "mobilenet_v3_large_x")
