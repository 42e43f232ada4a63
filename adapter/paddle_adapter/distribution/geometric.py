"""The geometric distribution."""

from __future__ import annotations

import numbers

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import xlog1py
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, floating, parameters, require


class Geometric(Distribution):
    """The failures before the first success, where each trial succeeds with probability `probs`."""

    def __init__(self, probs: Operand) -> None:
        (self.probs,) = parameters(probs)
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return (1 - self.probs) / self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    def _count(self, k: int | Tensor) -> Tensor:
        if not isinstance(k, numbers.Integral | TensorData):
            raise TypeError(f"k must be an integer or a Tensor, not {type(k).__name__}")
        return floating(k, self.probs)

    def log_prob(self, value: Tensor) -> Tensor:
        return xlog1py(self._count(value), -self.probs) + ops.log(self.probs)

    def log_pmf(self, k: int | Tensor) -> Tensor:
        return self.log_prob(self._count(k))

    def pmf(self, k: int | Tensor) -> Tensor:
        return self.prob(self._count(k))

    def cdf(self, k: int | Tensor) -> Tensor:
        return -ops.expm1(xlog1py(self._count(k) + 1, -self.probs))

    def rsample(self, shape: Shape = []) -> Tensor:
        """Whole numbers, so their gradient is 0."""
        return ops.floor(ops.log(uniform_noise(shape, self.probs)) / ops.log1p(-self.probs))

    def entropy(self) -> Tensor:
        return -self.log_prob(self.mean)

    def kl_divergence(self, other: Geometric) -> Tensor:
        require(other, Geometric, "other")
        return -other.log_prob(self.mean) - self.entropy()
