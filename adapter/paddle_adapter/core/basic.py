"""The few primitives that the tape itself needs. Their arguments are already normalised."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from paddle_adapter.core.dtypes import DataType, float32, native
from paddle_adapter.core.host import full_on
from paddle_adapter.core.memory import can_view
from paddle_adapter.core.primitive import primitive
from paddle_adapter.core.tensor import Storage, Tensor, shared_storage
from paddle_backends import Array, Backend
from paddle_backends.extras import halves, layout, reductions


@primitive(lambda g: g, shielded=False)
def copy(b: Backend, x: Array) -> Array:
    return b.copy(x)


_cast = primitive(lambda g: g, inputs=["x"])(layout.cast)


@primitive(lambda g: g)
def _cast_real_part(b: Backend, x: Array, *, dtype: DataType) -> Array:
    return b.xp.astype(b.xp.real(x), native(b, dtype))


def as_type(x: Tensor, dtype: DataType) -> Tensor:
    """`x` in `dtype`; `x` itself if it has it."""
    if x.dtype is dtype:
        return x
    if x.dtype.kind == "c" and dtype.kind not in "cb":
        return _cast_real_part(x, dtype=dtype)
    return _cast(x, native(x._backend, dtype))


def widen(x: Tensor) -> Tensor:
    """`x` in float32 if it has a half type."""
    return as_type(x, float32) if x.dtype.is_half else x


_reshape = primitive(lambda g, x_shape: reshaped(g, x_shape), inputs=["x"], view=True)(layout.reshape)


@primitive(lambda g: g, view=True)
def same(b: Backend, x: Array) -> Array:
    return x[...]


def reshaped(x: Tensor, shape: tuple[int, ...]) -> Tensor:
    """`x` in a shape of the same size: a view if strides can describe it, or else a copy."""
    storage = x._storage
    if storage is None or not storage.is_shared:
        if not x._backend.is_contiguous(x._array):
            shared_storage(x)  # now, or the reshape would copy it too
    elif not (type(storage) is Storage and x._backend.is_contiguous(x._array)) and not can_view(x, shape):
        x = copy(x)
    return _reshape(x, shape)


def inverse_order(axes: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(range(len(axes)), key=axes.__getitem__))


relaid: Callable[..., Tensor] = primitive(
    lambda g, axes: relaid(g, inverse_order(axes)), inputs=["x"], linked=False, name="relay", view=True
)(layout.permute)
"""An op's temporary with its axes permuted. Users take it for a contiguous result, where `permuted` gives a view."""

permuted: Callable[..., Tensor] = primitive(
    lambda g, axes: relaid(g, axes=inverse_order(axes)), inputs=["x"], view=True
)(layout.permute)

broadcast = primitive(lambda g: g, inputs=["x"], linked=False, view=True)(layout.broadcast_view)
"""A view for reading only, so users never get one."""


def unreduce(g: Tensor, shape: tuple[int, ...], axes: tuple[int, ...]) -> Tensor:
    """The result of reducing `shape` over `axes`, with those axes back at length 1."""
    if g._array.ndim == len(shape):
        return g
    return reshaped(g, tuple([1 if axis in axes else size for axis, size in enumerate(shape)]))


summed = primitive(
    lambda g, x_shape, axes: broadcast(unreduce(g, x_shape, axes) if g.ndim else g, shape=x_shape),
    wide=halves.total,
    inputs=["x"],
)(reductions.reduce_sum)


def sum_to(g: Tensor, shape: tuple[int, ...]) -> Tensor:
    """Undo the broadcasting of `shape` to that of `g`."""
    axes = _broadcast_axes(shape, g._array.shape)
    total = summed(g, axes=axes, keepdim=len(shape) == g._array.ndim) if axes else g
    return total if total._array.shape == shape else reshaped(total, shape)


@lru_cache(maxsize=256)
def _broadcast_axes(shape: tuple[int, ...], full: tuple[int, ...]) -> tuple[int, ...]:
    extra = len(full) - len(shape)
    return tuple([axis for axis in range(len(full)) if axis < extra or (shape[axis - extra] == 1 != full[axis])])


def filled_like(x: Tensor, value: Any) -> Tensor:
    return full_on(x._backend, x._array.shape, value, x.dtype)


def private(x: Tensor) -> Tensor:
    """`x` in writable memory that nothing else sees."""
    return x if x._storage is None else copy(x)
