"""Observers for post-training quantisation."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid
from paddle_adapter.nn import Layer
from paddle_adapter.nn.quant.levels import note_scale, peak
from paddle_adapter.quantization.base_quanter import BaseObserver, BaseQuanter
from paddle_adapter.quantization.factory import ObserverFactory

Bits = int | tuple[int, int]
_UNSEEN = -1.0


class _PeakObserver(BaseObserver):
    """Its scales are the magnitudes that `forward` notes in `_max`."""

    def __init__(self, shape: Sequence[int], quant_bits: Bits) -> None:
        super().__init__()
        self._quant_bits = quant_bits
        self.register_buffer("_max", ops.full(shape, _UNSEEN, "float32"), persistable=False)

    def cal_thresholds(self) -> None:
        """The scales are always up to date."""

    def scales(self) -> Tensor | None:
        return None if ops.all(self._max == _UNSEEN) else self._max.clone()

    def zero_points(self) -> Tensor:
        return ops.zeros_like(self._max)

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> Bits:
        return self._quant_bits


class AbsmaxObserverLayer(_PeakObserver):
    """What `AbsmaxObserver` makes for a layer."""

    def __init__(self, layer: Layer, quant_bits: Bits = 8) -> None:
        super().__init__([], quant_bits)

    def forward(self, input: Tensor) -> Tensor:
        note_scale(self._max, ops.maximum(self._max, ops.cast(peak(input), self._max.dtype)))
        return input


class GroupWiseWeightObserverLayer(_PeakObserver):
    """What `GroupWiseWeightObserver` makes for a layer."""

    def __init__(self, layer: Layer, quant_bits: Bits = 8, group_size: int = 128) -> None:
        shape = layer.weight.shape if hasattr(layer, "weight") else []
        if len(shape) != 2 or group_size < 1 or shape[0] % group_size:
            raise invalid(f"{layer.full_name()} needs a weight matrix with rows in groups of {group_size}, not {shape}")
        super().__init__([shape[0] // group_size, shape[1]], quant_bits)
        self.group_size = group_size

    def forward(self, inputs: Tensor) -> Tensor:
        groups = ops.reshape(inputs.detach(), [-1, self.group_size, inputs.shape[1]])
        peaks = ops.cast(ops.max(ops.abs(groups), 1), "float32")
        note_scale(self._max, ops.where(peaks == 0, 1e-8, peaks))
        return inputs


class AbsmaxObserver(ObserverFactory):
    """The scale is the largest magnitude in all the calibration data."""

    def __init__(self, quant_bits: Bits = 8) -> None:
        super().__init__(quant_bits=quant_bits)

    def _get_class(self) -> type[BaseQuanter]:
        return AbsmaxObserverLayer


class GroupWiseWeightObserver(ObserverFactory):
    """For a weight matrix: a scale for each `group_size` rows of each column."""

    def __init__(self, quant_bits: Bits = 8, group_size: int = 128) -> None:
        super().__init__(quant_bits=quant_bits, group_size=group_size)

    def _get_class(self) -> type[BaseQuanter]:
        return GroupWiseWeightObserverLayer
