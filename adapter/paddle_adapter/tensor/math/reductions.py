"""Reducing over axes."""

from __future__ import annotations

from paddle_adapter.core import DTypeLike, IntsLike, Tensor, as_axes, as_dtype, as_type, op, summed
from paddle_adapter.core.dtypes import bool_, int32, int64

__all__ = ["sum"]


@op
def sum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sum over `axis`. Booleans and int32 add up in int64."""
    if dtype is not None:
        x = as_type(x, as_dtype(dtype))
    elif x.dtype is bool_ or x.dtype is int32:
        x = as_type(x, int64)
    return summed(x, axes=as_axes(axis, x.ndim, "sum"), keepdim=keepdim)
