"""Tensor's attributes, and its conversions to Python, NumPy and other dtypes."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.core import UNKNOWN, DTypeLike, Tensor, as_dtype, as_number, as_type, op, to_host
from paddle_adapter.core.dtypes import bfloat16
from paddle_adapter.core.places import Place, place_of
from paddle_adapter.tensor import creation
from paddle_adapter.tensor.creation.from_data import moved
from paddle_backends import load_backend


@op
def astype(x: Tensor, dtype: DTypeLike) -> Tensor:
    """`x` in `dtype`; `x` itself if it has it."""
    return as_type(x, as_dtype(dtype))


class ConversionMethods:
    astype = astype
    clone = creation.clone

    @property
    def shape(self: Any) -> list[int]:
        return [-1 if size is UNKNOWN else size for size in self._array.shape]

    @property
    def place(self: Any) -> Place:
        return place_of(self._backend)

    def numpy(self: Any) -> np.ndarray:
        """A copy as a NumPy array; bfloat16 comes as uint16 bits."""
        array = to_host(self).copy()
        return array.view(np.uint16) if self.dtype is bfloat16 else array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.asarray(self.numpy(), dtype)

    def to_backend(self: Any, name: str) -> Tensor:
        """This tensor on the named backend, with its history, sharing memory where it can."""
        return moved(self, load_backend(name))

    def item(self) -> Any:
        return as_number(self, "The tensor")

    def __bool__(self) -> bool:
        return bool(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())
