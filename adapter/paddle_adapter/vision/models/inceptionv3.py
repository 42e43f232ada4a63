"""Inception V3."""

from __future__ import annotations

from typing import Any

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.tensor import concat
from paddle_adapter.vision.models._utils import Chain, Classifier, scaled_dropout, uniform
from paddle_adapter.vision.models.pretrained import variant
from paddle_adapter.vision.ops import ConvNormActivation

_ROW, _COLUMN = (1, 7), (7, 1)


def _conv(inputs: int, outputs: int, size: Any, stride: int = 1) -> nn.Layer:
    return ConvNormActivation(inputs, outputs, size, stride, padding=None if stride == 1 else 0)


class _Mixed(nn.Layer):
    """Parallel branches, joined along the channels.

    A branch lists its convolutions as (width, size[, stride]); a list in it holds two that run side by side.
    A last branch averages and projects to `pooled` channels, or without those, halves the size by its maxima.
    """

    def __init__(self, inputs: int, branches: dict[str, list[Any]], pooled: int = 0) -> None:
        super().__init__()
        self._paths: list[list[list[str]]] = []
        for branch, steps in branches.items():
            channels, path = inputs, []
            for number, step in enumerate(steps, start=1):
                name = f"branch{branch}_{number}" if len(steps) > 1 else f"branch{branch}"
                convs = dict(zip((f"{name}a", f"{name}b"), step)) if isinstance(step, list) else {name: step}
                for key, settings in convs.items():
                    self.add_sublayer(key, _conv(channels, *settings))
                channels = sum(settings[0] for settings in convs.values())
                path.append(list(convs))
            self._paths.append(path)
        self.branch_pool = nn.AvgPool2D(3, 1, 1, exclusive=False) if pooled else nn.MaxPool2D(3, 2)
        self._paths.append([["branch_pool"]])
        if pooled:
            self.branch_pool_conv = _conv(inputs, pooled, 1)
            self._paths[-1].append(["branch_pool_conv"])

    def forward(self, x: Tensor) -> Tensor:
        results = []
        for path in self._paths:
            ends = [x]
            for names in path:
                ends = [getattr(self, name)(ends[0]) for name in names]
            results += ends
        return concat(results, 1)


def _modules() -> list[_Mixed]:
    def square(inputs: int, pooled: int) -> _Mixed:
        return _Mixed(
            inputs, {"1x1": [(64, 1)], "5x5": [(48, 1), (64, 5)], "3x3dbl": [(64, 1), (96, 3), (96, 3)]}, pooled
        )

    def factored(inner: int) -> _Mixed:
        single = [(inner, 1), (inner, _ROW), (192, _COLUMN)]
        double = [(inner, 1), (inner, _COLUMN), (inner, _ROW), (inner, _COLUMN), (192, _ROW)]
        return _Mixed(768, {"1x1": [(192, 1)], "7x7": single, "7x7dbl": double}, 192)

    def forked(inputs: int) -> _Mixed:
        fork = [(384, (1, 3)), (384, (3, 1))]
        return _Mixed(inputs, {"1x1": [(320, 1)], "3x3": [(384, 1), fork], "3x3dbl": [(448, 1), (384, 3), fork]}, 192)

    return [
        *map(square, (192, 256, 288), (32, 64, 64)),
        _Mixed(288, {"3x3": [(384, 3, 2)], "3x3dbl": [(64, 1), (96, 3), (96, 3, 2)]}),
        *map(factored, (128, 160, 160, 192)),
        _Mixed(768, {"3x3": [(192, 1), (320, 3, 2)], "7x7x3": [(192, 1), (192, _ROW), (192, _COLUMN), (192, 3, 2)]}),
        *map(forked, (1280, 2048)),
    ]


class InceptionV3(Classifier):
    """Eleven inception modules with factored convolutions, for images of at least 75 by 75."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        self.inception_stem = Chain(
            conv_1a_3x3=_conv(3, 32, 3, 2),
            conv_2a_3x3=ConvNormActivation(32, 32, padding=0),
            conv_2b_3x3=_conv(32, 64, 3),
            max_pool=nn.MaxPool2D(3, 2),
            conv_3b_1x1=_conv(64, 80, 1),
            conv_4a_3x3=ConvNormActivation(80, 192, padding=0),
            last_pool=nn.MaxPool2D(3, 2),
        )
        self.inception_block_list = nn.LayerList(_modules())
        if with_pool:
            self.avg_pool = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.dropout, self.fc = scaled_dropout(0.2), nn.Linear(2048, num_classes, uniform(2048**-0.5))

    def _head(self, x: Tensor) -> Tensor:
        return self.fc(self.dropout(x))

    def forward(self, x: Tensor) -> Tensor:
        x = self.inception_stem(x)
        for module in self.inception_block_list:
            x = module(x)
        return self._classify(x, "avg_pool", "_head")


inception_v3 = variant("inception_v3", InceptionV3)
