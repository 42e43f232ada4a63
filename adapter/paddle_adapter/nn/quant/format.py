"""The layers of a converted model, whose scales are fixed."""

from __future__ import annotations

import copy
from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from typing import Any, Self
from warnings import warn

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid, to_host, unsupported
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.quant.fake import untrained
from paddle_adapter.nn.quant.levels import dequantize_linear, highest_level, quantize_linear

_FLOAT8_HIGHEST = {(4, 3): 448, (5, 2): 57344}
"""By the bits of the exponent and of the mantissa."""


def _numbers(values: Any) -> np.ndarray:
    return np.asarray(to_host(values.astype("float32")) if isinstance(values, Tensor) else values, np.float32)


class _WithScales(Layer):
    """One scale, a vector along `quant_axis`, or a matrix with a row for each `group_size` rows of the input."""

    def __init__(
        self,
        scales: Any,
        zero_point: Any = None,
        quant_axis: int | None = None,
        bit_length: int | tuple[int, int] = 8,
        group_size: int = 128,
    ) -> None:
        super().__init__()
        values = _numbers(scales)
        if not (np.isfinite(values) & (values >= 0)).all():
            raise invalid(f"A quantiser's scales must be finite and not negative, but are {scales}")
        zeros = np.zeros_like(values) if zero_point is None else _numbers(zero_point)
        if zeros.any():
            raise unsupported("Levels are signed and symmetric, so a quantiser's zero points must be 0")
        if isinstance(bit_length, tuple) and bit_length not in _FLOAT8_HIGHEST:
            raise unsupported(f"The bits of a float8 type are one of {list(_FLOAT8_HIGHEST)}, not {bit_length}")
        self._scales = untrained(self, "quant_dequant.scale", values)
        self._zero_point = untrained(self, "quant_dequant.zero_point", zeros)
        self._qmax = _FLOAT8_HIGHEST[bit_length] if isinstance(bit_length, tuple) else highest_level(bit_length)
        self._bit_length = 8 if isinstance(bit_length, tuple) else bit_length
        self._quant_axis, self._group_size = -1 if quant_axis is None else quant_axis, group_size

    @classmethod
    def from_quanter(cls, quanter: Any) -> Self:
        settings = quanter.scales(), quanter.zero_points(), quanter.quant_axis(), quanter.bit_length()
        return cls(*settings, group_size=getattr(quanter, "group_size", 128))

    def _through(self, convert: Callable[..., Tensor], x: Tensor) -> Tensor:
        scales = self._scales
        if scales.ndim < 2:
            return convert(x, scales, self._qmax, self._quant_axis)
        by_group = ops.reshape(ops.t(x), [-1, self._group_size])
        converted = convert(by_group, ops.reshape(ops.t(scales), [-1]), self._qmax, 0)
        return ops.t(ops.reshape(converted, x.shape[::-1]))


class LinearQuanter(_WithScales):
    """From values to levels."""

    def forward(self, input: Tensor) -> Tensor:
        return self._through(quantize_linear, input)


class LinearDequanter(_WithScales):
    """From levels to values."""

    def forward(self, input: Tensor) -> Tensor:
        return self._through(dequantize_linear, input)


class LinearQuanterDequanter(Layer):
    """To levels and back. Either half may be None."""

    def __init__(self, quanter: Layer | None, dequanter: Layer | None) -> None:
        super().__init__()
        self._quanter, self._dequanter = quanter, dequanter

    def forward(self, input: Tensor) -> Tensor:
        levels = input if self._quanter is None else self._quanter(input)
        return levels if self._dequanter is None else self._dequanter(levels)

    @staticmethod
    def from_quanter(quanter: Any) -> LinearQuanterDequanter:
        """With the scales that `quanter` has found. If it has seen no data, the result changes nothing."""
        if quanter.scales() is None:
            return LinearQuanterDequanter(None, None)
        return LinearQuanterDequanter(LinearQuanter.from_quanter(quanter), LinearDequanter.from_quanter(quanter))


class ConvertibleQuantedLayer(Layer, metaclass=ABCMeta):
    """A layer with quanters, which names them so that `convert` can fix their scales."""

    def __init__(self) -> None:
        super().__init__()
        self.converted = False

    @abstractmethod
    def weights_to_quanters(self) -> list[tuple[str, str]]:
        """The attribute of each weight, with that of its quanter."""

    @abstractmethod
    def activation_quanters(self) -> list[str]:
        """The attributes of the other quanters."""

    def _convert_quanter_to_qdq(self, quanter_name: str) -> LinearQuanterDequanter | None:
        if (quanter := getattr(self, quanter_name, None)) is None:
            return None
        setattr(self, quanter_name, pair := LinearQuanterDequanter.from_quanter(quanter))
        return pair

    def _quant_weights(self, weight_name: str, quanter: Layer) -> None:
        """Hold the levels in a parameter of their own, since another layer may share the weight."""
        weight = getattr(self, weight_name)
        levels = copy.deepcopy(weight)
        levels.name, levels.stop_gradient = weight.name, True
        levels.set_value(quanter(weight))
        setattr(self, weight_name, levels)

    def _convert(self, remain_weight: bool = False) -> None:
        if self.converted:
            raise AssertionError(f"{self.full_name()} has been converted already")
        for weight_name, quanter_name in self.weights_to_quanters():
            if (pair := self._convert_quanter_to_qdq(quanter_name)) is None:
                continue
            if pair._quanter is None:
                warn(f"{self.full_name()} has seen no calibration data, so it is not quantised", stacklevel=2)
            elif not remain_weight:
                self._quant_weights(weight_name, pair._quanter)
                pair._quanter = None
        for quanter_name in self.activation_quanters():
            self._convert_quanter_to_qdq(quanter_name)
        self.converted = True
