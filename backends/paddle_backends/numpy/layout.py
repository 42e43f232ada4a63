"""Copies on all threads, and strided views, on NumPy."""

import inspect
import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.copies import copy_all
from paddle_backends.numpy.direct import operand, putmask
from paddle_backends.numpy.indexing import choose
from paddle_backends.numpy.threads import for_each
from paddle_backends.numpy_versions import IS_NUMPY_1, reshaped_view
from paddle_backends.protocol import Array
from paddle_backends.registry import load_backend
from paddle_backends.thresholds import BAND_ROWS, BLOCK, FEW, LARGE, LARGE_PASS

_ALL, _BACKWARDS = slice(None), slice(None, None, -1)
_concatenate = inspect.unwrap(np.concatenate)  # without the search for other libraries' arrays

NumpyBackend.routes.update(permute=np.ndarray.transpose, reshape=np.ndarray.reshape)


@NumpyBackend.extra
def cast(x: Array, dtype: Any) -> Array:
    if x.size < LARGE_PASS:
        return x.astype(dtype)
    copy_all([(out := np.empty_like(x, dtype), x)])
    return out


@NumpyBackend.extra
def expanded_copy(x: Array, shape: tuple[int, ...]) -> Array:
    out = np.empty(shape, x.dtype)
    if out.size < LARGE_PASS:
        out[...] = x
    else:
        copy_all([(out, np.broadcast_to(x, shape))])
    return out


@lru_cache(maxsize=128)
def _tiled_positions(units: tuple[int, ...], grid: tuple[int, ...], shape: tuple[int, ...]) -> Array | None:
    """For a small result, the flat position that each element comes from."""
    if not shape or not 0 < math.prod(shape) <= FEW:
        return None
    return expanded_copy(np.arange(math.prod(units)).reshape(units), grid).reshape(shape)


@NumpyBackend.extra
def repeated(x: Array, units: tuple[int, ...], grid: tuple[int, ...], shape: tuple[int, ...]) -> Array:
    if (positions := _tiled_positions(units, grid, shape)) is not None:
        return x.take(positions)
    return expanded_copy(x.reshape(units), grid).reshape(shape)


@NumpyBackend.extra
def in_zeros(x: Array, shape: tuple[int, ...], key: tuple[Any, ...]) -> Array:
    out = np.zeros(shape, x.dtype)
    if x.size < LARGE_PASS:
        out[key] = x
    else:
        copy_all([(inside := out[key], np.broadcast_to(x, inside.shape))])
    return out


@lru_cache(maxsize=128)
def _part_keys(sizes: tuple[int, ...], axis: int) -> list[tuple[slice, ...]]:
    return [(*(_ALL,) * axis, slice(end - size, end)) for size, end in zip(sizes, itertools.accumulate(sizes))]


def _parts(x: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    return list(map(x.__getitem__, _part_keys(tuple(sizes), axis)))


@NumpyBackend.extra
def join(arrays: Sequence[Array], axis: int) -> Array:
    first = arrays[0]
    if first.size * len(arrays) < LARGE_PASS or first.size < BLOCK // 2:
        return _concatenate(arrays, axis)
    return _join_large(arrays, axis)


def _join_large(arrays: Sequence[Array], axis: int) -> Array:
    first = arrays[0]
    before, after = first.shape[:axis], first.shape[axis + 1 :]
    if any([array.shape[:axis] != before or array.shape[axis + 1 :] != after for array in arrays]):
        raise ValueError("the shapes differ")
    sizes = [array.shape[axis] for array in arrays]
    out = np.empty((*before, sum(sizes), *after), first.dtype)
    copy_all(list(zip(_parts(out, sizes, axis), arrays)))
    return out


@NumpyBackend.extra
def pile(arrays: Sequence[Array], axis: int) -> Array:
    if axis == 0 and arrays[0].size < BLOCK // 2 and not IS_NUMPY_1:  # which may take unequal shapes
        return np.array(arrays)
    key, raised = (_ALL,) * axis + (None,), []
    for array in arrays:
        raised.append(array[key])
    return join(raised, axis)


@NumpyBackend.extra
def cut(x: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    if x.size < LARGE_PASS:
        copies = []
        for key in _part_keys(tuple(sizes), axis):
            copies.append(x[key].copy())
        return copies
    parts = _parts(x, sizes, axis)
    outs = [np.empty(part.shape, part.dtype) for part in parts]
    copy_all(list(zip(outs, parts)))
    return outs


@lru_cache(maxsize=128)
def _reversing_key(axes: tuple[int, ...], rank: int) -> tuple[Any, ...]:
    backwards = [axis % rank for axis in axes]
    return (*[_BACKWARDS if axis in backwards else _ALL for axis in range(rank)], ...)


@lru_cache(maxsize=128)
def _reversed_positions(length: int) -> Array:
    return np.arange(length)[::-1].copy()


@NumpyBackend.extra
def reverse(x: Array, axes: tuple[int, ...]) -> Array:
    if len(axes) == 1 and 0 < x.size <= FEW:
        return x.take(_reversed_positions(x.shape[axes[0]]), axes[0])
    view = x[_reversing_key(axes, x.ndim)]
    return view.copy() if x.size < LARGE_PASS else expanded_copy(view, x.shape)


@lru_cache(maxsize=128)
def _rotation_keys(shape: tuple[int, ...], shifts: tuple[int, ...], axes: tuple[int, ...]) -> list[tuple[Any, ...]]:
    """Where each block goes, and where it comes from."""
    moves = [[(_ALL, _ALL)]] * len(shape)
    for shift, axis in zip(shifts, axes):
        if shift := shift % (shape[axis] or 1):
            moves[axis] = [(slice(shift, None), slice(-shift)), (slice(shift), slice(-shift, None))]
    return [tuple(zip(*move)) for move in itertools.product(*moves)]


@lru_cache(maxsize=128)
def _rotated_positions(length: int, shift: int) -> Array:
    return np.roll(np.arange(length), shift)


@NumpyBackend.extra
def rotate(x: Array, shifts: tuple[int, ...], axes: tuple[int, ...]) -> Array:
    if len(axes) == 1 and 0 < x.size <= FEW:
        return x.take(_rotated_positions(x.shape[axes[0]], shifts[0]), axes[0])
    return _rotate_blocks(x, shifts, axes)


def _rotate_blocks(x: Array, shifts: tuple[int, ...], axes: tuple[int, ...]) -> Array:
    out, keys = np.empty(x.shape, x.dtype), _rotation_keys(x.shape, shifts, axes)
    if x.size < LARGE_PASS:
        for target, source in keys:
            out[target] = x[source]
    else:
        copy_all([(out[target], x[source]) for target, source in keys])
    return out


def _with_strides(x: Array, shape: Sequence[int], strides: Sequence[int]) -> Array:
    if x.flags.c_contiguous and math.prod(shape):
        return np.ndarray(shape, x.dtype, x, 0, strides)
    # The array interface cannot describe the dtypes of ml_dtypes.
    return np.lib.stride_tricks.as_strided(x.view(f"V{x.itemsize}"), shape, strides).view(x.dtype)


@lru_cache(maxsize=256)
def _broadcast_strides(old: tuple[int, ...], itemsize: int, shape: tuple[int, ...]) -> tuple[int, ...]:
    if np.broadcast_shapes(old, shape) != shape:
        raise ValueError(f"cannot broadcast to {list(shape)}")
    own = [0 if size == 1 else itemsize * math.prod(old[at + 1 :]) for at, size in enumerate(old)]
    return (*[0] * (len(shape) - len(old)), *own)


@NumpyBackend.extra
def broadcast_view(x: Array, shape: tuple[int, ...]) -> Array:
    if not x.flags.c_contiguous or not x.size:
        return NotImplemented
    out = np.ndarray(shape, x.dtype, x, 0, _broadcast_strides(x.shape, x.itemsize, shape))  # a fifth of broadcast_to
    out.flags.writeable = False
    return out


@NumpyBackend.extra
def windows(x: Array, axis: int, size: int, step: int) -> Array:
    shape, strides = [*x.shape, size], [*x.strides, x.strides[axis]]
    shape[axis] = (shape[axis] - size) // step + 1
    strides[axis] *= step
    return _with_strides(x, shape, strides)


@NumpyBackend.extra
def restrided(flat: Array, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    return _with_strides(flat[offset:], shape, [stride * flat.itemsize for stride in strides])


@NumpyBackend.extra
def whole_memory(x: Array) -> Array:
    owner = x
    while (base := getattr(owner, "base", None)) is not None and hasattr(base, "__array_interface__"):
        owner = base
    return owner.ravel("K").view(np.uint8)[: owner.nbytes // x.itemsize * x.itemsize].view(x.dtype)


@NumpyBackend.extra
def diagonal(x: Array, offset: int, first: int, second: int) -> Array:
    if not -(2**31) < offset < 2**31:  # NumPy takes a C int
        offset = max(-x.shape[first], min(offset, x.shape[second]))
    out = x.diagonal(offset, first, second)
    if x.flags.writeable:
        out.setflags(True)
    return out


@NumpyBackend.extra
def reinterpret(x: Array, dtype: str) -> Array:
    return x.view(load_backend("numpy").native_dtype(dtype))


@NumpyBackend.extra
def regrouped(x: Array, shape: tuple[int, ...]) -> Array:
    return reshaped_view(x, shape)


def _kept(rows: int, columns: int, offset: int, upper: bool) -> Array:
    return ~np.tri(rows, columns, offset - 1, bool) if upper else np.tri(rows, columns, offset, bool)


_remembered_kept = lru_cache(maxsize=32)(_kept)


@lru_cache(maxsize=64)
def _triangle_operands(shape: tuple[int, ...], dtype: np.dtype, offset: int, upper: bool) -> tuple[Array, Array]:
    """The mask and the zeros in full, since broadcasting them would double the time."""
    return np.broadcast_to(_kept(shape[-2], shape[-1], offset, upper), shape).copy(), np.zeros(shape, dtype)


def _triangle_in_bands(x: Array, offset: int, upper: bool) -> Array:
    out = np.empty(x.shape, x.dtype)

    def fill(top: int) -> None:
        source, target = x[..., top : top + BAND_ROWS, :], out[..., top : top + BAND_ROWS, :]
        first, last = [min(max(row + offset, 0), x.shape[-1]) for row in (top, top + BAND_ROWS)]
        whole, rest = (slice(last, None), slice(last)) if upper else (slice(first), slice(first, None))
        target[..., whole], target[..., rest] = source[..., whole], 0
        if first < last:
            kept = _remembered_kept(source.shape[-2], last - first, top + offset - first, upper)
            np.copyto(target[..., first:last], source[..., first:last], where=kept)

    for_each(fill, range(0, x.shape[-2], BAND_ROWS))
    return out


@NumpyBackend.extra
def triangle(x: Array, offset: int, upper: bool) -> Array:
    if 0 < x.size <= FEW:
        kept, zeros = _triangle_operands(x.shape, x.dtype, offset, upper)
        out = zeros.copy()
        putmask(out, kept, x)
        return out
    rows, columns = x.shape[-2:]
    if x.size >= LARGE and min(rows, columns) >= 2 * BAND_ROWS:
        return _triangle_in_bands(x, offset, upper)
    kept = (_kept if rows * columns > BLOCK else _remembered_kept)(rows, columns, offset, upper)
    return choose(kept, x, operand(0, x.dtype))


@NumpyBackend.extra
def offset(x: Array) -> int:
    return x.ctypes.data - whole_memory(x).ctypes.data
