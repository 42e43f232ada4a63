"""The distribution of a function of a random variable."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import sum_last
from paddle_adapter.distribution.operands import Shape, require
from paddle_adapter.distribution.transform.base import ChainTransform, Transform


class TransformedDistribution(Distribution):
    """Draws of `base`, passed through each of `transforms` in turn."""

    def __init__(self, base: Distribution, transforms: Sequence[Transform]) -> None:
        require(base, Distribution, "base")
        self._base, self._transforms, self._chain = base, transforms, ChainTransform(transforms)
        whole, (taken, given) = base.batch_shape + base.event_shape, self._chain._event_ranks()
        if len(whole) < taken:
            raise ValueError(f"The transforms need draws with {taken} axes, but base gives the shape {list(whole)}")
        shape = self._chain.forward_shape(whole)
        batch_rank = len(shape) - given - max(len(base.event_shape) - taken, 0)
        super().__init__(shape[:batch_rank], shape[batch_rank:])

    def sample(self, shape: Shape = []) -> Tensor:
        return self._chain._forward(self._base.sample(shape))

    def rsample(self, shape: Shape = []) -> Tensor:
        return self._chain._forward(self._base.rsample(shape))

    def log_prob(self, value: Tensor) -> Tensor:
        stretches, rank = [], len(self.event_shape)
        for step in reversed(self._transforms):
            value = step.inverse(value)
            rank += step._domain.event_rank - step._codomain.event_rank
            stretches.append(step._log_det_of_events(value, rank))
        return reduce(ops.subtract, stretches, sum_last(self._base.log_prob(value), rank - len(self._base.event_shape)))
