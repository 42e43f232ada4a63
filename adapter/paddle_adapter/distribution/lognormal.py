"""The log-normal distribution."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.normal import Normal
from paddle_adapter.distribution.operands import Operand, require
from paddle_adapter.distribution.transform.elementwise import ExpTransform
from paddle_adapter.distribution.transformed_distribution import TransformedDistribution


class LogNormal(TransformedDistribution):
    """A variable whose logarithm is `Normal(loc, scale)`."""

    def __init__(self, loc: Operand, scale: Operand) -> None:
        logarithm = Normal(loc, scale)
        self.loc, self.scale = logarithm.loc, logarithm.scale
        super().__init__(logarithm, [ExpTransform()])

    @property
    def mean(self) -> Tensor:
        return ops.exp(self.loc + ops.square(self.scale) / 2)

    @property
    def variance(self) -> Tensor:
        return ops.square(self.mean) * ops.expm1(ops.square(self.scale))

    def entropy(self) -> Tensor:
        return self.loc + self._base.entropy()

    def kl_divergence(self, other: LogNormal) -> Tensor:
        require(other, LogNormal, "other")
        return self._base.kl_divergence(other._base)
