"""Exponentials and logarithms."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Number, Tensor, as_type, elementwise, inplace, op, widen
from paddle_adapter.tensor.math.arithmetic import times
from paddle_adapter.tensor.math.complex_numbers import conjugate
from paddle_adapter.tensor.math.division import over

__all__ = [
    "exp",
    "exp_",
    "expm1",
    "expm1_",
    "log",
    "log1p",
    "log1p_",
    "log2",
    "log2_",
    "log10",
    "log10_",
    "log_",
    "logaddexp",
    "logit",
    "logit_",
    "sigmoid",
    "sigmoid_",
]

_exp = elementwise("exp", None, lambda g, out: times(g, conjugate(out)))
_expm1 = elementwise("expm1", None, lambda g, x: times(g, conjugate(_exp(x))))
_log = elementwise("log", None, lambda g, x: over(g, conjugate(x)))
_log2 = elementwise("log2", None, lambda g, x: over(g / math.log(2), conjugate(x)))
_log10 = elementwise("log10", None, lambda g, x: over(g / math.log(10), conjugate(x)))
_log1p = elementwise("log1p", None, lambda g, x: over(g, conjugate(x + 1)))
_logaddexp = elementwise(
    "logaddexp", None, lambda g, x, y: g * _sigmoid(x - y), lambda g, x, y: g * _sigmoid(y - x), kinds="f"
)
_logit = elementwise(
    "logit",
    lambda b, x: b.xp.log(x / (1 - x)),
    lambda g, x: ops.where((x < 0) | (x > 1), math.nan, g / (x * (1 - x))),
    kinds="f",
)
_sigmoid = elementwise(
    "sigmoid", lambda b, x: b.xp.reciprocal(1 + b.xp.exp(-x)), lambda g, out: _through_sigmoid(g, conjugate(out))
)
_through_sigmoid = elementwise(
    "through_sigmoid",
    lambda b, g, out: (1 - out) * out * g,
    lambda g, y: _through_sigmoid(g, conjugate(y)),
    lambda g, x, y: g * conjugate(x * (1 - 2 * y)),
    kinds="ifc",
)


@op
def exp(x: Tensor, name: str | None = None) -> Tensor:
    """e to the power of each element.

    Integers give float32.

    >>> paddle.exp(paddle.to_tensor([0, 1])).tolist()
    [1.0, 2.718...]
    """
    return _exp(x)


@op
def expm1(x: Tensor, name: str | None = None) -> Tensor:
    """`exp(x) - 1`, accurate near 0."""
    return _expm1(x)


@op
def log(x: Tensor, name: str | None = None) -> Tensor:
    """The natural logarithm of each element.

    0 gives -inf and a negative element NaN, with no warning.

    >>> paddle.log(paddle.to_tensor([1.0, 0.0, -1.0])).tolist()
    [0.0, -inf, nan]
    """
    return _log(x)


@op
def log2(x: Tensor, name: str | None = None) -> Tensor:
    """The logarithm to base 2."""
    return _log2(x)


@op
def log10(x: Tensor, name: str | None = None) -> Tensor:
    """The logarithm to base 10."""
    return _log10(x)


@op
def log1p(x: Tensor, name: str | None = None) -> Tensor:
    """`log(1 + x)`, accurate near 0."""
    return _log1p(x)


@op
def logaddexp(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`log(exp(x) + exp(y))`, without overflow."""
    return _logaddexp(x, y)


@op
def sigmoid(x: Tensor, name: str | None = None) -> Tensor:
    """`1 / (1 + exp(-x))`.

    >>> paddle.nn.functional.sigmoid(paddle.to_tensor([0.0, 2.0])).tolist()
    [0.5, 0.8807...]
    """
    return _sigmoid(x)


@op
def logit(x: Tensor, eps: float | None = None, name: str | None = None) -> Tensor:
    """`log(x / (1 - x))`, with `x` first clipped to `[eps, 1 - eps]`."""
    if not eps:
        return _logit(x)
    out = _logit(ops.clip(widen(x), eps, 1 - eps))
    return as_type(out, x.dtype) if x.dtype.is_half else out


exp_ = inplace(exp, one_step=True)
expm1_ = inplace(expm1)
log_ = inplace(log, one_step=True)
log2_ = inplace(log2)
log10_ = inplace(log10)
log1p_ = inplace(log1p)
sigmoid_ = inplace(sigmoid, one_step=True)
logit_ = inplace(logit)
