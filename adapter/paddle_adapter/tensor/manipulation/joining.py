"""Joining tensors along an axis."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from paddle_adapter.core import (
    IntLike,
    Tensor,
    as_axis,
    full_on,
    invalid,
    op,
    primitive,
    wrong_type,
)
from paddle_adapter.tensor.manipulation.shapes import at_least, with_unit_axes
from paddle_adapter.tensor.manipulation.slices import along, padded, sliced
from paddle_backends.extras import layout

__all__ = [
    "block_diag",
    "cat",
    "column_stack",
    "concat",
    "concatenate",
    "dstack",
    "hstack",
    "row_stack",
    "stack",
    "vstack",
]


def _part_gradients(g: Tensor, xs_shape: Sequence[Any], axis: int, wanted: Sequence[bool]) -> list[Tensor | None]:
    ends = accumulate([shape[axis] for shape in xs_shape])
    return [
        sliced(g, key=along(axis, slice(end - shape[axis], end))) if want else None
        for shape, end, want in zip(xs_shape, ends, wanted)
    ]


joined = primitive(joint=_part_gradients, shielded=False, inputs=["*xs"])(layout.join)
stacked = primitive(
    joint=lambda g, axis, wanted: [sliced(g, key=along(axis, at)) if want else None for at, want in enumerate(wanted)],
    shielded=False,
    inputs=["*xs"],
)(layout.pile)


def _join_gradients(g: Sequence[Tensor | None], x_shape: tuple[int, ...], axis: int, sizes: Sequence[int]) -> Tensor:
    like = next(part for part in g if part is not None)
    parts = [
        full_on(like._backend, (*x_shape[:axis], size, *x_shape[axis + 1 :]), 0, like.dtype) if part is None else part
        for part, size in zip(g, sizes)
    ]
    return joined(*parts, axis=axis)


cut = primitive(_join_gradients, shielded=False, inputs=["x"])(layout.cut)


def check_alike(name: str, x: Sequence[Tensor]) -> None:
    """Refuse all but a list of tensors of one dtype."""
    if type(x) is not list and not isinstance(x, (list, tuple)):
        raise wrong_type(f"{name} needs a list of tensors, not a {type(x).__name__}")
    if not x:
        raise invalid(f"{name} needs at least one tensor")
    first = x[0]
    for part in x:
        if not isinstance(part, Tensor):
            raise wrong_type(f"{name} needs a list of tensors, but it holds a {type(part).__name__}")
        if part.dtype is not first.dtype:
            raise wrong_type(f"{name} needs one dtype, but got {first.dtype.label} and {part.dtype.label}")


def _mismatch(name: str, x: Sequence[Tensor], axis: Any, error: ValueError) -> ValueError:
    if any([part._backend is not x[0]._backend for part in x]):
        return error
    return invalid(f"{name} cannot join the shapes {[list(part._shape) for part in x]} on axis {axis}")


@op
def concat(x: Sequence[Tensor], axis: IntLike = 0, name: str | None = None) -> Tensor:
    """The tensors joined along an existing axis.

    `x` is a list of tensors whose other axes match. They must share a dtype: nothing is promoted. `cat` is the same.

    >>> paddle.concat([paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3]])], axis=1).tolist()
    [[1, 2, 3]]
    """
    check_alike("concat", x)
    rank = x[0]._array.ndim
    at = as_axis(axis, rank, "concat")
    try:
        for part in x:
            if part._array.ndim != rank or not rank:
                raise invalid("concat needs tensors of one rank, of 1 or more")
        return joined(*x, axis=at)
    except ValueError as error:
        raise _mismatch("concat", x, axis, error) from None


@op
def stack(x: Sequence[Tensor], axis: int | None = 0, name: str | None = None) -> Tensor:
    """The tensors joined along a new axis.

    They must share a shape and a dtype. `axis` is the position of the new axis in the result.

    >>> paddle.stack([paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])], axis=1).tolist()
    [[1, 3], [2, 4]]
    """
    check_alike("stack", x)
    at = as_axis(0 if axis is None else axis, x[0]._array.ndim + 1, "stack")
    try:
        return stacked(*x, axis=at)
    except ValueError as error:
        raise _mismatch("stack", x, axis, error) from None


def _each_at_least(name: str, x: Sequence[Tensor], rank: int) -> list[Tensor]:
    check_alike(name, x)
    return [at_least(part, rank) for part in x]


@op
def hstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors joined along their second axis, or vectors end to end."""
    parts = _each_at_least("hstack", x, 1)
    return concat(parts, min(parts[0].ndim - 1, 1))


@op
def vstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors joined along their first axis, with vectors as rows."""
    return concat(_each_at_least("vstack", x, 2), 0)


@op
def dstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors joined along their third axis, after `atleast_3d`."""
    return concat(_each_at_least("dstack", x, 3), 2)


@op
def column_stack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors joined along their second axis, with vectors as columns."""
    parts = _each_at_least("column_stack", x, 1)
    return concat([with_unit_axes(part, shape=(*part._shape, 1)) if part.ndim == 1 else part for part in parts], 1)


@op
def block_diag(inputs: Sequence[Tensor], name: str | None = None) -> Tensor:
    """A matrix with the inputs along its diagonal and zeros elsewhere."""
    parts = _each_at_least("block_diag", inputs, 2)
    if any([part.ndim > 2 for part in parts]):
        raise invalid(f"block_diag takes at most 2 axes, but got shapes {[list(part._shape) for part in inputs]}")
    edges = [0, *accumulate([part._shape[1] for part in parts])]
    rows = [padded(part, [(0, 0), (start, edges[-1] - end)]) for part, start, end in zip(parts, edges, edges[1:])]
    return joined(*rows, axis=0)


cat = concatenate = concat
row_stack = vstack
