"""Framing a signal, and the short-time Fourier transform."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Tensor,
    any_true,
    broadcast,
    check_kind,
    copy,
    full_on,
    invalid,
    op,
    permuted,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.tensor.linalg.fourier import transformed
from paddle_adapter.tensor.linalg.matrices import require
from paddle_adapter.tensor.linalg.matrix_product import swap_last_axes
from paddle_adapter.tensor.manipulation.memory import overlap_added, windows
from paddle_adapter.tensor.manipulation.slices import padded

_SMALLEST_ENVELOPE = 1e-11


def _frames(x: Tensor, length: int, hop: int) -> Tensor:
    """`[..., time]` as `[..., frame, length]`, for reading only."""
    return windows(x, axis=x.ndim - 1, size=length, step=hop)


def _overlapped(x: Tensor, *, hop: int) -> Tensor:
    """`[..., frame, length]` added up into `[..., time]`."""
    count, length = x._shape[-2:]
    if count == 0:
        return reshaped(copy(x), (*x._shape[:-2], 0))
    return overlap_added(x, length=(count - 1) * hop + length, axis=x.ndim - 2, step=hop)


def _check_framing(name: str, axis: int, **lengths: int) -> None:
    if axis not in (0, -1):
        raise invalid(f"{name} needs the axis to be 0 or -1, but got {axis}")
    for label, length in lengths.items():
        if not isinstance(length, int) or length <= 0:
            raise invalid(f"{name} needs {label} to be a positive integer, but got {length!r}")


@op
def frame(x: Tensor, frame_length: int, hop_length: int, axis: int = -1, name: str | None = None) -> Tensor:
    """Overlapping slices: `[..., frame_length, frames]`, or on axis 0 `[frames, frame_length, ...]`."""
    _check_framing("frame", axis, frame_length=frame_length, hop_length=hop_length)
    if not x.ndim or frame_length > x._shape[axis]:
        raise invalid(f"frame cannot take {frame_length} elements from axis {axis} of the shape {list(x._shape)}")
    if axis == -1:
        return copy(swap_last_axes(_frames(x, frame_length, hop_length)))
    return copy(permuted(windows(x, axis=0, size=frame_length, step=hop_length), axes=(0, x.ndim, *range(1, x.ndim))))


@op
def overlap_add(x: Tensor, hop_length: int, axis: int = -1, name: str | None = None) -> Tensor:
    """Frames, laid out as `frame` gives them, added up `hop_length` apart."""
    _check_framing("overlap_add", axis, hop_length=hop_length)
    rank = x.ndim
    if rank < 2:
        raise invalid(f"overlap_add needs 2 or more dimensions, but got the shape {list(x._shape)}")
    if axis == -1:
        return _overlapped(swap_last_axes(x), hop=hop_length)
    out = _overlapped(permuted(x, axes=(*range(2, rank), 0, 1)), hop=hop_length)
    return copy(permuted(out, axes=(rank - 2, *range(rank - 2))))


def _full_window(name: str, x: Tensor, window: Tensor | None, win_length: int | None, n_fft: int) -> Tensor:
    """The window, in the middle of `n_fft` zeros."""
    length = n_fft if win_length is None else win_length
    require(0 < length <= n_fft, f"{name} needs win_length in (0, {n_fft}], not {length}")
    if window is None:
        window = full_on(x._backend, (length,), 1, real_dtype(x.dtype))
    require(window.ndim == 1 and not window._shape[0] != length, f"{name} needs a window of shape [{length}]", window)
    before = (n_fft - length) // 2
    return widen(window if length == n_fft else padded(window, [(before, n_fft - length - before)]))


@op
def stft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """The Fourier transform of each windowed frame, as `[..., frequency, frame]`."""
    require(x.ndim in (1, 2), "stft needs a signal or a batch of them", x)
    x = x * 1.0 if x.dtype.kind == "i" else x
    check_kind("stft", x, "fc")
    hop, size = n_fft // 4 if hop_length is None else hop_length, x._shape[-1]
    require(hop > 0, f"stft needs a positive hop_length, not {hop}")
    require(n_fft > 0 and not n_fft > size, f"stft needs n_fft in (0, {size}], not {n_fft}")
    weights, x, half = _full_window("stft", x, window, win_length, n_fft), widen(x), n_fft // 2
    if center:
        require(pad_mode in ("constant", "reflect"), f"stft needs pad_mode to be constant or reflect, not {pad_mode!r}")
        if pad_mode == "reflect":
            x = ops.concat([ops.flip(x[..., 1 : half + 1], -1), x, ops.flip(x[..., -half - 1 : -1], -1)], -1)
        else:
            x = padded(x, [(0, 0), (half, half)][-x.ndim :])
    frames = _frames(x, n_fft, hop) * weights
    real = frames.dtype.kind == "f"
    require(real or not onesided, "stft of a complex signal or window cannot be onesided")
    kind = "rfftn" if real and (onesided or onesided is None) else "fftn"
    norm = "ortho" if normalized else "backward"
    return swap_last_axes(transformed(frames, kind=kind, sizes=(n_fft,), axes=(x.ndim,), norm=norm))


@op
def istft(
    x: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool = True,
    length: int | None = None,
    return_complex: bool = False,
    name: str | None = None,
) -> Tensor:
    """The signal whose `stft` is closest to `x`, cut to `length`."""
    bins = n_fft // 2 + 1 if onesided else n_fft
    fits = x.ndim in (2, 3) and 0 not in x._shape and not x._shape[-2] != bins
    require(fits, f"istft needs a non-empty spectrogram of {bins} frequencies, or a batch of them", x)
    check_kind("istft", x, "fc")
    weights = _full_window("istft", x, window, win_length, n_fft)
    hop = n_fft // 4 if hop_length is None else hop_length
    require(0 < hop <= (win_length or n_fft), f"istft needs hop_length in (0, win_length], not {hop}")
    require(not (return_complex and onesided), "istft cannot give a complex signal from a onesided spectrogram")
    require(return_complex or weights.dtype.kind != "c", "istft needs return_complex for a complex window")
    kind, norm = "ifftn" if return_complex else "irfftn", "ortho" if normalized else "backward"
    frames = transformed(swap_last_axes(x), kind=kind, sizes=(n_fft,), axes=(x.ndim - 1,), norm=norm)
    start = n_fft // 2 if center else 0
    kept = slice(start, (-start or None) if length is None else start + length)
    envelope = _overlapped(broadcast(weights * weights, shape=frames._shape[-2:]), hop=hop)[kept]
    if any_true(ops.abs(envelope) < _SMALLEST_ENVELOPE):
        raise invalid("istft cannot undo a window whose overlapping squares add up to zero somewhere (NOLA)")
    return _overlapped(frames * weights, hop=hop)[..., kept] / envelope
