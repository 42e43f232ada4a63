"""Quanters for quantisation-aware training."""

from __future__ import annotations

from paddle_adapter.core import DTypeLike, Tensor
from paddle_adapter.nn import Layer
from paddle_adapter.nn.quant.fake import FakeQuantMovingAverageAbsMax
from paddle_adapter.quantization.base_quanter import BaseQuanter
from paddle_adapter.quantization.factory import QuanterFactory


class FakeQuanterWithAbsMaxObserverLayer(FakeQuantMovingAverageAbsMax, BaseQuanter):
    """What `FakeQuanterWithAbsMaxObserver` makes for a layer."""

    def __init__(
        self,
        layer: Layer,
        name: str | None = None,
        moving_rate: float = 0.9,
        bit_length: int = 8,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__(name, moving_rate, bit_length, dtype)

    def scales(self) -> Tensor:
        return self._scale

    def zero_points(self) -> None:
        return None

    def quant_axis(self) -> int:
        return -1

    def bit_length(self) -> int:
        return self._quant_bits


class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    """Round to the levels whose highest is a moving mean of the largest magnitudes seen in training."""

    def __init__(
        self, moving_rate: float = 0.9, bit_length: int = 8, dtype: DTypeLike = "float32", name: str | None = None
    ) -> None:
        super().__init__(name=name, moving_rate=moving_rate, bit_length=bit_length, dtype=dtype)

    def _get_class(self) -> type[BaseQuanter]:
        return FakeQuanterWithAbsMaxObserverLayer
