"""The masks that `memory_efficient_attention` takes by name."""

from __future__ import annotations

from paddle_adapter.core import Tensor


class LowerTriangularMask:
    """No query sees a later key."""

    _bias: Tensor | None = None

    def add_bias(self, bias: Tensor) -> LowerTriangularMaskWithTensorBias:
        return LowerTriangularMaskWithTensorBias(bias if self._bias is None else self._bias + bias)


class LowerTriangularMaskWithTensorBias(LowerTriangularMask):
    """The same, with `bias` added to the scores."""

    def __init__(self, bias: Tensor) -> None:
        self._bias = bias
