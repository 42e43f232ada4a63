"""Window functions."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import (
    DTypeLike,
    PlaceLike,
    Tensor,
    as_dtype,
    constant,
    current_backend,
    invalid,
    op,
    unsupported,
)
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_backends.quiet import imported

# Sums of cosines need no SciPy, whose `signal` is slow to import.
_COSINES = {
    "hann": (0.5, 0.5),
    "hamming": (0.54, 0.46),
    "blackman": (0.42, 0.5, 0.08),
    "nuttall": (0.3635819, 0.4891775, 0.1365995, 0.0106411),
}
_PARAMETRIC = ("exponential", "gaussian", "general_cosine", "general_gaussian", "general_hamming", "kaiser")
_NAMES = sorted([*_COSINES, *_PARAMETRIC, "bartlett", "bohman", "cosine", "taylor", "triang", "tukey"])


def _sum_of_cosines(weights: Sequence[float], length: int, periodic: bool) -> np.ndarray:
    """Each angle is a coarse one plus a fine one, so a matrix product gives all cosines from those of a few."""
    side = math.isqrt(length - 1) + 1
    fine = np.outer(np.arange(len(weights)), np.arange(side) * (2 * np.pi / (length if periodic else length - 1)))
    coarse = np.exp(1j * side * fine.T) * weights * (-1) ** np.arange(len(weights))
    rows = np.hstack([coarse.real, -coarse.imag])[:, None]  # one at a time, so that BLAS wakes no threads
    values = (rows @ np.vstack([np.cos(fine), np.sin(fine)])).ravel()[:length]
    if not periodic:  # or rounding could leave the end of a Hann window below 0, which has no root
        values[-1] = values[0]
    return values


def _values(window: str | tuple[Any, ...], length: int, periodic: bool) -> np.ndarray:
    name, *parameters = window if isinstance(window, tuple) else (window,)
    if name not in _NAMES:
        raise invalid(f"A window is one of {_NAMES}, or a tuple of one and its parameters; not {window!r}")
    if name in _PARAMETRIC and not isinstance(window, tuple):
        raise invalid(f"The window {name!r} has parameters, so give a tuple: ({name!r}, ...)")
    if length < 0 or int(length) != length:
        raise invalid(f"The length of a window is a whole number, not {length}")
    length = int(length)
    weights = parameters[0] if name == "general_cosine" and parameters else None if parameters else _COSINES.get(name)
    if weights is not None and len(parameters) <= 1:
        return _sum_of_cosines(weights, length, periodic) if length > 1 else np.ones(length)
    return getattr(imported("scipy.signal.windows"), name)(length, *parameters, sym=not periodic)


@op
def get_window(
    window: str | tuple[Any, ...], win_length: int, fftbins: bool = True, dtype: DTypeLike = "float64"
) -> Tensor:
    """A window by name, or by a tuple such as `("gaussian", 7)`. It is periodic with `fftbins`, or else symmetric."""
    return constant(current_backend(), _values(window, win_length, fftbins), as_dtype(dtype))


def _placed(
    values: np.ndarray, dtype: DTypeLike, layout: str | None, device: PlaceLike | None, pin: bool, requires_grad: bool
) -> Tensor:
    if layout not in (None, "strided"):
        raise unsupported(f"A window has the layout 'strided', not {layout!r}")
    return leaf(constant(destination(device, pin), values, as_dtype(dtype)), requires_grad)


@op
def bartlett_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: PlaceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A triangle that starts at zero."""
    values = _values("bartlett", window_length, periodic)
    return _placed(values, dtype, layout, device, pin_memory, requires_grad)


@op
def blackman_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: PlaceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`0.42 - 0.5 * cos(t) + 0.08 * cos(2 * t)` over one turn."""
    values = _values("blackman", window_length, periodic)
    return _placed(values, dtype, layout, device, pin_memory, requires_grad)


@op
def hann_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: PlaceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`0.5 - 0.5 * cos(t)` over one turn."""
    values = _values("hann", window_length, periodic)
    return _placed(values, dtype, layout, device, pin_memory, requires_grad)


@op
def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    *,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: PlaceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """`alpha - beta * cos(t)` over one turn."""
    values = _values(("general_cosine", (alpha, beta)), window_length, periodic)
    if len(values) == 1:
        values[0] = alpha + beta
    return _placed(values, dtype, layout, device, pin_memory, requires_grad)


@op
def kaiser_window(
    window_length: int,
    periodic: bool = True,
    beta: float = 12.0,
    *,
    dtype: DTypeLike = "float32",
    layout: str | None = None,
    device: PlaceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The Kaiser window, which narrows as `beta` grows."""
    values = _values(("kaiser", beta), window_length, periodic)
    return _placed(values, dtype, layout, device, pin_memory, requires_grad)
