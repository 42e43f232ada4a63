"""The continuous Bernoulli distribution."""

from __future__ import annotations

import numbers

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import clipped_probs
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, parameters, require


class ContinuousBernoulli(Distribution):
    """Density proportional to `probs**x * (1 - probs)**(1 - x)` on [0, 1].

    The closed forms are 0 / 0 at one half, so series stand in for them where `probs` lies within `lims`.
    """

    def __init__(self, probs: Operand, lims: tuple[float, float] = (0.499, 0.501)) -> None:
        self.probs = clipped_probs(*parameters([probs] if isinstance(probs, numbers.Real) else probs))
        self.lims, self.dtype = lims, self.probs.dtype.label
        self._is_central = (self.probs > lims[0]) & (self.probs <= lims[1])
        # The closed forms cancel badly near one half even outside `lims`, hence float64.
        self._logits = ops.logit(ops.cast(self.probs, "float64"))
        self._outer_logits = ops.where(self._is_central, 1.0, self._logits)
        super().__init__(self.probs.shape)

    def _either(self, series: Tensor, closed: Tensor) -> Tensor:
        return ops.cast(ops.where(self._is_central, series, closed), self.probs.dtype)

    def _log_partition(self) -> Tensor:
        """The logarithm of the integral of `exp(logits * x)`."""
        t, u = self._logits, self._outer_logits
        return self._either(t / 2 + t**2 / 24 - t**4 / 2880, ops.log(ops.expm1(u) / u))

    @property
    def mean(self) -> Tensor:
        t, u = self._logits, self._outer_logits
        return self._either(0.5 + t / 12 - t**3 / 720, -1 / ops.expm1(-u) - 1 / u)

    @property
    def variance(self) -> Tensor:
        t, u = self._logits, self._outer_logits
        return self._either(1 / 12 - t**2 / 240 + t**4 / 6048, u**-2 - 0.25 / ops.square(ops.sinh(u / 2)))

    def rsample(self, shape: Shape = []) -> Tensor:
        return self.icdf(uniform_noise(shape, self.probs))

    @keeping
    def log_prob(self, value: Tensor) -> Tensor:
        return cast_like(value, self.probs) * cast_like(self._logits, self.probs) - self._log_partition()

    def entropy(self) -> Tensor:
        return -self.log_prob(self.mean)

    def cdf(self, value: Tensor) -> Tensor:
        x, t, u = ops.clip(cast_like(value, self._logits), 0, 1), self._logits, self._outer_logits
        return self._either(x - t * x * (1 - x) / 2, ops.expm1(u * x) / ops.expm1(u))

    def icdf(self, value: Tensor) -> Tensor:
        x, t, u = cast_like(value, self._logits), self._logits, self._outer_logits
        return self._either(x + t * x * (1 - x) / 2, ops.log1p(x * ops.expm1(u)) / u)

    def kl_divergence(self, other: ContinuousBernoulli) -> Tensor:
        require(other, ContinuousBernoulli, "other")
        mean = self.mean
        return self.log_prob(mean) - other.log_prob(mean)
