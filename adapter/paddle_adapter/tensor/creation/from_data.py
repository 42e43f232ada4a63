"""Tensors from existing values."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import (
    Backend,
    DTypeLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_type,
    backend_at,
    constant,
    copy,
    op,
    wrap,
)
from paddle_adapter.core.graph import Node, attach, edge, grad_enabled
from paddle_adapter.core.tensor import shared_storage

__all__ = ["clone", "to_tensor"]


def moved(x: Tensor, b: Backend) -> Tensor:
    """`x` on another backend or place, with its history, sharing memory where it can."""
    source = x._backend
    if b is source:
        return x
    out = wrap(b, b.from_host(source.to_host(x._array)))
    if b.place == source.place:
        out._storage = shared_storage(x)
    if not x.stop_gradient and grad_enabled():
        attach(out, Node("to", (edge(x),), lambda grad, _: (moved(grad, source),)))
    return out


@op
def to_tensor(
    data: Any, dtype: DTypeLike | None = None, place: PlaceLike | None = None, stop_gradient: bool = True
) -> Tensor:
    """A new leaf with a copy of a number, nested list, array or tensor."""
    target = None if dtype is None else as_dtype(dtype)
    if isinstance(data, Tensor):
        values = moved(wrap(data._backend, data._array), backend_at(place, data._backend))
        out = copy(values) if target in (None, data.dtype) else as_type(values, as_dtype(target))
    else:
        out = constant(backend_at(place), data, target)
    out.stop_gradient = stop_gradient
    return out


@op
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy that passes gradients back."""
    return copy(x)
