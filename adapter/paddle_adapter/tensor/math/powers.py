"""Powers and roots."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Number,
    Tensor,
    alias,
    arange_on,
    as_int,
    as_type,
    broadcast_shapes,
    elementwise,
    filled_like,
    inplace,
    invalid,
    op,
    reshaped,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import default_dtype, float64
from paddle_adapter.tensor.math.arithmetic import times
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_adapter.tensor.math.division import is_integral, over

__all__ = [
    "frexp",
    "hypot",
    "hypot_",
    "ldexp",
    "ldexp_",
    "pow",
    "pow_",
    "rsqrt",
    "rsqrt_",
    "sqrt",
    "sqrt_",
    "square",
    "square_",
    "vander",
]

_square = elementwise("square", None, lambda g, x: times(times(g, 2), conjugate(x)), kinds="ifc")
_sqrt = elementwise("sqrt", None, lambda g, out: over(times(g, 0.5), conjugate(out)))
_rsqrt = elementwise(
    "rsqrt", lambda b, x: b.xp.reciprocal(b.xp.sqrt(x)), lambda g, out: g * -0.5 * conjugate(power(out, 3))
)
_hypot = elementwise("hypot", None, lambda g, x, out: g * (x / out), lambda g, y, out: g * (y / out), kinds="f")


def _base_gradient(g: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return g * conjugate(y * _pow(x, ops.where((y == 0) & (x == 0), 0, y - 1)))


def _exponent_gradient(g: Tensor, x: Tensor, y: Tensor) -> Tensor:
    return g * conjugate(_pow(x, y) * ops.log(ops.where(x == 0, 1, x)))


def _fixed_power_gradient(g: Tensor, x: Tensor, exponent: float) -> Tensor:
    return filled_like(g, 0) if exponent == 0 else times(times(g, exponent), power(x, exponent - 1))


def _raise_to_fixed(b: Backend, x: Array, *, exponent: float) -> Array:
    if exponent in (3, 4):  # many times faster than the general power
        squares = x * x
        return squares * (x if exponent == 3 else squares)
    return x**exponent


def _raise_integers(b: Backend, x: Array, y: Array) -> Array:
    # A negative power truncates to 0, but for the bases 1 and -1.
    negative = y < 0
    powers = b.xp.pow(x, b.xp.where(negative, y & 1, y))
    return b.xp.where(negative & (b.xp.abs(x) != 1), 0, powers)


_pow = elementwise("pow", None, _base_gradient, _exponent_gradient, kinds="ifc")
_fixed_power = elementwise("fixed_power", _raise_to_fixed, _fixed_power_gradient, kinds="f")
_integer_power = elementwise("integer_power", _raise_integers, kinds="i", arity=2)


def power(x: Any, y: Any) -> Tensor:
    if (type(y) is int or type(y) is float) and x.dtype.kind == "f":
        return _square(x) if y == 2 else _fixed_power(x, exponent=y)
    if is_integral(x) and is_integral(y) and not (type(y) is int and y >= 0):
        return _integer_power(x, y)
    return _pow(x, y)


@op(aliases={"exponent": "y"})
def pow(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x ** y`. Integers stay integers under a whole exponent.

    `y` is a number or a tensor. So an integer above 1 to a negative power gives 0.

    >>> paddle.pow(paddle.to_tensor([2, 3]), 2).tolist()
    [4, 9]
    """
    if isinstance(y, float) and x.dtype.kind == "i" and y.is_integer():
        y = int(y)
    return power(x, y)


@op
def square(x: Tensor, name: str | None = None) -> Tensor:
    """`x * x`.

    >>> paddle.square(paddle.to_tensor([-3, 2])).tolist()
    [9, 4]
    """
    return _square(x)


@op
def sqrt(x: Tensor, name: str | None = None) -> Tensor:
    """The square root of each element.

    A negative element gives NaN, with no warning. The gradient at 0 is infinite.

    >>> paddle.sqrt(paddle.to_tensor([9.0, -1.0])).tolist()
    [3.0, nan]
    """
    return _sqrt(x)


@op
def rsqrt(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / sqrt(x)`.

    >>> paddle.rsqrt(paddle.to_tensor([4.0, 0.0])).tolist()
    [0.5, inf]
    """
    return _rsqrt(x)


@op
def hypot(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`sqrt(x * x + y * y)`, without overflow in the squares."""
    return _hypot(x, y)


@op
def ldexp(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x * 2 ** y`, in float64 if either is, or else in the default dtype."""
    broadcast_shapes("ldexp", x._shape, y._shape)
    dtype = float64 if float64 in (x.dtype, y.dtype) else default_dtype()
    return as_type(_times_power_of_two(widen(as_type(x, dtype)), widen(as_type(y, dtype))), dtype)


def _times_power_of_two(x: Tensor, exponent: Tensor) -> Tensor:
    # In three finite steps, since the whole power may overflow where the product does not.
    limit = 3060 if x.dtype is float64 else 372
    exponent = ops.clip(exponent, -limit, limit)
    third = ops.trunc(exponent / 3)
    step = _pow(2, third)
    return x * step * step * _pow(2, exponent - 2 * third)


@op
def frexp(x: Tensor, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The mantissas, of size in [0.5, 1), and the exponents for which `x = mantissa * 2 ** exponent`."""
    if x.dtype.kind != "f":
        raise wrong_type(f"frexp needs floats, not {x.dtype.label}")
    size = ops.abs(widen(alias(x)))
    ordinary = ops.isfinite(size) & (size != 0)
    guess = ops.round(ops.log2(ops.where(ordinary, size, 1)))
    exponent = guess + as_type(ordinary & (_times_power_of_two(size, -guess) >= 1), guess.dtype)
    return as_type(_times_power_of_two(widen(x), -exponent), x.dtype), as_type(exponent, x.dtype)


@op(aliases={"N": "n"})
def vander(x: Tensor, n: int | None = None, increasing: bool = False, name: str | None = None) -> Tensor:
    """The matrix whose columns are the powers of a vector, from `n - 1` down to 0 unless `increasing`."""
    if len(x._shape) != 1:
        raise invalid(f"vander needs a vector, but got the shape {list(x._shape)}")
    columns = x._shape[0] if n is None else as_int(n, "The n of vander")
    if columns < 0:
        raise invalid(f"vander needs 0 or more columns, but got {columns}")
    factors = ops.where(arange_on(x._backend, columns) == 0, 1, reshaped(x, (x._shape[0], 1)))
    powers = ops.cumprod(factors, 1)
    return powers if increasing else ops.flip(powers, 1)


pow_ = inplace(pow)
square_ = inplace(square, one_step=True)
sqrt_ = inplace(sqrt, one_step=True)
rsqrt_ = inplace(rsqrt, one_step=True)
hypot_ = inplace(hypot)
ldexp_ = inplace(ldexp)
