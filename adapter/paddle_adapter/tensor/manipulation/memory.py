"""Other views of a tensor's memory."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    DTypeLike,
    IntLike,
    IntsLike,
    Tensor,
    Unknown,
    arange_on,
    as_axis,
    as_dtype,
    as_ints,
    as_shape,
    check_kind,
    copy,
    full_on,
    invalid,
    native,
    op,
    primitive,
    replace,
    reshaped,
    unsupported,
    widen,
    wrap,
)
from paddle_adapter.core.basic import same
from paddle_adapter.core.dtypes import complex_dtype, real_dtype
from paddle_adapter.core.memory import Mirror, can_view, is_contiguous, row_major_strides, strides_of
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.core.tensor import is_shared, shared_storage
from paddle_adapter.tensor.manipulation.calls import spread_sizes
from paddle_adapter.tensor.manipulation.positions import add_at_zeros
from paddle_adapter.tensor.manipulation.shapes import flat, resolved_shape
from paddle_adapter.tensor.manipulation.slices import ALL, padded, reversed_view, sliced
from paddle_backends.extras import layout

__all__ = ["as_complex", "as_real", "as_strided", "unfold", "view", "view_as", "view_as_complex", "view_as_real"]


@primitive(lambda g, x_shape, axis, step: overlap_added(g, length=x_shape[axis], axis=axis, step=step), view=True)
def windows(b: Backend, x: Array, *, axis: int, size: int, step: int) -> Array:
    return layout.windows(b, x, axis, size, step)


@primitive(
    lambda g, x_shape, axis, step: windows(g, axis=axis, size=x_shape[-1], step=step),
    wide=True,
    like=lambda x, length, axis, step: x.like((*x.shape[:axis], length, *x.shape[axis + 1 : -1])),
)
def overlap_added(b: Backend, x: Array, *, length: int, axis: int, step: int) -> Array:
    """The adjoint of `windows`: they are added up into an axis of `length`."""
    before, (count, *after, size) = x.shape[:axis], x.shape[axis:]
    if 0 in x.shape:
        return b.xp.zeros((*before, length, *after), dtype=x.dtype)
    # The parts of one step at one offset into each window do not overlap, so they are added at once.
    lead, hops = (ALL,) * axis, max(-(-length // step), count + (size - 1) // step)
    x = b.xp.moveaxis(x, -1, axis + 1)
    windows_apart, elements_apart = layout.strides(b, x)[axis : axis + 2]
    if 0 < windows_apart < elements_apart and not after:  # in the memory order of `x`, so that its loops are long
        out = b.xp.matrix_transpose(b.xp.zeros((*before, step, hops), dtype=x.dtype))
    else:
        out = b.xp.zeros((*before, hops, step, *after), dtype=x.dtype)
    for at, start in enumerate(range(0, size, step)):
        width = min(step, size - start)
        out[(*lead, slice(at, at + count), slice(0, width), ...)] += x[(*lead, ALL, slice(start, start + width), ...)]
    return b.xp.reshape(out, (*before, hops * step, *after))[(*lead, slice(0, length), ...)]


@op(aliases={"dimension": "axis"})
def unfold(x: Tensor, axis: int, size: int, step: int, name: str | None = None) -> Tensor:
    """A view of the windows of `size` elements, `step` apart along an axis, with their elements on a new last axis."""
    at = as_axis(axis, x.ndim, "unfold")
    if not x.ndim or size < 0 or size > x._shape[at] or step <= 0:
        raise invalid(f"unfold cannot take windows of size {size} and step {step} on axis {axis} of {list(x._shape)}")
    return windows(x, axis=at, size=size, step=step)


def _in_shape(name: str, x: Tensor, shape: Any) -> Tensor:
    sizes = resolved_shape(name, x._array.shape, shape)
    if not can_view(x, sizes):
        raise invalid(f"{name} cannot see this strided {list(x._shape)} as {list(sizes)} without a copy; use reshape")
    return reshaped(x, sizes)


def _on_memory_of(x: Tensor, array: Array) -> Tensor:
    """A tensor with no history, for an array that shares the memory of `x`."""
    out = wrap(x._backend, array)
    if x._backend.strided_views:
        out._storage = shared_storage(x)
    return out


def _reinterpreted_gradient(g: Tensor, source: DataType) -> Tensor:
    if real_dtype(source) is not real_dtype(g.dtype):
        raise unsupported(
            f"view({g.dtype.label}) of {source.label} has no gradient. Use astype for the values, or detach() first"
        )
    return _reinterpreted(copy(g), dtype=source, source=g.dtype)


@primitive(_reinterpreted_gradient, view=True)
def _reinterpreted(b: Backend, x: Array, *, dtype: DataType, source: DataType) -> Array:
    return layout.reinterpret(b, x, dtype.label)


def _in_dtype(x: Tensor, dtype: DataType) -> Tensor:
    if dtype is x.dtype:
        return x
    shape, origin = x._shape, x._origin
    native(x._backend, dtype)  # raises if the backend lacks it
    if dtype.itemsize != x.dtype.itemsize:
        if not shape or shape[-1] * x.dtype.itemsize % dtype.itemsize != 0:
            raise invalid(f"view cannot fill the last axis of {x.dtype.label}{list(shape)} with {dtype.label}")
        if not shape[-1] == 1 and not is_contiguous(x) and strides_of(x)[-1] != 1:
            raise invalid(f"view cannot see this strided {x.dtype.label}{list(shape)} as {dtype.label}")
    is_round_trip = origin and origin[1].call is _reinterpreted and origin[0].dtype is dtype
    if origin and is_round_trip and origin[0].stop_gradient == x.stop_gradient:
        return same(origin[0])
    return _reinterpreted(x, dtype=dtype, source=x.dtype)


@op(aliases={"dtype": "shape_or_dtype", "size": "shape_or_dtype"})
def view(x: Tensor, shape_or_dtype: IntsLike | DTypeLike, name: str | IntLike | None = None, *more: IntLike) -> Tensor:
    """The memory of `x` in another shape, or its bytes in another dtype."""
    if isinstance(shape_or_dtype, (list, tuple, int, Tensor, np.integer, Unknown)):
        return _in_shape("view", x, spread_sizes(shape_or_dtype, name, more))
    return _in_dtype(x, as_dtype(shape_or_dtype))  # type: ignore[arg-type]


@op
def view_as(x: Tensor, other: Tensor, name: str | None = None) -> Tensor:
    """The memory of `x` in the shape of `other`."""
    return _in_shape("view_as", x, other._shape)


@primitive(lambda g: as_real(g), view=True)
def _paired(b: Backend, x: Array, *, dtype: DataType) -> Array:
    return layout.reinterpret(b, x, dtype.label)[..., 0]


@primitive(lambda g: as_complex(g), view=True)
def _unpaired(b: Backend, x: Array, *, dtype: DataType) -> Array:
    return layout.reinterpret(b, x[..., None], dtype.label)


@op
def as_complex(x: Tensor, name: str | None = None) -> Tensor:
    """A complex view of real and imaginary parts on a last axis of length 2; a copy if they lie apart."""
    check_kind("as_complex", x, "f")
    if not x.ndim or x._shape[-1] != 2:
        raise invalid(f"as_complex needs a last axis of length 2, but got the shape {list(x._shape)}")
    x = widen(x)
    try:
        return _paired(x, dtype=complex_dtype(x.dtype))
    except ValueError:
        return _paired(copy(x), dtype=complex_dtype(x.dtype))


@op
def as_real(x: Tensor, name: str | None = None) -> Tensor:
    """A view with the real and imaginary parts on a new last axis."""
    check_kind("as_real", x, "c")
    return _unpaired(x, dtype=real_dtype(x.dtype))


@op
def view_as_complex(input: Tensor) -> Tensor:
    """`as_complex`, under PyTorch's name."""
    return as_complex(input)


@op
def view_as_real(input: Tensor) -> Tensor:
    """`as_real`, under PyTorch's name."""
    return as_real(input)


def _restrided_gradient(
    g: Tensor, x_shape: tuple[int, ...], shape: tuple[int, ...], strides: tuple[int, ...], offset: int
) -> Tensor:
    positions = _restrided(arange_on(g._backend, x_shape[0]), shape=shape, strides=strides, offset=offset)
    return add_at_zeros(g, positions, shape=x_shape)


@primitive(_restrided_gradient, view=True)
def _restrided(b: Backend, x: Array, *, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    return layout.restrided(b, x, shape, strides, offset)


def _whole_memory(name: str, x: Tensor) -> Tensor:
    """All the memory that `x` is a view of, as a vector."""
    b = x._backend
    if not is_shared(x):
        return reshaped(x, (math.prod(x._shape),))
    whole = layout.whole_memory(b, x._array)
    if type(x._storage) is Mirror:
        if x._origin is None:
            raise unsupported(f"{name} cannot find the memory behind this reversed slice; clone it first")
    elif b.is_contiguous(x._array) and not whole.shape[0] != math.prod(x._shape):
        return reshaped(x, whole.shape)
    source = None if x._origin is None else x._origin[0]
    if source is not None and source.dtype is x.dtype and source.stop_gradient == x.stop_gradient:
        return _whole_memory(name, source)
    if type(x._storage) is Mirror or (not x.stop_gradient and grad_enabled()):
        raise unsupported(f"{name} has no gradient for a tensor that is part of a larger one; clone it first")
    return _on_memory_of(x, whole)


def _strided(name: str, x: Tensor, shape: Any, stride: Any, offset: int, grows: bool = False) -> Tensor:
    sizes, strides = as_shape(shape, name), as_ints(stride, "A stride")
    if len(sizes) != len(strides) or offset % x.dtype.itemsize:
        raise invalid(
            f"{name} needs a stride for each size, and an offset in bytes that is a multiple of {x.dtype.itemsize}, "
            f"but got the shape {list(sizes)}, strides {list(strides)} and offset {offset}"
        )
    memory, reaches = _whole_memory(name, x), [(size - 1) * step for size, step in zip(sizes, strides)]
    first = offset // x.dtype.itemsize + sum([reach for reach in reaches if reach < 0])
    missing = first + sum(map(abs, reaches)) + 1 - memory._shape[0]
    if 0 in sizes:
        first = 0
    elif first < 0 or (missing > 0 and not grows):
        raise invalid(
            f"{name} with the shape {list(sizes)}, strides {list(strides)} and offset {offset} reaches outside "
            f"a memory of {memory._shape[0]} elements"
        )
    elif missing > 0:
        memory = padded(memory, [(0, missing)])
    out = _restrided(memory, shape=sizes, strides=tuple(map(abs, strides)), offset=first)
    backwards = tuple([axis for axis, step in enumerate(strides) if step < 0])
    return reversed_view(out, backwards) if backwards else out


@op
def as_strided(
    x: Tensor, shape: Sequence[int], stride: Sequence[int], offset: int = 0, name: str | None = None
) -> Tensor:
    """A view of the memory behind `x`. Strides count elements; `offset` counts bytes from the memory's start."""
    return _strided("as_strided", x, shape, stride, offset)


@op(mutates=True)
def set_(
    x: Tensor,
    source: Tensor | None = None,
    shape: Sequence[int] | None = None,
    stride: Sequence[int] | None = None,
    offset: int = 0,
    name: str | None = None,
) -> Tensor:
    """Make `x` a view of `source`, as `as_strided` gives it, or else empty."""
    if source is None:
        return replace(x, full_on(x._backend, (0,), 0, x.dtype))
    if source.dtype is not x.dtype:
        raise invalid(f"set_ needs a source of dtype {x.dtype.label}, but got {source.dtype.label}")
    if shape is None and stride is None and not offset:
        return replace(x, sliced(source, key=(...,)))
    sizes = source._shape if shape is None else as_shape(shape, "set_")
    if stride is None:
        stride = strides_of(source) if shape is None else row_major_strides(sizes)
    return replace(x, _strided("set_", source, sizes, stride, offset, grows=True))


@op(mutates=True)
def resize_(x: Tensor, shape: Sequence[int], fill_zero: bool = False, name: str | None = None) -> Tensor:
    """Give `x` another shape, keeping its first elements. New ones are zero, even without `fill_zero`."""
    sizes, elements = as_shape(shape, "resize_"), flat(x)
    count, old = math.prod(sizes), elements._shape[0]
    kept = padded(elements, [(0, count - old)]) if count > old else sliced(elements, key=(slice(0, count), ...))
    return replace(x, reshaped(kept, sizes))
