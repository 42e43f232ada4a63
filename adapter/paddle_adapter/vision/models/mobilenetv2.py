"""MobileNet V2."""

from __future__ import annotations

from functools import partial
from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Classifier, _make_divisible
from paddle_adapter.vision.models.pretrained import scalable
from paddle_adapter.vision.ops import ConvNormActivation

# Each stage's width, number of blocks and first stride.
_STAGES = ((16, 1, 1), (24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1))
_block = partial(ConvNormActivation, activation_layer=nn.ReLU6)


class InvertedResidual(nn.Layer):
    """Widens, filters each channel and narrows again, with a shortcut if the shape stays."""

    def __init__(self, inp: int, oup: int, stride: int, expand_ratio: float, norm_layer: Any = nn.BatchNorm2D) -> None:
        super().__init__()
        self.stride, self.use_res_connect = stride, (stride, inp) == (1, oup)
        inner = round(inp * expand_ratio)
        widening = [] if expand_ratio == 1 else [_block(inp, inner, 1, norm_layer=norm_layer)]
        depthwise = _block(inner, inner, 3, stride, groups=inner, norm_layer=norm_layer)
        self.conv = nn.Sequential(*widening, depthwise, nn.Conv2D(inner, oup, 1, bias_attr=False), norm_layer(oup))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.conv(x) if self.use_res_connect else self.conv(x)


class MobileNetV2(Classifier):
    """Seventeen inverted residual blocks, with widths multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        channels, self.last_channel = _make_divisible(32 * scale), _make_divisible(1280 * max(scale, 1))
        layers: list[nn.Layer] = [_block(3, channels, stride=2)]
        for stage, (width, count, first_stride) in enumerate(_STAGES):
            for stride in [first_stride] + [1] * (count - 1):
                inputs, channels = channels, _make_divisible(width * scale)
                layers.append(InvertedResidual(inputs, channels, stride, 6 if stage else 1))
        self.features = nn.Sequential(*layers, _block(channels, self.last_channel, 1))
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.classifier = nn.Sequential(nn.Dropout(0.2), nn.Linear(self.last_channel, num_classes))

    def forward(self, x: Tensor) -> Tensor:
        return self._classify(self.features(x), "pool2d_avg", "classifier")


mobilenet_v2 = scalable("mobilenet_v2", MobileNetV2, "mobilenetv2_")
