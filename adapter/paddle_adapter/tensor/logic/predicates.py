"""Telling what kind of number each element is."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, elementwise, full_on, op
from paddle_adapter.core.dtypes import bool_

__all__ = ["isfinite", "isinf", "isnan", "isneginf", "isposinf", "isreal"]

_isnan = elementwise("isnan", returns="bool")
_isinf = elementwise("isinf", returns="bool")
_isfinite = elementwise("isfinite", returns="bool")


def _everywhere(x: Tensor, answer: bool) -> Tensor:
    return full_on(x._backend, x._array.shape, int(answer), bool_)


@op
def isnan(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is NaN."""
    return _isnan(x) if x.dtype.kind not in "bi" else _everywhere(x, False)


@op
def isinf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is infinite."""
    return _isinf(x) if x.dtype.kind not in "bi" else _everywhere(x, False)


@op
def isfinite(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is neither infinite nor NaN."""
    return _isfinite(x) if x.dtype.kind not in "bi" else _everywhere(x, True)


@op
def isposinf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is positive infinity."""
    return ops.greater_equal(x, math.inf)


@op
def isneginf(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element is negative infinity."""
    return ops.less_equal(x, -math.inf)


@op
def isreal(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each element has no imaginary part."""
    return ops.equal(ops.imag(x), 0) if x.dtype.kind == "c" else _everywhere(x, True)
