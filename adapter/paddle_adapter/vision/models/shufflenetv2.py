"""ShuffleNet V2."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from paddle_adapter import nn
from paddle_adapter.core import Tensor
from paddle_adapter.tensor import flatten, split, stack
from paddle_adapter.vision.models._utils import Chain, Classifier
from paddle_adapter.vision.models.pretrained import variant
from paddle_adapter.vision.ops import ConvNormActivation

# For each scale, the widths of the three stages and of the last convolution.
_WIDTHS = {
    0.25: (24, 48, 96, 512),
    0.33: (32, 64, 128, 512),
    0.5: (48, 96, 192, 1024),
    1.0: (116, 232, 464, 1024),
    1.5: (176, 352, 704, 1024),
    2.0: (224, 488, 976, 2048),
}
_ACTIVATIONS = {"relu": nn.ReLU, "swish": nn.Swish, None: None}


def _depthwise(channels: int, stride: int) -> nn.Layer:
    return ConvNormActivation(channels, channels, 3, stride, groups=channels, activation_layer=None)


def _interleaved(first: Tensor, second: Tensor) -> Tensor:
    return flatten(stack([first, second], 2), 1, 2)


class _Unit(Chain):
    def __init__(self, half: int, pointwise: Callable[[int, int], nn.Layer]) -> None:
        super().__init__(
            _conv_pw=pointwise(half, half), _conv_dw=_depthwise(half, 1), _conv_linear=pointwise(half, half)
        )

    def forward(self, input: Tensor) -> Tensor:
        kept, changed = split(input, 2, 1)
        return _interleaved(kept, super().forward(changed))


class _StridedUnit(nn.Layer):
    def __init__(self, inputs: int, half: int, pointwise: Callable[[int, int], nn.Layer]) -> None:
        super().__init__()
        self._conv_dw_1, self._conv_linear_1 = _depthwise(inputs, 2), pointwise(inputs, half)
        self._conv_pw_2, self._conv_dw_2 = pointwise(inputs, half), _depthwise(half, 2)
        self._conv_linear_2 = pointwise(half, half)

    def forward(self, x: Tensor) -> Tensor:
        first = self._conv_linear_1(self._conv_dw_1(x))
        return _interleaved(first, self._conv_linear_2(self._conv_dw_2(self._conv_pw_2(x))))


class ShuffleNetV2(Classifier):
    """Sixteen units that each change half of the channels and interleave the halves."""

    def __init__(
        self, scale: float = 1.0, act: str | None = "relu", num_classes: int = 1000, with_pool: bool = True
    ) -> None:
        super().__init__(num_classes, with_pool)
        if act not in _ACTIVATIONS:
            raise RuntimeError(f"A ShuffleNet's activation is one of {list(_ACTIVATIONS)}, not {act!r}")
        if scale not in _WIDTHS:
            raise NotImplementedError(f"A ShuffleNet's scale is one of {list(_WIDTHS)}, not {scale}")
        self.scale, channels, (*widths, last) = scale, 24, _WIDTHS[scale]
        pointwise = partial(ConvNormActivation, kernel_size=1, activation_layer=_ACTIVATIONS[act])
        self._conv1 = ConvNormActivation(3, channels, stride=2, activation_layer=_ACTIVATIONS[act])
        self._max_pool = nn.MaxPool2D(3, 2, 1)
        self._block_list: list[nn.Layer] = []
        for stage, width, length in zip((2, 3, 4), widths, (4, 8, 4)):
            for at in range(length):
                unit = _Unit(width // 2, pointwise) if at else _StridedUnit(channels, width // 2, pointwise)
                self._block_list.append(self.add_sublayer(f"{stage}_{at + 1}", unit))
            channels = width
        self._last_conv = pointwise(channels, last)
        if with_pool:
            self._pool2d_avg = nn.AdaptiveAvgPool2D(1)
        if num_classes > 0:
            self._fc = nn.Linear(last, num_classes)

    def forward(self, inputs: Tensor) -> Tensor:
        x = self._max_pool(self._conv1(inputs))
        for unit in self._block_list:
            x = unit(x)
        return self._classify(self._last_conv(x), "_pool2d_avg", "_fc")


shufflenet_v2_swish = variant("shufflenet_v2_swish", ShuffleNetV2, 1.0, "swish")
shufflenet_v2_x0_25 = variant("shufflenet_v2_x0_25", ShuffleNetV2, 0.25)
shufflenet_v2_x0_33 = variant("shufflenet_v2_x0_33", ShuffleNetV2, 0.33)
shufflenet_v2_x0_5 = variant("shufflenet_v2_x0_5", ShuffleNetV2, 0.5)
shufflenet_v2_x1_0 = variant("shufflenet_v2_x1_0", ShuffleNetV2, 1.0)
shufflenet_v2_x1_5 = variant("shufflenet_v2_x1_5", ShuffleNetV2, 1.5)
shufflenet_v2_x2_0 = variant("shufflenet_v2_x2_0", ShuffleNetV2, 2.0)
