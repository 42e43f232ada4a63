"""Nucleus sampling."""

from __future__ import annotations

import math

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_type,
    invalid,
    op,
    primitive,
    reshaped,
)
from paddle_adapter.core.dtypes import float64
from paddle_adapter.core.generator import generator
from paddle_adapter.tensor.manipulation.positions import take_along


@primitive(draws=True, like=lambda x, seeds, seed: x.like((x.shape[0], 1), np.float64))
def _uniform_column(b: Backend, x: Array, seeds: Array | None, *, seed: int) -> Array:
    if seeds is None:
        draws = (generator() if seed == -1 else np.random.default_rng(seed % 2**64)).random(x.shape[0])
    else:
        draws = np.array([np.random.default_rng(one % 2**64).random() for one in b.to_host(seeds).ravel().tolist()])
    return b.from_host(draws[:, None])


@op
def top_p_sampling(
    x: Tensor,
    ps: Tensor,
    threshold: Tensor | None = None,
    topp_seed: Tensor | None = None,
    seed: int = -1,
    k: int = 0,
    mode: str = "truncated",
    return_top: bool = False,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """For each row of probabilities, one drawn from the largest that add up to `ps`, and its index.

    "truncated" gives the last of them only the mass that is left of `ps`. None below `threshold` is drawn, unless
    it is the largest. `return_top` adds `topk(x, k)`.
    """
    if mode not in ("truncated", "non-truncated"):
        raise invalid(f"The mode of top_p_sampling must be 'truncated' or 'non-truncated', not {mode!r}")
    per_row = [list(given._shape) for given in (ps, threshold, topp_seed) if given is not None]
    if x.ndim != 2 or any([math.prod(shape) != x._shape[0] for shape in per_row]):
        raise invalid(f"top_p_sampling needs a matrix and one setting a row, but got {list(x._shape)} and {per_row}")
    column, order = (x._shape[0], 1), ops.argsort(x, 1, True)
    chances = as_type(take_along(x, order, axis=1), float64)
    totals, limit = ops.cumsum(chances, 1), as_type(reshaped(ps, column), float64)
    allowed = ops.logical_and(totals - chances < limit, chances > 0)
    mass = ops.sum(ops.where(allowed, chances, 0), 1, keepdim=True)
    point = _uniform_column(x, topp_seed, seed=seed) * (ops.minimum(mass, limit) if mode == "truncated" else mass)
    if threshold is not None:
        allowed = ops.logical_and(allowed, chances >= as_type(reshaped(threshold, column), float64))
    last = ops.clip(ops.sum(allowed, 1, keepdim=True) - 1, 0)
    ids = take_along(order, ops.minimum(ops.sum(totals <= point, 1, keepdim=True), last), axis=1)
    return take_along(x, ids, axis=1), ids, *(ops.topk(x, k) if return_top else ())
