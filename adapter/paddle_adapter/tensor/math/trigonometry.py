"""Circular and hyperbolic functions."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, elementwise, filled_like, inplace, op, widen
from paddle_adapter.core.dtypes import float64
from paddle_adapter.tensor.math.arithmetic import negated, times
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_adapter.tensor.math.division import is_integral

__all__ = [
    "acos",
    "acos_",
    "acosh",
    "acosh_",
    "asin",
    "asin_",
    "asinh",
    "asinh_",
    "atan",
    "atan2",
    "atan_",
    "atanh",
    "atanh_",
    "cos",
    "cos_",
    "cosh",
    "cosh_",
    "deg2rad",
    "rad2deg",
    "sin",
    "sin_",
    "sinc",
    "sinc_",
    "sinh",
    "sinh_",
    "stanh",
    "tan",
    "tan_",
    "tanh",
    "tanh_",
]

_sin = elementwise("sin", None, lambda g, x: times(g, conjugate(_cos(x))))
_cos = elementwise("cos", None, lambda g, x: negated(times(g, conjugate(_sin(x)))))
_tan = elementwise("tan", None, lambda g, out: g * conjugate(1 + out * out))
_asin = elementwise("asin", None, lambda g, x: g / conjugate(ops.sqrt((1 - x) * (1 + x))))
_acos = elementwise("acos", None, lambda g, x: -g / conjugate(ops.sqrt((1 - x) * (1 + x))))
_atan = elementwise("atan", None, lambda g, x: g / conjugate(1 + x * x))
_sinh = elementwise("sinh", None, lambda g, x: g * conjugate(_cosh(x)))
_cosh = elementwise("cosh", None, lambda g, x: g * conjugate(_sinh(x)))
_asinh = elementwise(
    "asinh", None, lambda g, x: g / (conjugate(ops.sqrt(1 + x * x)) if x.dtype.kind == "c" else ops.hypot(x, 1))
)
_acosh = elementwise("acosh", None, lambda g, x: g / conjugate(ops.sqrt(x - 1) * ops.sqrt(x + 1)))
_atanh = elementwise("atanh", None, lambda g, x: g / conjugate((1 - x) * (1 + x)))
_tanh = elementwise("tanh", None, lambda g, out: _through_tanh(g, conjugate(out)))
_through_tanh = elementwise(
    "through_tanh",
    lambda b, g, out: (1 - out * out) * g,
    lambda g, y: _through_tanh(g, conjugate(y)),
    lambda g, x, y: g * conjugate(-2 * x * y),
    kinds="ifc",
)


def _over_squared_radius(x: Tensor, y: Tensor) -> Tensor:
    """`x / (x * x + y * y)`, and 0 at the origin."""
    radius = ops.hypot(ops.where((x == 0) & (y == 0), 1, x), y)
    return x / radius / radius


_atan2 = elementwise(
    "atan2",
    None,
    lambda g, x, y: g * _over_squared_radius(y, x),
    lambda g, x, y: -g * _over_squared_radius(x, y),
    kinds="f",
)


def _sinc_gradient(g: Tensor, x: Tensor) -> Tensor:
    # Near 0 the closed form cancels, so a series serves there.
    near = ops.abs(x) < 0.1
    small, large = ops.where(near, widen(x), 0) * math.pi, ops.where(near, 1, widen(x))
    series = filled_like(small, 0)
    for k in range(6, 0, -1):
        series = series * small * small + (-1) ** k * 2 * k / math.factorial(2 * k + 1)
    return widen(g) * ops.where(near, series * small * math.pi, (_cos(large * math.pi) - _sinc(large)) / large)


_sinc = elementwise(
    "sinc", lambda b, x: b.xp.where(x == 0, 1.0, b.xp.sin(x * math.pi) / (x * math.pi)), _sinc_gradient, kinds="f"
)


@op
def sin(x: Tensor, name: str | None = None) -> Tensor:
    """The sine of each element, which is in radians.

    >>> paddle.sin(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.8414...]
    """
    return _sin(x)


@op
def cos(x: Tensor, name: str | None = None) -> Tensor:
    """The cosine of each element, which is in radians.

    >>> paddle.cos(paddle.to_tensor([0.0, 1.0])).tolist()
    [1.0, 0.5403...]
    """
    return _cos(x)


@op
def tan(x: Tensor, name: str | None = None) -> Tensor:
    """The tangent of each element."""
    return _tan(x)


@op
def asin(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse sine of each element."""
    return _asin(x)


@op
def acos(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse cosine of each element."""
    return _acos(x)


@op
def atan(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse tangent of each element."""
    return _atan(x)


@op
def sinh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic sine of each element."""
    return _sinh(x)


@op
def cosh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic cosine of each element."""
    return _cosh(x)


@op
def tanh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic tangent of each element.

    >>> paddle.tanh(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.7615...]
    """
    return _tanh(x)


@op
def asinh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic sine of each element."""
    return _asinh(x)


@op
def acosh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic cosine of each element."""
    return _acosh(x)


@op
def atanh(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse hyperbolic tangent of each element."""
    return _atanh(x)


@op
def sinc(x: Tensor, name: str | None = None) -> Tensor:
    """`sin(pi * x) / (pi * x)`, and 1 at 0."""
    return _sinc(x)


@op
def deg2rad(x: Tensor, name: str | None = None) -> Tensor:
    """Degrees as radians."""
    return times(x, math.pi / 180)


@op
def rad2deg(x: Tensor, name: str | None = None) -> Tensor:
    """Radians as degrees."""
    return times(x, 180 / math.pi)


@op
def atan2(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The angle of the point with height `x` and width `y`. Integers give float64."""
    if is_integral(x) and is_integral(y):
        x, y = as_type(x, float64), as_type(y, float64)
    return _atan2(x, y)


@op
def stanh(x: Tensor, scale_a: float = 0.67, scale_b: float = 1.7159, name: str | None = None) -> Tensor:
    """`scale_b * tanh(scale_a * x)`."""
    return times(_tanh(times(x, scale_a)), scale_b)


sin_ = inplace(sin)
cos_ = inplace(cos)
tan_ = inplace(tan)
asin_ = inplace(asin)
acos_ = inplace(acos)
atan_ = inplace(atan)
sinh_ = inplace(sinh)
cosh_ = inplace(cosh)
tanh_ = inplace(tanh, one_step=True)
asinh_ = inplace(asinh)
acosh_ = inplace(acosh)
atanh_ = inplace(atanh)
sinc_ = inplace(sinc)
