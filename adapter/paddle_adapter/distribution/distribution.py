"""What every distribution offers."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.autograd import no_grad
from paddle_adapter.core import Tensor
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.operands import Shape


@checked_class()
class Distribution:
    """A batch of distributions over events. A sample has its own shape, then `batch_shape`, then `event_shape`."""

    def __init__(self, batch_shape: Shape = (), event_shape: Shape = ()) -> None:
        self._batch_shape, self._event_shape = tuple(batch_shape), tuple(event_shape)
        super().__init__()

    @property
    def batch_shape(self) -> tuple[int, ...]:
        return self._batch_shape

    @property
    def event_shape(self) -> tuple[int, ...]:
        return self._event_shape

    def _lacks(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} does not define {what}")

    @property
    def mean(self) -> Tensor:
        raise self._lacks("mean")

    @property
    def variance(self) -> Tensor:
        raise self._lacks("variance")

    @property
    def stddev(self) -> Tensor:
        return ops.sqrt(self.variance)

    def sample(self, shape: Shape = []) -> Tensor:
        """Draws of `shape`."""
        with no_grad():
            return self.rsample(shape)

    def rsample(self, shape: Shape = []) -> Tensor:
        """Draws through which gradients reach the parameters."""
        raise self._lacks("rsample")

    def entropy(self) -> Tensor:
        raise self._lacks("entropy")

    def kl_divergence(self, other: Any) -> Tensor:
        """KL(self || other), for another of the same kind."""
        raise self._lacks("kl_divergence")

    def log_prob(self, value: Tensor) -> Tensor:
        """The logarithm of the density, or of the mass."""
        raise self._lacks("log_prob")

    @keeping
    def prob(self, value: Tensor) -> Tensor:
        return ops.exp(self.log_prob(value))

    def _extend_shape(self, sample_shape: Shape) -> tuple[int, ...]:
        return (*sample_shape, *self._batch_shape, *self._event_shape)

    def _probs(self, value: Tensor) -> Tensor:
        return self.prob(value)

    probs: Any = _probs  # several subclasses hold a tensor under this name
