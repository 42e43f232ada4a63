"""The commonest in-place ops, which skip the temporary result when no gradient is at stake."""

from __future__ import annotations

from paddle_adapter.core import Number, Tensor, inplace, op
from paddle_adapter.core.dtypes import float32, float64
from paddle_adapter.core.inplace import is_untracked
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.tensor.math.arithmetic import add, multiply, scale, subtract
from paddle_adapter.tensor.math.division import divide
from paddle_backends.extras.in_place import combine_into

__all__ = ["add_", "div_", "divide_", "mul_", "multiply_", "scale_", "sub_", "subtract_"]

_add_, _subtract_ = inplace(add), inplace(subtract)
_multiply_, _divide_ = inplace(multiply), inplace(divide)


def _updated(function: str, x: Tensor, y: Tensor) -> bool:
    """Combine `y` into `x` directly, if that can be done."""
    b, operand = x._backend, y._array
    fits = y.dtype is x.dtype and y._backend is b and (operand.shape == x._array.shape or not operand.shape)
    is_wide = x.dtype is float32 or x.dtype is float64
    if not (fits and is_wide and b.holds_data and is_untracked(x) and (y.stop_gradient or not grad_enabled())):
        return False
    prepare_write(x)
    combine_into(b, x._array, operand, function)
    mark_written(x)
    return True


@op(mutates=True)
def add_(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`add`, in place."""
    return x if alpha == 1 and _updated("add", x, y) else _add_(x, y, alpha=alpha)


@op(mutates=True)
def subtract_(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`subtract`, in place."""
    return x if alpha == 1 and _updated("subtract", x, y) else _subtract_(x, y, alpha=alpha)


@op(mutates=True)
def multiply_(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`multiply`, in place."""
    return x if _updated("multiply", x, y) else _multiply_(x, y)


@op(mutates=True)
def divide_(x: Tensor, y: Tensor, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor:
    """`divide`, in place."""
    return x if rounding_mode is None and _updated("divide", x, y) else _divide_(x, y, rounding_mode=rounding_mode)


scale_ = inplace(scale, one_step=True)
sub_ = subtract_
mul_ = multiply_
div_ = divide_
