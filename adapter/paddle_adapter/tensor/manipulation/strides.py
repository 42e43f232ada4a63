"""How a tensor lies in memory."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor, as_axis, copy, op, wrap
from paddle_adapter.core.memory import is_contiguous, strides_of
from paddle_adapter.core.primitive import is_traced
from paddle_adapter.core.tensor import is_shared, storage_of
from paddle_adapter.core.views import become
from paddle_backends.extras import layout


@op
def contiguous(x: Tensor) -> Tensor:
    """`x` itself, moved to contiguous memory of its own if it was a strided view."""
    b = x._backend
    if is_traced(b):  # only a run shows how its input lies
        return copy(x)
    if b.is_contiguous(x._array) and is_contiguous(x):
        return x
    written = storage_of(x).written
    become(x, wrap(b, layout.expanded_copy(b, x._array, x._shape)))
    storage_of(x).written = written
    return x


def get_strides(x: Tensor) -> list[int]:
    """For each axis, the distance between neighbours in memory, in elements."""
    return strides_of(x)


def stride(x: Tensor, dim: int | None = None) -> Any:
    """The stride of one axis, or the list of all."""
    return get_strides(x) if dim is None else get_strides(x)[as_axis(dim, x.ndim, "stride")]


def offset(x: Tensor) -> int:
    """The distance of the first element from the start of the memory, in bytes."""
    return layout.offset(x._backend, x._array) if is_shared(x) else 0
