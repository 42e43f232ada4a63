"""Reading the parameters of distributions, and the values that they score."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from functools import reduce
from typing import Any, TypeAlias

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    Tensor,
    as_dtype,
    as_shape,
    broadcast,
    broadcast_shapes,
    constant,
    current_backend,
    op,
    promote_types,
    same_shape,
    wrong_type,
)
from paddle_adapter.core.tensor import TensorData

Operand: TypeAlias = "complex | Sequence[Any] | np.ndarray | Tensor"
Shape: TypeAlias = Sequence[int]
TENSORS: Any = TensorData
"""Tensors and static values, which type checkers are not to tell apart."""


def _beside(like: Any, data: Any, dtype: DataType) -> Tensor:
    if not isinstance(data, numbers.Number | list | tuple | np.ndarray):
        raise TypeError(f"A distribution takes tensors, numbers, lists and arrays, not {type(data).__name__}")
    return constant(like._backend if isinstance(like, Tensor) else current_backend(), data, dtype)


def cast_like(value: Any, like: Tensor) -> Tensor:
    """`value` as a tensor of the dtype of `like`."""
    if not isinstance(value, TENSORS):
        return _beside(like, value, like.dtype)
    return value if value.dtype is like.dtype else ops.cast(value, like.dtype)


def floating(value: Any, like: Tensor) -> Tensor:
    """Like `cast_like`, but a tensor of floats keeps its precision."""
    return value if isinstance(value, TENSORS) and value.dtype.kind == "f" else cast_like(value, like)


def parameters(*values: Any, broadcasts: bool = True) -> list[Tensor]:
    """Tensors of one float dtype: the widest among the tensors, or else among the arrays, or else the default.

    Without `broadcasts` the tensors that were given keep their shapes, and so stay the objects that optimizers update.
    """
    first = values[0]
    for x in values:
        if not (
            isinstance(x, TENSORS)
            and x.dtype is first.dtype
            and same_shape(x._shape, first._shape)
            and x.dtype.kind == "f"
        ):
            return _converted(values, broadcasts)
    return list(values)


def copied_parameters(*values: Any) -> list[Tensor]:
    """`parameters`, for the distributions that in Paddle do not see later writes to the tensors given."""
    return [ops.clone(x) if x is value else x for x, value in zip(parameters(*values), values)]


def _converted(values: Sequence[Any], broadcasts: bool) -> list[Tensor]:
    tensors = [value for value in values if isinstance(value, TENSORS)]
    given = [x.dtype for x in tensors] or [as_dtype(x.dtype) for x in values if isinstance(x, np.ndarray)]
    if any(dtype.kind == "c" for dtype in given):
        raise wrong_type("This distribution takes real parameters, but one is complex")
    dtype = reduce(promote_types, {dtype for dtype in given if dtype.kind == "f"} or [as_dtype(None)])
    like = tensors[0] if tensors else None
    results = [
        _beside(like, x, dtype) if not isinstance(x, TENSORS) else x if x.dtype is dtype else ops.cast(x, dtype)
        for x in values
    ]
    if (broadcasts or not tensors) and len({x._shape for x in results}) > 1:
        return [spread(x, *results) for x in results]
    return results


@op
def spread(x: Tensor, *others: Tensor) -> Tensor:
    """`x`, repeated to the shape that it has in common with the others."""
    shape = broadcast_shapes("distribution", x._shape, *[other._shape for other in others])
    return x if same_shape(shape, x._shape) else ops.clone(broadcast(x, shape=shape))


def batch_shape_of(first: Tensor, second: Tensor) -> Sequence[int]:
    return first.shape if same_shape(first._shape, second._shape) else ops.broadcast_shape(first.shape, second.shape)


def sample_sizes(shape: Any) -> tuple[int, ...]:
    if not hasattr(shape, "__iter__"):
        raise TypeError(f"The shape of a sample must be a sequence of sizes, not {type(shape).__name__}")
    return as_shape(shape, "sample")


def require(value: object, kind: type, what: str) -> None:
    if not isinstance(value, kind):
        wanted = "Tensor" if kind is TensorData else kind.__name__
        raise TypeError(f"{what} must be a {wanted}, not {type(value).__name__}")
