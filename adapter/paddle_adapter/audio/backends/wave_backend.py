"""WAV files of 8-, 16-, 24- or 32-bit integer samples."""

from __future__ import annotations

import os
import wave
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

import numpy as np

from paddle_adapter.core import DataType, Tensor, constant, current_backend, invalid, to_host, unsupported, widen
from paddle_adapter.framework.io.atomic import replacing

File: TypeAlias = "str | os.PathLike[str] | IO[bytes]"


@dataclass
class AudioInfo:
    sample_rate: int
    num_samples: int
    num_channels: int
    bits_per_sample: int
    encoding: str


def _is_path(filepath: File) -> bool:
    return isinstance(filepath, str | os.PathLike)


@contextmanager
def _reading(filepath: Any) -> Iterator[wave.Wave_read]:
    try:
        with wave.open(os.fspath(filepath) if _is_path(filepath) else filepath, "rb") as sound:
            if sound.getsampwidth() > 4:
                raise wave.Error(f"it has {sound.getsampwidth() * 8} bits a sample")
            yield sound
    except (wave.Error, EOFError) as error:
        cause = {"unknown format: 3": "its samples are floats", "unknown format: 65534": "it has an extensible header"}
        reason = cause.get(str(error), str(error) or "it ends within its header")
        raise unsupported(
            f"paddle.audio reads WAV files of plain integer samples, but not {filepath}: {reason}"
        ) from None


def info(filepath: File) -> AudioInfo:
    """What the header of a WAV file says."""
    with _reading(filepath) as sound:
        channels, width, rate, frames, *_ = sound.getparams()
    return AudioInfo(rate, frames, channels, width * 8, "PCM_U" if width == 1 else "PCM_S")


def _samples(data: bytes, width: int) -> np.ndarray:
    """Signed integers, from the bytes that `wave` gives in the machine's order."""
    if width == 1:
        return np.frombuffer(data, np.uint8).astype(np.int16) - 128
    if width == 3:
        triples = np.frombuffer(data, np.uint8).reshape(-1, 3)[:, :: 1 if np.little_endian else -1]
        return np.pad(triples, ((0, 0), (1, 0))).view("<i4") >> 8
    return np.frombuffer(data, f"i{width}")


def load(
    filepath: File, frame_offset: int = 0, num_frames: int = -1, normalize: bool = True, channels_first: bool = True
) -> tuple[Tensor, int]:
    """The float32 samples of a WAV file, in [-1, 1) if `normalize`, and their rate."""
    if frame_offset < 0 or num_frames < -1:
        raise invalid(f"audio.load cannot read {num_frames} frames from the offset {frame_offset}")
    with _reading(filepath) as sound:
        channels, width, rate, frames, *_ = sound.getparams()
        sound.setpos(min(frame_offset, frames))
        data = sound.readframes(frames if num_frames == -1 else num_frames)
    if len(data) % (channels * width):
        raise invalid(f"{filepath} is cut off in the middle of a frame")
    samples = _samples(data, width).reshape(-1, channels)
    scaled = np.multiply(samples, 2.0 ** (1 - 8 * width) if normalize else 1, dtype=np.float32)
    return constant(current_backend(), scaled.T if channels_first else scaled), rate


def save(
    filepath: File,
    src: Tensor,
    sample_rate: int,
    channels_first: bool = True,
    encoding: str | None = None,
    bits_per_sample: int | None = 16,
) -> None:
    """Write 16-bit WAV, from int16 or from floats in [-1, 1]. Floats beyond that are clipped."""
    if src.ndim != 2:
        raise AssertionError(f"audio.save needs a matrix of channels and frames, not the shape {list(src._shape)}")
    if bits_per_sample not in (None, 16) or encoding not in (None, "PCM_S", "PCM_16"):
        raise invalid(f"audio.save writes 16-bit PCM_S, not {bits_per_sample} bits with the encoding {encoding}")
    if src.dtype.kind != "f" and src.dtype is not DataType.INT16:
        raise invalid(f"audio.save needs floats or int16, not {src.dtype.label}")
    samples = to_host(widen(src)).T if channels_first else to_host(widen(src))
    if not 0 < samples.shape[1] < 2**15 or not 0 < sample_rate * samples.shape[1] < 2**31:
        raise invalid(
            f"A WAV file cannot hold {samples.shape[1]} channels at the rate {sample_rate}; see channels_first"
        )
    if src.dtype.kind == "f":
        if np.isnan(samples).any():
            raise invalid("audio.save got NaN among the samples")
        samples = np.clip(samples, -1, 1 - 2**-15) * 2**15
    target: Any = filepath
    with (
        replacing(os.fspath(target)) if _is_path(target) else nullcontext(target) as file,
        wave.open(file, "wb") as sound,
    ):
        sound.setparams((samples.shape[1], 2, sample_rate, len(samples), "NONE", "not compressed"))
        sound.writeframes(samples.astype(np.int16).tobytes())
