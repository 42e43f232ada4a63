"""The primitives behind every gather and scatter.

`indices` holds one int64 tensor for each leading axis of `x`; they broadcast together, and may be negative.
`values` has the dtype of `x`, and broadcasts to the shape of `take_at(x, *indices)`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    arange_on,
    broadcast_shapes,
    full_on,
    primitive,
    reshaped,
)
from paddle_adapter.core.dtypes import int64
from paddle_backends.extras import indexing


@primitive(joint=lambda g, x_shape, indices: [add_at_zeros(g, *indices, shape=x_shape)])
def take_at(b: Backend, x: Array, *indices: Array) -> Array:
    return indexing.take_at(b, x, indices)


@primitive(joint=lambda g, indices: [take_at(g, *indices)], wide=True)
def add_at_zeros(b: Backend, values: Array, *indices: Array, shape: tuple[int, ...]) -> Array:
    out = b.xp.zeros(shape, dtype=values.dtype)
    indexing.add_at(b, out, indices, values)
    return out


@primitive(joint=lambda g, indices, wanted: [g, take_at(g, *indices) if wanted[1] else None], wide=True)
def add_at(b: Backend, x: Array, values: Array, *indices: Array) -> Array:
    out = b.copy(x)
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


@primitive(joint=_put_gradients)
def put_at(b: Backend, x: Array, values: Array, *indices: Array) -> Array:
    out = b.copy(x)
    indexing.put_at(b, out, indices, values)
    return out
