"""GoogLeNet."""

from __future__ import annotations

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.tensor import concat, flatten, squeeze
from paddle_adapter.vision.models._utils import Chain, Classifier, scaled_dropout, uniform
from paddle_adapter.vision.models.pretrained import variant

# Each module's inputs, then the widths of its convolutions in the order of `_Inception`.
_MODULES = {
    "3a": (192, 64, 96, 128, 16, 32, 32),
    "3b": (256, 128, 128, 192, 32, 96, 64),
    "4a": (480, 192, 96, 208, 16, 48, 64),
    "4b": (512, 160, 112, 224, 24, 64, 64),
    "4c": (512, 128, 128, 256, 24, 64, 64),
    "4d": (512, 112, 144, 288, 32, 64, 64),
    "4e": (528, 256, 160, 320, 32, 128, 128),
    "5a": (832, 256, 160, 320, 32, 128, 128),
    "5b": (832, 384, 192, 384, 48, 128, 128),
}


def _conv(inputs: int, outputs: int, size: int = 1, stride: int = 1) -> Chain:
    return Chain(_conv=nn.Conv2D(inputs, outputs, size, stride, size // 2, bias_attr=False))


def _dense(inputs: int, outputs: int, fan: int = 1024) -> nn.Linear:
    return nn.Linear(inputs, outputs, uniform((3 / fan) ** 0.5))


class _Inception(nn.Layer):
    def __init__(self, inputs: int, out1: int, in3: int, out3: int, in5: int, out5: int, pooled: int) -> None:
        super().__init__()
        self._conv1 = _conv(inputs, out1)
        self._conv3r, self._conv3 = _conv(inputs, in3), _conv(in3, out3, 3)
        self._conv5r, self._conv5 = _conv(inputs, in5), _conv(in5, out5, 5)
        self._pool, self._convprj = nn.MaxPool2D(3, 1, 1), _conv(inputs, pooled)

    def forward(self, x: Tensor) -> Tensor:
        wide = self._conv3(self._conv3r(x)), self._conv5(self._conv5r(x))
        return F.relu(concat([self._conv1(x), *wide, self._convprj(self._pool(x))], 1))


class GoogLeNet(Classifier):
    """Nine inception modules. It gives its result and those of two auxiliary classifiers."""

    def __init__(self, num_classes: int = 1000, with_pool: bool = True) -> None:
        super().__init__(num_classes, with_pool)
        self._conv, self._pool = _conv(3, 64, 7, 2), nn.MaxPool2D(3, 2)
        self._conv_1, self._conv_2 = _conv(64, 64), _conv(64, 192, 3)
        for name, widths in _MODULES.items():
            self.add_sublayer(f"_ince{name}", _Inception(*widths))
        if with_pool:
            self._pool_5, self._pool_o1, self._pool_o2 = nn.AdaptiveAvgPool2D(1), nn.AvgPool2D(5, 3), nn.AvgPool2D(5, 3)
        if num_classes > 0:
            self._drop, self._fc_out = scaled_dropout(0.4), _dense(1024, num_classes)
            self._conv_o1, self._fc_o1 = _conv(512, 128), _dense(1152, 1024, 2048)
            self._drop_o1, self._out1 = scaled_dropout(0.7), _dense(1024, num_classes)
            self._conv_o2, self._fc_o2 = _conv(528, 128), _dense(1152, 1024, 2048)
            self._drop_o2, self._out2 = scaled_dropout(0.7), _dense(1024, num_classes)

    def forward(self, inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = self._pool(self._conv_2(self._conv_1(self._pool(self._conv(inputs)))))
        early = self._ince4a(self._pool(self._ince3b(self._ince3a(x))))
        middle = self._ince4d(self._ince4c(self._ince4b(early)))
        late = self._ince5b(self._ince5a(self._pool(self._ince4e(middle))))
        if self.with_pool:
            late, early, middle = self._pool_5(late), self._pool_o1(early), self._pool_o2(middle)
        if self.num_classes > 0:
            late = self._fc_out(squeeze(self._drop(late), [2, 3]))
            early = self._out1(self._drop_o1(F.relu(self._fc_o1(flatten(self._conv_o1(early), 1)))))
            middle = self._out2(self._drop_o2(self._fc_o2(flatten(self._conv_o2(middle), 1))))
        return late, early, middle


googlenet = variant("googlenet", GoogLeNet)
