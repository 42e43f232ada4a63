"""Checks and small pieces that the ops on stacks of matrices share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Tensor,
    arange_on,
    as_type,
    asserted,
    check_kind,
    invalid,
    native,
    smallest,
)
from paddle_adapter.core.dtypes import dtype_of, real_dtype
from paddle_adapter.tensor.linalg.matrix_product import as_column
from paddle_backends.extras import factors


def require(holds: object, need: str, *shown: Tensor) -> None:
    if not holds:
        shapes = " and ".join(str(list(x._shape)) for x in shown)
        raise asserted(f"{need}, but got {shapes}" if shown else need)


def check_matrices(name: str, x: Tensor, square: bool = False) -> None:
    shape = x._array.shape
    if len(shape) < 2 or (square and shape[-1] != shape[-2]):
        raise invalid(f"{name} needs {'square ' if square else ''}matrices, but got the shape {list(shape)}")
    if x.dtype.kind != "f":
        check_kind(name, x, "c")


def identity(b: Backend, rows: int, columns: int, dtype: DataType) -> Tensor:
    return as_type(as_column(arange_on(b, rows)) == arange_on(b, columns), dtype)


def identity_like(x: Tensor) -> Tensor:
    """One identity matrix of the size and dtype of those in `x`."""
    return identity(x._backend, x._shape[-2], x._shape[-1], x.dtype)


def off_diagonal(x: Tensor, fill: float) -> Tensor:
    """`x` with `fill` on its diagonal."""
    return ops.where(identity(x._backend, x._shape[-2], x._shape[-1], DataType.BOOL), fill, x)


def is_hollow(b: Backend, x: Array) -> bool:
    """Whether there are no values to work on, as in an empty array or in shape inference."""
    return not b.holds_data or 0 in x.shape


def blank(b: Backend, x: Array, *sizes: int, dtype: Any = None) -> Array:
    """Zeros of the shape `sizes` for each matrix of `x`."""
    return b.xp.zeros((*x.shape[:-2], *sizes), dtype=x.dtype if dtype is None else dtype)


def blank_basis(b: Backend, x: Array, rows: int, columns: int) -> Array:
    """An identity for each matrix of `x`."""
    return blank(b, x, rows, columns) + identity(b, rows, columns, dtype_of(b, x.dtype))._array


def real_native(b: Backend, x: Array) -> Any:
    return native(b, real_dtype(dtype_of(b, x.dtype)))


def shorter_side(x: Array | Tensor) -> int:
    rows, columns = (x._shape if isinstance(x, Tensor) else x.shape)[-2:]
    return smallest(rows, columns)


def finite(b: Backend, x: Array, upper: bool | None = None) -> Array:
    """`x`, or its one triangle that counts, unless that holds NaN or infinity: LAPACK may never return on those."""
    if factors.all_finite(b, x):
        return x
    if upper is None:
        raise ValueError("the input holds NaN or infinity")
    return finite(b, b.xp.triu(x) if upper else b.xp.tril(x))


def or_fail(problem: str, function: Callable[..., Any], b: Backend, *args: Any) -> Any:
    """`function(b, *args)`, with one wording for every backend's report of a failure."""
    try:
        return function(b, *args)
    except factors.failure(b):
        raise ValueError(problem) from None
