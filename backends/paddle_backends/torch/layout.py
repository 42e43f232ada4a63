"""Copies and strided views on torch."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend

# torch's functions read their arguments sooner than its methods do.
TorchBackend.routes.update(
    broadcast_view=torch.broadcast_to,
    cast=torch.Tensor.type,
    cut=torch.split_with_sizes_copy,
    join=torch.cat,
    permute=torch.permute,
    pile=torch.stack,
    reshape=torch.reshape,
    reverse=torch.flip,
)


@TorchBackend.extra
def expanded_copy(x: Array, shape: tuple[int, ...]) -> Array:
    return torch.expand_copy(x, shape)


@TorchBackend.extra
def rotate(x: Array, shifts: tuple[int, ...], axes: tuple[int, ...]) -> Array:
    return torch.roll(x, shifts, axes)


@TorchBackend.extra
def triangle(x: Array, offset: int, upper: bool) -> Array:
    return x.triu(offset) if upper else x.tril(offset)


@TorchBackend.extra
def windows(x: Array, axis: int, size: int, step: int) -> Array:
    return x.unfold(axis, size, step)


@TorchBackend.extra
def restrided(flat: Array, shape: tuple[int, ...], strides: tuple[int, ...], offset: int) -> Array:
    return flat.as_strided(shape, strides, flat.storage_offset() + offset)


@TorchBackend.extra
def whole_memory(x: Array) -> Array:
    return x.as_strided((x.untyped_storage().nbytes() // x.itemsize,), (1,), 0)


@TorchBackend.extra
def diagonal(x: Array, offset: int, first: int, second: int) -> Array:
    return x.diagonal(offset, first, second)


@TorchBackend.extra
def reinterpret(x: Array, dtype: str) -> Array:
    target = getattr(torch, dtype)
    if not x.numel():  # torch checks the strides even of an empty tensor
        return x.new_empty((*x.shape[:-1], x.shape[-1] * x.itemsize // target.itemsize), dtype=target)
    return x.view(target)


@TorchBackend.extra
def regrouped(x: Array, shape: tuple[int, ...]) -> Array:
    return x.view(shape)


@TorchBackend.extra
def strides(x: Array) -> tuple[int, ...]:
    return x.stride()


@TorchBackend.extra
def offset(x: Array) -> int:
    return x.storage_offset() * x.itemsize
