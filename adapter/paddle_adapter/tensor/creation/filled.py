"""Tensors that hold one value."""

from __future__ import annotations

from paddle_adapter.core import DTypeLike, IntsLike, Tensor, as_dtype, as_shape, current_backend, full_on, op

__all__ = ["ones", "zeros"]


@op
def zeros(shape: IntsLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """A tensor of zeros."""
    return full_on(current_backend(), as_shape(shape, "zeros"), 0, as_dtype(dtype))


@op
def ones(shape: IntsLike, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """A tensor of ones."""
    return full_on(current_backend(), as_shape(shape, "ones"), 1, as_dtype(dtype))
