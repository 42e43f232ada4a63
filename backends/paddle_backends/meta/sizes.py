"""Arithmetic on shapes whose sizes may be unknown."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from numpy.lib.array_utils import normalize_axis_tuple

from paddle_backends.unknown import UNKNOWN

Shape: TypeAlias = tuple[int, ...]


def agree(*sizes: int) -> int:
    """The one size that all of these must be."""
    known = {size for size in sizes if size is not UNKNOWN}
    if len(known) > 1:
        raise ValueError(f"the sizes {sorted(known)} must be equal")
    return known.pop() if known else UNKNOWN


def same_shape(*shapes: Sequence[int]) -> Shape:
    if len(set(map(len, shapes))) > 1:
        raise ValueError("the numbers of dimensions must be equal")
    return tuple(map(agree, *shapes))


def broadcast_shapes(*shapes: Sequence[int]) -> Shape:
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for axis, size in enumerate(shape, len(result) - len(shape)):
            if not size == 1:
                result[axis] = size if result[axis] == 1 else agree(result[axis], size)
    return tuple(result)


def broadcast_to(shape: Sequence[int], target: Sequence[int]) -> Shape:
    full = broadcast_shapes(shape, target)
    if len(full) != len(target) or any([got != size for got, size in zip(full, target)]):
        raise ValueError(f"cannot broadcast {list(shape)} to {list(target)}")
    return tuple([got if size is UNKNOWN else size for got, size in zip(full, target)])


def count(shape: Iterable[int]) -> int:
    sizes = tuple(shape)
    return 0 if 0 in sizes else math.prod(sizes)


def least(*sizes: int) -> int:
    return UNKNOWN if UNKNOWN in sizes else min(sizes)


def axes_of(axis: Any, ndim: int) -> tuple[int, ...]:
    return tuple(range(ndim)) if axis is None else normalize_axis_tuple(axis, ndim)


def reduced(shape: Shape, axis: Any, keepdims: bool = False) -> Shape:
    axes = axes_of(axis, len(shape))
    return tuple([1 if at in axes else size for at, size in enumerate(shape) if keepdims or at not in axes])


def resized(shape: Shape, axis: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[axis] = size
    return tuple(sizes)


def slice_length(item: slice, size: int) -> int:
    return UNKNOWN if UNKNOWN in (size, item.start, item.stop, item.step) else len(range(size)[item])
