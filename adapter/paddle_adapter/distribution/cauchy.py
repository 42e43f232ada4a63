"""The Cauchy distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, parameters, require


class Cauchy(Distribution):
    """A peak at `loc`, of half-width `scale`, whose tails are too heavy for any moment."""

    def __init__(self, loc: Operand, scale: Operand, name: str | None = None) -> None:
        self.loc, self.scale = parameters(loc, scale)
        self.name, self.dtype = name or "Cauchy", self.loc.dtype
        super().__init__(self.loc.shape)

    @property
    def mean(self) -> Tensor:
        raise ValueError("The mean of a Cauchy variable does not exist")

    @property
    def variance(self) -> Tensor:
        raise ValueError("The variance and stddev of a Cauchy variable do not exist")

    def sample(self, shape: Shape = [], name: str | None = None) -> Tensor:
        return super().sample(shape)

    def rsample(self, shape: Shape = [], name: str | None = None) -> Tensor:
        return self.loc + self.scale * ops.tan((uniform_noise(shape, self.loc) - 0.5) * math.pi)

    def _standardised(self, value: Tensor) -> Tensor:
        require(value, TensorData, "value")
        return (cast_like(value, self.loc) - self.loc) / self.scale

    def log_prob(self, value: Tensor) -> Tensor:
        return -ops.log(self.scale * math.pi) - ops.log1p(ops.square(self._standardised(value)))

    def cdf(self, value: Tensor) -> Tensor:
        return 0.5 + ops.atan(self._standardised(value)) / math.pi

    def entropy(self) -> Tensor:
        return ops.log(self.scale * (4 * math.pi))

    def kl_divergence(self, other: Cauchy) -> Tensor:
        require(other, Cauchy, "other")
        distance = ops.square(self.scale - other.scale) + ops.square(self.loc - other.loc)
        return ops.log1p(distance / (4 * self.scale * other.scale))
