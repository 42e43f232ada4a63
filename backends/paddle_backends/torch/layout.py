"""Copies and strided views on torch."""

from collections.abc import Sequence

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def expanded_copy(x: Array, shape: tuple[int, ...]) -> Array:
    return (x if x.shape == shape else x.expand(shape)).clone(memory_format=torch.contiguous_format)


@TorchBackend.extra
def pile(arrays: Sequence[Array], axis: int) -> Array:
    return torch.stack(arrays, axis)


@TorchBackend.extra
def cut(x: Array, sizes: Sequence[int], axis: int) -> list[Array]:
    return torch.split_with_sizes_copy(x, sizes, axis)


@TorchBackend.extra
def reverse(x: Array, axes: tuple[int, ...]) -> Array:
    return x.flip(axes)


@TorchBackend.extra
def rotate(x: Array, shifts: tuple[int, ...], axes: tuple[int, ...]) -> Array:
    return x.roll(shifts, axes)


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
    return x.view(getattr(torch, dtype))


@TorchBackend.extra
def regrouped(x: Array, shape: tuple[int, ...]) -> Array:
    return x.view(shape)


@TorchBackend.extra
def strides(x: Array) -> tuple[int, ...]:
    return x.stride()


@TorchBackend.extra
def offset(x: Array) -> int:
    return x.storage_offset() * x.itemsize
