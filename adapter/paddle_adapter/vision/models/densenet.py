"""DenseNet."""

from __future__ import annotations

from functools import partial

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.tensor import concat
from paddle_adapter.vision.models._utils import Chain, Classifier, scaled_dropout, uniform
from paddle_adapter.vision.models.pretrained import variant

# For each depth, the growth rate and the lengths of the last two blocks.
_DEPTHS = {121: (32, 24, 16), 161: (48, 36, 24), 169: (32, 32, 32), 201: (32, 48, 32), 264: (32, 64, 48)}
_norm = partial(nn.BatchNorm, act="relu")


def _preactivated(inputs: int, outputs: int, size: int) -> Chain:
    return Chain(_batch_norm=_norm(inputs), _conv=nn.Conv2D(inputs, outputs, size, 1, size // 2, bias_attr=False))


class _DenseLayer(Chain):
    def __init__(self, inputs: int, inner: int, growth: int, dropout: float) -> None:
        super().__init__(bn_ac_func1=_preactivated(inputs, inner, 1), bn_ac_func2=_preactivated(inner, growth, 3))
        if dropout:
            self.dropout_func = scaled_dropout(dropout)

    def forward(self, input: Tensor) -> Tensor:
        return concat([input, super().forward(input)], 1)


class DenseNet(Classifier):
    """Four blocks in which each layer sees the results of all earlier ones."""

    def __init__(
        self, layers: int = 121, bn_size: int = 4, dropout: float = 0.0, num_classes: int = 1000, with_pool: bool = True
    ) -> None:
        super().__init__(num_classes, with_pool)
        if layers not in _DEPTHS:
            raise AssertionError(f"A DenseNet's depth is one of {list(_DEPTHS)}, not {layers}")
        growth, *lengths = _DEPTHS[layers]
        channels = 2 * growth
        self.conv1_func = Chain(_conv=nn.Conv2D(3, channels, 7, 2, 3, bias_attr=False), _batch_norm=_norm(channels))
        self.pool2d_max = nn.MaxPool2D(3, 2, 1)
        self._stages: list[nn.Layer] = []
        for stage, length in enumerate([6, 12, *lengths], start=2):
            block = Chain()
            for number in range(1, length + 1):
                block.add_sublayer(f"conv{stage}_{number}", _DenseLayer(channels, bn_size * growth, growth, dropout))
                channels += growth
            self._stages.append(self.add_sublayer(f"db_conv_{stage}", block))
            if stage < 5:
                halving = Chain(conv_ac_func=_preactivated(channels, channels // 2, 1), pool2d_avg=nn.AvgPool2D(2, 2))
                self._stages.append(self.add_sublayer(f"tr_conv{stage}_blk", halving))
                channels //= 2
        self.batch_norm = _norm(channels)
        if with_pool:
            self.pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self.out = nn.Linear(channels, num_classes, uniform(channels**-0.5))

    def forward(self, input: Tensor) -> Tensor:
        x = self.pool2d_max(self.conv1_func(input))
        for stage in self._stages:
            x = stage(x)
        return self._classify(self.batch_norm(x), "pool2d_avg", "out")


densenet121 = variant("densenet121", DenseNet, 121)
densenet161 = variant("densenet161", DenseNet, 161)
densenet169 = variant("densenet169", DenseNet, 169)
densenet201 = variant("densenet201", DenseNet, 201)
densenet264 = variant("densenet264", DenseNet, 264)
