"""Layers that round their input to levels while a model trains, and learn its scale."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.core import DTypeLike, Tensor, unsupported
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.naming import generate
from paddle_adapter.nn.initializer import Assign
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.parameter import ParamAttr
from paddle_adapter.nn.quant.levels import fake_quantize, follow_peak, highest_level, note_scale, peak


def untrained(layer: Layer, prefix: str, values: Any, dtype: DTypeLike = "float32") -> Tensor:
    """A parameter that no optimizer moves."""
    attr = ParamAttr(generate(prefix), Assign(np.asarray(values, np.float32)), trainable=False)
    return layer.create_parameter(list(np.shape(values)), attr, dtype)


def _check_one_rank(reduce_type: str | None) -> None:
    if reduce_type is not None:
        raise unsupported("reduce_type joins the scales of a tensor that is split among ranks, and none is")


class _ByPeak(Layer):
    """The scale is the peak of each input. That of a weight is kept, as `_scale`."""

    def __init__(self, name: str | None, bits: int, axis: int, first: Any, dtype: DTypeLike, reduce_type: Any) -> None:
        super().__init__()
        _check_one_rank(reduce_type)
        self._name, self._quant_bits, self._quant_axis, self._highest = name, bits, axis, highest_level(bits)
        self._scale = None if first is None else untrained(self, f"{name or 'quant_dequant'}.scale", first, dtype)

    def forward(self, input: Tensor) -> Tensor:
        scale = peak(input, self._quant_axis)
        if self._scale is not None and (self.training or not is_recording()):  # an export cannot write to it
            note_scale(self._scale, scale)
        return fake_quantize(input, scale, self._highest, self._quant_axis)


class FakeQuantAbsMax(_ByPeak):
    """Round to the levels whose highest is the input's largest magnitude."""

    def __init__(
        self,
        name: str | None = None,
        quant_bits: int = 8,
        dtype: DTypeLike = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name, quant_bits, -1, [0.001] if quant_on_weight else None, dtype, reduce_type)


class FakeQuantChannelWiseAbsMax(_ByPeak):
    """As `FakeQuantAbsMax`, with a scale for each channel of a weight."""

    def __init__(
        self,
        name: str | None = None,
        channel_num: int | None = None,
        quant_bits: int = 8,
        quant_axis: int = 0,
        dtype: DTypeLike = "float32",
        quant_on_weight: bool = False,
        reduce_type: str | None = None,
    ) -> None:
        if not quant_on_weight or channel_num is None:
            raise AssertionError("Only a weight has a scale for each channel: pass quant_on_weight and channel_num")
        super().__init__(name, quant_bits, quant_axis, [0.0] * channel_num, dtype, reduce_type)


class _ByMeanPeak(Layer):
    """While it trains, `_scale` follows the peaks of its inputs."""

    def __init__(self, name: str, rate: float, scale: float, mean: float, dtype: DTypeLike, reduce_type: Any) -> None:
        super().__init__()
        _check_one_rank(reduce_type)
        self._moving_rate = rate
        self._scale = untrained(self, f"{name}.scale", [scale], dtype)
        self._state = untrained(self, f"{name}.state", [mean], dtype)
        self._accum = untrained(self, f"{name}.accum", [mean], dtype)

    def _learn(self, input: Tensor) -> None:
        if self.training:
            follow_peak(input, self._scale, self._accum, self._state, self._moving_rate)


class FakeQuantMovingAverageAbsMax(_ByMeanPeak):
    """Round to the levels whose highest is a moving mean of the inputs' largest magnitudes."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        quant_bits: int = 8,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "quant_dequant", moving_rate, 0.001, 1.0, dtype, reduce_type)
        self._quant_bits, self._highest = quant_bits, highest_level(quant_bits)

    def forward(self, input: Tensor) -> Tensor:
        self._learn(input)
        return fake_quantize(input, self._scale, self._highest)


class MovingAverageAbsMaxScale(_ByMeanPeak):
    """Learn the scale of the input, and pass that on as it is."""

    def __init__(
        self,
        name: str | None = None,
        moving_rate: float = 0.9,
        dtype: DTypeLike = "float32",
        reduce_type: str | None = None,
    ) -> None:
        super().__init__(name or "outscale", moving_rate, 0.0, 0.0, dtype, reduce_type)

    def forward(self, input: Tensor) -> Tensor:
        self._learn(input)
        return input
