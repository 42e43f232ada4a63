"""Ranking and scans on shapes."""

import numpy as np

from paddle_backends.meta import sizes
from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array


@MetaBackend.extra
def first_in_order(x: Array, count: int, axis: int, descending: bool) -> Array:
    return x.like(sizes.resized(x.shape, axis, count), np.int64)


@MetaBackend.extra
def running(x: Array, axis: int, function: str) -> Array:
    return x.like()


@MetaBackend.extra
def mode_index(x: Array, axis: int) -> Array:
    return first_in_order(x, 1, axis, False)


@MetaBackend.extra
def row_order(rows: Array) -> Array:
    return rows.like(rows.shape[:1], np.int64)


@MetaBackend.extra
def insertion_points(ordered: Array, values: Array, right: bool) -> Array:
    return values.like(dtype=np.int64)


@MetaBackend.extra
def is_among(x: Array, others: Array, invert: bool) -> Array:
    return x.like(dtype=bool)
