"""The Poisson distribution."""

from __future__ import annotations

import math
import numbers

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.binomial import counts_up_to
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import xlogy
from paddle_adapter.distribution.noise import repeated
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, parameters, require

_SERIES_FROM, _LAST_COUNT = 16, 56  # either way the entropy's error is below 1e-6


def _log_mass(count: Tensor, rate: Tensor) -> Tensor:
    return xlogy(count, rate) - rate - ops.lgamma(count + 1)


@op
def _entropy(rate: Tensor) -> Tensor:
    """A sum over the counts for small rates, and the asymptotic series for large ones."""
    is_small = rate < _SERIES_FROM
    small, large = ops.where(is_small & (rate > 0), rate, 1.0), ops.where(is_small, 1.0, rate)
    counts = counts_up_to(_LAST_COUNT, rate)
    logs = counts * ops.log(small) - small - ops.lgamma(counts + 1)
    summed = ops.where(rate > 0, -ops.sum(ops.exp(logs) * logs, 0), 0.0)
    r = 1 / large
    series = 0.5 * ops.log(large * (math.tau * math.e)) - r * (1 / 12 + r * (1 / 24 + r * (19 / 360 + r * (9 / 80))))
    return ops.where(is_small, summed, series)


class Poisson(Distribution):
    """The count of events that happen `rate` times on average. A number gives a batch of one."""

    def __init__(self, rate: Operand) -> None:
        (self.rate,) = parameters([rate] if isinstance(rate, numbers.Real) else rate)
        self.dtype = self.rate.dtype.label
        super().__init__(self.rate.shape)

    @property
    def mean(self) -> Tensor:
        return self.rate

    @property
    def variance(self) -> Tensor:
        return self.rate

    def sample(self, shape: Shape = []) -> Tensor:
        return ops.poisson(repeated(self.rate, shape))

    @keeping
    def log_prob(self, value: Tensor) -> Tensor:
        return _log_mass(cast_like(value, self.rate), self.rate)

    def entropy(self) -> Tensor:
        return _entropy(self.rate)

    def kl_divergence(self, other: Poisson) -> Tensor:
        require(other, Poisson, "other")
        return xlogy(self.rate, self.rate) - xlogy(self.rate, other.rate) + other.rate - self.rate
