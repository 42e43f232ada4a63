"""The arguments that the FlashAttention functions share."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid, unsupported
from paddle_adapter.nn.functional.attention import positions


def dropout_rate(dropout: float, training: bool, fixed_seed_offset: Tensor | None, rng_name: str) -> float:
    if dropout and training and (fixed_seed_offset is not None or rng_name):
        raise unsupported("fixed_seed_offset and rng_name address a GPU's generators; use paddle.seed to fix dropout")
    return dropout if training else 0.0


def unpacked(qkv: Tensor, ndim: int) -> tuple[Tensor, Tensor, Tensor]:
    """The queries, keys and values of [..., groups + 2, heads, features]."""
    if qkv.ndim != ndim or qkv._shape[-3] < 3:
        raise invalid(f"qkv needs {ndim} dimensions that end in [groups + 2, heads, features], not {list(qkv._shape)}")
    return ops.flatten(qkv[..., :-2, :, :], -3, -2), qkv[..., -2, :, :], qkv[..., -1, :, :]


def outside_window(q: Tensor, k: Tensor, before: int, after: int) -> Tensor:
    """The keys too far before or after each query; a negative limit is none. The last query meets the last key."""
    rows, columns = positions(q, k)
    ahead = columns - rows + (q._shape[2] - k._shape[2])
    return ((ahead < -before) & (before >= 0)) | ((ahead > after) & (after >= 0))


def log_totals(scores: Tensor, hidden: Tensor) -> Tensor:
    """The log-sum-exp of each query's visible scores. As in FlashAttention, it is inf where there are none."""
    blind = ops.all(hidden, -1, True)
    return ops.where(blind[..., 0], math.inf, ops.logsumexp(ops.where(hidden & ~blind, -math.inf, scores), -1))
