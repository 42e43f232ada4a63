"""The categorical distribution."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, full_on, op, widen
from paddle_adapter.core.keeping import keeping
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.operands import Operand, Shape, parameters, require, sample_sizes
from paddle_adapter.nn import functional as F


@op
def _choices(logits: Tensor, shape: Shape) -> Tensor:
    sizes, batch = sample_sizes(shape), logits._shape[:-1]
    if 0 in sizes:
        return full_on(logits._backend, (*sizes, *batch), 0, DataType.INT64)
    rows = F.softmax(widen(logits.detach()))
    picks = ops.multinomial(rows if rows.ndim < 3 else ops.flatten(rows, 0, -2), math.prod(sizes), True)
    return ops.reshape(ops.t(picks), (*sizes, *batch))


@op
def _shares(weights: Tensor, value: Tensor) -> Tensor:
    if weights.ndim == 1:
        return ops.reshape(ops.gather(weights, ops.flatten(value)), value._shape) / ops.sum(weights)
    if value.ndim < 2:
        value = ops.reshape(value, [1] * (weights.ndim - 1) + [-1])
    return ops.take_along_axis(weights, value, -1) / ops.sum(weights, -1, keepdim=True)


def _expected(log_probs: Tensor, terms: Tensor, keepdim: bool = False) -> Tensor:
    """A category that is masked with -inf adds nothing."""
    return ops.sum(ops.exp(log_probs) * ops.where(log_probs == -math.inf, 0.0, terms), -1, keepdim=keepdim)


class Categorical(Distribution):
    """A choice among the entries of the last axis of `logits`.

    As in Paddle, `sample`, `entropy` and `kl_divergence` take their softmax, but `probs` and `log_prob` divide them
    by their sum.
    """

    def __init__(self, logits: Operand, name: str | None = None) -> None:
        (self.logits,) = parameters(logits)
        if not self.logits.ndim:
            raise ValueError("The logits of a Categorical need an axis of categories")
        self.name, self.dtype = name or "Categorical", self.logits.dtype.label
        super().__init__(self.logits.shape[:-1])

    def sample(self, shape: Shape = []) -> Tensor:
        return _choices(self.logits, shape)

    @keeping
    def prob(self, value: Tensor) -> Tensor:
        """The shares of the categories in `value`. A vector of them is looked up in every row."""
        return _shares(self.logits, value)

    def log_prob(self, value: Tensor) -> Tensor:
        return ops.log(self.prob(value))

    def entropy(self) -> Tensor:
        own = F.log_softmax(self.logits)
        return -_expected(own, own)

    def kl_divergence(self, other: Categorical) -> Tensor:
        """As in Paddle, the axis of categories stays, with size 1."""
        require(other, Categorical, "other")
        own = F.log_softmax(self.logits)
        return _expected(own, own - F.log_softmax(other.logits), keepdim=True)
