"""Joining tensors along an axis, and cutting one apart."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from paddle_adapter.core import (
    Array,
    Backend,
    IntLike,
    Tensor,
    as_axis,
    full_on,
    invalid,
    op,
    primitive,
    reshaped,
    wrong_type,
)

__all__ = ["concat", "stack"]


@primitive(joint=lambda g, xs_shape, axis: cut(g, axis=axis, sizes=[shape[axis] for shape in xs_shape]))
def joined(b: Backend, *xs: Array, axis: int) -> Array:
    return b.xp.concat(xs, axis=axis)


def _join_gradients(g: Sequence[Tensor | None], x_shape: tuple[int, ...], axis: int, sizes: Sequence[int]) -> Tensor:
    like = next(part for part in g if part is not None)
    parts = [
        full_on(like._backend, (*x_shape[:axis], size, *x_shape[axis + 1 :]), 0, like.dtype) if part is None else part
        for part, size in zip(g, sizes)
    ]
    return joined(*parts, axis=axis)


@primitive(_join_gradients)
def cut(b: Backend, x: Array, *, axis: int, sizes: Sequence[int]) -> list[Array]:
    """Copies of consecutive parts."""
    before = (slice(None),) * axis
    return [b.copy(x[(*before, slice(end - size, end), ...)]) for size, end in zip(sizes, accumulate(sizes))]


def _check_alike(name: str, x: Sequence[Tensor]) -> None:
    if not isinstance(x, list | tuple) or not x or not all([isinstance(part, Tensor) for part in x]):
        raise wrong_type(f"{name} needs a list of one or more tensors")
    if any([part.dtype is not x[0].dtype for part in x]):
        raise invalid(f"{name} needs one dtype, but got {[part.dtype.label for part in x]}")


@op
def concat(x: Sequence[Tensor], axis: IntLike = 0, name: str | None = None) -> Tensor:
    """The tensors joined along an existing axis."""
    _check_alike("concat", x)
    return joined(*x, axis=as_axis(axis, x[0].ndim, "concat"))


@op
def stack(x: Sequence[Tensor], axis: int = 0, name: str | None = None) -> Tensor:
    """The tensors joined along a new axis."""
    _check_alike("stack", x)
    at = as_axis(axis, x[0].ndim + 1, "stack")
    return joined(*[reshaped(part, (*part._shape[:at], 1, *part._shape[at:])) for part in x], axis=at)
