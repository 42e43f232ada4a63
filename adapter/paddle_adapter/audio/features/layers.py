"""Spectrograms and cepstra of waveforms [batch, time], as [batch, features, frames]."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.audio.functional import compute_fbank_matrix, create_dct, get_window, power_to_db
from paddle_adapter.core import DTypeLike, Tensor
from paddle_adapter.nn import Layer
from paddle_adapter.signal import stft


class Spectrogram(Layer):
    """The magnitude of the short-time Fourier transform, raised to `power`."""

    def __init__(
        self,
        n_fft: int = 512,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: str | tuple[Any, ...] = "hann",
        power: float = 1.0,
        center: bool = True,
        pad_mode: str = "reflect",
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        if power <= 0:
            raise AssertionError(f"The power of a spectrogram must be positive, not {power}")
        length = n_fft if win_length is None else win_length
        self.power, self._framing, self._padding = power, (n_fft, hop_length, length), (center, pad_mode)
        self.register_buffer("fft_window", get_window(window, length, True, dtype))

    def forward(self, x: Tensor) -> Tensor:
        magnitudes = ops.abs(stft(x, *self._framing, self.fft_window, *self._padding))
        return magnitudes if self.power == 1 else ops.pow(magnitudes, self.power)


class MelSpectrogram(Layer):
    """A `Spectrogram` through `n_mels` triangular filters."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 2048,
        hop_length: int | None = 512,
        win_length: int | None = None,
        window: str | tuple[Any, ...] = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        self.n_mels, self.f_min, self.f_max, self.htk, self.norm = n_mels, f_min, f_max, htk, norm
        self._spectrogram = Spectrogram(n_fft, hop_length, win_length, window, power, center, pad_mode, dtype)
        highest = sr // 2 if f_max is None else f_max
        self.register_buffer("fbank_matrix", compute_fbank_matrix(sr, n_fft, n_mels, f_min, highest, htk, norm, dtype))

    def forward(self, x: Tensor) -> Tensor:
        return ops.matmul(self.fbank_matrix, self._spectrogram(x))


class LogMelSpectrogram(Layer):
    """A `MelSpectrogram` in decibels."""

    def __init__(
        self,
        sr: int = 22050,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: str | tuple[Any, ...] = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        self.ref_value, self.amin, self.top_db = ref_value, amin, top_db
        self._melspectrogram = MelSpectrogram(
            sr, n_fft, hop_length, win_length, window, power, center, pad_mode, n_mels, f_min, f_max, htk, norm, dtype
        )

    def forward(self, x: Tensor) -> Tensor:
        return power_to_db(self._melspectrogram(x), self.ref_value, self.amin, self.top_db)


class MFCC(Layer):
    """The first `n_mfcc` coefficients of the cosine transform of a `LogMelSpectrogram`."""

    def __init__(
        self,
        sr: int = 22050,
        n_mfcc: int = 40,
        n_fft: int = 512,
        hop_length: int | None = None,
        win_length: int | None = None,
        window: str | tuple[Any, ...] = "hann",
        power: float = 2.0,
        center: bool = True,
        pad_mode: str = "reflect",
        n_mels: int = 64,
        f_min: float = 50.0,
        f_max: float | None = None,
        htk: bool = False,
        norm: str | float | None = "slaney",
        ref_value: float = 1.0,
        amin: float = 1e-10,
        top_db: float | None = None,
        dtype: DTypeLike = "float32",
    ) -> None:
        super().__init__()
        if n_mfcc > n_mels:
            raise AssertionError(f"MFCC cannot make {n_mfcc} coefficients from {n_mels} mels")
        spectrum = (n_fft, hop_length, win_length, window, power, center, pad_mode)
        self._log_melspectrogram = LogMelSpectrogram(
            sr, *spectrum, n_mels, f_min, f_max, htk, norm, ref_value, amin, top_db, dtype
        )
        self.register_buffer("dct_matrix", create_dct(n_mfcc, n_mels, "ortho", dtype))

    def forward(self, x: Tensor) -> Tensor:
        return ops.matmul(self.dct_matrix, self._log_melspectrogram(x), transpose_x=True)
