"""Elementwise functions of two operands."""

from __future__ import annotations

import math
from collections.abc import Callable
from numbers import Number

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, differ, invalid, reshaped, unsupported
from paddle_adapter.core.tensor import mixed_backends
from paddle_adapter.sparse.calls import check_same_layout, sparse, sparse_op
from paddle_adapter.sparse.conversion import to_dense
from paddle_adapter.sparse.pattern import grouped
from paddle_adapter.sparse.tensor import SparseTensor
from paddle_adapter.tensor.manipulation.positions import add_at_zeros

__all__ = ["add", "divide", "is_same_shape", "mask_as", "multiply", "subtract"]


def _alike(name: str, x: Tensor, y: Tensor) -> tuple[SparseTensor, SparseTensor]:
    x, y = sparse(name, x), sparse(name, y)
    check_same_layout(name, x, y)
    if x._backend is not y._backend:
        raise mixed_backends(name, x._backend, y._backend)
    if differ(x._shape, y._shape) or x.dense_dim() != y.dense_dim():
        raise invalid(
            f"{name} needs one shape and one sparse_dim, but got {list(x._shape)} with {x.sparse_dim()} "
            f"and {list(y._shape)} with {y.sparse_dim()}"
        )
    return x, y


def _on_union(dense: Callable[[Tensor, Tensor], Tensor], x: Tensor, y: Tensor, is_linear: bool) -> SparseTensor:
    """The result has a value, if only a zero, wherever either operand has one."""
    x, y = _alike(dense.__name__, x, y)
    pattern = x._pattern
    if pattern.equals(y._pattern) and (is_linear or pattern.is_coalesced):
        return x._like(dense(x._values, y._values))
    keys, slots, _ = grouped(np.concatenate([pattern.keys, y._pattern.keys]))
    shape, count = (len(keys), *x._values._shape[1:]), len(pattern)
    left = add_at_zeros(x._values, pattern.tensor(slots[:count]), shape=shape)
    right = add_at_zeros(y._values, pattern.tensor(slots[count:]), shape=shape)
    return SparseTensor(pattern.at_keys(pattern.sizes, keys), dense(left, right))


@sparse_op
def add(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x + y`. A dense vector `y` is a bias along the last axis, for the stored values alone."""
    x = sparse("add", x)
    if not isinstance(y, Tensor) or y.is_sparse():
        return _on_union(ops.add, x, y, True)
    if not x.dense_dim() or differ(y._shape, x._shape[-1:]):
        raise unsupported(
            f"sparse.add takes a dense operand only as a bias along a dense last axis, but got {list(y._shape)} for "
            f"{list(x._shape)} with {x.dense_dim()} dense axes. Add it to the other's to_dense()."
        )
    return x._like(x._values + y)


@sparse_op
def subtract(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x - y`."""
    return _on_union(ops.subtract, x, y, True)


@sparse_op
def multiply(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """`x * y`, for a sparse tensor or a number."""
    x = sparse("multiply", x)
    return x._like(x._values * y) if isinstance(y, Number) else _on_union(ops.multiply, x, sparse("multiply", y), False)


@sparse_op
def divide(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """`x / y`. As in Paddle, a quotient of two tensors stores every position, since 0 / 0 is NaN."""
    x = sparse("divide", x)
    if isinstance(y, Number):
        return x._like(x._values / y)
    x, divisor = _alike("divide", x, sparse("divide", y))
    quotient, sizes = to_dense(x) / to_dense(divisor), x._pattern.sizes
    everywhere = x._pattern.at_keys(sizes, np.arange(math.prod(sizes)))
    return SparseTensor(everywhere, reshaped(quotient, (len(everywhere), *x._values._shape[1:])))


@sparse_op
def mask_as(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements of `x` at the positions of `mask`, in its layout."""
    mask = sparse("mask_as", mask)
    return mask._like(mask._values_of(x))


def is_same_shape(x: Tensor, y: Tensor) -> bool:
    """Either may be dense or sparse."""
    return Tensor.is_same_shape(x, y)
