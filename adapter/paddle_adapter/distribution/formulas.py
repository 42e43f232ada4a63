"""Terms that several densities share."""

from __future__ import annotations

from functools import cache

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, elementwise, op

limits_of = cache(ops.finfo)


def _unless_zero(factor: Tensor, divisor: Tensor) -> Tensor:
    """`divisor`, but 1 where it and `factor` are both 0."""
    return ops.where((factor == 0) & (divisor == 0), ops.ones_like(divisor), divisor)


def _times_log(b: Backend, x: Array, y: Array) -> Array:
    return x * b.xp.log(y + b.xp.astype((x == 0) & (y == 0), y.dtype))


_xlogy = elementwise(
    "xlogy",
    _times_log,
    lambda g, x, y: g * ops.log(_unless_zero(x, y)),
    lambda g, x, y: g * x / _unless_zero(x, y),
    kinds="f",
)


@op
def xlogy(x: Tensor, y: Tensor) -> Tensor:
    """`x * log(y)`, with 0 log 0 = 0."""
    return _xlogy(x, y)


@op
def xlog1py(x: Tensor, y: Tensor) -> Tensor:
    """`x * log(1 + y)`, with 0 log 0 = 0."""
    return x * ops.log1p(ops.where((x == 0) & (y == -1), ops.zeros_like(y), y))


def log_beta(first: Tensor, second: Tensor) -> Tensor:
    return ops.lgamma(first) + ops.lgamma(second) - ops.lgamma(first + second)


def sum_last(x: Tensor, count: int) -> Tensor:
    """The sum over the last `count` axes."""
    return ops.sum(x, list(range(-count, 0))) if count > 0 else x


@op
def clipped_probs(probs: Tensor) -> Tensor:
    """Kept one rounding step away from 0 and 1, so that logits are finite."""
    step = limits_of(probs.dtype).eps
    return ops.clip(probs, step, 1 - step)
