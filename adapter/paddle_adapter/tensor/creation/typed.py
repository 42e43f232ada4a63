"""`Tensor(...)`, and its siblings that fix the dtype."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from paddle_adapter.core import (
    DataType,
    PlaceLike,
    Tensor,
    alias,
    as_dtype,
    as_shape,
    as_type,
    backend_at,
    empty_on,
    invalid,
)
from paddle_adapter.core.places import Place
from paddle_adapter.tensor.creation.exchange import moved, shared_with
from paddle_adapter.tensor.creation.from_data import tensor_on

__all__ = [
    "BFloat16Tensor",
    "BoolTensor",
    "ByteTensor",
    "CharTensor",
    "DoubleTensor",
    "FloatTensor",
    "HalfTensor",
    "IntTensor",
    "LongTensor",
    "ShortTensor",
]


def constructed(
    args: Sequence[Any], dtype: DataType | None, device: PlaceLike | None, zero_copy: bool = False
) -> Tensor:
    """The tensor for a constructor's arguments. Without `dtype`, arrays and tensors keep theirs."""
    if len(args) == 2 and isinstance(args[1], Place):
        args, device = args[:1], args[1]
    if all([isinstance(size, int | np.integer) for size in args]):
        return empty_on(backend_at(device), as_shape(args or (0,), "Tensor"), dtype or DataType.FLOAT32)
    data, *others = args
    if others or not (isinstance(data, list | tuple) or hasattr(data, "__array__")):
        given = ", ".join([type(arg).__name__ for arg in args])
        raise invalid(f"A Tensor is made from integer sizes, or from one list, tuple, array or Tensor; got ({given})")
    if isinstance(data, Tensor):
        return as_type(moved(alias(data), backend_at(device, data._backend)), as_dtype(dtype, data.dtype))
    if zero_copy and isinstance(data, np.ndarray):
        shared = shared_with(backend_at(device), data if data.dtype.isnative else data.astype(data.dtype.name))
        return as_type(shared, dtype or shared.dtype)
    return tensor_on(backend_at(device), data, dtype or (DataType.FLOAT32 if isinstance(data, list | tuple) else None))


class _ByDtype(type):
    element_type: DataType

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Tensor) and instance.dtype is cls.element_type


class _TypedTensor(metaclass=_ByDtype):
    """Calling one gives a plain Tensor of its dtype, and `isinstance` tests for that dtype."""

    element_type: ClassVar[DataType]

    def __new__(cls, *args: Any, data: Any = None, device: PlaceLike | None = None) -> Any:
        return constructed(args if data is None else (*args, data), cls.element_type, device)


class BFloat16Tensor(_TypedTensor):
    element_type = DataType.BFLOAT16


class BoolTensor(_TypedTensor):
    element_type = DataType.BOOL


class ByteTensor(_TypedTensor):
    element_type = DataType.UINT8


class CharTensor(_TypedTensor):
    element_type = DataType.INT8


class DoubleTensor(_TypedTensor):
    element_type = DataType.FLOAT64


class FloatTensor(_TypedTensor):
    element_type = DataType.FLOAT32


class HalfTensor(_TypedTensor):
    element_type = DataType.FLOAT16


class IntTensor(_TypedTensor):
    element_type = DataType.INT32


class LongTensor(_TypedTensor):
    element_type = DataType.INT64


class ShortTensor(_TypedTensor):
    element_type = DataType.INT16
