"""The Laplace distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, copied_parameters, parameters, require


class Laplace(Distribution):
    """Density proportional to `exp(-abs(x - loc) / scale)`."""

    def __init__(self, loc: Operand, scale: Operand) -> None:
        copies = getattr(loc, "ndim", 0) or getattr(scale, "ndim", 0)  # Paddle keeps only 0-D tensors as they are
        self.loc, self.scale = (copied_parameters if copies else parameters)(loc, scale)
        super().__init__(self.loc.shape)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return 2 * ops.square(self.scale)

    def _standardised(self, value: Operand) -> Tensor:
        return (cast_like(value, self.loc) - self.loc) / self.scale

    def log_prob(self, value: Operand) -> Tensor:
        return -ops.log(2 * self.scale) - ops.abs(self._standardised(value))

    def entropy(self) -> Tensor:
        return ops.log(self.scale * (2 * math.e))

    def cdf(self, value: Operand) -> Tensor:
        z = self._standardised(value)
        is_left = z < 0
        tail = 0.5 * ops.exp(ops.where(is_left, z, -z))
        return ops.where(is_left, tail, 1 - tail)

    @keeping
    def icdf(self, value: Operand) -> Tensor:
        share = cast_like(value, self.loc)
        return self.loc + self.scale * ops.sign(0.5 - share) * ops.log(2 * ops.minimum(share, 1 - share))

    def rsample(self, shape: Shape = []) -> Tensor:
        return self.icdf(uniform_noise(shape, self.loc))

    def kl_divergence(self, other: Laplace) -> Tensor:
        require(other, Laplace, "other")
        gap, ratio = ops.abs(self.loc - other.loc) / self.scale, self.scale / other.scale
        return ratio * (ops.exp(-gap) + gap) - ops.log(ratio) - 1
