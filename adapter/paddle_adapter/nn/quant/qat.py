"""What QAT and PTQ put in the place of a linear map or a convolution."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.quant.borrowing import convolved, take_over
from paddle_adapter.nn.quant.format import ConvertibleQuantedLayer


class _Quanted(ConvertibleQuantedLayer):
    def __init__(self, layer: Layer, q_config: Any) -> None:
        super().__init__()
        take_over(self, layer)
        self.weight_quanter = None if q_config.weight is None else q_config.weight._instance(layer)
        self.activation_quanter = None if q_config.activation is None else q_config.activation._instance(layer)

    def _operands(self, x: Tensor) -> tuple[Tensor, Tensor]:
        for_input, for_weight = self.activation_quanter, self.weight_quanter
        return x if for_input is None else for_input(x), self.weight if for_weight is None else for_weight(self.weight)

    def weights_to_quanters(self) -> list[tuple[str, str]]:
        return [("weight", "weight_quanter")]

    def activation_quanters(self) -> list[str]:
        return ["activation_quanter"]


class QuantedLinear(_Quanted):
    """`layer`, with the quanters of `q_config` on its input and on its weight."""

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(*self._operands(input), self.bias)


class QuantedConv2D(_Quanted):
    """`layer`, with the quanters of `q_config` on its input and on its weight."""

    def forward(self, input: Tensor) -> Tensor:
        return convolved(self, *self._operands(input))
