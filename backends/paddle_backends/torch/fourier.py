"""Fourier transforms on torch."""

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend


@TorchBackend.extra
def transform(kind: str, x: Array, sizes: tuple[int, ...], axes: tuple[int, ...], norm: str) -> Array:
    if 0 in x.stride():  # some releases of MKL refuse a broadcast array
        x = x.contiguous()
    return getattr(torch.fft, kind)(x, sizes, axes, norm).resolve_conj()
