"""The standard's Fourier transforms. Paddle's have its arguments, but for the two that make frequencies."""

from __future__ import annotations

from typing import Any

from paddle_adapter import fft as ours
from paddle_adapter.array_api.dtypes import checked
from paddle_adapter.core import DataType, Tensor
from paddle_adapter.fft import fft, fftn, fftshift, hfft, ifft, ifftn, ifftshift, ihfft, irfft, irfftn, rfft, rfftn

__all__ = [
    "fft", "fftfreq", "fftn", "fftshift", "hfft", "ifft", "ifftn", "ifftshift", "ihfft", "irfft", "irfftn", "rfft",
    "rfftfreq", "rfftn",
]  # fmt: skip


def fftfreq(n: int, /, *, d: float = 1.0, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return ours.fftfreq(n, d, checked(dtype), device=device)


def rfftfreq(n: int, /, *, d: float = 1.0, dtype: DataType | None = None, device: Any = None) -> Tensor:
    return ours.rfftfreq(n, d, checked(dtype), device=device)
