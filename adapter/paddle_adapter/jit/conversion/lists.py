"""Python lists whose length depends on tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, unsupported
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.static.arrays import array_length, array_read, array_write, create_array


class Grown(NamedTuple):
    """As the first item of a list, it stands for all the items of a tensor array. More can be appended as usual."""

    array: Any


def is_grown(value: object) -> bool:
    return type(value) is list and bool(value) and type(value[0]) is Grown


def _as_item(value: Any) -> Tensor:
    if not isinstance(value, AnyTensor | bool | int | float):
        raise unsupported(f"A list whose length depends on a tensor can hold only tensors, not {type(value).__name__}")
    return value if isinstance(value, AnyTensor) else ops.to_tensor(value)


def item_dtype(items: Sequence[Any]) -> DataType:
    first = items[0].array if type(items[0]) is Grown else items[0]
    return first.dtype if isinstance(first, AnyTensor) else _as_item(first).dtype


def as_array(items: Sequence[Any], dtype: DataType | None = None) -> Any:
    """A tensor array of its own with the items."""
    if is_grown(items):
        array, items = Value(items[0].array._slot, default_main_program().current_block()), items[1:]
    else:
        array = create_array(item_dtype(items) if items or dtype is None else dtype)
    for item in map(_as_item, items):
        if item.dtype is not array.dtype:
            raise unsupported(
                f"The items of a growing list need one dtype, but {item.dtype.label} follows {array.dtype.label}"
            )
        array_write(item, array_length(array), array)
    return array


class Items:
    """Such a list, for `len` and subscripts."""

    def __init__(self, items: list[Any]) -> None:
        self.items, self.array = items, as_array(items)

    def length(self) -> Tensor:
        return ops.reshape(array_length(self.array), [])

    def _position(self, index: Any) -> Tensor:
        if isinstance(index, slice):
            raise unsupported("A list whose length depends on a tensor cannot be sliced; stack it first")
        index = ops.cast(_as_item(index), DataType.INT64)
        return ops.reshape(ops.where(index < 0, index + self.length(), index), [1])

    def __getitem__(self, index: Any) -> Tensor:
        return array_read(self.array, self._position(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        self.items[:] = [Grown(array_write(_as_item(value), self._position(index), self.array))]
