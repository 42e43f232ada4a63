"""The arithmetic operators."""

from __future__ import annotations

from paddle_adapter.core import (
    Array,
    Backend,
    Number,
    Tensor,
    binary,
    inplace,
    op,
    primitive,
    unary,
    wrong_type,
)
from paddle_adapter.core.elementwise import plus

__all__ = ["add", "add_", "conj", "multiply", "multiply_", "neg", "neg_", "subtract", "subtract_"]

# Complex gradients follow Paddle and PyTorch: the conjugate of the derivative, times the incoming gradient.
minus = binary("subtract", None, lambda g: g, lambda g: -g)
times = binary("multiply", None, lambda g, y: g * conj(y), lambda g, x: g * conj(x))
over = binary("divide", None, lambda g, y: g / conj(y), lambda g, x, y: -g * conj(x / y / y), kinds="fc")
negated = unary("negative", None, lambda g: -g, kinds="ifc")


@primitive(lambda g: conj(g))
def _conj(b: Backend, x: Array) -> Array:
    return b.xp.conj(x)


def _check_tensors(name: str, x: object, y: object) -> None:
    if not (isinstance(x, Tensor) and isinstance(y, Tensor)):
        raise wrong_type(f"{name} takes two tensors, not {type(x).__name__} and {type(y).__name__}")


@op
def add(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x + alpha * y`."""
    _check_tensors("add", x, y)
    return plus(x, y if alpha == 1 else times(y, alpha))


@op
def subtract(x: Tensor, y: Tensor, name: str | None = None, *, alpha: Number = 1) -> Tensor:
    """`x - alpha * y`."""
    _check_tensors("subtract", x, y)
    return minus(x, y if alpha == 1 else times(y, alpha))


@op
def multiply(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x * y`."""
    _check_tensors("multiply", x, y)
    return times(x, y)


@op
def neg(x: Tensor, name: str | None = None) -> Tensor:
    """`-x`."""
    return negated(x)


@op
def conj(x: Tensor, name: str | None = None) -> Tensor:
    """The complex conjugate; a real tensor itself."""
    return _conj(x) if x.dtype.kind == "c" else x


add_, subtract_, multiply_, neg_ = inplace(add), inplace(subtract), inplace(multiply), inplace(neg)
