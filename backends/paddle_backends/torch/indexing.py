"""Integer-position and mask extras on torch."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from paddle_backends.numpy import indexing as on_numpy
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend, writing

# NumPy lacks these, and moving elements needs only their bits.
_BITS = {torch.bfloat16: torch.int16, torch.float8_e4m3fn: torch.int8, torch.float8_e5m2: torch.int8}


def _shared(x: Array) -> Any:
    """A NumPy array on the memory of a CPU tensor."""
    return (x.view(_BITS[x.dtype]) if x.dtype in _BITS else x).numpy()


def _like(x: Array, result: Any) -> Array:
    """The inverse of `_shared`, for a result in the dtype of `x`."""
    return torch.from_numpy(result).view(x.dtype) if x.dtype in _BITS else torch.from_numpy(result)


def _in_numpy(write: Callable[..., None], target: Array, indices: Sequence[Array], values: Array, *args: Any) -> None:
    quiet().run(write, _shared(target), [index.numpy() for index in indices], _shared(values), *args)


@TorchBackend.extra
def all_below(index: Array, size: int) -> bool:
    return on_numpy.all_below(index.numpy(), size) if index.is_cpu else NotImplemented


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


def put_last(target: Array, indices: Sequence[Array], values: Array) -> None:
    """`put_at` for parallel writers: all writes to one position get the value of the last."""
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
def put_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    # torch's threads race when a position is named twice; NumPy writes in order.
    _in_numpy(on_numpy.put_at, target, indices, values) if target.is_cpu else put_last(target, indices, values)


@TorchBackend.extra
def add_at(target: Array, indices: Sequence[Array], values: Array) -> None:
    if not target.is_cpu or target.dtype in _BITS:
        writing(target, target.index_put_, _checked(target, indices), values, accumulate=True)
    elif len(indices) == 1 and target.ndim > 1 and values.numel() >= on_numpy.SMALL:
        (index,), rest = _checked(target, indices), target.shape[1:]
        rows = values.expand((*index.shape, *rest)).reshape(index.numel(), *rest)
        writing(target, target.index_add_, 0, index.reshape(-1), rows)
    else:
        _in_numpy(on_numpy.add_at, target, indices, values)


@TorchBackend.extra
def reduce_at(target: Array, indices: Sequence[Array], values: Array, how: str) -> Any:
    return _in_numpy(on_numpy.reduce_at, target, indices, values, how) if target.is_cpu else NotImplemented


@TorchBackend.extra
def true_positions(mask: Array) -> tuple[Array, ...]:
    if mask.is_cpu:
        return tuple(map(torch.from_numpy, on_numpy.true_positions(mask.numpy())))
    return mask.nonzero(as_tuple=True)


@TorchBackend.extra
def true_coordinates(mask: Array) -> Array:
    is_large = mask.is_cpu and mask.numel() >= on_numpy.SMALL
    return torch.from_numpy(on_numpy.true_coordinates(mask.numpy())) if is_large else mask.nonzero()


@TorchBackend.extra
def take_masked(x: Array, mask: Array) -> Array:
    return _like(x, on_numpy.take_masked(_shared(x), mask.numpy())) if x.is_cpu else NotImplemented


@TorchBackend.extra
def copy_rows(target: Array, source: Array, mask: Array) -> Any:
    return on_numpy.copy_rows(_shared(target), _shared(source), mask.numpy()) if source.is_cpu else NotImplemented


@TorchBackend.extra
def choose(condition: Array, x: Array, y: Array) -> Array:
    if x.is_cpu and condition.numel() >= on_numpy.IRREGULAR:  # torch branches on each element
        return _like(x, on_numpy.choose(condition.numpy(), _shared(x), _shared(y)))
    return torch.where(condition, x, y)
