"""The uniform distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, batch_shape_of, cast_like, parameters, require


class Uniform(Distribution):
    """Constant density strictly between `low` and `high`."""

    def __init__(self, low: Operand, high: Operand, name: str | None = None) -> None:
        self.low, self.high = parameters(low, high, broadcasts=False)
        self.name, self.dtype = name or "Uniform", self.low.dtype.label
        super().__init__(batch_shape_of(self.low, self.high))

    @property
    def mean(self) -> Tensor:
        return (self.low + self.high) / 2

    @property
    def variance(self) -> Tensor:
        return ops.square(self.high - self.low) / 12

    def sample(self, shape: Shape = [], seed: int = 0) -> Tensor:
        """Draws that, as in Paddle, pass gradients. A `seed` other than 0 gives the same ones each time."""
        width = self.high - self.low
        return self.low + uniform_noise(shape, width, seed=seed) * width

    def rsample(self, shape: Shape = []) -> Tensor:
        return Uniform.sample(self, shape)

    def log_prob(self, value: Tensor) -> Tensor:
        value = cast_like(value, self.low)
        return ops.where((self.low < value) & (value < self.high), -self.entropy(), -math.inf)

    def entropy(self) -> Tensor:
        return ops.log(self.high - self.low)

    def kl_divergence(self, other: Uniform) -> Tensor:
        require(other, Uniform, "other")
        return ops.where(
            (other.low <= self.low) & (self.high <= other.high), other.entropy() - self.entropy(), math.inf
        )
