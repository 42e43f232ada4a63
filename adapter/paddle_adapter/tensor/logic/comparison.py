"""Comparing elements."""

from __future__ import annotations

from paddle_adapter.core import Number, Tensor, binary, op

__all__ = ["equal", "greater_equal", "greater_than", "less_equal", "less_than", "not_equal"]

_equal = binary("equal", kinds="bifc", returns="bool")
_not_equal = binary("not_equal", kinds="bifc", returns="bool")
_less = binary("less", kinds="if", returns="bool")
_less_equal = binary("less_equal", kinds="if", returns="bool")


@op
def equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x == y`."""
    return _equal(x, y)


@op
def not_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x != y`."""
    return _not_equal(x, y)


@op
def less_than(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x < y`."""
    return _less(x, y)


@op
def less_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x <= y`."""
    return _less_equal(x, y)


@op
def greater_than(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x > y`."""
    return _less(y, x)


@op
def greater_equal(x: Tensor, y: Tensor | Number, name: str | None = None) -> Tensor:
    """`x >= y`."""
    return _less_equal(y, x)
