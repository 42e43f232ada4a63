"""The multinomial distribution."""

from __future__ import annotations

import math

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, invalid, op, primitive
from paddle_adapter.core.generator import generator
from paddle_adapter.distribution.binomial import binomial_log_mass, counts_up_to
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import xlogy
from paddle_adapter.distribution.operands import Shape, floating, parameters, sample_sizes


@primitive(draws=True, like=lambda probs, trials, sizes: probs.like((*sizes, *probs.shape)))
def _drawn_tallies(b: Backend, probs: Array, *, trials: int, sizes: tuple[int, ...]) -> Array:
    chances = b.to_host(probs).astype(np.float64)
    if not (chances >= 0).all():
        raise invalid(f"Multinomial needs probs of 0 or more with a positive sum, but got {chances.min()}")
    counts = generator().multinomial(trials, chances / chances.sum(-1, keepdims=True), (*sizes, *probs.shape[:-1]))
    return b.xp.astype(b.from_host(counts), probs.dtype)


@op
def _tallies(probs: Tensor, trials: int, shape: Shape) -> Tensor:
    return _drawn_tallies(probs, trials=trials, sizes=tuple(sample_sizes(shape)))


@op
def _entropy(probs: Tensor, trials: int) -> Tensor:
    counts = counts_up_to(trials, probs)
    orderings = ops.sum(ops.exp(binomial_log_mass(counts, trials, probs)) * ops.lgamma(counts + 1), 0)
    return ops.sum(orderings - trials * xlogy(probs, probs), -1) - math.lgamma(trials + 1)


class Multinomial(Distribution):
    """How often each category comes up in `total_count` choices, with the weights on the last axis of `probs`."""

    def __init__(self, total_count: int, probs: Tensor) -> None:
        if not isinstance(total_count, int) or total_count < 1:
            raise ValueError(f"total_count must be a positive int, not {total_count!r}")
        (weights,) = parameters(probs)
        if not weights.ndim:
            raise ValueError("The probs of a Multinomial need an axis of categories")
        self.total_count, self.probs = total_count, weights / ops.sum(weights, -1, keepdim=True)
        super().__init__(weights.shape[:-1], weights.shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Shape = []) -> Tensor:
        return _tallies(self.probs, self.total_count, shape)

    def log_prob(self, value: Tensor) -> Tensor:
        counts = floating(value, self.probs)
        return ops.sum(xlogy(counts, self.probs) - ops.lgamma(counts + 1), -1) + ops.lgamma(ops.sum(counts, -1) + 1)

    def entropy(self) -> Tensor:
        return _entropy(self.probs, self.total_count)
