"""Choosing elements by a condition."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Number,
    Tensor,
    as_int,
    as_number,
    as_type,
    broadcast,
    broadcast_shapes,
    constant,
    full_on,
    inplace,
    invalid,
    op,
    primitive,
    promote,
    reshaped,
    scalar_on,
    summed,
    wrong_type,
)
from paddle_adapter.core.dtypes import bool_, int64
from paddle_adapter.core.errors import ArgumentTypeError
from paddle_adapter.core.promotion import promote_scalar
from paddle_backends.extras import indexing

__all__ = [
    "argwhere",
    "masked_fill",
    "masked_fill_",
    "masked_scatter",
    "masked_scatter_",
    "masked_select",
    "nonzero",
    "where",
    "where_",
]


_where = primitive(
    None,
    lambda g, condition: where(condition, g, 0),
    lambda g, condition: where(condition, 0, g),
    shielded=False,
    inputs=["condition", "x", "y"],
)(indexing.choose)
true_positions = primitive(shielded=False, inputs=["mask"])(indexing.true_positions)
_true_coordinates = primitive(shielded=False, inputs=["mask"])(indexing.true_coordinates)
take_masked = primitive(
    lambda g, x_shape, mask: _unmasked(g, mask, shape=x_shape), None, shielded=False, inputs=["x", "mask"]
)(indexing.take_masked)


@primitive(lambda g, mask: take_masked(g, mask), None)
def _unmasked(b: Backend, x: Array, mask: Array, *, shape: tuple[int, ...]) -> Array:
    out = b.xp.zeros((math.prod(mask.shape), *shape[mask.ndim :]), dtype=x.dtype)
    indexing.put_at(b, out, indexing.true_positions(b, b.xp.reshape(mask, out.shape[:1])), x)
    return b.xp.reshape(out, shape)


def _operand(b: Backend, value: Any, dtype: DataType) -> Tensor:
    if isinstance(value, Tensor):
        return as_type(value, dtype)
    return scalar_on(b, as_number(value, "A value"), dtype)


def _choose(name: str, condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    try:
        return _where(condition, x, y)
    except ValueError:
        broadcast_shapes(name, condition._shape, x._shape, y._shape)
        raise


@op
def where(
    condition: Tensor,
    x: Tensor | Number | None = None,
    y: Tensor | Number | None = None,
    name: str | None = None,
) -> Any:
    """`x` where `condition` holds, and `y` elsewhere. Without them, `nonzero(condition, as_tuple=True)`.

    All three broadcast, and `x` and `y` may be numbers. Both sides are computed, so a NaN in the gradient of the side
    that is not chosen still reaches its inputs.

    >>> x = paddle.to_tensor([-1.0, 2.0])
    >>> paddle.where(x > 0, x, 0.0).tolist()
    [0.0, 2.0]
    """
    if x is None or y is None:
        if x is not y:
            raise invalid("where needs both x and y, or neither")
        return nonzero(condition, True)
    if condition.dtype is not bool_:
        raise wrong_type(f"The condition of where must be a bool Tensor, not {condition.dtype}")
    b = condition._backend
    if isinstance(x, Tensor) and isinstance(y, Tensor):
        if x.dtype is y.dtype:
            return _choose("where", condition, x, y)
        dtype = promote("where", x, y)
    else:
        tensor, number = (x, y) if isinstance(x, Tensor) else (y, x)
        tensor = tensor if isinstance(tensor, Tensor) else constant(b, tensor)
        dtype = promote_scalar(tensor.dtype, as_number(number, "An operand of where"))
    return _choose("where", condition, _operand(b, x, dtype), _operand(b, y, dtype))


@op
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | Number, name: str | None = None) -> Tensor:
    """`value`, in the dtype of `x`, where `mask` is not zero, and `x` elsewhere."""
    return _choose("masked_fill", as_type(mask, bool_), _operand(x._backend, value, x.dtype), x)


class _NotAMask(ArgumentTypeError, AssertionError):
    """Paddle's `masked_scatter` asserts, where its `masked_select` checks the type."""


def _with_mask(name: str, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """Both in one shape, of one axis or more."""
    if mask.dtype is not bool_:
        raise _NotAMask(f"(InvalidArgument) The mask of {name} must be bool, not {mask.dtype.label}")
    if x._array.shape == mask._array.shape != ():
        return x, mask
    shape = broadcast_shapes(name, x._shape, mask._shape, (1,))
    return broadcast(x, shape=shape), broadcast(mask, shape=shape)


@op
def masked_select(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """A vector of the elements where `mask` holds, after both are broadcast.

    >>> x = paddle.to_tensor([[1, 5], [7, 2]])
    >>> paddle.masked_select(x, x > 2).tolist()
    [5, 7]
    """
    return take_masked(*_with_mask("masked_select", x, mask))


@op(aliases={"source": "value"})
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor:
    """A copy that has the elements of `value`, in order, where `mask` holds."""
    shape = broadcast_shapes("masked_scatter", x._shape, mask._shape)
    x, mask = _with_mask("masked_scatter", x, mask)
    if value.dtype is not x.dtype:
        raise AssertionError(f"masked_scatter needs a value of dtype {x.dtype.label}, but got {value.dtype.label}")
    count, source = as_int(summed(as_type(mask, int64), axes=tuple(range(mask.ndim))), "A count"), ops.ravel(value)
    if count > source._shape[0]:
        raise AssertionError(f"masked_scatter needs {count} values, but got {source._shape[0]}")
    return reshaped(_where(mask, _unmasked(source[:count], mask, shape=x._shape), x), shape)


@op
def nonzero(x: Tensor, as_tuple: bool = False) -> Any:
    """The coordinates of the elements that are not zero: one row for each, or one vector for each axis.

    With `as_tuple`, it gives the vectors, which can index `x`.

    >>> paddle.nonzero(paddle.to_tensor([[0, 5], [7, 0]])).tolist()
    [[0, 1], [1, 0]]
    """
    mask = as_type(x, bool_)
    if not mask._array.ndim:
        count = true_positions(reshaped(mask, (1,)))[0]._shape[0]
        return () if as_tuple else full_on(x._backend, (count, 0), 0, int64)
    return true_positions(mask) if as_tuple else _true_coordinates(mask)


@op
def argwhere(input: Tensor) -> Tensor:
    """One row of coordinates for each element that is not zero."""
    return nonzero(input)


masked_fill_ = inplace(masked_fill)
masked_scatter_ = inplace(masked_scatter)
where_ = inplace(where, target=1)
