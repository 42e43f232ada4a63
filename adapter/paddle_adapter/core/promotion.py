"""Paddle's type promotion."""

from typing import Any

from paddle_adapter.core.dtypes import (
    DataType,
    bool_,
    complex64,
    complex128,
    complex_dtype,
    float32,
    float64,
    int8,
    int16,
    int64,
    uint8,
)
from paddle_adapter.core.errors import ArgumentTypeError, no_kernel
from paddle_adapter.core.tensor import Tensor
from paddle_backends.unknown import Unknown, UnknownReal

_RANK = {"b": 0, "i": 1, "f": 2, "c": 3}
SCALAR_DTYPES: dict[type, DataType] = {bool: bool_, int: int64, float: float32, complex: complex64}
SCALAR_DTYPES |= {Unknown: int64, UnknownReal: float32}


def promote_types(first: DataType, second: DataType) -> DataType:
    """The dtype that holds both, with no pair forbidden."""
    if first is second:
        return first
    low, high = sorted((first, second), key=lambda dtype: (_RANK[dtype.kind], dtype.itemsize))
    if high.kind == "c":
        return complex128 if low is float64 else high
    if low.is_half and high.is_half:
        return float32
    return int16 if {low, high} == {uint8, int8} else high


def promote_scalar(dtype: DataType, scalar: Any) -> DataType:
    """The dtype of a tensor combined with a Python number."""
    own = SCALAR_DTYPES.get(type(scalar), dtype)
    if dtype.kind == "s" or _RANK[own.kind] <= _RANK[dtype.kind]:
        return dtype
    return complex_dtype(dtype) if own.kind == "c" else own


def promote(op: str, x: Tensor, y: Tensor) -> DataType:
    """The dtype of two tensors combined. A 0-D tensor yields to an N-D one of its kind or higher."""
    first, second = x.dtype, y.dtype
    if first is second:
        return first
    if "s" in (first.kind, second.kind):
        raise no_kernel(op, first if first.kind == "s" else second)
    if x.ndim and y.ndim:
        if "c" not in (first.kind, second.kind) and not first.kind == second.kind == "f":
            raise ArgumentTypeError(
                f"(InvalidType) {op} cannot combine {first.label} with {second.label}: Type promotion only "
                "joins floats with floats and anything with complex numbers. Cast one operand."
            )
    elif first.kind == second.kind and (x.ndim or y.ndim):
        return first if x.ndim else second
    return promote_types(first, second)
