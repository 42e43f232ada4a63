"""The standard's elementwise functions: ours, after its promotion."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.array_api.dtypes import alike, floating, truth
from paddle_adapter.array_api.searching import nonzero
from paddle_adapter.core import Tensor, as_type


def _binary(
    function: Callable[..., Tensor], prepare: Callable[[Tensor], Tensor] = lambda x: x
) -> Callable[..., Tensor]:
    def standard(x1: Any, x2: Any, /) -> Tensor:
        return function(*map(prepare, alike(x1, x2)))

    standard.__name__, standard.__doc__ = function.__name__, function.__doc__
    return standard


add, subtract, multiply = map(_binary, (ops.add, ops.subtract, ops.multiply))
floor_divide, remainder, pow = map(_binary, (ops.floor_divide, ops.remainder, ops.pow))
maximum, minimum = map(_binary, (ops.maximum, ops.minimum))
equal, not_equal, less, less_equal = map(_binary, (ops.equal, ops.not_equal, ops.less, ops.less_equal))
greater, greater_equal = map(_binary, (ops.greater_than, ops.greater_equal))
logical_and, logical_or, logical_xor = map(_binary, (ops.logical_and, ops.logical_or, ops.logical_xor))
bitwise_and, bitwise_or, bitwise_xor = map(_binary, (ops.bitwise_and, ops.bitwise_or, ops.bitwise_xor))
bitwise_left_shift, bitwise_right_shift = map(_binary, (ops.bitwise_left_shift, ops.bitwise_right_shift))
divide, atan2, copysign, hypot, logaddexp, nextafter = (
    _binary(function, floating)
    for function in (ops.divide, ops.atan2, ops.copysign, ops.hypot, ops.logaddexp, ops.nextafter)
)


def real(x: Tensor, /) -> Tensor:
    return ops.real(x) if x.dtype.kind == "c" else x


def imag(x: Tensor, /) -> Tensor:
    return ops.imag(x) if x.dtype.kind == "c" else ops.zeros_like(x)


def sign(x: Tensor, /) -> Tensor:
    return ops.sgn(x) if x.dtype.kind == "c" else ops.where(ops.isnan(x), x, ops.sign(x))


def clip(x: Tensor, /, min: Any = None, max: Any = None) -> Tensor:
    bounded = x if min is None else maximum(x, min)
    return as_type(bounded if max is None else minimum(bounded, max), x.dtype)


def where(condition: Tensor, x1: Any = None, x2: Any = None, /) -> Any:
    """With only a condition it is `nonzero`, as scikit-learn expects."""
    if x1 is None and x2 is None:
        return nonzero(condition)
    x, y = alike(x1, x2, beside=condition)
    return ops.where(truth(condition), x, y)
