"""Initializers that draw nothing."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, Tensor, invalid, to_host, wrong_type
from paddle_adapter.nn.initializer.initializer import Initializer

__all__ = ["Assign", "Bilinear", "Constant", "ConstantInitializer", "Dirac", "NumpyArrayInitializer"]


class ConstantInitializer(Initializer):
    """One value everywhere. `force_cpu` is moot: the value goes where the parameter is."""

    def __init__(self, value: float = 0.0, force_cpu: bool = False) -> None:
        if value is None:
            raise invalid("Constant needs a value, not None")
        self._value = value

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        return self._value.item() if isinstance(self._value, Tensor) else self._value


class Constant(ConstantInitializer):
    """One value everywhere.

    Like any initializer, it serves as a layer's `weight_attr`, or fills a parameter that it is called on.

    >>> paddle.nn.Linear(1, 2, weight_attr=paddle.nn.initializer.Constant(0.5)).weight.tolist()
    [[0.5, 0.5]]
    """

    def __init__(self, value: float = 0.0) -> None:
        super().__init__(value)


class Assign(Initializer):
    """The given values; the parameter takes their shape.

    `value` is a list, an array or a tensor, and is copied.

    >>> values = paddle.nn.initializer.Assign([1.0, 2.0])
    >>> paddle.create_parameter([2], "float32", default_initializer=values).tolist()
    [1.0, 2.0]
    """

    def __init__(self, value: Any, name: str | None = None) -> None:
        if not isinstance(value, np.ndarray | list | tuple | Tensor):
            raise wrong_type(f"Assign takes an array, a list or a Tensor, not {type(value).__name__}")
        self._value = to_host(value).copy() if isinstance(value, Tensor) else np.asarray(value)

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        return self._value


NumpyArrayInitializer = Assign


class Bilinear(Initializer):
    """Kernels that make a transposed convolution upsample bilinearly."""

    def __init__(self) -> None:
        super().__init__()

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        if len(shape) != 4 or shape[2] != shape[3]:
            raise invalid(f"Bilinear needs square 2-D kernels, [out, in, k, k], but got the shape {list(shape)}")
        size = shape[3]
        factor = math.ceil(size / 2)
        centre = (2 * factor - 1 - factor % 2) / (2 * factor)
        tent = 1 - np.abs(np.arange(size) / factor - centre)
        return np.broadcast_to(np.outer(tent, tent), shape)


class Dirac(Initializer):
    """Kernels that make a convolution pass on as many channels of each group as it can."""

    def __init__(self, groups: int = 1, name: str | None = None) -> None:
        if not isinstance(groups, int) or groups < 1:
            raise AssertionError(f"Dirac needs a positive number of groups, not {groups!r}")
        self._groups = groups

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        if len(shape) not in (3, 4, 5) or shape[0] % self._groups:
            raise AssertionError(
                f"Dirac needs 3 to 5 dimensions, the first a multiple of {self._groups} groups; got {list(shape)}"
            )
        kernels = np.zeros(shape, "float32")
        passed = np.tile(np.eye(shape[0] // self._groups, shape[1]), (self._groups, 1))
        centre: Any = (..., *[size // 2 for size in shape[2:]])
        kernels[centre] = passed
        return kernels
