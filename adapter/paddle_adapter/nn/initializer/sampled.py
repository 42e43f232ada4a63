"""Initializers that draw random values."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import DataType, invalid
from paddle_adapter.core.dtypes import float32
from paddle_adapter.core.generator import Stream, generator, new_stream
from paddle_adapter.nn.initializer.initializer import Initializer, calculate_gain, fans
from paddle_adapter.tensor.random.samplers import normal_on, uniform_on
from paddle_backends import load_backend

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

_WORTH_REJECTING = 0.2
"""If this share of draws lies within the bounds, dropping the rest is quicker than inverting the distribution."""


class _Sampled(Initializer):
    _seed = 0
    """Unless 0, the seed of a generator that serves this initializer alone."""

    def _uniform_values(self, shape: tuple[int, ...], dtype: DataType, low: float, high: float) -> np.ndarray:
        return uniform_on(load_backend("numpy"), shape, dtype, low, high, self._seed)._array

    def _normal_values(self, shape: tuple[int, ...], dtype: DataType, mean: Any, std: float) -> np.ndarray:
        return normal_on(load_backend("numpy"), shape, dtype, mean, std, self._seed)._array

    def _centred(self, shape: tuple[int, ...], dtype: DataType, std: float, uniform: bool) -> np.ndarray:
        if uniform:
            return self._uniform_values(shape, dtype, -math.sqrt(3) * std, math.sqrt(3) * std)
        return self._normal_values(shape, dtype, 0.0, std)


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
    """Uniform in [low, high).

    >>> weight = paddle.nn.Linear(4, 4, weight_attr=paddle.nn.initializer.Uniform(2.0, 3.0)).weight
    >>> 2 <= weight.min().item() < weight.max().item() < 3
    True
    """

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        super().__init__(low, high)


class NormalInitializer(_Sampled):
    """Normally distributed."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0) -> None:
        self._mean, self._std_dev, self._seed = loc, scale, seed

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        return self._normal_values(shape, dtype, self._mean, self._std_dev)


class Normal(NormalInitializer):
    """Normally distributed. `std` is the standard deviation, not the variance.

    >>> weight = paddle.nn.Linear(100, 100, weight_attr=paddle.nn.initializer.Normal(std=0.02)).weight
    >>> round(weight.std().item(), 2)
    0.02
    """

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        super().__init__(mean, std)


def _standard_within(stream: Stream, a: float, b: float, count: int) -> np.ndarray:
    """Standard normal values between `a` and `b`."""
    from statistics import NormalDist

    if a > 0:  # the distribution function is accurate in its lower tail
        return -_standard_within(stream, -b, -a, count)
    low, high = [math.erfc(-bound / math.sqrt(2)) / 2 for bound in (a, b)]
    if high - low > _WORTH_REJECTING:
        values = stream.standard_normal(math.ceil(count / (high - low)))
        kept = values[(a <= values) & (values <= b)][:count]
        return kept if len(kept) == count else np.concatenate([kept, _standard_within(stream, a, b, count - len(kept))])
    shares = stream.uniform(low, high, count).clip(math.ulp(0), math.nextafter(1, 0))
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float, count)


class TruncatedNormalInitializer(_Sampled):
    """Normally distributed within [a, b]."""

    def __init__(self, loc: float = 0.0, scale: float = 1.0, seed: int = 0, a: float = -2.0, b: float = 2.0) -> None:
        if b < a:
            raise invalid(f"TruncatedNormal needs a <= b, but got {a} and {b}")
        self._mean, self._std_dev, self._seed, self._a, self._b = float(loc), float(scale), seed, a, b

    def values(self, shape: tuple[int, ...], dtype: DataType) -> Any:
        mean, std, a, b = self._mean, self._std_dev, float(self._a), float(self._b)
        values = self._normal_values(shape, float32 if dtype.is_half else dtype, mean, std)
        outside = (values < a) | (values > b)
        if std and a < b and (count := int(np.count_nonzero(outside))):
            stream = new_stream([self._seed, 1]) if self._seed else generator()
            low, high = sorted([(a - mean) / std, (b - mean) / std])
            values[outside] = mean + std * _standard_within(stream, low, high, count)
        return np.clip(values, a, b)


class TruncatedNormal(TruncatedNormalInitializer):
    """Normally distributed within [a, b].

    The bounds are values, not multiples of `std`: with a small `std`, the default ones cut nothing.

    >>> cut = paddle.nn.initializer.TruncatedNormal(std=0.25, a=-0.5, b=0.5)
    >>> paddle.nn.Linear(20, 20, weight_attr=cut).weight.abs().max().item() <= 0.5
    True
    """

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
    """Normal, with the standard deviation `gain * sqrt(2 / (fan_in + fan_out))`.

    A fan that is not given comes from the parameter's shape.

    >>> weight = paddle.nn.Linear(100, 100, weight_attr=paddle.nn.initializer.XavierNormal()).weight
    >>> round(weight.std().item(), 2)
    0.1
    """

    def __init__(
        self, fan_in: float | None = None, fan_out: float | None = None, gain: float = 1.0, name: str | None = None
    ) -> None:
        super().__init__(False, fan_in, fan_out, 0, gain)


class XavierUniform(XavierInitializer):
    """Uniform within `gain * sqrt(6 / (fan_in + fan_out))` of zero.

    A fan that is not given comes from the parameter's shape. It is the default for `Linear` and `Embedding`.

    >>> weight = paddle.nn.Linear(75, 75, weight_attr=paddle.nn.initializer.XavierUniform()).weight
    >>> round(weight.abs().max().item(), 2)
    0.2
    """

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
    """Normal, with the standard deviation `gain / sqrt(fan)`.

    The gain is that of `nonlinearity`: `sqrt(2)` for "relu". `negative_slope` counts only for "leaky_relu". The fan-in
    of a matrix is its first size, as suits `Linear`.

    >>> weight = paddle.nn.Linear(200, 50, weight_attr=paddle.nn.initializer.KaimingNormal()).weight
    >>> round(weight.std().item(), 2)
    0.1
    """

    def __init__(
        self, fan_in: float | None = None, negative_slope: float = 0.0, nonlinearity: str = "relu", mode: str = "fan_in"
    ) -> None:
        super().__init__(False, fan_in, 0, negative_slope, nonlinearity, mode)


class KaimingUniform(MSRAInitializer):
    """Uniform within `gain * sqrt(3 / fan)` of zero.

    The gain is that of `nonlinearity`: `sqrt(2)` for "relu". `negative_slope` counts only for "leaky_relu". The fan-in
    of a matrix is its first size, as suits `Linear`.

    >>> weight = paddle.nn.Linear(6, 500, weight_attr=paddle.nn.initializer.KaimingUniform()).weight
    >>> round(weight.abs().max().item(), 1)
    1.0
    """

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
        tall = max(rows, columns), min(rows, columns)
        q, r = np.linalg.qr(self._normal_values(tall, float32 if dtype.is_half else dtype, 0.0, 1.0))
        q *= np.sign(np.diagonal(r)) * self._gain  # the signs make every orthogonal matrix equally likely
        return (q.T if rows < columns else q).reshape(shape)
