"""The Bernoulli distribution."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op, same_shape
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.formulas import clipped_probs
from paddle_adapter.distribution.noise import uniform_noise
from paddle_adapter.distribution.operands import Operand, Shape, cast_like, parameters, require, spread
from paddle_adapter.nn import functional as F


@op
def _cross_entropy(logits: Tensor, chance: Tensor) -> Tensor:
    if not same_shape(logits._shape, chance._shape):
        logits, chance = spread(logits, chance), spread(chance, logits)
    return F.binary_cross_entropy_with_logits(logits, chance, None, "none")


class Bernoulli(ExponentialFamily):
    """1 with probability `probs`, and otherwise 0."""

    def __init__(self, probs: Operand, name: str | None = None) -> None:
        self.probs = clipped_probs(*parameters(probs))
        self.logits = ops.logit(self.probs)
        self.name, self.dtype = name or "Bernoulli", self.probs.dtype.label
        super().__init__(self.probs.shape)

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def sample(self, shape: Shape = []) -> Tensor:
        return ops.cast(uniform_noise(shape, self.probs) < self.probs, self.probs.dtype)

    def rsample(self, shape: Shape = [], temperature: float = 1.0) -> Tensor:
        """The logits of relaxed draws: their sigmoid nears 0 or 1 as `temperature` falls."""
        return (ops.logit(uniform_noise(shape, self.probs)) + self.logits) / temperature

    def cdf(self, value: Tensor) -> Tensor:
        value = cast_like(value, self.probs)
        return ops.where(value < 0, 0.0, ops.where(value < 1, 1 - self.probs, 1.0))

    def log_prob(self, value: Tensor) -> Tensor:
        return -_cross_entropy(self.logits, cast_like(value, self.probs))

    def entropy(self) -> Tensor:
        return _cross_entropy(self.logits, self.probs)

    def kl_divergence(self, other: Bernoulli) -> Tensor:
        require(other, Bernoulli, "other")
        return _cross_entropy(other.logits, self.probs) - self.entropy()
