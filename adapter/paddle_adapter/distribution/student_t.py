"""Student's t distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, any_true
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.noise import gamma_draws, normal_noise
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, copied_parameters


class StudentT(Distribution):
    """A bell curve at `loc` whose tails grow heavier as the degrees of freedom `df` fall."""

    def __init__(self, df: Operand, loc: Operand, scale: Operand, name: str | None = None) -> None:
        self.df, self.loc, self.scale = copied_parameters(df, loc, scale)
        for label, x in (("df", self.df), ("scale", self.scale)):
            if any_true(x < 0):
                raise ValueError(f"StudentT needs a {label} of 0 or more, but got {ops.min(x).item()}")
        self.name = name or "StudentT"
        super().__init__(self.df.shape)

    @property
    def mean(self) -> Tensor:
        """NaN where `df` is 1 or less."""
        return ops.where(self.df > 1, self.loc, math.nan)

    @property
    def variance(self) -> Tensor:
        """Infinite where `df` is 2 or less, and NaN where it is 1 or less."""
        finite = ops.square(self.scale) * self.df / ops.where(self.df > 2, self.df - 2, 1.0)
        return ops.where(self.df > 1, ops.where(self.df > 2, finite, math.inf), math.nan)

    def rsample(self, shape: Shape = []) -> Tensor:
        half = self.df / 2
        return self.loc + self.scale * normal_noise(shape, half) * ops.rsqrt(gamma_draws(half, shape) / half)

    def _log_width(self) -> Tensor:
        half = self.df / 2
        return ops.log(self.scale * ops.sqrt(self.df * math.pi)) + ops.lgamma(half) - ops.lgamma(half + 0.5)

    def log_prob(self, value: Tensor) -> Tensor:
        z = (cast_like(value, self.loc) - self.loc) / self.scale
        return (self.df + 1) * -0.5 * ops.log1p(ops.square(z) / self.df) - self._log_width()

    def entropy(self) -> Tensor:
        half = self.df / 2
        return (half + 0.5) * (ops.digamma(half + 0.5) - ops.digamma(half)) + self._log_width()
