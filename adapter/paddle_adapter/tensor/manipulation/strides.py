"""How a tensor lies in memory."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import (
    Tensor,
    as_axis,
    op,
    replace,
    wrap,
)
from paddle_adapter.core.graph import grad_mode
from paddle_adapter.core.tensor import storage_of
from paddle_backends.extras import layout


def row_major_strides(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


def _is_shared(x: Tensor) -> bool:
    """If not, the layout is the backend's own choice, and users see a contiguous tensor."""
    return x._storage is not None and x._storage.views is not None


def is_contiguous(x: Tensor) -> bool:
    """Whether the elements lie side by side in row-major order."""
    return not _is_shared(x) or x._backend.is_contiguous(x._array)


@op
def contiguous(x: Tensor) -> Tensor:
    """`x` itself, moved to contiguous memory of its own if it was a strided view."""
    b = x._backend
    if b.is_contiguous(x._array):
        return x
    written, mode = storage_of(x).written, grad_mode.set(False)
    try:
        replace(x, wrap(b, layout.expanded_copy(b, x._array, x._shape)))
    finally:
        grad_mode.reset(mode)
    storage_of(x).written = written
    return x


def get_strides(x: Tensor) -> list[int]:
    """For each axis, the distance between neighbours in memory, in elements."""
    return row_major_strides(x._shape) if is_contiguous(x) else list(layout.strides(x._backend, x._array))


def stride(x: Tensor, dim: int | None = None) -> Any:
    """The stride of one axis, or the list of all."""
    return get_strides(x) if dim is None else get_strides(x)[as_axis(dim, x.ndim, "stride")]


def offset(x: Tensor) -> int:
    """The distance of the first element from the start of the memory, in bytes."""
    return layout.offset(x._backend, x._array) if _is_shared(x) else 0
