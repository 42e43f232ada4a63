"""Window functions."""

from __future__ import annotations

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


def _values(window: str | tuple[Any, ...], length: int, periodic: bool) -> np.ndarray:
    name, *parameters = window if isinstance(window, tuple) else (window,)
    if name not in _NAMES:
        raise invalid(f"A window is one of {_NAMES}, or a tuple of one and its parameters; not {window!r}")
    if name in _PARAMETRIC and not isinstance(window, tuple):
        raise invalid(f"The window {name!r} has parameters, so give a tuple: ({name!r}, ...)")
    if length < 0 or int(length) != length:
        raise invalid(f"The length of a window is a whole number, not {length}")
    length = int(length)
    if name in _COSINES and not parameters and length > 1:
        angles = np.arange(length) * (2 * np.pi / (length if periodic else length - 1)) - np.pi
        return np.polynomial.chebyshev.chebval(np.cos(angles), _COSINES[name])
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
    values = alpha + beta * (2 * _values("hann", window_length, periodic) - 1)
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
