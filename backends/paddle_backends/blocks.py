"""Cutting a shape into blocks of bounded size."""

import itertools
from collections.abc import Sequence
from typing import Any


def blocks(shape: Sequence[int], limit: int) -> list[tuple[Any, ...]]:
    """Basic keys that tile `shape` in row-major order, each selecting at most `limit` elements."""
    axis, inner, limit = len(shape), 1, max(limit, 1)
    while axis and inner * shape[axis - 1] <= limit:
        axis -= 1
        inner *= shape[axis]
    if axis == 0 or 0 in shape:
        return [(...,)]
    length = shape[axis - 1]
    count = -(-length // (limit // inner))
    cuts = [slice(length * i // count, length * (i + 1) // count) for i in range(count)]
    return [(*outer, cut, ...) for outer in itertools.product(*map(range, shape[: axis - 1])) for cut in cuts]
