"""The error, gamma and Bessel functions."""

from __future__ import annotations

import math
from collections.abc import Callable

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Tensor,
    any_true,
    arange_on,
    as_int,
    as_type,
    elementwise,
    inplace,
    invalid,
    op,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import float64
from paddle_backends.extras import special
from paddle_backends.extras.special import from_scipy

__all__ = [
    "digamma",
    "digamma_",
    "erf",
    "erf_",
    "erfinv",
    "erfinv_",
    "gammainc",
    "gammainc_",
    "gammaincc",
    "gammaincc_",
    "gammaln",
    "gammaln_",
    "i0",
    "i0_",
    "i0e",
    "i1",
    "i1e",
    "lgamma",
    "lgamma_",
    "multigammaln",
    "multigammaln_",
    "polygamma",
    "polygamma_",
]

_ROOT_PI = math.sqrt(math.pi)


def _i1_over_x(x: Tensor, i1: Tensor) -> Tensor:
    tiny = ops.abs(x) < 1e-30
    return ops.where(tiny | (x == 0), 0.5, i1 / ops.where(tiny | (x == 0), 1, x))


def _gamma_density(x: Tensor, y: Tensor) -> Tensor:
    x, y = widen(x), widen(y)
    return ops.exp((x - 1) * ops.log(ops.where((x == 1) & (y == 0), 1, y)) - y - _gammaln(x))


def gamma_order_slope(function: Callable[[Tensor, Tensor], Tensor], x: Tensor, y: Tensor) -> Tensor:
    """The slope of an incomplete gamma function in its order. It has no closed form; this gives about 8 digits."""
    order, at = as_type(x, float64), as_type(y, float64)
    step = 1e-4 * order * ops.rsqrt(order + 1)
    return (function(order + step, at) - function(order - step, at)) / (2 * step)


def _order_gradient(g: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """Of `gammainc`, from whichever of it and its complement is small, and so keeps its digits."""
    slope = ops.where(y < x, gamma_order_slope(_gammainc, x, y), -gamma_order_slope(_gammaincc, x, y))
    return g * as_type(slope, g.dtype)


_erf = elementwise("erf", special.erf, lambda g, x: g * (2 / _ROOT_PI) * ops.exp(-ops.square(x)), kinds="f")
_erfinv = elementwise("erfinv", from_scipy("erfinv"), lambda g, out: g * (_ROOT_PI / 2) * ops.exp(out * out), kinds="f")
_gammaln = elementwise("gammaln", from_scipy("gammaln"), lambda g, x: g * _digamma(x), kinds="f")
_digamma = elementwise("digamma", from_scipy("psi"), lambda g, x: g * _polygamma(x, n=1), kinds="f")
_polygamma = elementwise("polygamma", special.polygamma, lambda g, x, n: g * _polygamma(x, n=n + 1), kinds="f")
_gammainc = elementwise(
    "gammainc", from_scipy("gammainc"), _order_gradient, lambda g, x, y: widen(g) * _gamma_density(x, y), kinds="f"
)
_gammaincc = elementwise(
    "gammaincc",
    from_scipy("gammaincc"),
    lambda g, x, y: _order_gradient(-g, x, y),
    lambda g, x, y: -widen(g) * _gamma_density(x, y),
    kinds="f",
)
_i0 = elementwise("i0", from_scipy("i0"), lambda g, x: g * _i1(x), kinds="f")
_i1 = elementwise("i1", from_scipy("i1"), lambda g, x, out: g * (_i0(x) - _i1_over_x(x, out)), kinds="f")
_i0e = elementwise("i0e", from_scipy("i0e"), lambda g, x, out: g * (_i1e(x) - ops.sign(x) * out), kinds="f")
_i1e = elementwise(
    "i1e", from_scipy("i1e"), lambda g, x, out: g * (_i0e(x) - ops.sign(x) * out - _i1_over_x(x, out)), kinds="f"
)


@op
def erf(x: Tensor, name: str | None = None) -> Tensor:
    """The error function.

    >>> paddle.erf(paddle.to_tensor([0.0, 1.0])).tolist()
    [0.0, 0.8427...]
    """
    return _erf(x)


@op
def erfinv(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of the error function."""
    return _erfinv(x)


@op
def gammaln(x: Tensor, name: str | None = None) -> Tensor:
    """The logarithm of the magnitude of the gamma function."""
    return _gammaln(x)


@op
def lgamma(x: Tensor, name: str | None = None) -> Tensor:
    """The same as `gammaln`."""
    return _gammaln(x)


@op
def digamma(x: Tensor, name: str | None = None) -> Tensor:
    """The derivative of `gammaln`."""
    return _digamma(x)


@op
def i0(x: Tensor, name: str | None = None) -> Tensor:
    """The modified Bessel function of the first kind and order 0."""
    return _i0(x)


@op
def i1(x: Tensor, name: str | None = None) -> Tensor:
    """The modified Bessel function of the first kind and order 1."""
    return _i1(x)


@op
def i0e(x: Tensor, name: str | None = None) -> Tensor:
    """`i0(x) * exp(-abs(x))`."""
    return _i0e(x)


@op
def i1e(x: Tensor, name: str | None = None) -> Tensor:
    """`i1(x) * exp(-abs(x))`."""
    return _i1e(x)


@op
def polygamma(x: Tensor, n: int, name: str | None = None) -> Tensor:
    """The `n`th derivative of `digamma`."""
    n = as_int(n, "The n of polygamma")
    if n < 0:
        raise invalid(f"polygamma needs an order of 0 or more, but got {n}")
    return _digamma(x) if n == 0 else _polygamma(x, n=n)


@op
def multigammaln(x: Tensor, p: int, name: str | None = None) -> Tensor:
    """The logarithm of the gamma function of `p` dimensions."""
    if (p := as_int(p, "The p of multigammaln")) < 1:
        raise AssertionError(f"multigammaln needs p of 1 or more, but got {p}")
    wide = widen(x) * 1.0
    terms = _gammaln(reshaped(wide, (*x._shape, 1)) - arange_on(x._backend, p, wide.dtype) / 2)
    out = ops.sum(terms, -1) + p * (p - 1) / 4 * math.log(math.pi)
    return as_type(out, x.dtype) if x.dtype.is_half else out


def _check_not_negative(name: str, x: Tensor, y: Tensor) -> None:
    if any_true(ops.less_than(x, 0)) or any_true(ops.less_than(y, 0)):
        raise invalid(f"{name} needs x and y to be 0 or more, but got a negative value")


@op
def gammainc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The regularized lower incomplete gamma function of order `x` at `y`."""
    _check_not_negative("gammainc", x, y)
    return _gammainc(x, y)


@op
def gammaincc(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`1 - gammainc(x, y)`, accurate near 0."""
    _check_not_negative("gammaincc", x, y)
    return _gammaincc(x, y)


erf_ = inplace(erf, one_step=True)
erfinv_ = inplace(erfinv)
gammaln_ = inplace(gammaln)
lgamma_ = inplace(lgamma)
digamma_ = inplace(digamma)
i0_ = inplace(i0)
polygamma_ = inplace(polygamma)
multigammaln_ = inplace(multigammaln)
gammainc_ = inplace(gammainc)
gammaincc_ = inplace(gammaincc)
