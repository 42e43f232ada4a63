"""The Gumbel distribution."""

from __future__ import annotations

import math

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, floating, parameters
from paddle_adapter.distribution.transformed_distribution import TransformedDistribution
from paddle_adapter.distribution.uniform import Uniform


class Gumbel(TransformedDistribution):
    """The limit of the maximum of many draws, with its mode at `loc`."""

    def __init__(self, loc: Operand, scale: Operand) -> None:
        self.loc, self.scale = parameters(loc, scale)
        super().__init__(Uniform(ops.zeros_like(self.loc), ops.ones_like(self.loc)), ())

    @property
    def mean(self) -> Tensor:
        return self.loc + np.euler_gamma * self.scale

    @property
    def variance(self) -> Tensor:
        return ops.square(self.scale) * (math.pi**2 / 6)

    def sample(self, shape: Shape = []) -> Tensor:
        return Distribution.sample(self, shape)

    def rsample(self, shape: Shape = []) -> Tensor:
        return self.loc - self.scale * ops.log(-ops.log(self._base.sample(shape)))

    def log_prob(self, value: Tensor) -> Tensor:
        below = (self.loc - cast_like(value, self.loc)) / self.scale
        return below - ops.exp(below) - ops.log(self.scale)

    def cdf(self, value: Tensor) -> Tensor:
        value = floating(value, self.loc)
        return ops.exp(-ops.exp((cast_like(self.loc, value) - value) / cast_like(self.scale, value)))

    def entropy(self) -> Tensor:
        return ops.log(self.scale) + (np.euler_gamma + 1)
