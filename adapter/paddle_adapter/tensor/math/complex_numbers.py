"""Building complex tensors and taking them apart."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_operand,
    as_type,
    broadcast_shapes,
    check_kind,
    copy,
    elementwise,
    filled_like,
    op,
    primitive,
    promote_types,
    widen,
)
from paddle_adapter.core.dtypes import complex_dtype, real_dtype
from paddle_backends.extras import special
from paddle_backends.extras.activation import clamp

__all__ = ["angle", "complex", "conj", "imag", "polar", "real"]

_conj = elementwise("conj", None, lambda g: _conj(g), kinds="c")
_real_angle = elementwise(
    "angle",
    lambda b, x: b.xp.astype(x < 0, x.dtype) * math.pi + clamp(b, x, 0, 0),  # the last term keeps NaN
    lambda g: filled_like(g, 0),
    kinds="f",
)


@primitive(lambda g: _complex(g, filled_like(g, 0)), view=True)
def _real(b: Backend, x: Array) -> Array:
    return b.xp.real(x)


@primitive(lambda g: _complex(filled_like(g, 0), g), view=True)
def _imag(b: Backend, x: Array) -> Array:
    return b.xp.imag(x)


@primitive(lambda g: _real(g), lambda g: _imag(g))
def _complex(b: Backend, real: Array, imag: Array) -> Array:
    return special.complex_from_parts(b, real, imag)


def conjugate(x: Tensor) -> Tensor:
    """For gradient rules, which mostly meet real tensors."""
    return _conj(x) if x.dtype.kind == "c" else x


@op
def conj(x: Tensor, name: str | None = None) -> Tensor:
    """The complex conjugate; a copy of a real tensor."""
    return _conj(x) if x.dtype.kind == "c" else copy(x)


@op
def real(x: Tensor, name: str | None = None) -> Tensor:
    """A view of the real part; a real tensor itself."""
    return _real(x) if x.dtype.kind == "c" else x


@op
def imag(x: Tensor, name: str | None = None) -> Tensor:
    """A view of the imaginary part; zeros for a real tensor."""
    return _imag(x) if x.dtype.kind == "c" else filled_like(x, 0)


@op
def angle(x: Tensor, name: str | None = None) -> Tensor:
    """The phase of each element, in radians."""
    if x.dtype.kind == "c":
        return ops.atan2(_imag(x), _real(x))
    return _real_angle(x)


@op
def complex(real: Tensor, imag: Tensor, name: str | None = None) -> Tensor:
    """`real + 1j * imag`."""
    broadcast_shapes("complex", real._shape, imag._shape)
    check_kind("complex", real, "if")
    check_kind("complex", imag, "if")
    dtype = real_dtype(complex_dtype(promote_types(real.dtype, imag.dtype)))
    return _complex(as_type(real, dtype), as_type(imag, dtype))


@op
def polar(abs: Tensor, angle: Tensor, name: str | None = None) -> Tensor:
    """The complex numbers of modulus `abs` and phase `angle`."""
    abs = as_operand(abs, angle)
    return complex(widen(abs) * ops.cos(widen(angle)), widen(abs) * ops.sin(widen(angle)))
