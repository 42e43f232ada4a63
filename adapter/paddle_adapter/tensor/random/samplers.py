"""Host-side samplers for `draw`, and writing a draw into an existing tensor."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core import Backend, DataType, Tensor, as_number, invalid, no_kernel, to_host
from paddle_adapter.core.dtypes import real_dtype
from paddle_adapter.core.generator import Sampler, Stream, draw, new_stream
from paddle_adapter.core.host import host_dtype


def _own_stream(seed: int) -> Stream | None:
    """As in Paddle, an op's seed of 0 means the default generator."""
    return new_stream(seed % 2**64) if seed else None


def _parts(out: np.ndarray) -> np.ndarray:
    return out.view(out.real.dtype) if out.dtype.kind == "c" else out


def fill_unit_uniform(stream: Stream, out: np.ndarray) -> None:
    stream.random(None, out.dtype, out)


def fill_unit_normal(stream: Stream, out: np.ndarray) -> None:
    stream.standard_normal(None, out.dtype, out)


@lru_cache(maxsize=256)
def _largest_below(high: float, dtype: DataType) -> float:
    with np.errstate(all="ignore"):
        rounded = np.array(high).astype(host_dtype(real_dtype(dtype)))
        return float(rounded if float(rounded) < high else np.nextafter(rounded, np.array(-np.inf, rounded.dtype)))


def uniform_on(b: Backend, shape: tuple[int, ...], dtype: DataType, low: Any, high: Any, seed: int = 0) -> Tensor:
    """Draws from [low, high); a complex dtype draws both parts so."""
    if dtype.kind not in "fc":
        raise no_kernel("uniform", dtype)
    low, high = as_number(low, "min"), as_number(high, "max")
    if low == 0 and high == 1 and dtype.kind == "f" and not dtype.is_half:
        return draw(b, shape, dtype, fill_unit_uniform, stream=_own_stream(seed))
    if low > high:
        raise invalid(f"uniform needs min <= max, but got {low} and {high}")

    def sample(stream: Stream, out: np.ndarray) -> None:
        out = _parts(out)
        fill_unit_uniform(stream, out)
        if high - low < 1e38:
            out *= high - low
            out += low
        else:  # the width itself would overflow
            out[...] = out * high + (1 - out) * low
        np.minimum(out, max(low, _largest_below(high, dtype)), out=out)  # rounding may reach `high`

    return draw(b, shape, dtype, sample, stream=_own_stream(seed))


def normal_sampler(mean: complex, std: float) -> Sampler:
    def sample(stream: Stream, out: np.ndarray) -> None:
        fill_unit_normal(stream, _parts(out))
        scale = std * math.sqrt(0.5) if out.dtype.kind == "c" else std
        if scale != 1:
            out *= scale
        if mean:
            out += mean

    return sample


def normal_on(b: Backend, shape: tuple[int, ...], dtype: DataType, mean: Any, std: Any, seed: int = 0) -> Tensor:
    """Normal draws; a complex dtype splits the variance between the parts."""
    mean, std = as_number(mean, "mean"), as_number(std, "std")
    if dtype.kind not in "fc":
        raise no_kernel("normal", dtype)
    if std < 0:
        raise invalid(f"normal needs a std of 0 or more, but got {std}")
    if type(mean) is complex and dtype.kind != "c":
        raise invalid(f"normal cannot give {dtype.label} for the complex mean {mean}")
    return draw(b, shape, dtype, normal_sampler(mean, std), stream=_own_stream(seed))


def flat_values(x: Tensor) -> np.ndarray:
    """The values of `x` as one parameter of `draw`. Shape inference has none."""
    if not x._backend.holds_data:
        return np.empty(0)
    values = to_host(x).reshape(-1)
    return values.astype(np.float32) if x.dtype.is_half else values
