"""The gamma distribution."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.formulas import xlogy
from paddle_adapter.distribution.noise import gamma_draws
from paddle_adapter.distribution.operands import Operand, Shape, batch_shape_of, floating, parameters, require


class Gamma(ExponentialFamily):
    """Density proportional to `x**(concentration - 1) * exp(-rate * x)` for positive x."""

    def __init__(self, concentration: Operand, rate: Operand) -> None:
        self.concentration, self.rate = parameters(concentration, rate, broadcasts=False)
        self.dtype = self.rate.dtype.label
        super().__init__(batch_shape_of(self.concentration, self.rate))

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.rate

    @property
    def variance(self) -> Tensor:
        return self.mean / self.rate

    def rsample(self, shape: Shape = []) -> Tensor:
        return gamma_draws(self.concentration, shape, self.rate) / self.rate

    def _log_constant(self) -> Tensor:
        return self.concentration * ops.log(self.rate) - ops.lgamma(self.concentration)

    def log_prob(self, value: Tensor) -> Tensor:
        value = floating(value, self.rate)
        return xlogy(self.concentration - 1, value) - self.rate * value + self._log_constant()

    def entropy(self) -> Tensor:
        a = self.concentration
        return a + ops.lgamma(a) - (a - 1) * ops.digamma(a) - ops.log(self.rate)

    def kl_divergence(self, other: Gamma) -> Tensor:
        require(other, Gamma, "other")
        a, b, ratio = self.concentration, other.concentration, other.rate / self.rate
        return (a - b) * ops.digamma(a) - ops.lgamma(a) + ops.lgamma(b) - b * ops.log(ratio) + a * (ratio - 1)
