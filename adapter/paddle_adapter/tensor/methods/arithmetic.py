"""Tensor's operators, and its methods from math, logic and statistics."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import Tensor, op
from paddle_adapter.core.elementwise import plus
from paddle_adapter.tensor import logic, math
from paddle_adapter.tensor.math.arithmetic import minus, over, times


def _operators(
    name: str, function: Callable[..., Tensor]
) -> tuple[Callable[[Any, Any], Tensor], Callable[[Any, Any], Tensor]]:
    """An operator and its reflection, under the name of the op that they stand for."""
    return op(name=name)(function), op(name=name)(lambda x, y: function(y, x))


class ArithmeticMethods:
    __add__, __radd__ = _operators("add", plus)
    __sub__, __rsub__ = _operators("subtract", minus)
    __mul__, __rmul__ = _operators("multiply", times)
    __truediv__, __rtruediv__ = _operators("divide", over)
    __neg__ = math.neg
    __lt__, __le__ = logic.less_than, logic.less_equal
    __gt__, __ge__ = logic.greater_than, logic.greater_equal

    def __eq__(self: Any, other: Any) -> Any:
        return False if other is None else logic.equal(self, other)

    def __ne__(self: Any, other: Any) -> Any:
        return True if other is None else logic.not_equal(self, other)

    add, add_ = math.add, math.add_
    exp, exp_ = math.exp, math.exp_
    multiply, multiply_ = math.multiply, math.multiply_
    sum = math.sum
