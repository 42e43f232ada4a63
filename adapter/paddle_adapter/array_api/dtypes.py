"""The standard's dtypes and their promotion."""

from __future__ import annotations

from functools import reduce
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_dtype, as_type, constant, current_backend, invalid, unsupported
from paddle_adapter.core.dtypes import bool_, complex_dtype, default_dtype, int64, uint8
from paddle_adapter.core.promotion import promote_scalar, promote_types
from paddle_adapter.tensor.attribute.limits import finfo as _finfo
from paddle_adapter.tensor.attribute.limits import iinfo as _iinfo

_OF_KIND = {kind: [dtype for dtype in DataType if dtype.kind == kind] for kind in "bifc"}
KINDS: dict[str, list[DataType]] = {
    "bool": [bool_],
    "signed integer": [dtype for dtype in _OF_KIND["i"] if dtype is not uint8],
    "unsigned integer": [uint8],
    "integral": _OF_KIND["i"],
    "real floating": _OF_KIND["f"],
    "complex floating": _OF_KIND["c"],
    "numeric": _OF_KIND["i"] + _OF_KIND["f"] + _OF_KIND["c"],
}


def checked(dtype: Any) -> Any:
    """A dtype that ops compute in, or None. Paddle would read uint16 as bfloat16."""
    if dtype in (DataType.UINT16, DataType.UINT32, DataType.UINT64):
        raise unsupported(f"Tensors cannot compute in {dtype.label}; their only unsigned dtype is uint8")
    return dtype if dtype is None else as_dtype(dtype)


def _dtype_of(x: Any) -> DataType:
    return x.dtype if isinstance(x, Tensor) else checked(x)


def _is_scalar(x: object) -> bool:
    return isinstance(x, int | float | complex | np.generic)


def _with_scalar(dtype: DataType, scalar: Any) -> DataType:
    promoted = promote_scalar(dtype, scalar.item() if isinstance(scalar, np.generic) else scalar)
    return default_dtype() if promoted.kind == "f" != dtype.kind else promoted


def result_type(*arrays_and_dtypes: Any) -> DataType:
    """Unlike Paddle's operators, it joins any two dtypes, and a 0-D tensor counts like any other."""
    if not (dtypes := [_dtype_of(x) for x in arrays_and_dtypes if not _is_scalar(x)]):
        raise invalid("result_type needs at least one array or dtype")
    return reduce(_with_scalar, filter(_is_scalar, arrays_and_dtypes), reduce(promote_types, dtypes))


def alike(*operands: Any, beside: Tensor | None = None) -> list[Tensor]:
    """Tensors and numbers, as tensors of their common dtype."""
    b = next((x._backend for x in (*operands, beside) if isinstance(x, Tensor)), current_backend())
    operands = tuple([constant(b, x) if isinstance(x, np.ndarray) else x for x in operands])
    dtype = result_type(*operands, *[bool_] * all(map(_is_scalar, operands)))
    return [as_type(x, dtype) if isinstance(x, Tensor) else constant(b, x, dtype) for x in operands]


def floating(x: Tensor) -> Tensor:
    return x if x.dtype.kind in "fc" else as_type(x, default_dtype())


def truth(x: Tensor) -> Tensor:
    return x if x.dtype is bool_ else x != 0


def defaults() -> dict[str, DataType]:
    real = default_dtype()
    return {"real floating": real, "complex floating": complex_dtype(real), "integral": int64, "indexing": int64}


def astype(x: Tensor, dtype: DataType, /, *, copy: bool = True, device: Any = None) -> Tensor:
    converted = as_type(x if device is None else x.to(device), checked(dtype))
    return ops.clone(x) if copy and converted is x else converted


def can_cast(from_: Any, to: DataType, /) -> bool:
    source = _dtype_of(from_)
    return source.kind.replace("c", "f") == to.kind.replace("c", "f") and promote_types(source, to) is to


def isdtype(dtype: DataType, kind: Any) -> bool:
    if isinstance(kind, tuple):
        return any([isdtype(dtype, one) for one in kind])
    if isinstance(kind, str) and kind not in KINDS:
        raise invalid(f"The kind of a dtype is one of {list(KINDS)}, not {kind!r}")
    return dtype in KINDS[kind] if isinstance(kind, str) else dtype is kind


class _Limits:
    """Paddle's, with a dtype in the place of its name."""

    def __init__(self, limits: Any, *fields: str) -> None:
        vars(self).update({field: getattr(limits, field) for field in fields}, dtype=as_dtype(limits.dtype))


def finfo(type: Any, /) -> Any:
    return _Limits(_finfo(_dtype_of(type)), "bits", "eps", "max", "min", "smallest_normal", "tiny")


def iinfo(type: Any, /) -> Any:
    return _Limits(_iinfo(_dtype_of(type)), "bits", "max", "min")
