"""Treating batch axes as part of the event."""

from __future__ import annotations

from paddle_adapter.core import Tensor
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import sum_last
from paddle_adapter.distribution.operands import Shape, require


class Independent(Distribution):
    """`base`, with its last `reinterpreted_batch_rank` batch axes making up one event."""

    def __init__(self, base: Distribution, reinterpreted_batch_rank: int) -> None:
        require(base, Distribution, "base")
        batch = base.batch_shape
        if not 0 < reinterpreted_batch_rank <= len(batch):
            raise ValueError(f"Cannot take {reinterpreted_batch_rank} axes from the batch shape {list(batch)}")
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        super().__init__(batch[:-reinterpreted_batch_rank], batch[-reinterpreted_batch_rank:] + base.event_shape)

    @property
    def mean(self) -> Tensor:
        return self._base.mean

    @property
    def variance(self) -> Tensor:
        return self._base.variance

    def sample(self, shape: Shape = []) -> Tensor:
        return self._base.sample(shape)

    def rsample(self, shape: Shape = []) -> Tensor:
        return self._base.rsample(shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return sum_last(self._base.log_prob(value), self._reinterpreted_batch_rank)

    def entropy(self) -> Tensor:
        return sum_last(self._base.entropy(), self._reinterpreted_batch_rank)
