"""Tensor arrays: lists in dynamic mode, and in a program Values that are lists when it runs."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    DTypeLike,
    Tensor,
    as_dtype,
    as_int,
    constant,
    current_backend,
    invalid,
    is_known,
    op,
    out_of_range,
    wrong_type,
)
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.graph.control import popped
from paddle_adapter.graph.nodes import Holds, Node, holds
from paddle_adapter.graph.programs.alternatives import either
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.recording import append
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.trial import outline, shape_only

__all__ = ["array_length", "array_read", "array_write", "create_array", "tensor_array_to_tensor"]


class _NotAnArray(AssertionError, TypeError):
    """Paddle raises the first in dynamic mode and the second in static mode."""


class _PastTheEnd(AssertionError, IndexError):
    """Paddle asserts in dynamic mode."""


def _check(name: str, array: Any, *tensors: Any) -> None:
    if holds(array) is Holds.TENSOR if is_recording() else not isinstance(array, list):
        raise _NotAnArray(f"{name} needs an array from create_array, not {type(array).__name__}")
    for x in tensors:
        if not isinstance(x, AnyTensor):
            raise _NotAnArray(f"{name} takes its item and index as tensors, not {type(x).__name__}")


def _as_array(like: Tensor, kind: Holds) -> Tensor:
    vars(like)["_holds"] = kind
    return like


def create_array(dtype: DTypeLike, initialized_list: Sequence[Tensor] | None = None) -> Any:
    """An array of these tensors. In a program, its items are cast to `dtype` and share one number of dimensions."""
    items = [] if initialized_list is None else initialized_list
    if not isinstance(items, list | tuple) or not all([isinstance(x, AnyTensor) for x in items]):
        raise wrong_type("The initialized_list of create_array must be a list or tuple of tensors")
    if not is_recording():
        return list(items)
    array = append(Node("create_array", list, ()), _as_array(shape_only((), as_dtype(dtype)), Holds.EMPTY_ARRAY))
    for x in items:
        array_write(x, array_length(array), array)
    return array


def _length(items: list[Tensor]) -> Tensor:
    return constant(current_backend(), [len(items)], DataType.INT64)


def array_length(array: Any) -> Any:
    """The number of items: an int, or in a program an int64 tensor of shape [1]."""
    _check("array_length", array)
    if not is_recording():
        return len(array)
    return append(Node("array_length", _length, (array,)), shape_only((1,), DataType.INT64))


def _read(items: list[Tensor], i: Tensor) -> Tensor:
    at = as_int(i, "The index of array_read")
    if not -len(items) <= at < len(items):
        raise out_of_range(f"array_read got the index {at}, but the array has {len(items)} items")
    return items[at]


def array_read(array: Any, i: Tensor) -> Tensor:
    """The item at the index that `i` holds."""
    _check("array_read", array, i)
    if not is_recording():
        return _read(array, i)
    if holds(array) is Holds.EMPTY_ARRAY:
        raise invalid("array_read cannot tell the shape of its result, since nothing was written to the array before")
    return append(Node("array_read", _read, (array, i)), outline(array))


def _write(items: list[Tensor], i: Tensor, x: Tensor) -> list[Tensor]:
    at = as_int(i, "The index of array_write")
    if not 0 <= at <= len(items):
        raise _PastTheEnd(f"(OutOfRange) array_write got the index {at}, but the array has {len(items)} items")
    items[at : at + 1] = [x]
    return items


def _write_to_copy(items: list[Tensor], i: Tensor, x: Tensor) -> list[Tensor]:
    return _write(items.copy(), i, x)


def array_write(x: Tensor, i: Tensor, array: Any = None) -> Any:
    """`array`, or a new one, after `x` has replaced the item at `i` or been added just past the end."""
    if array is None:
        array = create_array(getattr(x, "dtype", "float32"))
    _check("array_write", array, x, i)
    if not is_recording():
        return _write(array, i, x)
    if i.dtype.kind != "i":
        raise wrong_type(f"The index of array_write must be an integer tensor, not {i.dtype.label}")
    x = x if x.dtype is array.dtype else ops.cast(x, array.dtype)
    like = either("array_write", array, _as_array(outline(x), Holds.ARRAY))
    written = append(Node("array_write", _write_to_copy, (array, i, x)), like)
    default_main_program().current_block().rebind(array, written._slot)
    return array


def array_pop(array: Any, index: int) -> tuple[Any, Tensor]:
    """In a program: the array without one item, and that item."""
    node = Node("array_pop", popped, (array,), {"index": operator.index(index)})
    return append(node, (_as_array(outline(array), Holds.ARRAY), outline(array)))


@op
def _joined(items: list[Tensor], axis: int, use_stack: bool, count_dtype: DataType) -> tuple[Tensor, Tensor]:
    joined, b = (ops.stack if use_stack else ops.concat)(items, axis), items[0]._backend
    sizes = [x._shape[axis] if -x.ndim <= axis < x.ndim else 1 for x in items]
    return joined, constant(b, [size if is_known(size) else 0 for size in sizes], count_dtype)


def tensor_array_to_tensor(
    input: Any, axis: int = 1, use_stack: bool = False, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """The items concatenated or stacked along `axis`, and the size that each has on that axis."""
    _check("tensor_array_to_tensor", input)
    return _joined(input, axis, use_stack, DataType.INT32 if is_recording() else DataType.INT64)
