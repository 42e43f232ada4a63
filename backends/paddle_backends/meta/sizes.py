"""Arithmetic on shapes whose sizes may be unknown. It never forks: a real backend makes its own checks at run time."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from paddle_backends.numpy_versions import normalize_axis_tuple
from paddle_backends.unknown import broadcast_size, certainly, computed, is_known, largest, smallest

Shape: TypeAlias = tuple[int, ...]


def agree(*sizes: int) -> int:
    """The one size that all of these must be."""
    if is_known(*sizes) and sizes.count(sizes[0]) == len(sizes):
        return sizes[0]
    if any([certainly(size != sizes[0]) for size in sizes]) or len({size for size in sizes if is_known(size)}) > 1:
        raise ValueError(f"the sizes {list(sizes)} must be equal")
    return next(filter(is_known, sizes), sizes[0])


def common_shape(*shapes: Sequence[int]) -> Shape:
    if len(set(map(len, shapes))) > 1:
        raise ValueError("the numbers of dimensions must be equal")
    return tuple(map(agree, *shapes))


def broadcast_shapes(*shapes: Sequence[int]) -> Shape:
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for axis, size in enumerate(shape, len(result) - len(shape)):
            if size is result[axis]:
                continue
            if not is_known(size, result[axis]):
                result[axis] = broadcast_size(result[axis], size)
            elif size != 1:
                result[axis] = size if result[axis] == 1 else agree(result[axis], size)
    return tuple(result)


def broadcast_to(shape: Sequence[int], target: Sequence[int]) -> Shape:
    full = broadcast_shapes(shape, target)
    if len(full) != len(target) or any([certainly(got != size) for got, size in zip(full, target)]):
        raise ValueError(f"cannot broadcast {list(shape)} to {list(target)}")
    return tuple(target)


def axes_of(axis: Any, ndim: int) -> tuple[int, ...]:
    return tuple(range(ndim)) if axis is None else normalize_axis_tuple(axis, ndim)


def reduced(shape: Shape, axis: Any, keepdims: bool = False) -> Shape:
    axes = axes_of(axis, len(shape))
    return tuple([1 if at in axes else size for at, size in enumerate(shape) if keepdims or at not in axes])


def resized(shape: Shape, axis: int, size: int) -> Shape:
    sizes = list(shape)
    sizes[axis] = size
    return tuple(sizes)


def diagonal_length(rows: int, columns: int, offset: int) -> int:
    return largest(smallest(rows + smallest(offset, 0), columns - largest(offset, 0)), 0)


def _slice_length(size: int, start: int | None, stop: int | None, step: int) -> int:
    return len(range(size)[start:stop:step])


def slice_length(item: slice, size: int) -> int:
    start, stop, step = item.start, item.stop, 1 if item.step is None else item.step
    if start is stop is None:
        return -(-size // abs(step))
    has_signs = all([end is None or is_known(end < 0) for end in (start, stop)])
    if is_known(size, start, stop, step) or not has_signs or not certainly(step > 0):
        return computed(_slice_length, size, start, stop, step)
    first = 0 if start is None else largest(size + start, 0) if start < 0 else start
    last = size if stop is None else size + stop if stop < 0 else smallest(stop, size)
    return -(-largest(last - first, 0) // step)
