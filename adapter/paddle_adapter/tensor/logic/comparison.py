"""Comparing elements."""

from __future__ import annotations

from collections.abc import Callable

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Number,
    Tensor,
    as_number,
    as_type,
    differ,
    elementwise,
    full_on,
    inplace,
    invalid,
    op,
)
from paddle_adapter.core.dtypes import bool_, float64

__all__ = [
    "allclose",
    "eq",
    "equal",
    "equal_",
    "equal_all",
    "ge",
    "greater",
    "greater_equal",
    "greater_equal_",
    "greater_than",
    "greater_than_",
    "gt",
    "isclose",
    "le",
    "less",
    "less_",
    "less_equal",
    "less_equal_",
    "less_than",
    "less_than_",
    "lt",
    "ne",
    "not_equal",
    "not_equal_",
]


def _ordering(name: str, strictly: str) -> Callable[..., Tensor]:
    """The standard's comparison `name`, for complex numbers too: their real parts decide by `strictly` unless equal."""

    def by_parts(b: Backend, x: Array, y: Array) -> Array:
        xp = b.xp
        tied = (xp.real(x) == xp.real(y)) & getattr(xp, name)(xp.imag(x), xp.imag(y))
        return getattr(xp, strictly)(xp.real(x), xp.real(y)) | tied

    return elementwise(name, arity=2, kinds="if", returns="bool", complex_order=by_parts)


equals = elementwise("equal", kinds="bifc", returns="bool", arity=2)
differs = elementwise("not_equal", kinds="bifc", returns="bool", arity=2)
below = _ordering("less", strictly="less")
at_most = _ordering("less_equal", strictly="less")
above = _ordering("greater", strictly="greater")
at_least = _ordering("greater_equal", strictly="greater")


def _are_close(b: Backend, x: Array, y: Array, *, rtol: float, atol: float, equal_nan: bool) -> Array:
    gap = b.xp.abs(x - y)
    close = ((gap <= atol + rtol * b.xp.abs(y)) & b.xp.isfinite(gap)) | (x == y)
    return close | (b.xp.isnan(x) & b.xp.isnan(y)) if equal_nan else close


_isclose = elementwise("isclose", _are_close, kinds="fc", returns="bool", arity=2)


@op
def equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x == y` for each pair, after broadcasting. For one answer, as PyTorch's `equal` gives, use `equal_all`.

    >>> paddle.equal(paddle.to_tensor([1, 2]), paddle.to_tensor([1, 3])).tolist()
    [True, False]
    """
    return equals(x, y)


@op
def not_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x != y`."""
    return differs(x, y)


@op
def less_than(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x < y`."""
    return below(x, y)


@op
def less_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x <= y`."""
    return at_most(x, y)


@op
def greater_than(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x > y` for each pair, after broadcasting. A comparison with NaN is False.

    >>> paddle.greater_than(paddle.to_tensor([1, 2, 3]), paddle.to_tensor(2)).tolist()
    [False, False, True]
    """
    return above(x, y)


@op
def greater_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x >= y`."""
    return at_least(x, y)


@op
def equal_all(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether the shapes and all the elements are equal.

    The answer is a 0-D tensor. Nothing broadcasts.

    >>> x = paddle.ones([2])
    >>> paddle.equal_all(x, x).item(), paddle.equal_all(x, x[:1]).item()
    (True, False)
    """
    return full_on(x._backend, (), False, bool_) if differ(x._array.shape, y._array.shape) else ops.all(equals(x, y))


@op
def isclose(
    x: Tensor, y: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False, name: str | None = None
) -> Tensor:
    """`abs(x - y) <= atol + rtol * abs(y)`, for tensors of one shape."""
    if differ(x._array.shape, y._array.shape):
        raise RuntimeError(
            f"(PreconditionNotMet) isclose needs one shape, but got {list(x._shape)} and {list(y._shape)}"
        )
    if x.dtype.kind in "bi" and y.dtype.kind in "bi":
        x, y = as_type(x, float64), as_type(y, float64)
    rtol, atol = as_number(rtol, "The rtol of isclose"), as_number(atol, "The atol of isclose")
    if rtol < 0 or atol < 0:
        raise invalid(f"isclose needs tolerances of 0 or more, but got rtol {rtol} and atol {atol}")
    return _isclose(x, y, rtol=rtol, atol=atol, equal_nan=equal_nan)


@op
def allclose(
    x: Tensor, y: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False, name: str | None = None
) -> Tensor:
    """Whether `abs(x - y) <= atol + rtol * abs(y)` everywhere, as a 0-D tensor.

    NaN is close to nothing, unless `equal_nan`. Near 0 only `atol` counts, and its default is tight for float32.

    >>> paddle.allclose(paddle.to_tensor([1.0]), paddle.to_tensor([1.000001])).item()
    True
    >>> paddle.allclose(paddle.to_tensor([0.0]), paddle.to_tensor([0.000001])).item()
    False
    """
    return ops.all(isclose(x, y, rtol, atol, equal_nan))


equal_ = inplace(equal)
not_equal_ = inplace(not_equal)
less_than_ = inplace(less_than)
less_equal_ = inplace(less_equal)
greater_than_ = inplace(greater_than)
greater_equal_ = inplace(greater_equal)
eq = equal
ne = not_equal
lt = less = less_than
le = less_equal
gt = greater = greater_than
ge = greater_equal
less_ = less_than_
