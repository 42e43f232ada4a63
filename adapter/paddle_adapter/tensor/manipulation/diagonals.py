"""Diagonals and triangles."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    Number,
    Tensor,
    arange_on,
    as_axis,
    as_int,
    as_number,
    constant,
    copy,
    current_backend,
    differ,
    full_on,
    inplace,
    invalid,
    largest,
    op,
    primitive,
    smallest,
    write,
)
from paddle_adapter.core.host import REAL_TYPES
from paddle_adapter.core.inplace import needs_history
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.tensor.manipulation.shapes import flat
from paddle_adapter.tensor.manipulation.subscripts import as_value, setitem
from paddle_backends.extras import layout

__all__ = ["diag", "diag_embed", "diagflat", "diagonal", "diagonal_scatter", "tril", "tril_", "triu", "triu_"]


def _length(rows: int, columns: int, offset: int) -> int:
    return largest(smallest(rows + smallest(offset, 0), columns - largest(offset, 0)), 0)


@primitive(
    lambda g, offset, axes: _overwritten(g, full_on(g._backend, (), 0, g.dtype), offset=offset, axes=axes),
    lambda g, offset, axes: copy(_diagonal(g, offset=offset, axes=axes)),
    shielded=False,
)
def _overwritten(b: Backend, x: Array, y: Array, *, offset: int, axes: tuple[int, int]) -> Array:
    """A copy of `x` with the last axis of `y` on a diagonal."""
    out = layout.expanded_copy(b, x, x.shape)
    layout.put_diagonal(b, out, y, offset, *axes)
    return out


@primitive(lambda g, offset, axes: copy(_diagonal(g, offset=offset, axes=axes)), shielded=False)
def _embedded(b: Backend, y: Array, *, shape: tuple[int, ...], offset: int, axes: tuple[int, int]) -> Array:
    """Zeros with the last axis of `y` on a diagonal."""
    out = b.xp.zeros(shape, dtype=y.dtype)
    layout.put_diagonal(b, out, y, offset, *axes)
    return out


@primitive(lambda g, x_shape, offset, axes: _embedded(g, shape=x_shape, offset=offset, axes=axes), view=True)
def _diagonal(b: Backend, x: Array, *, offset: int, axes: tuple[int, int]) -> Array:
    return layout.diagonal(b, x, offset, *axes)


def _plane(name: str, rank: int, first: int, second: int) -> tuple[int, int]:
    axes = as_axis(first, rank, name), as_axis(second, rank, name)
    if axes[0] == axes[1]:
        raise invalid(f"{name} needs two different axes, but got {first} and {second} of {rank}")
    return axes


@op(aliases={"dim1": "axis1", "dim2": "axis2"})
def diagonal(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """A view without the two axes, and with their diagonal as its last axis."""
    return _diagonal(x, offset=as_int(offset, "The offset"), axes=_plane("diagonal", x._array.ndim, axis1, axis2))


@op
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Square matrices on the axes `dim1` and `dim2`, with the last axis of `input` on a diagonal."""
    if isinstance(input, list | tuple | np.ndarray):
        input = constant(current_backend(), input)
    axes, shape = _plane("diag_embed", input.ndim + 1, dim1, dim2), list(input._shape)
    side = shape.pop() + abs(offset)
    for axis in sorted(axes):
        shape.insert(axis, side)
    return _embedded(input, shape=tuple(shape), offset=offset, axes=axes)


@op(aliases={"diagonal": "offset"})
def diag(x: Tensor, offset: int = 0, padding_value: Number = 0, name: str | None = None) -> Tensor:
    """A copy of a matrix's diagonal, or a matrix of `padding_value` with a vector on its diagonal.

    A positive `offset` picks a diagonal above the main one.

    >>> paddle.diag(paddle.to_tensor([1, 2])).tolist(), paddle.diag(paddle.to_tensor([[1, 2], [3, 4]])).tolist()
    ([[1, 0], [0, 2]], [1, 4])
    """
    if x.ndim > 2:
        raise invalid(f"diag takes a vector or a matrix, but got the shape {list(x._shape)}")
    if x.ndim == 2:
        return copy(_diagonal(x, offset=offset, axes=(0, 1)))
    shape = (math.prod(x._shape) + abs(offset),) * 2
    padding_value = as_number(padding_value, "The padding_value of diag")
    if padding_value == 0:
        return _embedded(flat(x), shape=shape, offset=offset, axes=(0, 1))
    return _overwritten(full_on(x._backend, shape, padding_value, x.dtype), flat(x), offset=offset, axes=(0, 1))


@op
def diagflat(x: Tensor, offset: int = 0, name: str | None = None) -> Tensor:
    """A matrix with all elements of `x` on a diagonal."""
    return diag(flat(x), offset)


def _plane_to_fill(x: Tensor, y: Tensor, offset: int, first: int, second: int) -> tuple[int, int]:
    axes, shape = _plane("diagonal_scatter", x.ndim, first, second), x._shape
    expected = [size for axis, size in enumerate(shape) if axis not in axes]
    expected.append(_length(shape[axes[0]], shape[axes[1]], offset))
    if differ(y._shape, expected):
        raise AssertionError(f"This diagonal of {list(shape)} has the shape {expected}, but y has {list(y._shape)}")
    return axes


@op(aliases={"src": "y", "dim1": "axis1", "dim2": "axis2"})
def diagonal_scatter(
    x: Tensor, y: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None
) -> Tensor:
    """A copy of `x` whose `diagonal` is `y`."""
    axes = _plane_to_fill(x, y, offset, axis1, axis2)
    return _overwritten(x, as_value(x, y), offset=offset, axes=axes)


@op
def fill_diagonal_tensor(
    x: Tensor, y: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1, name: str | None = None
) -> Tensor:
    """A copy of `x` whose `diagonal` is `y`."""
    return diagonal_scatter(x, y, offset, dim1, dim2)


@op(mutates=True)
def fill_diagonal_tensor_(
    x: Tensor, y: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1, name: str | None = None
) -> Tensor:
    """`fill_diagonal_tensor`, in place."""
    if needs_history(x, y):
        return write(x, diagonal_scatter(x, y, offset, dim1, dim2))
    axes = _plane_to_fill(x, y, offset, dim1, dim2)
    prepare_write(x)
    layout.put_diagonal(x._backend, x._array, as_value(x, y)._array, offset, *axes)
    mark_written(x)
    return x


def _fill_matrix(b: Backend, matrix: Array, value: Array, offset: int, wrap: bool) -> None:
    """Each repeat is a square of the matrix's width, and one row lies between them."""
    rows, columns = matrix.shape
    repeats = rows // (columns + 1) if wrap else 0
    last = repeats * (columns + 1)
    if repeats:
        squares = layout.regrouped(b, matrix[:last], (repeats, columns + 1, columns))[:, :columns]
        layout.put_diagonal(b, squares, value, offset, 1, 2)
    layout.put_diagonal(b, matrix[last : last + columns], value, offset, 0, 1)


@op(aliases={"fill_value": "value"}, mutates=True)
def fill_diagonal_(x: Tensor, value: Number, offset: int = 0, wrap: bool = False, name: str | None = None) -> Tensor:
    """Write `value` where all indices are equal, but for `offset` on the last. `wrap` repeats down a tall matrix."""
    shape = x._shape
    if len(shape) < 2 or (len(shape) > 2 and differ(shape[1:], shape[:-1])):
        raise invalid(f"fill_diagonal_ needs a matrix or equal sizes on all axes, but got {list(shape)}")
    b = x._backend
    if len(shape) == 2 and type(value) in REAL_TYPES and b.holds_data and b.strided_views and not needs_history(x):
        prepare_write(x)
        _fill_matrix(b, x._array, as_value(x, value)._array, as_int(offset, "The offset"), wrap)
        mark_written(x)
        return x
    rows = arange_on(b, shape[0])
    columns = (rows % (shape[-1] + 1) if wrap else rows) + offset
    inside = (columns >= 0) & (columns < shape[-1]) & (columns - offset < shape[-1])
    return setitem(x, (*[rows[inside]] * (len(shape) - 1), columns[inside]), value)


_triangle: Callable[..., Tensor] = primitive(
    lambda g, offset, upper: _triangle(g, offset=offset, upper=upper), shielded=False, inputs=["x"]
)(layout.triangle)


def _checked_triangle(name: str, x: Tensor, offset: int) -> Tensor:
    if x._array.ndim < 2:
        raise invalid(f"{name} needs 2 axes or more, but got the shape {list(x._shape)}")
    return _triangle(x, offset=as_int(offset, "The diagonal"), upper=name == "triu")


@op
def tril(x: Tensor, diagonal: int = 0, name: str | None = None) -> Tensor:
    """A copy with zeros above a diagonal of the last two axes.

    `diagonal` 0 is the main one, which is kept, and -1 the one below it.

    >>> paddle.tril(paddle.to_tensor([[1, 2], [3, 4]])).tolist()
    [[1, 0], [3, 4]]
    """
    return _checked_triangle("tril", x, diagonal)


@op
def triu(x: Tensor, diagonal: int = 0, name: str | None = None) -> Tensor:
    """A copy with zeros below a diagonal of the last two axes.

    `diagonal` 0 is the main one, which is kept, and 1 the one above it.

    >>> paddle.triu(paddle.to_tensor([[1, 2], [3, 4]]), diagonal=1).tolist()
    [[0, 2], [0, 0]]
    """
    return _checked_triangle("triu", x, diagonal)


tril_ = inplace(tril)
triu_ = inplace(triu)
