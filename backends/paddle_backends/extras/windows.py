"""Reading and writing the neighbourhoods of [N, C, *size] arrays."""

from collections.abc import Sequence

import numpy as np

from paddle_backends.extras import extra
from paddle_backends.protocol import Array, Backend
from paddle_backends.windows import AxisMap, Bins, Window


@extra
def patches(b: Backend, x: Array, window: Window) -> Array:
    """What every tap reads at every place, as [N, C, *kernel, *counts]; zero outside."""
    out = b.xp.zeros((*x.shape[:2], *window.kernel, *window.counts), dtype=x.dtype)
    for tap, places, positions in window.taps:
        out[(..., *tap, *places)] = x[(..., *positions)]
    return out


@extra
def overlap_add(b: Backend, x: Array, window: Window) -> Array:
    """The transpose of `patches`: each value is added at the position that its tap reads."""
    out = b.xp.zeros((*x.shape[:2], *window.size), dtype=x.dtype)
    for tap, places, positions in window.taps:
        out[(..., *positions)] += x[(..., *tap, *places)]
    return out


def _along(b: Backend, values: np.ndarray, axis: int, ndim: int) -> Array:
    return b.from_host(values.reshape(-1, *[1] * (ndim - axis - 1)).copy())


@extra
def map_axis(b: Backend, x: Array, axis: int, mapping: AxisMap) -> Array:
    """Apply `mapping` along `axis`."""
    total = None
    for positions, weights in zip(*[part.T for part in mapping.table]):
        term = b.xp.take(x, b.from_host(positions.copy()), axis=axis)
        if not mapping.only_selects:
            term *= _along(b, weights.astype(b.dtype_name(x.dtype)), axis, x.ndim)
        if total is None:
            total = term
        else:
            total += term
    return total


@extra
def argmax_in_bins(b: Backend, x: Array, bins: Sequence[Bins]) -> Array:
    """The flat spatial position of the first maximum in each box of `bins`, or -1 for an empty box."""
    xp, found, step = b.xp, None, 1
    for axis, along in reversed(list(enumerate(bins, 2))):
        table = along.positions
        boxes = xp.take(x, b.from_host(table.flatten()), axis=axis)
        boxes = xp.reshape(boxes, (*x.shape[:axis], *table.shape, *x.shape[axis + 1 :]))
        best = xp.argmax(boxes, axis=axis + 1) + _along(b, table[:, 0], axis, x.ndim)
        found = best if found is None else best * step + xp.take_along_axis(found, best, axis=axis)
        x, step = xp.take_along_axis(x, best, axis=axis), step * along.size
    for axis, along in enumerate(bins, 2):
        if not along.lengths.all():
            found = xp.where(_along(b, along.lengths == 0, axis, x.ndim), xp.full_like(found, -1), found)
    return found
