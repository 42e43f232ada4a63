"""Parts and strided views on shapes."""

from collections.abc import Sequence
from typing import Any

from paddle_backends.meta import sizes
from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array
from paddle_backends.registry import load_backend


@MetaBackend.extra
def windows(x: Array, axis: int, size: int, step: int) -> Array:
    return x.like((*sizes.resized(x.shape, axis, (x.shape[axis] - size) // step + 1), size))


@MetaBackend.extra
def cut(x: Array, lengths: Sequence[int], axis: int) -> Any:
    if x.values is not None:  # slices carry them
        return NotImplemented
    return [x.like(sizes.resized(x.shape, axis, length)) for length in lengths]


@MetaBackend.extra
def diagonal(x: Array, offset: int, first: int, second: int) -> Array:
    length = sizes.diagonal_length(x.shape[first], x.shape[second], offset)
    return x.like((*sizes.reduced(x.shape, (first, second)), length))


@MetaBackend.extra
def reinterpret(x: Array, dtype: str) -> Array:
    out = x.like(dtype=load_backend("meta").native_dtype(dtype))
    return out.like((*x.shape[:-1], x.shape[-1] * x.dtype.itemsize // out.dtype.itemsize)) if x.ndim else out
