"""The same elements in another shape, order or dtype."""

from __future__ import annotations

import math
from typing import Any

from paddle_adapter.core import (
    UNKNOWN,
    Array,
    Backend,
    DTypeLike,
    IntsLike,
    Tensor,
    as_axis,
    as_dtype,
    as_ints,
    as_type,
    copy,
    inplace,
    invalid,
    op,
    permuted,
    primitive,
    reshaped,
)

__all__ = ["cast", "reshape", "reshape_", "transpose"]


@op
def cast(x: Tensor, dtype: DTypeLike) -> Tensor:
    """A copy in `dtype`."""
    target = as_dtype(dtype)
    return copy(x) if target is x.dtype else as_type(x, target)


@op
def reshape(x: Tensor, shape: IntsLike, name: str | None = None) -> Tensor:
    """`x` in `shape`, where -1 is the size that is left and 0 repeats the size of `x` on that axis."""
    asked, old = as_ints(shape, "The shape of reshape"), x._shape
    sizes: list[Any] = list(asked)
    total = math.prod(old)
    if 0 in asked and not total == 0:
        sizes = [old[axis] if size == 0 and axis < len(old) else size for axis, size in enumerate(asked)]
    if -1 in sizes and not (rest := -math.prod(sizes)) <= 0:
        sizes[sizes.index(-1)] = total // rest
    if (math.prod(sizes) != total and total is not UNKNOWN) or any([size < 0 for size in sizes]):
        raise invalid(f"reshape cannot turn the shape {list(old)} into {list(asked)}")
    return reshaped(x, tuple(sizes))


@op
def transpose(x: Tensor, perm: IntsLike, name: str | None = None) -> Tensor:
    """A view whose axis `i` is axis `perm[i]` of `x`."""
    rank = x.ndim
    axes = tuple([as_axis(axis, rank, "transpose") for axis in as_ints(perm, "The perm of transpose")])
    if len(axes) != rank or len(set(axes)) != rank:
        raise invalid(f"transpose needs each of the {rank} axes once, but got {list(axes)}")
    return permuted(x, axes=axes)


@primitive(lambda g, axes: flipped(g, axes=axes))
def flipped(b: Backend, x: Array, *, axes: tuple[int, ...]) -> Array:
    return b.copy(b.xp.flip(x, axis=axes))


reshape_ = inplace(reshape, reshapes=True)
