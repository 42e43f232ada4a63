"""Signs and magnitudes."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Number, Tensor, constant, elementwise, filled_like, inplace, op
from paddle_adapter.tensor.math.arithmetic import times
from paddle_adapter.tensor.math.complex_numbers import conjugate

__all__ = ["abs", "abs_", "copysign", "copysign_", "heaviside", "sgn", "sign", "signbit"]


def flat(g: Tensor) -> Tensor:
    """The gradient rule of a step function."""
    return filled_like(g, 0)


def _sign_gradient(g: Tensor, x: Tensor) -> Tensor:
    direction, zero = _sign(x), x == 0
    across = g - direction * ops.real(conjugate(g) * direction)
    return ops.where(zero, 0, across / ops.where(zero, 1, _abs(x)))


def _step(b: Backend, x: Array, y: Array) -> Array:
    step = b.xp.where(x == 0, y, b.xp.astype(x > 0, y.dtype))
    return b.xp.where(x == x, step, x)  # NaN passes on


_real_sign = elementwise("sign", None, flat, kinds="if")
_complex_sign = elementwise("complex_sign", "sign", _sign_gradient, kinds="c")


def _sign(x: Tensor) -> Tensor:
    return _complex_sign(x) if x.dtype.kind == "c" else _real_sign(x)


_abs = elementwise("abs", None, lambda g, x: times(g, _sign(x)), kinds="ifc", returns="real")
_signbit = elementwise("signbit", kinds="f", returns="bool")
_copysign = elementwise("copysign", None, lambda g, x, out: g * _sign(x) * _sign(out), flat, kinds="f")
_heaviside = elementwise("heaviside", _step, flat, lambda g, x: ops.where(x == 0, g, 0), kinds="if")


@op
def abs(x: Tensor, name: str | None = None) -> Tensor:
    """The magnitude of each element.

    Complex numbers give real ones. The gradient at 0 is 0.

    >>> paddle.abs(paddle.to_tensor([-2, 3])).tolist()
    [2, 3]
    """
    return _abs(x)


@op
def sign(x: Tensor, name: str | None = None) -> Tensor:
    """-1, 0 or 1 for real elements, and `x / abs(x)` for complex ones.

    >>> paddle.sign(paddle.to_tensor([-3.0, 0.0, 0.5])).tolist()
    [-1.0, 0.0, 1.0]
    """
    return _sign(x)


@op
def sgn(x: Tensor, name: str | None = None) -> Tensor:
    """The same as `sign`."""
    return _sign(x)


@op
def signbit(x: Tensor, name: str | None = None) -> Tensor:
    """Whether each sign bit is set, as it is in -0.0."""
    return _signbit(x)


@op
def heaviside(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """1 where `x` is positive, `y` where it is 0, and 0 elsewhere."""
    return _heaviside(x, y)


@op
def copysign(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """The magnitude of `x` with the sign of `y`."""
    if x.dtype.kind in "bi":
        size = _abs(x)
        return ops.where(_signbit(y if isinstance(y, Tensor) else constant(x._backend, y)), -size, size)
    return _copysign(x, y)


abs_ = inplace(abs, one_step=True)
copysign_ = inplace(copysign)
