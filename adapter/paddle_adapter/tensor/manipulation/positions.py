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
    DataType,
    Tensor,
    arange_on,
    as_type,
    broadcast_shapes,
    creation,
    empty_on,
    full_on,
    native,
    primitive,
    reshaped,
    to_host,
    wrong_type,
)
from paddle_adapter.core.backward import Patch
from paddle_adapter.core.blame import explain
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.core.tape import Clearing, edge, grad_enabled, save_all
from paddle_adapter.core.tensor import mixed_backends
from paddle_adapter.core.views import rewrite_history
from paddle_adapter.tensor.manipulation.axes import moved
from paddle_backends.extras import indexing, layout

_LEAST_PATCHED = 1 << 12


def _scattered(values: Tensor, indices: Sequence[Tensor], shape: tuple[int, ...], axis: int = 0) -> Tensor | Patch:
    """The gradient of a read from a tensor of `shape`, whose `axis` the indices take for the first."""
    b = values._backend

    def whole() -> Tensor:
        if not axis:
            return add_at_zeros(values, *indices, shape=shape)
        total = add_at_zeros(values, *indices, shape=(shape[axis], *shape[:axis], *shape[axis + 1 :]))
        return moved(total, (0,), (axis,))

    is_small_part = math.prod(shape) > max(_LEAST_PATCHED, 8 * math.prod(values._array.shape))
    is_patch = is_small_part and b.strided_views and not values.dtype.is_half and not grad_enabled()
    return Patch(_add_along, axis, (values, *indices), whole) if is_patch else whole()


def _add_along(b: Backend, total: Array, axis: int, values: Array, *indices: Array) -> None:
    b.scope().run(indexing.add_at, b, b.xp.moveaxis(total, axis, 0) if axis else total, list(indices), values)


take_at = primitive(
    joint=lambda g, x_shape, indices: [_scattered(g, indices, x_shape)],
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


def _written_gradient(g: Tensor, indices: Sequence[Tensor]) -> Tensor:
    """Of several writes to one position, only the last reaches the result."""
    b = g._backend
    shape = broadcast_shapes("indexing", *[index._shape for index in indices])
    writers = reshaped(arange_on(b, math.prod(shape)), shape)
    last = empty_on(b, g._shape[: len(indices)], int64)  # read only where it is written
    update_at(indexing.put_at, last, writers, indices)
    won = reshaped(take_at(last, *indices) == writers, (*shape, *[1] * (g.ndim - len(indices))))
    return ops.where(won, take_at(g, *indices), 0)


def _put_gradients(g: Tensor, indices: Sequence[Tensor], wanted: Sequence[bool]) -> list[Tensor | None]:
    kept = put_at(g, full_on(g._backend, (), 0, g.dtype), *indices) if wanted[0] else None
    return [kept, _written_gradient(g, indices) if wanted[1] else None]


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
    prepare_write(x)
    try:
        b.scope().run(extra, b, x._array, arrays, source)
    except Exception as error:
        raise explain("An assignment", error, (x, *indices))  # noqa: B904
    mark_written(x)


def write_at(x: Tensor, values: Tensor, indices: Sequence[Tensor], tracked: bool) -> None:
    """`put_at` in the memory of `x`."""
    source = edge(values) if tracked else None
    update_at(indexing.put_at, x, values, indices)
    if tracked:
        rewrite_history(x, source, Clearing(_take_written), save_all(indices))


def _take_written(grad: Tensor, *indices: Tensor) -> Tensor:
    inside = _written_gradient(grad, indices)
    write_at(grad, full_on(grad._backend, (), 0, grad.dtype), indices, not grad.stop_gradient)
    return inside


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


def _slices_gradient(g: Tensor, x_shape: tuple[int, ...], index: Tensor, axis: int) -> Tensor | Patch:
    own = range(index.ndim)
    return _scattered(moved(g, [axis + at for at in own], list(own)) if axis else g, (index,), x_shape, axis)


take_slices = primitive(_slices_gradient, None, shielded=False, inputs=["x", "index"])(indexing.take_slices)


@creation("grid_line")
def _line(b: Backend, shape: tuple[int, ...], dtype: DataType) -> Array:
    return b.xp.reshape(b.xp.arange(shape[0], dtype=native(b, dtype)), shape)


def open_grid(index: Tensor, axis: int) -> list[Tensor]:
    """The `indices` that have `index` on `axis`, and each element's own position on the other axes."""
    b, rank = index._backend, index.ndim
    return [
        index if at == axis else _line(b, (size, *[1] * (rank - at - 1)), int64) for at, size in enumerate(index._shape)
    ]


take_along = primitive(
    lambda g, x_shape, index, axis: _scattered(g, open_grid(index, axis), x_shape),
    None,
    shielded=False,
    inputs=["x", "index"],
)(indexing.take_along)
