"""Logic on truth values and on bits."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, elementwise, inplace, op, write_out
from paddle_adapter.core.dtypes import bool_, uint8
from paddle_adapter.tensor.logic.comparison import differs

__all__ = [
    "bitwise_and",
    "bitwise_and_",
    "bitwise_invert",
    "bitwise_invert_",
    "bitwise_left_shift",
    "bitwise_left_shift_",
    "bitwise_not",
    "bitwise_not_",
    "bitwise_or",
    "bitwise_or_",
    "bitwise_right_shift",
    "bitwise_right_shift_",
    "bitwise_xor",
    "bitwise_xor_",
    "logical_and",
    "logical_and_",
    "logical_not",
    "logical_not_",
    "logical_or",
    "logical_or_",
    "logical_xor",
    "logical_xor_",
]

both = elementwise("bitwise_and", kinds="bi", arity=2)
either = elementwise("bitwise_or", kinds="bi", arity=2)
just_one = elementwise("bitwise_xor", kinds="bi", arity=2)
inverted = elementwise("bitwise_invert", kinds="bi")
shifted_left = elementwise("bitwise_left_shift", kinds="i", arity=2)
shifted_right = elementwise("bitwise_right_shift", kinds="i", arity=2)


def _truth(x: Any) -> Tensor:
    return x if x.dtype is bool_ else differs(x, 0)


@op
def logical_and(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Where neither is 0.

    The shapes broadcast, and the result is bool for any dtype.

    >>> paddle.logical_and(paddle.to_tensor([0, 1, 2]), paddle.to_tensor([1, 0, 1])).tolist()
    [False, False, True]
    """
    return both(x, y) if x.dtype is y.dtype is bool_ else both(_truth(x), _truth(y))


@op
def logical_or(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Where at least one is not 0.

    The shapes broadcast, and the result is bool for any dtype.

    >>> paddle.logical_or(paddle.to_tensor([0, 0, 2]), paddle.to_tensor([0, 1, 0])).tolist()
    [False, True, True]
    """
    return either(x, y) if x.dtype is y.dtype is bool_ else either(_truth(x), _truth(y))


@op
def logical_xor(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Where just one is 0."""
    return just_one(_truth(x), _truth(y))


@op
def logical_not(x: Tensor, name: str | None = None) -> Tensor:
    """Where `x` is 0.

    >>> paddle.logical_not(paddle.to_tensor([0, 2])).tolist()
    [True, False]
    """
    return inverted(_truth(x))


@op
def bitwise_and(x: Tensor, y: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x & y`."""
    return write_out(out, both(x, y))


@op
def bitwise_or(x: Tensor, y: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x | y`."""
    return write_out(out, either(x, y))


@op
def bitwise_xor(x: Tensor, y: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x ^ y`."""
    return write_out(out, just_one(x, y))


@op
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`~x`."""
    return write_out(out, inverted(x))


@op
def bitwise_left_shift(
    x: Tensor, y: Tensor, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x << y`. To the left, arithmetic and logical shifts are the same."""
    return write_out(out, shifted_left(x, y))


@op
def bitwise_right_shift(
    x: Tensor, y: Tensor, is_arithmetic: bool = True, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x >> y`, filling with the sign bit if `is_arithmetic`, or else with zeros."""
    result = shifted_right(x, y)
    if not is_arithmetic and result.dtype is not uint8:
        # One step with the sign bit cleared leaves a positive number, for which both shifts agree.
        halved = both(shifted_right(x, 1), (1 << 8 * result.dtype.itemsize - 1) - 1)
        moved = shifted_right(halved, ops.where(y == 0, 0, y - 1))
        result = ops.where(y == 0, result, moved)
    return write_out(out, result)


logical_and_ = inplace(logical_and)
logical_or_ = inplace(logical_or)
logical_xor_ = inplace(logical_xor)
logical_not_ = inplace(logical_not)
bitwise_left_shift_ = inplace(bitwise_left_shift)
bitwise_right_shift_ = inplace(bitwise_right_shift)
# These twins lack the `out` of their ops.
bitwise_and_ = inplace(op(name="bitwise_and")(lambda x, y, name=None: both(x, y)))
bitwise_or_ = inplace(op(name="bitwise_or")(lambda x, y, name=None: either(x, y)))
bitwise_xor_ = inplace(op(name="bitwise_xor")(lambda x, y, name=None: just_one(x, y)))
bitwise_not_ = inplace(op(name="bitwise_not")(lambda x, name=None: inverted(x)), one_step=True)
bitwise_invert = bitwise_not
bitwise_invert_ = bitwise_not_
