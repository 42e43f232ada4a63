"""Host-side samplers for `draw`, and writing a draw into an existing tensor."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Tensor,
    as_int,
    as_number,
    creation,
    invalid,
    native,
    no_kernel,
)
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.core.generator import Sampler, Stream, default_generator, draw, new_stream
from paddle_adapter.core.host import REAL_TYPES, host_dtype

_PAIRS_PAY_OFF = 2048


def _own_stream(seed: int) -> Stream:
    return new_stream(seed % 2**64)


def _device_seed(seed: int) -> int:
    """A GPU's draw takes its seed from our generator, so that `seed` and the saved states govern it too."""
    return seed % 2**64 or default_generator.random()


def _parts(out: np.ndarray) -> np.ndarray:
    return out.view(out.real.dtype) if out.dtype.kind == "c" else out


def fill_unit_uniform(stream: Stream, out: np.ndarray) -> None:
    stream.random(None, out.dtype, out)


def fill_unit_normal(stream: Stream, out: np.ndarray) -> None:
    if out.size < _PAIRS_PAY_OFF or out.dtype != np.float32:
        stream.standard_normal(None, out.dtype, out)
        return
    # Box-Muller: NumPy's vectorised float32 functions make it faster than its own sampler.
    radius, angle = stream.random((2, (out.size + 1) // 2), np.float32)
    np.log(np.subtract(1, radius, out=radius), out=radius)
    np.sqrt(np.multiply(radius, -2, out=radius), out=radius)
    angle *= 2 * math.pi
    first, rest = out[: angle.size], out[angle.size :]
    np.multiply(np.cos(angle, out=first), radius, out=first)
    np.multiply(np.sin(angle[: rest.size], out=rest), radius[: rest.size], out=rest)


@lru_cache(maxsize=256)
def _uniform_sampler(low: float, high: float, dtype: DataType) -> Sampler:
    if (low, high) == (0, 1) and dtype.kind == "f" and not dtype.is_half:
        return fill_unit_uniform
    stored = host_dtype(real_dtype(dtype))
    working = np.dtype(np.float32) if dtype.is_half else stored
    with np.errstate(all="ignore"):
        top = np.array(high).astype(stored)
        if float(top) >= high:
            top = np.nextafter(top, np.array(-np.inf, stored))
        start, width, top = (np.array(value, working) for value in (low, high - low, max(low, float(top))))
        may_reach_high = not (1 - np.finfo(working).epsneg) * width + start <= top
    overflows = not np.isfinite(width)

    def sample(stream: Stream, out: np.ndarray) -> None:
        out = _parts(out)
        stream.random(None, working, out)
        if overflows:
            out[...] = out * high + (1 - out) * low
        else:
            out *= width
            out += start
        if may_reach_high:
            np.minimum(out, top, out=out)

    return sample


@creation("uniform", draws=True)
def _uniform(b: Backend, shape: tuple[int, ...], dtype: DataType, low: float, high: float, seed: int) -> Array:
    sample = _uniform_sampler(low, high, dtype)
    if b.accelerator and dtype.kind == "f":
        return b.accelerator.uniform(shape, native(b, dtype), low, high, _device_seed(seed))
    return draw(b, shape, dtype, sample, stream=_own_stream(seed) if seed else None)


def uniform_on(b: Backend, shape: tuple[int, ...], dtype: DataType, low: Any, high: Any, seed: int = 0) -> Tensor:
    """Draws from [low, high); a complex dtype draws both parts so."""
    if type(low) not in REAL_TYPES or type(high) not in REAL_TYPES:
        low, high = as_number(low, "min"), as_number(high, "max")
    if dtype.kind not in "fc":
        raise no_kernel("uniform", dtype)
    if not low <= high:
        raise invalid(f"uniform needs min <= max, but got {low} and {high}")
    return _uniform(b, shape, dtype, low, high, seed if type(seed) is int else as_int(seed, "The seed"))


@creation("normal", draws=True)
def _normal(b: Backend, shape: tuple[int, ...], dtype: DataType, mean: Any, std: float, seed: int) -> Array:
    if b.accelerator and dtype.kind == "f":
        return b.accelerator.normal(shape, native(b, dtype), mean, std, _device_seed(seed))
    is_standard = dtype.kind == "f" and mean == 0 and std == 1
    sample = (
        fill_unit_normal if is_standard else _normal_sampler(mean, std * math.sqrt(0.5) if dtype.kind == "c" else std)
    )
    return draw(b, shape, dtype, sample, stream=_own_stream(seed) if seed else None)


def normal_on(b: Backend, shape: tuple[int, ...], dtype: DataType, mean: Any, std: Any, seed: int = 0) -> Tensor:
    """Normal draws; a complex dtype splits the variance between the parts."""
    if type(mean) not in REAL_TYPES or type(std) not in REAL_TYPES:
        mean, std = as_number(mean, "mean"), as_number(std, "std")
    if dtype.kind not in "fc":
        raise no_kernel("normal", dtype)
    if std < 0:
        raise invalid(f"normal needs a std of 0 or more, but got {std}")
    if type(mean) is complex and dtype.kind != "c":
        raise invalid(f"normal cannot give {dtype.label} for the complex mean {mean}")
    return _normal(b, shape, dtype, mean, std, seed)


def _normal_sampler(mean: complex, scale: float) -> Sampler:
    def sample(stream: Stream, out: np.ndarray) -> None:
        fill_unit_normal(stream, _parts(out))
        if scale != 1:
            out *= scale
        if mean:
            out += mean

    return sample


def flat_values(b: Backend, x: Array) -> np.ndarray:
    """The values of `x` as one parameter of `draw`."""
    return b.to_host(b.widen(x)).reshape(-1)
