"""AlexNet."""

from __future__ import annotations

from functools import partial

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.tensor import flatten
from paddle_adapter.vision.models._utils import Chain, Classifier, scaled_dropout, uniform
from paddle_adapter.vision.models.pretrained import variant


def _conv(inputs: int, outputs: int, size: int, stride: int = 1, padding: int = 1) -> nn.Conv2D:
    start = uniform((inputs * size * size) ** -0.5)
    return nn.Conv2D(inputs, outputs, size, stride, padding, weight_attr=start, bias_attr=start)


def _pooled(conv: nn.Conv2D) -> Chain:
    return Chain(_conv=conv, relu=nn.ReLU(), _pool=nn.MaxPool2D(3, 2))


class AlexNet(Classifier):
    """Five convolutions and three dense layers, for 224 by 224 images."""

    def __init__(self, num_classes: int = 1000) -> None:
        super().__init__(num_classes, with_pool=False)
        self._conv1, self._conv2 = _pooled(_conv(3, 64, 11, 4, 2)), _pooled(_conv(64, 192, 5, padding=2))
        self._conv3, self._conv4, self._conv5 = _conv(192, 384, 3), _conv(384, 256, 3), _pooled(_conv(256, 256, 3))
        if num_classes > 0:
            dense = partial(nn.Linear, weight_attr=uniform(1 / 96), bias_attr=uniform(1 / 96))
            self._drop1, self._fc6 = scaled_dropout(0.5), dense(9216, 4096)
            self._drop2, self._fc7 = scaled_dropout(0.5), dense(4096, 4096)
            self._fc8 = dense(4096, num_classes)

    def forward(self, inputs: Tensor) -> Tensor:
        x = F.relu(self._conv3(self._conv2(self._conv1(inputs))))
        x = self._conv5(F.relu(self._conv4(x)))
        if self.num_classes <= 0:
            return x
        x = F.relu(self._fc6(self._drop1(flatten(x, 1))))
        return self._fc8(F.relu(self._fc7(self._drop2(x))))


alexnet = variant("alexnet", AlexNet)
