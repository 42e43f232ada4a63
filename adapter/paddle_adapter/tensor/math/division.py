"""Quotients, remainders and common divisors."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Number, Tensor, Unknown, all_true, as_type, elementwise, inplace, invalid, op
from paddle_adapter.core.errors import EnforceNotMet
from paddle_adapter.tensor.math.arithmetic import check_tensors, negated, times
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_backends.extras import special

__all__ = [
    "div",
    "divide",
    "floor_divide",
    "floor_divide_",
    "floor_mod",
    "floor_mod_",
    "gcd",
    "gcd_",
    "lcm",
    "lcm_",
    "mod",
    "mod_",
    "reciprocal",
    "reciprocal_",
    "remainder",
    "remainder_",
    "true_divide",
]

over = elementwise(
    "divide",
    None,
    lambda g, y: over(g, conjugate(y)),
    lambda g, x, y: negated(times(g, conjugate(over(over(x, y), y)))),  # y * y could overflow
    kinds="fc",
)
_reciprocal = elementwise("reciprocal", None, lambda g, out: negated(times(times(g, conjugate(out)), conjugate(out))))
_floor_divide = elementwise("floor_divide", kinds="if", arity=2)
_remainder = elementwise("remainder", None, lambda g: g, lambda g, x, y: -g * _floor_divide(x, y), kinds="if")
_gcd = elementwise("gcd", special.gcd, kinds="i", arity=2)
_lcm = elementwise("lcm", special.lcm, kinds="i", arity=2)


def is_integral(operand: Any) -> bool:
    """Whether a tensor, array or number holds integers or booleans."""
    return (
        operand.dtype.kind in "biu"
        if hasattr(operand, "dtype")
        else type(operand) is Unknown or isinstance(operand, int)
    )


def _check_divisor(name: str, x: Any, y: Any) -> None:
    if not (is_integral(y) and is_integral(x)):
        return
    if not (all_true(y) if isinstance(y, Tensor) else y != 0 if isinstance(y, int | Unknown) else y.all()):
        raise EnforceNotMet(f"(InvalidArgument) Integer division by zero in {name}")


def floored_quotient(x: Any, y: Any) -> Tensor:
    _check_divisor("floor_divide", x, y)
    return _floor_divide(x, y)


def modulo(x: Any, y: Any) -> Tensor:
    _check_divisor("remainder", x, y)
    return _remainder(x, y)


def truncated_quotient(x: Any, y: Any) -> Tensor:
    if not (is_integral(x) and is_integral(y)):
        return ops.trunc(over(x, y))
    floored = floored_quotient(x, y)
    return floored + as_type((floored < 0) & (_remainder(x, y) != 0), floored.dtype)


@op
def divide(x: Tensor, y: Tensor, name: str | None = None, *, rounding_mode: str | None = None) -> Tensor:
    """`x / y`, rounded if `rounding_mode` is "floor" or "trunc".

    Without rounding, integers give float32.

    >>> paddle.divide(paddle.to_tensor([7, -7]), paddle.to_tensor([2, 2])).tolist()
    [3.5, -3.5]
    """
    check_tensors("divide", x, y)
    if rounding_mode is None:
        return over(x, y)
    if rounding_mode not in ("floor", "trunc"):
        raise invalid(f"The rounding_mode of divide must be None, 'trunc' or 'floor', not {rounding_mode!r}")
    return floored_quotient(x, y) if rounding_mode == "floor" else truncated_quotient(x, y)


@op
def true_divide(input: Tensor, other: Tensor) -> Tensor:
    """`input / other`."""
    return over(input, other)


@op
def floor_divide(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x / y`, rounded down.

    That is towards minus infinity, as in Python. An integer divisor of 0 raises.

    >>> paddle.floor_divide(paddle.to_tensor([7, -7]), paddle.to_tensor([2, 2])).tolist()
    [3, -4]
    """
    return floored_quotient(x, y)


@op
def remainder(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """What `floor_divide` leaves over; it has the sign of `y`."""
    return modulo(x, y)


@op
def reciprocal(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / x`."""
    return _reciprocal(x)


@op
def gcd(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The greatest common divisor of each pair."""
    return _gcd(x, y)


@op
def lcm(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """The least common multiple of each pair."""
    return _lcm(x, y)


floor_divide_ = inplace(floor_divide)
remainder_ = inplace(remainder)
reciprocal_ = inplace(reciprocal, one_step=True)
gcd_ = inplace(gcd)
lcm_ = inplace(lcm)
div = divide
mod = floor_mod = remainder
mod_ = floor_mod_ = remainder_
