"""Random ops. They follow Paddle's distributions, and draw from our own streams."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution import Dirichlet
from paddle_adapter.inference.operators.row import Row, namesakes
from paddle_adapter.nn import functional as F


def _filling(function: Callable[..., Tensor], attributes: str) -> Row:
    return Row(lambda x, **settings: function(ops.zeros_like(x), **settings), f"x; {attributes}")


def _truncated(*, shape: list[int], dtype: str, mean: float, std: float, a: float, b: float, seed: int) -> Tensor:
    spread = std * math.sqrt(2)
    low, high = [math.erf((bound - mean) / spread) for bound in (a, b)]
    return ops.cast(ops.clip(mean + spread * ops.erfinv(ops.uniform(shape, "float64", low, high, seed)), a, b), dtype)


def _top_p(x: Tensor, ps: Tensor, threshold: Any, seeds: Any, *, k: int, **settings: Any) -> Any:
    found = ops.top_p_sampling(x, ps, threshold, seeds, k=k, return_top=k > 0, **settings)
    return found if k > 0 else (*found, None, None)


ROWS = {
    **namesakes(ops, "bernoulli poisson standard_gamma"),
    "uniform": Row(ops.uniform, "shape:ints min=min:number max=max:number; dtype seed"),
    "gaussian": Row(ops.gaussian, "shape:ints; mean std seed dtype"),
    "truncated_gaussian_random": Row(_truncated, "; shape mean std seed a b dtype"),
    "randint": Row(ops.randint, "shape=shape:ints; low high dtype"),
    "randperm": Row(ops.randperm, "; n dtype"),
    "multinomial": Row(ops.multinomial, "x num_samples:int; replacement"),
    "binomial": Row(ops.binomial, "count prob"),
    "dirichlet": Row(lambda alpha: Dirichlet(alpha).sample(), "alpha"),
    "exponential": _filling(ops.exponential_, "lam"),
    "random": _filling(ops.random_, "from_=from to"),
    "gumbel_softmax": Row(F.gumbel_softmax, "x; temperature hard axis"),
    "top_p_sampling": Row(_top_p, "x ps threshold topp_seed; seed k mode", 4),
}
