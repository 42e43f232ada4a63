"""Neighbourhood extras on shapes."""

from collections.abc import Sequence

import numpy as np

from paddle_backends.meta.backend import MetaBackend
from paddle_backends.meta.sizes import resized
from paddle_backends.protocol import Array
from paddle_backends.windows import AxisMap, Bins, Window


@MetaBackend.extra
def patches(x: Array, window: Window) -> Array:
    return x.like((*x.shape[:2], *window.kernel, *window.counts))


@MetaBackend.extra
def overlap_add(x: Array, window: Window) -> Array:
    return x.like((*x.shape[:2], *window.size))


@MetaBackend.extra
def map_axis(x: Array, axis: int, mapping: AxisMap) -> Array:
    return x.like(resized(x.shape, axis, mapping.count))


@MetaBackend.extra
def argmax_in_bins(x: Array, bins: Sequence[Bins]) -> Array:
    return x.like((*x.shape[:2], *[along.count for along in bins]), np.dtype("int32"))
