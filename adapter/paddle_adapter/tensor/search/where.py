"""Choosing elements by a condition."""

from __future__ import annotations

from paddle_adapter.core import (
    Array,
    Backend,
    Number,
    Tensor,
    as_number,
    as_type,
    constant,
    full_on,
    invalid,
    op,
    primitive,
    promote,
)
from paddle_adapter.core.dtypes import bool_
from paddle_adapter.core.promotion import promote_scalar

__all__ = ["where"]


@primitive(None, lambda g, condition: where(condition, g, 0), lambda g, condition: where(condition, 0, g))
def _where(b: Backend, condition: Array, x: Array, y: Array) -> Array:
    return b.xp.where(condition, x, y)


@primitive()
def true_positions(b: Backend, mask: Array) -> tuple[Array, ...]:
    """For each axis, the index of every True element."""
    return tuple(b.xp.nonzero(mask))


@op
def where(
    condition: Tensor,
    x: Tensor | Number | None = None,
    y: Tensor | Number | None = None,
    name: str | None = None,
) -> Tensor:
    """`x` where `condition` holds, and `y` elsewhere."""
    if condition.dtype is not bool_:
        raise invalid(f"The condition of where must be bool, not {condition.dtype.label}")
    b = condition._backend
    if isinstance(x, Tensor) and isinstance(y, Tensor):
        dtype = promote("where", x, y)
    else:
        tensor, number = (x, y) if isinstance(x, Tensor) else (y, x)
        tensor = tensor if isinstance(tensor, Tensor) else constant(b, tensor)
        dtype = promote_scalar(tensor.dtype, as_number(number, "An operand of where"))
    x, y = (as_type(v, dtype) if isinstance(v, Tensor) else full_on(b, (), v, dtype) for v in (x, y))
    return _where(condition, x, y)
