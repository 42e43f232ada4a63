"""The maxima of uneven boxes, as adaptive and fractional pooling have them, on NumPy."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.layouts import BLAS_TYPES
from paddle_backends.numpy.threads import for_each
from paddle_backends.numpy_versions import combine_at
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK, FEW_BOXES, MANY_TAPS, READS_PER_PIXEL
from paddle_backends.windows import Bins, flat_positions


def _box_positions(*bins: Bins) -> Array:
    """A row for each box, with its flat positions in row-major order."""
    return flat_positions([along.size for along in bins], [along.positions for along in bins])


_remembered_positions = lru_cache(32)(_box_positions)


def _table_of(bins: Sequence[Bins], most: int) -> Array | None:
    """`_box_positions`, unless there are over `most` or a box is empty."""
    size = math.prod([along.positions.size for along in bins])
    if not 0 < size <= most or any([along.has_empty for along in bins]):
        return None
    return (_remembered_positions if size <= BLOCK // 4 else _box_positions)(*bins)


def _box_by_box(planes: Array, table: Array, out: Array, found: Array | None) -> None:
    boxes = planes.take(table, 1, mode="wrap")
    taps = boxes.argmax(2)
    out[...] = boxes.take(taps + np.arange(0, boxes.size, table.shape[1]).reshape(taps.shape))
    if found is not None:
        found[...] = table[np.arange(len(table)), taps]


def _tap_by_tap(planes: Array, table: Array, out: Array, found: Array | None) -> None:
    """With the taps outermost and the planes innermost, every loop is long."""
    taps = table.T
    if 2 * table.size < planes.shape[1]:
        values = planes.take(taps, 1, mode="wrap").transpose(1, 2, 0).copy()
    else:
        values = planes.T.copy().take(taps, 0, mode="wrap")
    best = np.maximum.reduce(values)
    out[...] = best.T
    if found is not None:
        # The first maximum has the lowest position. Counted from the end all are negative, so a minimum selects it.
        from_the_end = taps.astype(np.int32)[..., None] - planes.shape[1]
        np.add(np.minimum.reduce((values == best) * from_the_end).T, planes.shape[1], found)


@NumpyBackend.kernel
def max_of_boxes(wanted: Wanted, x: Array, *, bins: Sequence[Bins], with_mask: bool) -> Any:
    area = math.prod(x.shape[2:])
    if x.dtype not in BLAS_TYPES or not x.size or (table := _table_of(bins, READS_PER_PIXEL * area)) is None:
        return NotImplemented
    planes, shape = x.reshape(-1, area), (*x.shape[:2], *[along.count for along in bins])
    out = np.empty((len(planes), len(table)), x.dtype)
    found = np.empty(out.shape, np.int32) if wanted or with_mask else None
    of_boxes = _box_by_box if table.shape[1] >= MANY_TAPS or out.size <= FEW_BOXES else _tap_by_tap
    if (step := max(4 * BLOCK // table.size, 1)) >= len(planes):
        of_boxes(planes, table, out, found)
    else:
        parts = blocks((len(planes),), step)
        for_each(lambda part: of_boxes(planes[part], table, out[part], found if found is None else found[part]), parts)
    if found is not None and math.isnan(out.item(out.argmax())):  # NaN equals nothing, so it was not found
        return NotImplemented

    def pullback(g: Array) -> tuple[Array]:
        grad = np.zeros(x.size, x.dtype)
        combine_at(np.add, grad, (found + np.arange(0, x.size, area)[:, None]).ravel(), g.ravel())
        return (grad.reshape(x.shape),)

    if found is None or not with_mask:
        return out.reshape(shape), pullback
    return (out.reshape(shape), (found.copy() if wanted else found).reshape(shape)), pullback
