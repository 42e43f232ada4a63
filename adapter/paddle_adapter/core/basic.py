"""The few primitives that the tape itself needs. Their arguments are already normalised."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core.dtypes import DataType, float32, native
from paddle_adapter.core.host import full_on
from paddle_adapter.core.primitive import primitive, view
from paddle_adapter.core.tensor import Tensor
from paddle_backends import Array, Backend


@primitive(lambda g: g)
def copy(b: Backend, x: Array) -> Array:
    return b.copy(x)


@primitive(lambda g: g)
def _cast(b: Backend, x: Array, *, source: DataType, dtype: DataType) -> Array:
    if source.kind == "c" and dtype.kind not in "cb":
        x = b.xp.real(x)
    return b.xp.astype(x, native(b, dtype))


def as_type(x: Tensor, dtype: DataType) -> Tensor:
    """`x` in `dtype`; `x` itself if it has it."""
    return x if x.dtype is dtype else _cast(x, source=x.dtype, dtype=dtype)


def widen(x: Tensor) -> Tensor:
    """`x` in float32 if it has a half type."""
    return as_type(x, float32) if x.dtype.is_half else x


@view(lambda g, x_shape: reshaped(g, x_shape))
def _reshape(b: Backend, x: Array, *, shape: tuple[int, ...]) -> Array:
    return b.xp.reshape(x, shape)


def reshaped(x: Tensor, shape: tuple[int, ...]) -> Tensor:
    """`x` in a shape of the same size: a view if `x` is contiguous as users see it, or else a copy."""
    b = x._backend
    if not b.is_contiguous(x._array):
        if x._storage is None or x._storage.views is None:
            x._array = b.copy(x._array)  # the backend chose this layout, and nothing else sees it
        else:
            x = copy(x)
    return _reshape(x, shape=shape)


@view(lambda g, axes: permuted(g, axes=tuple(sorted(range(len(axes)), key=axes.__getitem__))))
def permuted(b: Backend, x: Array, *, axes: tuple[int, ...]) -> Array:
    return b.xp.permute_dims(x, axes)


@view(lambda g: g)
def broadcast(b: Backend, x: Array, *, shape: tuple[int, ...]) -> Array:
    """A view for reading only, so users never get one."""
    return b.xp.broadcast_to(x, shape)


def unreduce(g: Tensor, shape: tuple[int, ...], axes: tuple[int, ...]) -> Tensor:
    """The result of reducing `shape` over `axes`, with those axes back at length 1."""
    if g.ndim == len(shape):
        return g
    return reshaped(g, tuple([1 if axis in axes else size for axis, size in enumerate(shape)]))


@primitive(lambda g, x_shape, axes: broadcast(unreduce(g, x_shape, axes) if g.ndim else g, shape=x_shape), wide=True)
def summed(b: Backend, x: Array, *, axes: tuple[int, ...], keepdim: bool = False) -> Array:
    return b.xp.sum(x, axis=axes, dtype=x.dtype, keepdims=keepdim)


def sum_to(g: Tensor, shape: tuple[int, ...]) -> Tensor:
    """Undo the broadcasting of `shape` to that of `g`."""
    own = g._shape
    extra = len(own) - len(shape)
    axes = [axis for axis in range(len(own)) if axis < extra or (shape[axis - extra] == 1 != own[axis])]
    total = summed(g, axes=tuple(axes)) if axes else g
    return total if total._shape == shape else reshaped(total, shape)


def filled_like(x: Tensor, value: Any) -> Tensor:
    return full_on(x._backend, x._shape, value, x.dtype)


def private(x: Tensor) -> Tensor:
    """`x` in writable memory that nothing else sees."""
    return x if x._storage is None else copy(x)
