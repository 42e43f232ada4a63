"""Exponentials, logarithms and roots."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, inplace, op, unary

__all__ = ["exp", "exp_", "log", "log_", "sqrt", "sqrt_"]

_exp = unary("exp", None, lambda g, out: g * ops.conj(out))
_log = unary("log", None, lambda g, x: g / ops.conj(x))
_sqrt = unary("sqrt", None, lambda g, out: g / ops.conj(2 * out))


@op
def exp(x: Tensor, name: str | None = None) -> Tensor:
    """e to the power of each element."""
    return _exp(x)


@op
def log(x: Tensor, name: str | None = None) -> Tensor:
    """The natural logarithm of each element."""
    return _log(x)


@op
def sqrt(x: Tensor, name: str | None = None) -> Tensor:
    """The square root of each element."""
    return _sqrt(x)


exp_, log_, sqrt_ = inplace(exp), inplace(log), inplace(sqrt)
