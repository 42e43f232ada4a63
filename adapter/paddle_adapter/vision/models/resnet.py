"""ResNet, ResNeXt and wide ResNet."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.vision.models._utils import Classifier
from paddle_adapter.vision.models.pretrained import variant
from paddle_adapter.vision.ops import ConvNormActivation

_BLOCKS = {18: (2, 2, 2, 2), 34: (3, 4, 6, 3), 50: (3, 4, 6, 3), 101: (3, 4, 23, 3), 152: (3, 8, 36, 3)}
_conv = partial(nn.Conv2D, bias_attr=False)


class _Residual(nn.Layer):
    expansion: int

    def __init__(
        self,
        inplanes: int,
        planes: int,
        stride: int = 1,
        downsample: nn.Layer | None = None,
        groups: int = 1,
        base_width: int = 64,
        dilation: int = 1,
        norm_layer: Callable[[int], nn.Layer] | None = None,
    ) -> None:
        super().__init__()
        self._build(inplanes, planes, stride, groups, base_width, dilation, norm_layer or nn.BatchNorm2D)
        self.downsample, self.stride = downsample, stride

    def forward(self, x: Tensor) -> Tensor:
        return self.relu(self._branch(x) + (x if self.downsample is None else self.downsample(x)))


class BasicBlock(_Residual):
    """Two 3 by 3 convolutions around a shortcut."""

    expansion = 1

    def _build(self, inputs: int, planes: int, stride: int, groups: int, width: int, dilation: int, norm: Any) -> None:
        if (groups, width, dilation) != (1, 64, 1):
            raise NotImplementedError("BasicBlock has no groups, width or dilation; use BottleneckBlock")
        self.conv1, self.bn1, self.relu = _conv(inputs, planes, 3, stride, 1), norm(planes), nn.ReLU()
        self.conv2, self.bn2 = _conv(planes, planes, 3, 1, 1), norm(planes)

    def _branch(self, x: Tensor) -> Tensor:
        return self.bn2(self.conv2(self.relu(self.bn1(self.conv1(x)))))


class BottleneckBlock(_Residual):
    """A 3 by 3 convolution between two pointwise ones, around a shortcut."""

    expansion = 4

    def _build(self, inputs: int, planes: int, stride: int, groups: int, width: int, dilation: int, norm: Any) -> None:
        inner, outputs = planes * width // 64 * groups, planes * self.expansion
        self.conv1, self.bn1 = _conv(inputs, inner, 1), norm(inner)
        self.conv2, self.bn2 = _conv(inner, inner, 3, stride, dilation, dilation, groups), norm(inner)
        self.conv3, self.bn3, self.relu = _conv(inner, outputs, 1), norm(outputs), nn.ReLU()

    def _branch(self, x: Tensor) -> Tensor:
        x = self.relu(self.bn1(self.conv1(x)))
        return self.bn3(self.conv3(self.relu(self.bn2(self.conv2(x)))))


class ResNet(Classifier):
    """Four stages of residual blocks. `width` and `groups` shape the blocks' 3 by 3 convolutions."""

    def __init__(
        self,
        block: Any,
        depth: int = 50,
        width: int = 64,
        num_classes: int = 1000,
        with_pool: bool = True,
        groups: int = 1,
    ) -> None:
        super().__init__(num_classes, with_pool)
        if depth not in _BLOCKS:
            raise KeyError(f"A ResNet's depth is one of {list(_BLOCKS)}, not {depth}")
        self.groups, self.base_width, self.inplanes, self.dilation = groups, width, 64, 1
        self._norm_layer = nn.BatchNorm2D
        self.conv1, self.bn1 = _conv(3, 64, 7, 2, 3), nn.BatchNorm2D(64)
        self.relu, self.maxpool = nn.ReLU(), nn.MaxPool2D(3, 2, 1)
        stages = map(partial(self._make_layer, block), (64, 128, 256, 512), _BLOCKS[depth], (1, 2, 2, 2))
        self.layer1, self.layer2, self.layer3, self.layer4 = stages
        if with_pool:
            self.avgpool = nn.AdaptiveAvgPool2D((1, 1))
        if num_classes > 0:
            self.fc = nn.Linear(self.inplanes, num_classes)

    def _make_layer(self, block: Any, planes: int, blocks: int, stride: int = 1, dilate: bool = False) -> nn.Sequential:
        inputs, outputs, dilation, norm = self.inplanes, planes * block.expansion, self.dilation, self._norm_layer
        if dilate:
            self.dilation, stride = dilation * stride, 1
        shortcut = None
        if (stride, inputs) != (1, outputs):
            shortcut = ConvNormActivation(inputs, outputs, 1, stride, norm_layer=norm, activation_layer=None)
        self.inplanes = outputs
        make = partial(block, groups=self.groups, base_width=self.base_width, norm_layer=norm)
        first = make(inputs, planes, stride, shortcut, dilation=dilation)
        return nn.Sequential(first, *[make(outputs, planes) for _ in range(blocks - 1)])

    def forward(self, x: Tensor) -> Tensor:
        x = self.maxpool(self.relu(self.bn1(self.conv1(x))))
        return self._classify(self.layer4(self.layer3(self.layer2(self.layer1(x)))), "avgpool", "fc")


resnet18 = variant("resnet18", ResNet, BasicBlock, 18)
resnet34 = variant("resnet34", ResNet, BasicBlock, 34)
resnet50 = variant("resnet50", ResNet, BottleneckBlock, 50)
resnet101 = variant("resnet101", ResNet, BottleneckBlock, 101)
resnet152 = variant("resnet152", ResNet, BottleneckBlock, 152)
resnext50_32x4d = variant("resnext50_32x4d", ResNet, BottleneckBlock, 50, width=4, groups=32)
resnext50_64x4d = variant("resnext50_64x4d", ResNet, BottleneckBlock, 50, width=4, groups=64)
resnext101_32x4d = variant("resnext101_32x4d", ResNet, BottleneckBlock, 101, width=4, groups=32)
resnext101_64x4d = variant("resnext101_64x4d", ResNet, BottleneckBlock, 101, width=4, groups=64)
resnext152_32x4d = variant("resnext152_32x4d", ResNet, BottleneckBlock, 152, width=4, groups=32)
resnext152_64x4d = variant("resnext152_64x4d", ResNet, BottleneckBlock, 152, width=4, groups=64)
wide_resnet50_2 = variant("wide_resnet50_2", ResNet, BottleneckBlock, 50, width=128)
wide_resnet101_2 = variant("wide_resnet101_2", ResNet, BottleneckBlock, 101, width=128)
