"""Bags, regions and suppression on shapes."""

from typing import Any

import numpy as np

from paddle_backends.meta.backend import MetaBackend
from paddle_backends.protocol import Array
from paddle_backends.unknown import fresh_size


@MetaBackend.extra
def bag_sums(table: Array, weights: Array, index: Array, starts: Array) -> Array:
    return bag_maxima(table, index, starts, False)


@MetaBackend.extra
def bag_spread(values: Array, weights: Array, index: Array, starts: Array, rows: int) -> Array:
    return values.like((rows, values.shape[1]))


@MetaBackend.extra
def bag_dots(values: Array, table: Array, index: Array, starts: Array) -> Array:
    return table.like(index.shape)


@MetaBackend.extra
def bag_maxima(table: Array, index: Array, starts: Array, locate: bool) -> Array:
    return table.like((starts.shape[0] - 1, table.shape[1]), np.int64 if locate else None)


@MetaBackend.extra
def region_bags(boxes: Array, per_image: Array, shape: tuple[int, ...], bins: Any) -> tuple[Array, ...]:
    count = boxes.shape[0] * bins.size[0] * bins.size[1]
    taps = boxes.like((fresh_size(),))
    return taps, taps.like(dtype=np.int64), boxes.like((count + 1,), np.int64)


@MetaBackend.extra
def surviving_boxes(boxes: Array, groups: Array | None, rule: Any, limit: int) -> Array:
    return boxes.like((fresh_size(),), np.int64)


@MetaBackend.extra
def detections(boxes: Array, scores: Array, per_image: Array | None, quota: Any, rule: Any) -> tuple[Array, ...]:
    images = (boxes if per_image is None else per_image).shape[:1]
    kept = fresh_size()
    return boxes.like((kept, 6)), boxes.like((kept, 1), np.int32), boxes.like(images, np.int32)


@MetaBackend.extra
def proposals(boxes: Array, scores: Array, usable: Array, rule: Any, limit: int) -> tuple[Array, ...]:
    kept = fresh_size()
    return boxes.like((kept, 4)), boxes.like((kept, 1)), boxes.like(boxes.shape[:1], np.int32)
