"""The maxima of large boxes, as adaptive and fractional pooling have them, on NumPy."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.elementwise import BLOCK
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array
from paddle_backends.windows import Bins

_LEAST_BOX = 64  # on shorter rows, argmax is not vectorised


@NumpyBackend.extra
def argmax_in_bins(x: Array, bins: Sequence[Bins]) -> Any:
    counts, area = [along.count for along in bins], math.prod(x.shape[2:])
    boxes, taps = math.prod(counts), math.prod([along.positions.shape[1] for along in bins])
    if boxes < 2 or taps < _LEAST_BOX or boxes * taps > 4 * area or not all([along.lengths.all() for along in bins]):
        return NotImplemented
    table = np.zeros((1, 1), np.intp)  # each box's flat positions, in row-major order
    for along in bins:
        table = (table[:, None, :, None] * along.size + along.positions[:, None]).reshape(len(table) * along.count, -1)
    planes = x.reshape(-1, area)
    out, each_box = np.empty((len(planes), boxes), np.int32), np.arange(boxes)

    def fill(block: tuple[Any, ...]) -> None:
        out[block] = table[each_box, planes[block].take(table, 1, mode="wrap").argmax(2)]

    for_each(fill, blocks((len(planes),), max(BLOCK // table.size, 1)))
    return out.reshape(*x.shape[:2], *counts)
