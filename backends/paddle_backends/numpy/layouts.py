"""Memory orders behind an [N, C, ...] shape.

With the channels last, or first (planar), the array is one matrix of pixels by channels, which BLAS takes as it is.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_backends.protocol import Array

BLAS_TYPES = (np.dtype("float32"), np.dtype("float64"))


def has_channels_last(x: Array) -> bool:
    return x.strides[1] == x.itemsize and x.shape[1] > 1


def channels_to_end(x: Array) -> Array:
    return x.transpose(0, *range(2, x.ndim), 1)


def allocate(shape: Sequence[int], dtype: Any, channels_last: bool, make: Callable[..., Array] = np.empty) -> Array:
    images, channels, *size = shape
    if channels_last:
        return make((images, *size, channels), dtype).transpose(0, -1, *range(1, len(shape) - 1))
    return make((channels, images, *size), dtype).swapaxes(0, 1)


def pixel_matrix(x: Array) -> Array:
    """`x` as [pixels, C]: a view if its layout allows."""
    if has_channels_last(x):
        return np.ascontiguousarray(channels_to_end(x)).reshape(-1, x.shape[1])
    planes = x.swapaxes(0, 1).reshape(x.shape[1], -1)
    is_dense = planes.strides[1] == x.itemsize or planes.shape[1] == 1
    return (planes if is_dense and planes.strides[0] > 0 else planes.copy()).T


@lru_cache(256)
def memory_order(shape: tuple[int, ...], strides: tuple[int, ...]) -> tuple[int, ...]:
    """The axes from the outermost in memory to the innermost. Those of length 1 come first."""
    return tuple(sorted(range(len(shape)), key=lambda axis: (shape[axis] != 1, -abs(strides[axis]))))


def from_order(x: Array, order: Sequence[int]) -> Array:
    """Undo `transpose(order)`."""
    return x.transpose(sorted(range(len(order)), key=order.__getitem__))
