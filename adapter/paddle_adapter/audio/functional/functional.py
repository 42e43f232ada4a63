"""The mel scale, its filters, decibels and the cosine transform."""

from __future__ import annotations

import math
from typing import Any, cast

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DTypeLike,
    Tensor,
    as_count,
    as_dtype,
    as_type,
    constant,
    current_backend,
    invalid,
    op,
    widen,
)
from paddle_adapter.core.blame import checked
from paddle_adapter.core.keeping import keeping
from paddle_adapter.core.tensor import TensorData

__all__ = [
    "compute_fbank_matrix",
    "create_dct",
    "fft_frequencies",
    "hz_to_mel",
    "mel_frequencies",
    "mel_to_hz",
    "power_to_db",
]

# Slaney's scale is linear up to a knee, and logarithmic above it.
_KNEE_HZ, _KNEE_MEL = 1000.0, 15.0
_LOG_STEP = math.log(6.4) / 27


@keeping
def _mel(hz: Any, htk: bool, library: Any) -> Any:
    """With `library` NumPy for arrays and numbers, or our ops for tensors."""
    if htk:
        return library.log10(hz / 700 + 1) * 2595
    above = library.log(library.clip(hz, _KNEE_HZ, None) / _KNEE_HZ) / _LOG_STEP + _KNEE_MEL
    return library.where(hz > _KNEE_HZ, above, hz * (_KNEE_MEL / _KNEE_HZ))


def _hz(mel: Any, htk: bool, library: Any) -> Any:
    if htk:
        return library.expm1(mel * (math.log(10) / 2595)) * 700
    above = library.exp((mel - _KNEE_MEL) * _LOG_STEP) * _KNEE_HZ
    return library.where(mel > _KNEE_MEL, above, mel * (_KNEE_HZ / _KNEE_MEL))


@op
def _rescaled(x: Tensor, convert: Any, htk: bool) -> Tensor:
    out = convert(widen(x), htk, ops)
    return as_type(out, x.dtype) if x.dtype.is_half else out


def _on_scale(convert: Any, value: Any, htk: bool) -> Any:
    if isinstance(value, TensorData):
        return _rescaled(cast(Tensor, value), convert, htk)
    out = convert(value, htk, np)
    return out if np.ndim(out) else float(out)


@checked
def hz_to_mel(freq: Tensor | float, htk: bool = False) -> Any:
    """Frequencies on Slaney's mel scale, or on that of HTK. A number gives a number."""
    return _on_scale(_mel, freq, htk)


@checked
def mel_to_hz(mel: Tensor | float, htk: bool = False) -> Any:
    """The inverse of `hz_to_mel`."""
    return _on_scale(_hz, mel, htk)


def _mel_grid(count: int, low: float, high: float, htk: bool) -> np.ndarray:
    return _hz(np.linspace(hz_to_mel(float(low), htk), hz_to_mel(float(high), htk), as_count(count, "n_mels")), htk, np)


def _bin_grid(rate: float, n_fft: int) -> np.ndarray:
    return np.linspace(0, rate / 2, as_count(n_fft, "n_fft") // 2 + 1)


@op
def mel_frequencies(
    n_mels: int = 64, f_min: float = 0.0, f_max: float = 11025.0, htk: bool = False, dtype: DTypeLike = "float32"
) -> Tensor:
    """Frequencies in hertz that are evenly spaced in mels."""
    return constant(current_backend(), _mel_grid(n_mels, f_min, f_max, htk), as_dtype(dtype))


@op
def fft_frequencies(sr: int, n_fft: int, dtype: DTypeLike = "float32") -> Tensor:
    """`n_fft // 2 + 1` frequencies from 0 to half of the sample rate."""
    return constant(current_backend(), _bin_grid(sr, n_fft), as_dtype(dtype))


@op
def compute_fbank_matrix(
    sr: int,
    n_fft: int,
    n_mels: int = 64,
    f_min: float = 0.0,
    f_max: float | None = None,
    htk: bool = False,
    norm: str | float | None = "slaney",
    dtype: DTypeLike = "float32",
) -> Tensor:
    """Triangular filters [n_mels, n_fft // 2 + 1]. Each has unit area for "slaney", or unit norm of a given order."""
    f_max = sr / 2 if f_max is None else f_max
    if not f_min < f_max or (isinstance(norm, str) and norm != "slaney"):
        raise invalid(
            f"Mel filters need f_min < f_max, and a number or 'slaney' for norm; got {f_min}, {f_max}, {norm!r}"
        )
    edges, bins = _mel_grid(n_mels + 2, f_min, f_max, htk)[:, None], _bin_grid(sr, n_fft)
    left, peak, right = edges[:-2], edges[1:-1], edges[2:]
    filters = np.minimum((bins - left) / (peak - left), (right - bins) / (right - peak)).clip(0)
    if isinstance(norm, str):
        filters *= 2 / (right - left)
    elif norm is not None:
        filters /= np.linalg.norm(filters, norm, 1, True).clip(1e-12)
    return constant(current_backend(), filters, as_dtype(dtype))


@op
def power_to_db(spect: Tensor, ref_value: float = 1.0, amin: float = 1e-10, top_db: float | None = 80.0) -> Tensor:
    """`10 * log10(max(spect, amin) / ref_value)`, raised to within `top_db` of its peak."""
    if amin <= 0 or ref_value <= 0 or (top_db is not None and top_db < 0):
        raise invalid(f"power_to_db needs amin > 0, ref_value > 0 and top_db >= 0; got {amin}, {ref_value}, {top_db}")
    levels = ops.log(ops.clip(widen(spect), amin)) * (10 / math.log(10))
    if offset := 10 * math.log10(max(ref_value, amin)):
        levels = levels - offset
    if top_db is not None:
        levels = ops.maximum(levels, ops.max(levels) - top_db)
    return as_type(levels, spect.dtype) if spect.dtype.is_half else levels


@op
def create_dct(n_mfcc: int, n_mels: int, norm: str | None = "ortho", dtype: DTypeLike = "float32") -> Tensor:
    """The matrix [n_mels, n_mfcc] of the type-II cosine transform."""
    if norm not in (None, "ortho"):
        raise AssertionError(f"The norm of create_dct is None or 'ortho', not {norm!r}")
    orders = np.arange(n_mfcc)
    factors = 2 if norm is None else np.sqrt(np.where(orders, 2, 1) / n_mels)
    waves = np.cos(np.outer(np.arange(n_mels) + 0.5, orders) * (np.pi / n_mels))
    return constant(current_backend(), waves * factors, as_dtype(dtype))
