"""Activation functions as layers."""

from __future__ import annotations

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["ReLU"]


class ReLU(Layer):
    def __init__(self, name: str | None = None) -> None:
        super().__init__()

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x)
