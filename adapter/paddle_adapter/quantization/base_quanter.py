"""What `convert` asks of the layers that find scales."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.nn import Layer


class BaseQuanter(Layer, metaclass=ABCMeta):
    """A layer that sees a tensor, finds its scale, and may round it to levels."""

    def __init__(self) -> None:
        super().__init__()

    @abstractmethod
    def forward(self, input: Tensor) -> Any:
        """What takes the place of `input`."""

    @abstractmethod
    def scales(self) -> Any:
        """The values that the highest level stands for, or None before any data."""

    @abstractmethod
    def zero_points(self) -> Any:
        """The levels that stand for 0: zeros, or None."""

    @abstractmethod
    def quant_axis(self) -> Any:
        """The axis with a scale for each index, or -1 for one scale."""

    @abstractmethod
    def bit_length(self) -> Any:
        """The bits of a level, or those of a float8 type's exponent and mantissa."""


class BaseObserver(BaseQuanter):
    """A quanter that passes its input on as it is."""

    @abstractmethod
    def cal_thresholds(self) -> None:
        """Work out the scales from what has been seen."""
