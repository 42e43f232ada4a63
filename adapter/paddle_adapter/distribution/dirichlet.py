"""The Dirichlet distribution."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.exponential_family import ExponentialFamily
from paddle_adapter.distribution.formulas import limits_of, xlogy
from paddle_adapter.distribution.noise import log_gamma_draws
from paddle_adapter.distribution.operands import Shape, floating, parameters, require
from paddle_adapter.nn import functional as F


class Dirichlet(ExponentialFamily):
    """Vectors that sum to 1, with density proportional to `prod(x**(concentration - 1))`."""

    def __init__(self, concentration: Tensor) -> None:
        (self.concentration,) = parameters(concentration)
        shape = self.concentration.shape
        if not shape or 0 in shape:
            raise ValueError(
                f"concentration needs an axis of categories and no empty axis, but has shape {list(shape)}"
            )
        super().__init__(shape[:-1], shape[-1:])

    def _total(self) -> Tensor:
        return ops.sum(self.concentration, -1, keepdim=True)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self._total()

    @property
    def variance(self) -> Tensor:
        share = self.mean
        return share * (1 - share) / (self._total() + 1)

    def rsample(self, shape: Shape = []) -> Tensor:
        return ops.clip(F.softmax(log_gamma_draws(self.concentration, shape)), limits_of(self.concentration.dtype).tiny)

    def log_prob(self, value: Tensor) -> Tensor:
        powers = xlogy(self.concentration - 1, floating(value, self.concentration))
        return ops.sum(powers, -1) - self._log_normalizer(self.concentration)

    def _cross_entropy(self, other: Dirichlet) -> Tensor:
        mean_logs = ops.digamma(self.concentration) - ops.digamma(self._total())
        return self._log_normalizer(other.concentration) - ops.sum((other.concentration - 1) * mean_logs, -1)

    def entropy(self) -> Tensor:
        return self._cross_entropy(self)

    def kl_divergence(self, other: Dirichlet) -> Tensor:
        require(other, Dirichlet, "other")
        return self._cross_entropy(other) - self.entropy()

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        return (self.concentration,)

    def _log_normalizer(self, x: Tensor) -> Tensor:
        return ops.sum(ops.lgamma(x), -1) - ops.lgamma(ops.sum(x, -1))
