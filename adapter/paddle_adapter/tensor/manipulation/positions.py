"""The primitives behind every gather and scatter.

`indices` holds one int64 tensor for each leading axis of `x`; they broadcast together, and may be negative.
`values` has the dtype of `x`, and broadcasts to the shape of `take_at(x, *indices)`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    as_type,
    broadcast_shapes,
    full_on,
    primitive,
    reshaped,
    to_host,
    wrap,
    wrong_type,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.inplace import mark_written
from paddle_adapter.core.primitive import explain
from paddle_adapter.core.tensor import mixed_backends
from paddle_adapter.tensor.manipulation.axes import moved
from paddle_backends.extras import indexing, layout

take_at = primitive(
    joint=lambda g, x_shape, indices: [add_at_zeros(g, *indices, shape=x_shape)],
    shielded=False,
    inputs=["x", "*indices"],
)(indexing.take_at)


@primitive(joint=lambda g, indices: [take_at(g, *indices)], wide=True)
def add_at_zeros(b: Backend, values: Array, *indices: Array, shape: tuple[int, ...]) -> Array:
    return indexing.sum_at(b, shape, indices, values)


@primitive(joint=lambda g, indices, wanted: [g, take_at(g, *indices) if wanted[1] else None], wide=True)
def add_at(b: Backend, x: Array, values: Array, *indices: Array) -> Array:
    out = layout.expanded_copy(b, x, x.shape)
    indexing.add_at(b, out, indices, values)
    return out


def _put_gradients(g: Tensor, indices: Sequence[Tensor], wanted: Sequence[bool]) -> list[Tensor | None]:
    b = g._backend
    kept = put_at(g, full_on(b, (), 0, g.dtype), *indices) if wanted[0] else None
    if not wanted[1]:
        return [kept, None]
    # Of several writes to one position, only the last reaches the result.
    shape = broadcast_shapes("indexing", *[index._shape for index in indices])
    writers = reshaped(arange_on(b, math.prod(shape)), shape)
    last = take_at(put_at(full_on(b, g._shape[: len(indices)], 0, int64), writers, *indices), *indices)
    won = reshaped(last == writers, (*shape, *[1] * (g.ndim - len(indices))))
    return [kept, ops.where(won, take_at(g, *indices), 0)]


put_at = primitive(joint=_put_gradients, shielded=False, inputs=["x", "values", "*indices"])(indexing.with_values_at)


def update_at(extra: Callable[..., None], x: Tensor, values: Tensor, indices: Sequence[Tensor]) -> None:
    """Apply a writing extra to the memory of `x`, off the tape."""
    b = x._backend
    arrays = []
    for operand in (*indices, values):
        if operand._backend is not b:
            raise mixed_backends("An assignment", b, operand._backend)
        overlaps = operand is x or operand._storage is x._storage is not None
        arrays.append(b.copy(operand._array) if overlaps else operand._array)
    source = arrays.pop()
    try:
        b.scope().run(extra, b, x._array, arrays, source)
    except Exception as error:
        raise explain("An assignment", error, (x, *indices)) from error
    mark_written(x)


def outside(name: str, index: Tensor, shape: Sequence[int]) -> str:
    """The message for indices that do not fit axes of these sizes."""
    values = to_host(index)
    return f"{name} got indices from {values.min()} to {values.max()}, out of range for axes of sizes {list(shape)}"


def as_index(name: str, index: Tensor) -> Tensor:
    """A tensor of integers, in int64."""
    if index.dtype is int64:
        return index
    if index.dtype.kind != "i":
        raise wrong_type(f"The index of {name} must hold integers, not {index.dtype.label}")
    return as_type(index, int64)


def _slices_gradient(g: Tensor, x_shape: tuple[int, ...], index: Tensor, axis: int) -> Tensor:
    own = range(index.ndim)
    rows = moved(g, [axis + at for at in own], list(own))
    total = add_at_zeros(rows, index, shape=(x_shape[axis], *x_shape[:axis], *x_shape[axis + 1 :]))
    return moved(total, (0,), (axis,))


take_slices = primitive(_slices_gradient, None, shielded=False, inputs=["x", "index"])(indexing.take_slices)


def open_grid(index: Tensor, axis: int) -> list[Tensor]:
    """The `indices` that have `index` on `axis`, and each element's own position on the other axes."""
    b = index._backend
    return [index if at == axis else wrap(b, line) for at, line in enumerate(indexing.open_grid(b, index._array, axis))]


take_along = primitive(
    lambda g, x_shape, index, axis: add_at_zeros(g, *open_grid(index, axis), shape=x_shape),
    None,
    shielded=False,
    inputs=["x", "index"],
)(indexing.take_along)
