"""The exponential distribution."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, floating, parameters, require


class Exponential(ExponentialFamily):
    """The wait for an event that happens `rate` times per unit."""

    def __init__(self, rate: Operand) -> None:
        (self.rate,) = parameters(rate)
        self.dtype = self.rate.dtype.label
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Tensor:
        return ops.reciprocal(self.rate)

    @property
    def variance(self) -> Tensor:
        return ops.square(self.mean)

    def rsample(self, shape: Shape = []) -> Tensor:
        return ops.log(uniform_noise(shape, self.rate)) / -self.rate

    def log_prob(self, value: Tensor) -> Tensor:
        return ops.log(self.rate) - self.rate * floating(value, self.rate)

    def entropy(self) -> Tensor:
        return 1 - ops.log(self.rate)

    def cdf(self, value: Tensor) -> Tensor:
        return -ops.expm1(-self.rate * floating(value, self.rate))

    def icdf(self, value: Tensor) -> Tensor:
        return ops.log1p(-floating(value, self.rate)) / -self.rate

    def kl_divergence(self, other: Exponential) -> Tensor:
        require(other, Exponential, "other")
        ratio = other.rate / self.rate
        return ratio - 1 - ops.log(ratio)

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return (-self.rate,)

    def _log_normalizer(self, x: Tensor) -> Tensor:
        return -ops.log(-x)
