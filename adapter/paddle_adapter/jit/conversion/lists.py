"""Python lists whose length depends on tensors."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, unsupported
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.value import AnyTensor, Value
from paddle_adapter.static.arrays import array_length, array_pop, array_read, array_write, create_array
from paddle_adapter.static.nn.control_flow import while_loop


class Grown(NamedTuple):
    """In a list or tuple, it stands for all the items of a tensor array. Others can be added as usual."""

    array: Any


def is_grown(value: Any) -> bool:
    return type(value) in (list, tuple) and Grown in map(type, value)


def _as_item(value: Any) -> Tensor:
    if not isinstance(value, AnyTensor | bool | int | float):
        raise unsupported(f"A list whose length depends on a tensor can hold only tensors, not {type(value).__name__}")
    return value if isinstance(value, AnyTensor) else ops.to_tensor(value)


def item_dtype(items: Sequence[Any]) -> DataType:
    first = items[0].array if type(items[0]) is Grown else items[0]
    return first.dtype if isinstance(first, AnyTensor) else _as_item(first).dtype


def _appended(array: Any, item: Any) -> Any:
    if type(item) is Grown:
        count = array_length(item.array)

        def turn(at: Tensor, array: Any) -> tuple[Tensor, Any]:
            return at + 1, _appended(array, array_read(item.array, at))

        return while_loop(lambda at, _: at < count, turn, [ops.zeros_like(count), array])[1]
    if (item := _as_item(item)).dtype is not array.dtype:
        raise unsupported(
            f"The items of a growing list need one dtype, but {item.dtype.label} follows {array.dtype.label}"
        )
    return array_write(item, array_length(array), array)


def as_array(items: Sequence[Any], dtype: DataType | None = None) -> Any:
    """A tensor array of its own with the items."""
    if items and type(items[0]) is Grown:
        return reduce(_appended, items[1:], Value(items[0].array._slot, default_main_program().current_block()))
    return reduce(_appended, items, create_array(item_dtype(items) if items or dtype is None else dtype))


class Items:
    """Such a list, for `len` and subscripts."""

    def __init__(self, items: list[Any]) -> None:
        self.items, self.array = items, as_array(items)
        if type(items) is list and len(items) > 1:  # so that what was appended is written once
            self._keep()

    def _keep(self) -> None:
        self.items[:] = [Grown(as_array([Grown(self.array)]))]

    def length(self) -> Tensor:
        return ops.reshape(array_length(self.array), [])

    def _position(self, index: Any) -> Tensor:
        if isinstance(index, slice):
            raise unsupported("A list whose length depends on a tensor takes no assignment to a slice")
        index = ops.cast(_as_item(index), DataType.INT64)
        return ops.reshape(ops.where(index < 0, index + self.length(), index), [1])

    def __getitem__(self, index: Any) -> Tensor:
        return array_read(self.array, self._position(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        array_write(_as_item(value), self._position(index), self.array)
        self._keep()

    def pop(self, index: int) -> Tensor:
        self.array, item = array_pop(self.array, index)
        self._keep()
        return item
