"""Sorting and ranking. NaN sorts as the largest value, and equal values keep their order."""

from __future__ import annotations

from typing import Any, NamedTuple

from paddle_adapter.core import (
    DataType,
    DTypeLike,
    IntLike,
    Tensor,
    as_axis,
    as_count,
    as_dtype,
    as_type,
    check_kind,
    copy,
    invalid,
    op,
    primitive,
    reshaped,
)
from paddle_adapter.core.dtypes import float32, int8, int32, int64
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.tensor.manipulation.positions import take_along
from paddle_adapter.tensor.manipulation.shapes import flat, with_unit_axes
from paddle_adapter.tensor.manipulation.slices import along, sliced
from paddle_backends.extras import ordering

__all__ = ["argmax", "argmin", "argsort", "kthvalue", "mode", "msort", "sort", "topk"]


class TopKRetType(NamedTuple):
    values: Tensor
    indices: Tensor


first_in_order = primitive(wide=True, shielded=False, inputs=["x"])(ordering.first_in_order)
_sorted = primitive(wide=True, shielded=False, inputs=["x"])(ordering.sort_values)
_extreme_index = primitive(wide=True, shielded=False, inputs=["x"])(ordering.extreme_index)
_mode_index = primitive(wide=True, inputs=["x"])(ordering.mode_index)


def comparable(name: str, x: Tensor) -> Tensor:
    """`x` as real numbers on one axis or more."""
    if x.dtype.kind not in "fi":
        check_kind(name, x, "b")
        x = as_type(x, int8)
    return x if x._array.ndim else flat(x)


def index_dtype(name: str, dtype: DTypeLike) -> DataType:
    target = as_dtype(dtype, float32)
    if target is not int64 and target is not int32:
        raise invalid(f"The dtype of {name} must be int32 or int64, not {dtype}")
    return target


def _arg_extreme(name: str, x: Tensor, axis: Any, keepdim: bool, dtype: DTypeLike) -> Tensor:
    shape = x._array.shape
    at = None if axis is None else as_axis(axis, len(shape), name)
    if 0 in shape and (at is None or shape[at] == 0):
        raise invalid(f"{name} has no element to choose in the shape {list(shape)}")
    keepdim = bool(shape or at == 0) if keepdim else False
    index = _extreme_index(comparable(name, x), at, keepdim, name == "argmax")
    return index if dtype == "int64" else as_type(index, index_dtype(name, dtype))


@op(aliases={"keepdims": "keepdim"})
def argmax(
    x: Tensor, axis: IntLike | None = None, keepdim: bool = False, dtype: DTypeLike = "int64", name: str | None = None
) -> Tensor:
    """The index of the first largest element along an axis, or in row-major order. NaN is skipped.

    >>> x = paddle.to_tensor([[1, 7], [9, 2]])
    >>> paddle.argmax(x, axis=1).tolist(), paddle.argmax(x).item()
    ([1, 0], 2)
    """
    return _arg_extreme("argmax", x, axis, keepdim, dtype)


@op(aliases={"keepdims": "keepdim"})
def argmin(
    x: Tensor, axis: IntLike | None = None, keepdim: bool = False, dtype: DTypeLike = "int64", name: str | None = None
) -> Tensor:
    """The index of the first smallest element along an axis, or in row-major order. NaN is skipped."""
    return _arg_extreme("argmin", x, axis, keepdim, dtype)


@op
def argsort(
    x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None
) -> Tensor:
    """The indices that sort `x` along an axis. The order is always stable.

    NaN counts as the largest.

    >>> paddle.argsort(paddle.to_tensor([30, 10, 20])).tolist()
    [1, 2, 0]
    """
    at, keys = as_axis(axis, x._array.ndim, "argsort"), comparable("argsort", x)
    order = first_in_order(keys, count=keys._array.shape[at], axis=at, descending=bool(descending))
    return order if x._array.ndim else reshaped(order, ())


@op(aliases={"dim": None, "input": None})
def sort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False, name: str | None = None) -> Tensor:
    """The values in order along an axis.

    It gives no indices, unlike PyTorch's: see `argsort`. NaN counts as the largest.

    >>> paddle.sort(paddle.to_tensor([3, 1, 2]), descending=True).tolist()
    [3, 2, 1]
    """
    rank = x._array.ndim
    at = as_axis(axis, rank, "sort")
    if not rank:
        return copy(x)
    if not x.stop_gradient and grad_enabled():
        return take_along(x, argsort(x, at, descending), axis=at)
    return as_type(_sorted(comparable("sort", x), at, bool(descending)), x.dtype)


@op
def msort(input: Tensor) -> Tensor:
    """The values in order along the first axis."""
    return sort(input, 0)


def _first(name: str, x: Tensor, k: Any, axis: Any, least: int, descending: bool) -> tuple[Tensor, int]:
    """The indices of the first `k` elements in order, and their axis."""
    at = as_axis(-1 if axis is None else axis, x._array.ndim, name)
    count, keys = as_count(k, "k"), comparable(name, x)
    if count < least or count > keys._array.shape[at] or not (x._array.ndim or count != 0):
        raise invalid(f"{name} got k={count} for axis {at} of shape {list(x._shape)}")
    return first_in_order(keys, count, at, descending), at


def _picked(x: Tensor, index: Tensor, axis: int, keepdim: bool) -> tuple[Tensor, Tensor]:
    """The values at `index`, and `index`, without `axis` unless it is kept."""
    if not x._array.ndim:
        return copy(x), reshaped(index, ())
    values = take_along(x, index, axis)
    if keepdim:
        return values, index
    shape = x._shape[:axis] + x._shape[axis + 1 :]
    return with_unit_axes(values, shape=shape), with_unit_axes(index, shape=shape)


@op
def topk(
    x: Tensor, k: IntLike, axis: int | None = None, largest: bool = True, sorted: bool = True, name: str | None = None
) -> TopKRetType:
    """The `k` largest or smallest values along an axis, always in order, and their indices.

    `axis` defaults to the last. NaN counts as the largest, and ties come in their original order.

    >>> values, indices = paddle.topk(paddle.to_tensor([3, 9, 5]), k=2)
    >>> values.tolist(), indices.tolist()
    ([9, 5], [1, 2])
    """
    index, at = _first("topk", x, k, axis, 0, bool(largest))
    return tuple.__new__(TopKRetType, _picked(x, index, at, True))


@op
def kthvalue(
    x: Tensor, k: int, axis: int | None = None, keepdim: bool = False, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The `k`-th smallest value along an axis, counted from 1, and its index."""
    order, at = _first("kthvalue", x, k, axis, 1, False)
    return _picked(x, copy(sliced(order, key=along(at, slice(-1, None)))), at, keepdim)


@op
def mode(x: Tensor, axis: int = -1, keepdim: bool = False, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The smallest of the most frequent values along an axis, and the index of its last occurrence."""
    at, keys = as_axis(axis, x.ndim, "mode"), comparable("mode", x)
    if keys._shape[at] == 0:
        raise invalid(f"mode has no element to choose in the shape {list(x._shape)}")
    return _picked(x, _mode_index(keys, axis=at), at, keepdim)
