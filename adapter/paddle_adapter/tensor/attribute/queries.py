"""Questions about a tensor's shape and dtype."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import Any

from paddle_adapter.core import DataType, IntsLike, Tensor, constant, op, wrong_type
from paddle_adapter.core.tensor import TensorData

__all__ = [
    "check_shape",
    "is_complex",
    "is_empty",
    "is_floating_point",
    "is_integer",
    "is_tensor",
    "numel",
    "rank",
    "shape",
    "tolist",
]


@op
def shape(input: Tensor) -> Tensor:
    """The shape, as an int64 tensor.

    In a static program or an export, it gives the sizes of each run, where `x.shape` has -1 for a size that may vary.

    >>> paddle.shape(paddle.zeros([2, 3])).tolist()
    [2, 3]
    """
    return constant(input._backend, (*input._shape,), DataType.INT64)


@op
def rank(input: Tensor) -> Tensor:
    """The number of axes, as a 0-D int32 tensor."""
    return constant(input._backend, len(input._shape), DataType.INT32)


@op
def numel(x: Tensor, name: str | None = None) -> Tensor:
    """The number of elements, as a 0-D int64 tensor.

    `x.size` is the same count as a Python integer.

    >>> paddle.numel(paddle.zeros([2, 3])).item()
    6
    """
    return constant(x._backend, math.prod(x._shape), DataType.INT64)


@op
def is_empty(x: Tensor, name: str | None = None) -> Tensor:
    """Whether there are no elements, as a 0-D bool tensor."""
    return constant(x._backend, math.prod(x._shape) == 0, DataType.BOOL)


def is_tensor(x: object = None, *, obj: object = None) -> bool:
    """Whether `x`, or in PyTorch's spelling `obj`, is a Tensor.

    >>> paddle.is_tensor(paddle.ones([1])), paddle.is_tensor([1.0])
    (True, False)
    """
    return isinstance(x if obj is None else obj, TensorData)


def _dtype_of(name: str, x: object) -> DataType:
    if not isinstance(x, TensorData):
        raise wrong_type(f"{name} needs a Tensor, not {type(x).__name__}")
    return x.dtype


def is_complex(x: Tensor | None = None, *, input: Tensor | None = None) -> bool:
    """Whether the dtype is complex."""
    return _dtype_of("is_complex", x if input is None else input).kind == "c"


def is_floating_point(x: Tensor | None = None, *, input: Tensor | None = None) -> bool:
    """Whether the dtype is float16, bfloat16, float32 or float64.

    >>> paddle.is_floating_point(paddle.to_tensor(1.0)), paddle.is_floating_point(paddle.to_tensor(1j))
    (True, False)
    """
    return _dtype_of("is_floating_point", x if input is None else input).kind == "f"


def is_integer(x: Tensor) -> bool:
    """Whether the dtype is an integer one; bool is not."""
    return _dtype_of("is_integer", x).kind == "i"


def check_shape(
    shape: IntsLike,
    op_name: str,
    expected_shape_type: Any = (list, tuple, TensorData),
    expected_element_type: Any = (int, TensorData),
    expected_tensor_dtype: Collection[str] | None = ("int32", "int64"),
) -> None:
    """Raise unless `shape` and its elements have the expected types, and its tensors the expected dtypes."""
    if not isinstance(shape, expected_shape_type):
        raise wrong_type(f"The shape of {op_name} cannot be a {type(shape).__name__}")
    for item in shape if isinstance(shape, list | tuple) else [shape]:
        if item is not shape and expected_element_type is not None and not isinstance(item, expected_element_type):
            raise wrong_type(f"The shape of {op_name} cannot hold a {type(item).__name__}")
        if isinstance(item, TensorData) and expected_tensor_dtype and item.dtype.label not in expected_tensor_dtype:
            raise wrong_type(f"The shape of {op_name} cannot be given in {item.dtype.label}")


def tolist(x: Tensor) -> Any:
    """The values as nested lists of Python numbers."""
    if not isinstance(x, TensorData):
        raise wrong_type(f"tolist needs a Tensor, not {type(x).__name__}")
    return x._backend.to_host(x._array).tolist()
