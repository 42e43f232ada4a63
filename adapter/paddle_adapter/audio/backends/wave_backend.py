"""WAV files of 8-, 16-, 24- or 32-bit integers, or of floats."""

from __future__ import annotations

import io
import os
import re
import struct
import warnings
import wave
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import IO, Any, TypeAlias

import numpy as np

from paddle_adapter.core import DataType, Tensor, constant, current_backend, invalid, to_host, widen
from paddle_adapter.framework.io.atomic import replacing
from paddle_backends.quiet import imported

File: TypeAlias = "str | os.PathLike[str] | IO[bytes]"

_UNKNOWN_LENGTH = 0x7FFF0000
"""A program that writes to a pipe cannot go back to the header, and claims at least this many bytes."""
_CHUNK_NAME = re.compile(rb"[A-Za-z][ -~]{3}|\Z")
_WIDER_FORMAT = re.compile(rb"fmt .{4}(?:\x03\x00|\xfe\xff).{12}(..)", re.DOTALL)
"""The format chunk of floats or of an extensible header, up to the bits of a sample."""


class BadWave(NotImplementedError, ValueError):
    """Paddle raises NotImplementedError for any file that it cannot read."""


@dataclass
class AudioInfo:
    sample_rate: int
    num_samples: int
    num_channels: int
    bits_per_sample: int
    encoding: str


Sound: TypeAlias = tuple[AudioInfo, Callable[[int, int], np.ndarray]]
"""What a file holds, and a function that gives `count` of its frames from the `first` on."""


def _is_path(filepath: File) -> bool:
    return isinstance(filepath, str | os.PathLike)


def _frame_count(sound: wave.Wave_read, file: IO[bytes]) -> int:
    """That of the header, once the file is seen to hold them all. `file` is at the first."""
    frames, frame_bytes, start = sound.getnframes(), sound.getnchannels() * sound.getsampwidth(), file.tell()
    if not frames and not _CHUNK_NAME.match(file.read(4)):
        raise wave.Error("its header counts no frames, yet samples follow; its writer may not have finished")
    present, rest = divmod(file.seek(0, os.SEEK_END) - start, frame_bytes)
    if present < frames and (frames + 1) * frame_bytes > _UNKNOWN_LENGTH and rest <= 1:  # chunks are padded to even
        return present
    if present < frames:
        raise wave.Error(f"it is cut off after {present} of its {frames} frames")
    return frames


def _samples(data: bytes, width: int) -> np.ndarray:
    """Signed integers, from the bytes that `wave` gives in the machine's order."""
    if width == 1:
        return np.frombuffer(data, np.uint8).astype(np.int16) - 128
    if width == 3:
        triples = np.frombuffer(data, np.uint8).reshape(-1, 3)[:, :: 1 if np.little_endian else -1]
        return np.pad(triples, ((0, 0), (1, 0))).view("<i4") >> 8
    return np.frombuffer(data, f"i{width}")


def _integers(sound: wave.Wave_read, file: IO[bytes]) -> Sound:
    """Only the frames that are asked for are read."""
    channels, width, rate, *_ = sound.getparams()

    def read(first: int, count: int) -> np.ndarray:
        sound.setpos(first)
        data = sound.readframes(count)
        if len(data) != count * channels * width:
            raise wave.Error("the lengths in its header disagree")
        return _samples(data, width).reshape(-1, channels)

    return AudioInfo(rate, _frame_count(sound, file), channels, width * 8, "PCM_U" if width == 1 else "PCM_S"), read


def _floats_or_extensible(content: bytes) -> Sound:
    wavfile = imported("scipy.io.wavfile")
    declared, header = int.from_bytes(content[4:8], "little") + 8, _WIDER_FORMAT.search(content)
    if len(content) + 1 < declared < _UNKNOWN_LENGTH:  # the last chunk may lack its padding
        raise wave.Error(f"it is cut off after {len(content)} of its {declared} bytes")
    try:
        with warnings.catch_warnings(action="ignore", category=wavfile.WavFileWarning):  # of chunks that it skips
            rate, samples = wavfile.read(io.BytesIO(content))
    except (ValueError, TypeError, ZeroDivisionError, UnboundLocalError) as error:  # the last is for having no samples
        raise wave.Error(str(error)) from None
    bits, kind = int.from_bytes(header[1], "little") if header else 0, samples.dtype.kind
    samples = samples if samples.ndim == 2 else samples[:, None]
    if kind != "f":  # SciPy puts 24 bits at the top of 32
        samples = samples.astype(np.int16) - 128 if kind == "u" else samples >> (samples.itemsize * 8 - bits)
    described = AudioInfo(rate, len(samples), samples.shape[1], bits, {"f": "PCM_F", "i": "PCM_S", "u": "PCM_U"}[kind])
    return described, lambda first, count: samples[first : first + count]


def _opened(file: IO[bytes]) -> Sound:
    start = file.tell()
    try:
        return _integers(wave.open(file, "rb"), file)
    except wave.Error as error:
        if not str(error).startswith(("unknown format", "unknown extended format")):
            raise
    file.seek(start)
    return _floats_or_extensible(file.read())


@contextmanager
def _reading(filepath: Any) -> Iterator[Sound]:
    try:
        with open(filepath, "rb") if _is_path(filepath) else nullcontext(filepath) as file:
            about, read = _opened(file)
            if not about.sample_rate or (about.bits_per_sample > 32 and about.encoding != "PCM_F"):
                raise wave.Error(f"it has {about.bits_per_sample} bits a sample at the rate {about.sample_rate}")
            yield about, read
    except (wave.Error, EOFError, struct.error, RuntimeError) as error:  # `wave` raises the last for a bad length
        reason = str(error) or "it ends within its header"
        raise BadWave(
            f"paddle.audio reads whole WAV files of integers or floats, but not {filepath}: {reason}"
        ) from None


def info(filepath: File) -> AudioInfo:
    """What the header of a WAV file says."""
    with _reading(filepath) as (about, _):
        return about


def load(
    filepath: File, frame_offset: int = 0, num_frames: int = -1, normalize: bool = True, channels_first: bool = True
) -> tuple[Tensor, int]:
    """The float32 samples of a WAV file, with integers scaled to [-1, 1) if `normalize`, and their rate."""
    if frame_offset < 0 or num_frames < -1:
        raise invalid(f"audio.load cannot read {num_frames} frames from the offset {frame_offset}")
    with _reading(filepath) as (about, read):
        frames, rate = about.num_samples, about.sample_rate
        first = min(frame_offset, frames)
        samples = read(first, frames - first if num_frames == -1 else min(num_frames, frames - first))
    unit = 2.0 ** (1 - about.bits_per_sample) if normalize and about.encoding != "PCM_F" else 1
    scaled = np.multiply(samples, unit, dtype=np.float32)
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
