"""The beta distribution."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.formulas import limits_of, log_beta, xlogy
from paddle_adapter.distribution.noise import log_gamma_draws
from paddle_adapter.distribution.operands import Operand, Shape, copied_parameters, floating, require


@op
def _draws(alpha: Tensor, beta: Tensor, shape: Shape) -> Tensor:
    """Draws strictly between 0 and 1, for parameters of one shape."""
    limits = limits_of(alpha.dtype)
    draws = ops.sigmoid(log_gamma_draws(alpha, shape) - log_gamma_draws(beta, shape))
    return ops.clip(draws, limits.tiny, 1 - limits.eps / 2)


class Beta(ExponentialFamily):
    """Density proportional to `x**(alpha - 1) * (1 - x)**(beta - 1)` on [0, 1]."""

    def __init__(self, alpha: Operand, beta: Operand) -> None:
        self.alpha, self.beta = copied_parameters(alpha, beta)
        super().__init__(self.alpha.shape)

    @property
    def mean(self) -> Tensor:
        return self.alpha / (self.alpha + self.beta)

    @property
    def variance(self) -> Tensor:
        total = self.alpha + self.beta
        return self.alpha * self.beta / (ops.square(total) * (total + 1))

    def sample(self, shape: Shape = []) -> Tensor:
        """As in Paddle, the draws lose a last axis of size 1."""
        return ops.squeeze(super().sample(shape), -1)

    def rsample(self, shape: Shape = []) -> Tensor:
        return _draws(self.alpha, self.beta, shape)

    @keeping
    def log_prob(self, value: Tensor) -> Tensor:
        value = floating(value, self.alpha)
        return xlogy(self.alpha - 1, value) + xlogy(self.beta - 1, 1 - value) - log_beta(self.alpha, self.beta)

    def _cross_entropy(self, other: Beta) -> Tensor:
        whole = ops.digamma(self.alpha + self.beta)
        first, second = ops.digamma(self.alpha) - whole, ops.digamma(self.beta) - whole
        return log_beta(other.alpha, other.beta) - (other.alpha - 1) * first - (other.beta - 1) * second

    def entropy(self) -> Tensor:
        return self._cross_entropy(self)

    def kl_divergence(self, other: Beta) -> Tensor:
        require(other, Beta, "other")
        return self._cross_entropy(other) - self.entropy()

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return self.alpha, self.beta

    def _log_normalizer(self, x: Tensor, y: Tensor) -> Tensor:
        return log_beta(x, y)
