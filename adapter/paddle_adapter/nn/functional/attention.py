"""The attention that every public form reduces to, on [batch, heads, length, features].

A bias is added to the scores, and hides a key with -inf. A query that sees no key gives zeros.
"""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    Tensor,
    any_true,
    arange_on,
    as_number,
    as_type,
    broadcast,
    broadcast_shapes,
    check_kind,
    full_on,
    fused,
    invalid,
    largest,
    may_be_true,
    op,
    relaid,
    widen,
)
from paddle_adapter.nn.functional.dropout import _masked, _probability, keep_mask
from paddle_adapter.nn.functional.shared import with_last_axis
from paddle_adapter.tensor.softmax import normalised


def swap_heads(x: Tensor) -> Tensor:
    """Between [batch, length, heads, features] and [batch, heads, length, features]."""
    if x.ndim != 4:
        raise invalid(f"Attention needs [batch, length, heads, features], but got the shape {list(x._shape)}")
    return relaid(x, axes=(0, 2, 1, 3))


def positions(q: Tensor, k: Tensor) -> tuple[Tensor, Tensor]:
    """The numbers of the queries, as a column, and of the keys."""
    return with_last_axis(arange_on(q._backend, q._shape[2])), arange_on(k._backend, k._shape[2])


def hiding(hidden: Tensor, q: Tensor, bias: Tensor | None = None) -> Tensor:
    """`bias`, or zeros for scoring `q`, with -inf where `hidden` is True."""
    if bias is None:
        bias = full_on(q._backend, (), 0, DataType.FLOAT32 if q.dtype.is_half else q.dtype)
    return ops.where(hidden, -math.inf, bias)


def _causal_bias(q: Tensor, k: Tensor, bias: Tensor | None) -> Tensor:
    rows, columns = positions(q, k)
    return hiding(columns > rows, q, bias)


def for_each_head(x: Tensor, heads: int) -> Tensor:
    """`x` with each of its heads repeated for the group of query heads that shares it."""
    own = x._shape[1]
    if own == heads:
        return x
    if own == 0 or heads % own != 0:
        raise invalid(f"Attention cannot share {own} heads evenly among {heads} query heads")
    return ops.repeat_interleave(x, heads // own, 1)


def prepared(q: Tensor, k: Tensor, v: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The checked inputs in float32 or wider, with one batch size and one number of heads."""
    check_kind("attention", q, "f")
    if not q.dtype is k.dtype is v.dtype:
        raise invalid(f"Attention needs one dtype, but got {q.dtype.label}, {k.dtype.label} and {v.dtype.label}")
    asks, keys, values = q._shape, k._shape, v._shape
    if not len(asks) == len(keys) == len(values) == 4 or asks[3] != keys[3] or keys[2] != values[2]:
        raise invalid(
            "Attention needs queries and keys of one width, and a value for each key, but as "
            f"[batch, heads, length, features] they are {list(asks)}, {list(keys)} and {list(values)}"
        )
    if not asks[:2] == keys[:2] == values[:2]:
        batch = broadcast_shapes("attention", asks[:1], broadcast_shapes("attention", keys[:1], values[:1]))
        q, k, v = (broadcast(x, shape=(*batch, *x._shape[1:])) for x in (q, k, v))
        k, v = for_each_head(k, asks[1]), for_each_head(v, asks[1])
    return (widen(q), widen(k), widen(v)) if q.dtype.is_half else (q, k, v)


def _as_bias(mask: Tensor, q: Tensor, k: Tensor) -> Tensor:
    shape = (*q._shape[:3], k._shape[2])
    if mask.ndim > 4 or any([(own != 1) * (own != size) for own, size in zip(mask._shape[::-1], shape[::-1])]):
        raise invalid(f"An attention mask of shape {list(mask._shape)} does not broadcast to the scores, {list(shape)}")
    return hiding(~mask, q) if mask.dtype.kind == "b" else as_type(mask, q.dtype)


def scores_of(q: Tensor, k: Tensor, scale: float | None) -> Tensor:
    return ops.matmul(q * _scale(q, scale), k, transpose_y=True)


def _weights(
    q: Tensor, k: Tensor, scale: float | None, bias: Tensor | None, keep: Tensor | None, boost: float
) -> Tensor:
    """`weights_of` the scores, in float64 if those overflow."""
    scores = scores_of(q, k, scale)
    if any_true(~ops.isfinite(ops.sum(scores))) and not any([any_true(~ops.isfinite(x)) for x in (q, k)]):
        if q.dtype is DataType.FLOAT64:
            raise invalid("The scores of attention overflow float64")
        scores = scores_of(as_type(q, DataType.FLOAT64), as_type(k, DataType.FLOAT64), scale)
    return as_type(weights_of(scores, bias, keep, boost), q.dtype)


def _scale(q: Tensor, scale: float | None) -> float:
    return largest(q._shape[3], 1) ** -0.5 if scale is None else as_number(scale, "The scale of attention")


def _dropping(q: Tensor, k: Tensor, dropout: float) -> tuple[Tensor | None, float]:
    """Which weights stay, and their factor."""
    if not dropout:
        return None, 1.0
    p = _probability(dropout, "attention")
    like_weights = broadcast(full_on(q._backend, (), 0, q.dtype), shape=(*q._shape[:3], k._shape[2]))
    return keep_mask(like_weights, p), 1 / (1 - p) if p < 1 else 1.0


def weights_of(scores: Tensor, bias: Tensor | None, keep: Tensor | None = None, boost: float = 1.0) -> Tensor:
    if bias is None:
        weights = normalised(scores, -1)
    else:
        blind = ops.all(bias == -math.inf, -1, True)
        weights = normalised(scores + ops.where(blind, 0, bias), -1)
        if may_be_true(blind):
            weights = ops.where(blind, 0, weights)
    return weights if keep is None else _masked(weights, keep, scale=boost)


@fused("attention", like=lambda q, k, v, *_, **__: q.like((*q.shape[:3], v.shape[3])))
def _attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    bias: Tensor | None,
    keep: Tensor | None,
    *,
    scale: float,
    boost: float,
    causal: bool,
) -> Tensor:
    """With `causal`, there is no `bias`."""
    bias = _causal_bias(q, k, None) if causal else bias
    return ops.matmul(_weights(q, k, scale, bias, keep, boost), v)


@op
def attend(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None = None,
    dropout: float = 0.0,
    causal: bool = False,
    scale: float | None = None,
    need_weights: bool = False,
) -> tuple[Tensor, Tensor | None]:
    """The weighted values, and on request the weights. `mask` is a bias, or True for the keys to see."""
    dtype = q.dtype
    q, k, v = prepared(q, k, v)
    bias = None if mask is None else _as_bias(mask, q, k)
    keep, boost = _dropping(q, k, dropout)
    if causal and (need_weights or bias is not None):
        bias, causal = _causal_bias(q, k, bias), False
    if not need_weights:
        out = _attention(q, k, v, bias, keep, scale=_scale(q, scale), boost=boost, causal=bool(causal))
        return as_type(out, dtype), None
    weights = _weights(q, k, scale, bias, keep, boost)
    return as_type(ops.matmul(weights, v), dtype), as_type(weights, dtype)
