"""Integer-position and mask extras on torch."""

from collections.abc import Sequence

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend, writing


def _checked(x: Array, indices: Sequence[Array]) -> tuple[Array, ...]:
    """The indices, counted from the front. A bad one would stop a write halfway, or abort a GPU."""
    checked = []
    for index, size in zip(indices, x.shape):
        low, high = map(int, torch.aminmax(index)) if index.numel() else (0, -1)
        if low < -size or high >= size:
            raise IndexError(f"index {high if high >= size else low} is out of bounds for size {size}")
        checked.append(index % size if low < 0 else index)
    return tuple(checked)


@TorchBackend.extra
def take_at(x: Array, indices: Sequence[Array]) -> Array:
    taken = x[tuple(indices) if x.is_cpu and x.numel() else _checked(x, indices)]
    return taken if taken.ndim > x.ndim - len(indices) else taken.clone()  # 0-D indices give a view


@TorchBackend.extra
def take_slices(x: Array, index: Array, axis: int) -> Array:
    if not x.is_cpu or not x.numel():
        return NotImplemented
    try:
        if index.ndim == 1:
            return x.index_select(axis, index)
        return x.index_select(axis, index.reshape(-1)).view((*x.shape[:axis], *index.shape, *x.shape[axis + 1 :]))
    except (IndexError, RuntimeError):  # a negative index, or a bad one
        return NotImplemented


@TorchBackend.extra
def take_along(x: Array, index: Array, axis: int) -> Array:
    try:
        return x.gather(axis, index) if x.is_cpu else NotImplemented
    except RuntimeError:  # a negative index, or a bad one
        return NotImplemented


@TorchBackend.extra
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    """torch's threads race when a position is named twice, so all writes to it get the value of the last."""
    indices = _checked(target, indices)
    if values.ndim:
        rows = indices[0]
        for index, size in zip(indices[1:], target.shape[1:]):
            rows = rows * size + index
        _, groups = rows.reshape(-1).unique(return_inverse=True)
        last = torch.zeros_like(groups).scatter_reduce_(
            0, groups, torch.arange(len(groups), device=rows.device), "amax"
        )
        rest = target.shape[len(indices) :]
        values = values.expand((*rows.shape, *rest)).reshape(len(groups), *rest)[last[groups].view(rows.shape)]
    writing(target, target.index_put_, indices, values)


@TorchBackend.extra
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    indices = _checked(target, indices)
    if len(indices) == 1 and target.is_cpu:
        (index,), rest = indices, target.shape[1:]
        rows = values.expand((*index.shape, *rest)).reshape(index.numel(), *rest)
        writing(target, target.index_add_, 0, index.reshape(-1), rows)
    else:
        writing(target, target.index_put_, indices, values, accumulate=True)


@TorchBackend.extra
def true_coordinates(mask: Array) -> Array:
    return mask.nonzero()


@TorchBackend.extra
def choose(condition: Array, x: Array, y: Array) -> Array:
    return torch.where(condition, x, y)
