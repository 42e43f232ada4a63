"""Initializers that draw random values."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, invalid
from paddle_adapter.core.dtypes import float64, real_dtype
from paddle_adapter.core.generator import generator
from paddle_adapter.nn.initializer.initializer import Initializer, calculate_gain, fans

__all__ = [
    "KaimingNormal",
    "KaimingUniform",
    "MSRAInitializer",
    "Normal",
    "NormalInitializer",
    "Orthogonal",
    "TruncatedNormal",
    "TruncatedNormalInitializer",
    "Uniform",
    "UniformInitializer",
    "XavierInitializer",
    "XavierNormal",
    "XavierUniform",
]


class _Sampled(Initializer):
    _seed = 0
    """Unless 0, the seed of a generator that serves this initializer alone."""

    def _source(self) -> Any:
        return np.random.default_rng(self._seed) if self._seed else generator()

    def _draw(self, method: str, shape: tuple[int, ...], dtype: DataType, scale: float, shift: Any) -> Any:
        precision = "float64" if real_dtype(dtype) is float64 else "float32"
        sample = getattr(self._source(), method)
        values = sample(shape, precision)
        if dtype.kind == "c":
            values = (values + 1j * sample(shape, precision)) * math.sqrt(0.5)
        values *= scale
        values += shift
        return values

    def _uniform_values(self, shape: tuple[int, ...], dtype: DataType, low: float, high: float) -> Any:
        return self._draw("random", shape, real_dtype(dtype), high - low, low)

    def _centred(self, shape: tuple[int, ...], dtype: DataType, std: float, uniform: bool) -> Any:
        if uniform:
            return self._uniform_values(shape, dtype, -math.sqrt(3) * std, math.sqrt(3) * std)
        return self._draw("standard_normal", shape, dtype, std, 0)


class UniformInitializer(_Sampled):
    """Uniform in [low, high), but for `diag_num` elements, `diag_step + 1` apart, that are `diag_val`."""

    def __init__(
        self,
        low: float = -1.0,
        high: float = 1.0,
        seed: int = 0,
        diag_num: int = 0,
        diag_step: int = 0,
        diag_val: float = 1.0,
    ) -> None:
        if high < low:
            raise AssertionError(f"Uniform needs low <= high, but got {low} and {high}")
        self._low, self._high, self._seed = low, high, seed
        self._diagonal = np.arange(diag_num) * (diag_step + 1), diag_val

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        values = self._uniform_values(shape, dtype, float(self._low), float(self._high))
        np.put(values, *self._diagonal)
        return values


class Uniform(UniformInitializer):
    """Uniform in [low, high)."""

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        super().__init__(low, high)


class NormalInitializer(_Sampled):
    """Normally distributed."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        self._mean, self._std_dev, self._seed = loc, scale, seed

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        mean = self._mean if isinstance(self._mean, complex) else float(self._mean)
        return self._draw("standard_normal", shape, dtype, float(self._std_dev), mean)


class Normal(NormalInitializer):
    """Normally distributed."""

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        super().__init__(mean, std)


class TruncatedNormalInitializer(_Sampled):
    """Normally distributed within [a, b]."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0) -> None:
        if b < a:
            raise invalid(f"TruncatedNormal needs a <= b, but got {a} and {b}")
        self._mean, self._std_dev, self._seed, self._a, self._b = loc, scale, seed, a, b

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        mean, std, a, b = map(float, (self._mean, self._std_dev, self._a, self._b))
        values = self._draw("standard_normal", shape, dtype, std, mean)
        outside = (values < a) | (values > b)
        if std and a < b and (count := np.count_nonzero(outside)):  # an exact draw is slow, so only these get one
            from scipy.special import ndtr, ndtri

            side = -1 if a > mean else 1  # the distribution function is accurate in its lower tail
            low, high = sorted(ndtr(side * (np.array([a, b]) - mean) / std))
            values[outside] = mean + side * std * ndtri(self._source().uniform(low, high, count))
        return np.clip(values, a, b)


class TruncatedNormal(TruncatedNormalInitializer):
    """Normally distributed within [a, b]."""

    def __init__(
        self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0, name: str | None = None
    ) -> None:
        super().__init__(mean, std, 0, a, b)


class XavierInitializer(_Sampled):
    """With the standard deviation `gain * sqrt(2 / (fan_in + fan_out))`."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        fan_out: float | None = None,
        seed: int = 0,
        gain: float = 1.0,
    ) -> None:
        self._uniform, self._fan_in, self._fan_out, self._seed, self._gain = uniform, fan_in, fan_out, seed, gain

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        both = [own if given is None else given for own, given in zip(fans(shape), (self._fan_in, self._fan_out))]
        return self._centred(shape, dtype, 0 if 0 in both else self._gain * math.sqrt(2 / sum(both)), self._uniform)


class XavierNormal(XavierInitializer):
    """Normal, with the standard deviation `gain * sqrt(2 / (fan_in + fan_out))`."""

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(False, fan_in, fan_out, 0, gain)


class XavierUniform(XavierInitializer):
    """Uniform within `gain * sqrt(6 / (fan_in + fan_out))` of zero."""

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(True, fan_in, fan_out, 0, gain)


class MSRAInitializer(_Sampled):
    """With the standard deviation `gain / sqrt(fan)`, where the gain is that of `nonlinearity`."""

    def __init__(
        self,
        uniform: bool = True,
        fan_in: float | None = None,
        seed: int = 0,
        negative_slope: float = 0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        if mode not in ("fan_in", "fan_out"):
            raise invalid(f"The mode of a Kaiming initializer is 'fan_in' or 'fan_out', not {mode!r}")
        if mode == "fan_out" and fan_in is not None:
            raise invalid("A Kaiming initializer in the mode 'fan_out' has no use for fan_in")
        self._uniform, self._fan_in, self._seed = uniform, fan_in, seed
        self._negative_slope, self._nonlinearity, self._mode = negative_slope, nonlinearity, mode

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        fan = self._fan_in or fans(shape)[self._mode == "fan_out"]
        gain = calculate_gain(self._nonlinearity, self._negative_slope)
        return self._centred(shape, dtype, gain / math.sqrt(fan or 1), self._uniform)


class KaimingNormal(MSRAInitializer):
    """Normal, with the standard deviation `gain / sqrt(fan)`."""

    def __init__(
        self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = "relu", mode: str = "fan_in"
    ) -> None:
        super().__init__(False, fan_in, 0, negative_slope, nonlinearity, mode)


class KaimingUniform(MSRAInitializer):
    """Uniform within `gain * sqrt(3 / fan)` of zero."""

    def __init__(
        self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = "relu", mode: str = "fan_in"
    ) -> None:
        super().__init__(True, fan_in, 0, negative_slope, nonlinearity, mode)


class Orthogonal(_Sampled):
    """Orthonormal rows or columns, whichever are fewer, times `gain`. Axes after the first count as one."""

    def __init__(self, gain: float = 1.0, name: str | None = None) -> None:
        self._gain = gain

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        if len(shape) < 2:
            raise AssertionError(f"Orthogonal needs 2 or more dimensions, but got the shape {list(shape)}")
        rows, columns = shape[0], math.prod(shape[1:])
        q, r = np.linalg.qr(self._draw("standard_normal", (max(rows, columns), min(rows, columns)), dtype, 1, 0))
        q *= np.sign(np.diagonal(r)) * self._gain  # the signs make every orthogonal matrix equally likely
        return (q.T if rows < columns else q).reshape(shape)
