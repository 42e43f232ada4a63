"""MobileNet V1."""

from __future__ import annotations

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Chain, Classifier
from paddle_adapter.vision.models.pretrained import scalable
from paddle_adapter.vision.ops import ConvNormActivation

_WIDTHS = {"2_1": 64, "2_2": 128, "3_1": 128, "3_2": 256, "4_1": 256, "4_2": 512}
_WIDTHS |= {f"5_{number}": 512 for number in range(1, 6)} | {"5_6": 1024, "6": 1024}
_STRIDED = ("2_2", "3_2", "4_2", "5_6")


class MobileNetV1(Classifier):
    """Thirteen depthwise-separable convolutions, with widths multiplied by `scale`."""

    def __init__(self, scale: float = 1.0, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        self.scale, channels = scale, int(32 * scale)
        self.conv1 = ConvNormActivation(3, channels, stride=2)
        self.dwsl: list[nn.Layer] = []
        for name, width in _WIDTHS.items():
            depthwise = ConvNormActivation(channels, channels, stride=2 if name in _STRIDED else 1, groups=channels)
            pointwise = ConvNormActivation(channels, channels := int(width * scale), 1)
            self.dwsl.append(
                self.add_sublayer(f"conv{name}", Chain(_depthwise_conv=depthwise, _pointwise_conv=pointwise))
            )
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.fc = nn.Linear(channels, num_classes)

    def forward(self, x: Tensor) -> Tensor:
        x = self.conv1(x)
        for block in self.dwsl:
            x = block(x)
        return self._classify(x, "pool2d_avg", "fc")


mobilenet_v1 = scalable("mobilenet_v1", MobileNetV1, "mobilenetv1_")
