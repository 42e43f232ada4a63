"""The binomial distribution."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, arange_on, as_number, as_type, op
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import clipped_probs
from paddle_adapter.distribution.noise import repeated
from paddle_adapter.distribution.operands import (
    Operand,
    Shape,
    cast_like,
    copied_parameters,
    parameters,
    require,
    spread,
)


def binomial_log_mass(successes: Tensor, trials: Any, probs: Tensor) -> Tensor:
    failures, probs = trials - successes, clipped_probs(probs)
    ways = ops.lgamma(successes + failures + 1) - ops.lgamma(successes + 1) - ops.lgamma(failures + 1)
    return ways + successes * ops.log(probs) + failures * ops.log1p(-probs)


def counts_up_to(last: int, like: Tensor) -> Tensor:
    """0 to `last` along a new axis in front of those of `like`. It is for use inside ops."""
    return arange_on(like._backend, last + 1, like.dtype)[(slice(None), *[None] * like.ndim)]


@op
def _cross_entropy(trials: Tensor, probs: Tensor, other_trials: Tensor, other_probs: Tensor) -> Tensor:
    like = spread(probs, other_probs)
    counts = counts_up_to(0 if 0 in trials._shape else math.trunc(as_number(ops.max(trials), "A count")), like)
    possible = ops.minimum(counts, trials)
    mass = ops.exp(binomial_log_mass(possible, trials, probs)) * as_type(counts <= trials, probs.dtype)
    scores = binomial_log_mass(ops.minimum(possible, other_trials), other_trials, other_probs)
    return ops.where(trials <= other_trials, -ops.sum(mass * scores, 0), math.inf)


class Binomial(Distribution):
    """The successes in `total_count` trials, each with probability `probs`."""

    def __init__(self, total_count: Operand, probs: Operand) -> None:
        (probs,) = parameters(probs)
        self.total_count, self.probs = copied_parameters(cast_like(total_count, probs), probs)
        self.dtype = self.probs.dtype.label
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Shape = []) -> Tensor:
        return ops.cast(ops.binomial(self.total_count, repeated(self.probs, shape)), self.dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        return binomial_log_mass(cast_like(value, self.probs), self.total_count, self.probs)

    def entropy(self) -> Tensor:
        return _cross_entropy(self.total_count, self.probs, self.total_count, self.probs)

    def kl_divergence(self, other: Binomial) -> Tensor:
        require(other, Binomial, "other")
        return _cross_entropy(self.total_count, self.probs, other.total_count, other.probs) - self.entropy()
