"""The earlier layers for quantisation-aware training, which a model's author puts in by hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, IntsLike, Tensor, unsupported
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.quant.borrowing import convolved, take_over
from paddle_adapter.nn.quant.fake import (
    FakeQuantAbsMax,
    FakeQuantChannelWiseAbsMax,
    FakeQuantMovingAverageAbsMax,
    MovingAverageAbsMaxScale,
)

QuantStub = MovingAverageAbsMaxScale
Maker: TypeAlias = Callable[[], Layer] | None


def _quanter(
    own: Maker, kind: str, name: str | None, bits: int, rate: float, channels: int = 0, axis: int = 0
) -> Layer:
    """`channels` and `axis` are given for a weight."""
    if own is not None:
        return own()
    if kind == "abs_max":
        return FakeQuantAbsMax(name, bits, quant_on_weight=bool(channels))
    if kind == "channel_wise_abs_max":
        return FakeQuantChannelWiseAbsMax(name, channels, bits, axis, quant_on_weight=bool(channels))
    if kind == "moving_average_abs_max":
        return FakeQuantMovingAverageAbsMax(name, rate, bits)
    raise unsupported(f"A quanter is abs_max, channel_wise_abs_max or moving_average_abs_max, not {kind!r}")


def _prepared(x: Tensor, first: Layer | None, quanter: Layer) -> Tensor:
    return quanter(x if first is None else first(x))


class _Quantized(Layer):
    """`layer`, whose input and weight each go through their `pre_layer` and then through a quanter."""

    _output_axis: ClassVar[int]
    """Of the weight."""

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: Maker = None,
        act_pre_layer: Maker = None,
        weight_quant_layer: Maker = None,
        act_quant_layer: Maker = None,
    ) -> None:
        super().__init__()
        take_over(self, layer)
        self._output_padding = getattr(layer, "output_padding", 0)
        channels = self.weight.shape[self._output_axis], self._output_axis
        self._fake_quant_weight = _quanter(
            weight_quant_layer, weight_quantize_type, self.weight.name, weight_bits, moving_rate, *channels
        )
        self._fake_quant_input = _quanter(
            act_quant_layer, activation_quantize_type, layer.full_name(), activation_bits, moving_rate
        )
        self._act_preprocess = None if act_pre_layer is None else act_pre_layer()
        self._weight_preprocess = None if weight_pre_layer is None else weight_pre_layer()

    def _operands(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = _prepared(x, self._act_preprocess, self._fake_quant_input)
        return x, _prepared(self.weight, self._weight_preprocess, self._fake_quant_weight)


class QuantizedLinear(_Quantized):
    """A Linear with quanters on its input and its weight."""

    _output_axis = 1

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(*self._operands(input), self.bias)


class QuantizedConv2D(_Quantized):
    """A Conv2D with quanters on its input and its weight."""

    _output_axis = 0

    def forward(self, input: Tensor) -> Tensor:
        return convolved(self, *self._operands(input))


class QuantizedConv2DTranspose(_Quantized):
    """A Conv2DTranspose with quanters on its input and its weight."""

    _output_axis = 1

    def forward(self, input: Tensor, output_size: IntsLike | None = None) -> Tensor:
        extra = self._output_padding if output_size is None else 0
        settings = {"dilation": self._dilation, "groups": self._groups, "data_format": self._data_format}
        operands = *self._operands(input), self.bias
        return F.conv2d_transpose(*operands, self._stride, self._padding, extra, output_size=output_size, **settings)


class QuantizedMatmul(Layer):
    """`paddle.matmul` with a quanter on each input. It has no weight, so the settings for one do not apply."""

    def __init__(
        self,
        layer: Layer | None = None,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "abs_max",
        weight_pre_layer: Maker = None,
        act_pre_layer: Maker = None,
        weight_quant_layer: Maker = None,
        act_quant_layer: Maker = None,
    ) -> None:
        super().__init__()
        self._fake_quant_x = _quanter(act_quant_layer, activation_quantize_type, None, activation_bits, moving_rate)
        self._fake_quant_y = _quanter(act_quant_layer, activation_quantize_type, None, activation_bits, moving_rate)
        self._act_preprocess_x = None if act_pre_layer is None else act_pre_layer()
        self._act_preprocess_y = None if act_pre_layer is None else act_pre_layer()

    def forward(
        self, x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
    ) -> Tensor:
        x = _prepared(x, self._act_preprocess_x, self._fake_quant_x)
        return ops.matmul(x, _prepared(y, self._act_preprocess_y, self._fake_quant_y), transpose_x, transpose_y)


class MAOutputScaleLayer(Layer):
    """Learn the scale of what `layer` gives, if that is one tensor."""

    def __init__(
        self,
        layer: Any = None,
        moving_rate: float = 0.9,
        name: str | None = None,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._ma_output_scale = MovingAverageAbsMaxScale(name or layer.full_name(), moving_rate, dtype, reduce_type)

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        out = self._layer(*inputs, **kwargs)
        return out if isinstance(out, list | tuple | dict) else self._ma_output_scale(out)


class FakeQuantMAOutputScaleLayer(Layer):
    """Round what `layer` gives to levels, if that is one tensor."""

    def __init__(
        self,
        layer: Layer,
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        name: str | None = None,
        reduce_type: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self._layer = layer
        self._fake_quant_output = FakeQuantMovingAverageAbsMax(
            name or layer.full_name(), moving_rate, activation_bits, reduce_type=reduce_type
        )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        out = self._layer(*inputs, **kwargs)
        return out if isinstance(out, list | tuple | dict) else self._fake_quant_output(out)
