"""Paddle's dtypes, and reading one from whatever users write."""

from __future__ import annotations

import builtins
import enum
from typing import Any, TypeAlias

import numpy as np

from paddle_adapter.core.errors import ArgumentTypeError
from paddle_backends import Backend
from paddle_backends.dtype_names import numpy_dtype_name


class DataType(enum.Enum):
    """The type of a tensor's elements: `paddle.float32`, `paddle.int64`, `paddle.bool` and the rest.

    An argument may also name one by a string or a NumPy dtype, but a dtype equals neither. Two tensors of different
    dtypes combine only if both are floats, or one is complex or 0-D: cast the others first. `numpy()` gives bfloat16 as
    its uint16 bits. `kind` is b, i, f or c, or s for the types that only store and cast.

    >>> x = paddle.ones([2], "float32")
    >>> x.dtype == paddle.float32, x.dtype == "float32"
    (True, False)
    """

    label: str
    kind: str
    itemsize: int
    is_half: builtins.bool

    BOOL = 1, "b", 1
    UINT8 = 2, "i", 1
    INT8 = 3, "i", 1
    UINT16 = 4, "s", 2
    INT16 = 5, "i", 2
    UINT32 = 6, "s", 4
    INT32 = 7, "i", 4
    UINT64 = 8, "s", 8
    INT64 = 9, "i", 8
    FLOAT32 = 10, "f", 4
    FLOAT64 = 11, "f", 8
    COMPLEX64 = 12, "c", 8
    COMPLEX128 = 13, "c", 16
    FLOAT16 = 15, "f", 2
    BFLOAT16 = 16, "f", 2
    FLOAT8_E4M3FN = 17, "s", 1
    FLOAT8_E5M2 = 18, "s", 1

    def __new__(cls, value: int, kind: str, itemsize: int) -> DataType:
        member = object.__new__(cls)
        member._value_ = value
        return member

    def __init__(self, value: int, kind: str, itemsize: int) -> None:
        self.label, self.kind, self.itemsize = self.name.lower(), kind, itemsize
        self.is_half = kind == "f" and itemsize == 2

    __hash__ = object.__hash__  # Enum's is Python code, and dtypes key the hot tables

    def __str__(self) -> str:
        return "paddle.bfloat16" if self is DataType.UINT16 else f"paddle.{self.label}"

    def __int__(self) -> int:
        return self._value_


class VarType(enum.Enum):
    """The older spelling of dtypes, `base.core.VarDesc.VarType`."""

    BOOL = 0
    INT16 = 1
    INT32 = 2
    INT64 = 3
    FP16 = 4
    FP32 = 5
    FP64 = 6
    DENSE_TENSOR = 7
    SELECTED_ROWS = 8
    DENSE_TENSOR_ARRAY = 13
    RAW = 17
    UINT8 = 20
    INT8 = 21
    BF16 = 22
    COMPLEX64 = 23
    COMPLEX128 = 24
    FP8_E4M3FN = 32
    FP8_E5M2 = 33
    UINT16 = 36
    UINT32 = 37
    UINT64 = 38

    def __int__(self) -> int:
        return self.value

    def __str__(self) -> str:
        return str(_SPELLINGS[self]) if self in _SPELLINGS else f"VarType.{self.name}"


DTypeLike: TypeAlias = DataType | VarType | str | type | np.dtype

bool_, uint8, int8, int16 = DataType.BOOL, DataType.UINT8, DataType.INT8, DataType.INT16
int32, int64 = DataType.INT32, DataType.INT64
float16, bfloat16 = DataType.FLOAT16, DataType.BFLOAT16
float32, float64 = DataType.FLOAT32, DataType.FLOAT64
complex64, complex128 = DataType.COMPLEX64, DataType.COMPLEX128

VAR_TYPES = {dtype: VarType[dtype.name.replace("BFLOAT", "BF").replace("FLOAT", "FP")] for dtype in DataType}
_SPELLINGS: dict[Any, DataType] = {
    spelling: bfloat16 if dtype is DataType.UINT16 else dtype  # Paddle stores bfloat16 as uint16
    for dtype in DataType
    for spelling in (dtype, dtype.label, VAR_TYPES[dtype])
}
_default = float32


def as_dtype(like: DTypeLike | None, default: DataType | None = None) -> DataType:
    """The dtype that `like` spells. None means `default`, or else the default dtype."""
    if like is None:
        return default or _default
    try:
        return _SPELLINGS[like]
    except (KeyError, TypeError):
        pass
    if isinstance(like, str) and like.lower() in _SPELLINGS:
        return _SPELLINGS[like.lower()]
    try:
        dtype = _SPELLINGS[like] = _SPELLINGS[numpy_dtype_name(np.dtype(like))]  # type: ignore[arg-type]
    except (KeyError, TypeError, ValueError):
        raise ArgumentTypeError(f"(InvalidType) {like!r} is not a dtype that Paddle supports") from None
    return dtype


def default_dtype() -> DataType:
    return _default


def change_default_dtype(dtype: DataType) -> None:
    global _default
    _default = dtype


def real_dtype(dtype: DataType) -> DataType:
    """The dtype of the real part."""
    return float32 if dtype is complex64 else float64 if dtype is complex128 else dtype


def complex_dtype(dtype: DataType) -> DataType:
    """The narrowest complex dtype that holds a float dtype; complex64 for integers."""
    return complex128 if dtype in (float64, complex128) else complex64


# Both directions are filled as backends meet dtypes, since some (bfloat16 on NumPy) are slow to import.
_native_of: dict[Backend, dict[DataType, Any]] = {}


def dtype_of(b: Backend, native: Any) -> DataType:
    """Our dtype for a backend's."""
    if native not in b.known_dtypes:
        name = b.dtype_name(native).upper()
        if name not in DataType.__members__:
            raise TypeError(f"(InvalidType) Paddle has no dtype {name.lower()}")
        b.known_dtypes[native] = DataType[name]
    return b.known_dtypes[native]


def native(b: Backend, dtype: DataType) -> Any:
    """A backend's dtype for ours."""
    try:
        return _native_of[b][dtype]
    except KeyError:
        return _native_of.setdefault(b, {}).setdefault(dtype, b.native_dtype(dtype.label))
