"""A linear layer whose weight may be stored transposed."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.incubate.nn.functional import fused_linear
from paddle_adapter.nn import Layer


class FusedLinear(Layer):
    """`Linear`, whose weight is [out_features, in_features] with `transpose_weight`."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        transpose_weight: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.transpose_weight, self.name = transpose_weight, name
        shape, dtype = [in_features, out_features], self._helper.get_default_dtype()
        self.weight = self.create_parameter(shape[::-1] if transpose_weight else shape, weight_attr, dtype)
        self.bias = self.create_parameter([out_features], bias_attr, dtype, is_bias=True)

    def forward(self, input: Tensor) -> Tensor:
        return fused_linear(input, self.weight, self.bias, self.transpose_weight)
