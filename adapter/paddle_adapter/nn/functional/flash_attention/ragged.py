"""FlashAttention on sequences of many lengths, laid end to end as [tokens, heads, features]."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Tensor,
    as_int,
    as_ints,
    as_type,
    constant,
    fresh_size,
    full_on,
    fused,
    invalid,
    op,
    unsupported,
)
from paddle_adapter.core.basic import relaid
from paddle_adapter.nn.functional.attention import (
    attend,
    hiding,
    prepared,
    scores_of,
    swap_heads,
    weights_of,
)
from paddle_adapter.nn.functional.flash_attention.options import dropout_rate, log_totals, outside_window, unpacked
from paddle_adapter.nn.functional.padding import pad
from paddle_adapter.tensor.creation.exchange import moved

Cuts: TypeAlias = list[int]
"""The sizes of the runs of tokens along an axis: unused ones and sequences in turn, from first to last."""


def _as_batch(x: Tensor) -> Tensor:
    if x.ndim != 3:
        raise invalid(f"Attention on ragged sequences needs [tokens, heads, features], not {list(x._shape)}")
    return swap_heads(ops.unsqueeze(x, 0))


def _cuts(x: Tensor, cumulative: Tensor, used: Tensor | None = None, stride: int | None = None) -> Cuts:
    """A sequence starts where `cumulative` says, or else at a multiple of `stride`."""
    total = x._shape[0]
    edges = as_ints(cumulative, "cu_seqlens")
    lengths = [end - start for start, end in pairwise(edges)] if used is None else as_ints(used, "seqused")
    cuts, reached = [], 0
    for number, (edge, length) in enumerate(zip(edges, lengths)):
        start = edge if stride is None else number * stride
        cuts += [start - reached, length]
        reached = start + length
    cuts.append(total - reached)
    if min(cuts) < 0 or not 0 < len(lengths) == len(edges) - 1:
        raise invalid(f"cu_seqlens {list(edges)} with the lengths {list(lengths)} does not fit {total} tokens")
    return cuts


def _sequences(
    query: Tensor, key: Tensor, value: Tensor, q_cuts: Cuts, k_cuts: Cuts
) -> list[tuple[Tensor, Tensor, Tensor]]:
    """The queries, keys and values of each sequence, as a batch of one."""
    if len(q_cuts) != len(k_cuts):
        raise invalid(f"There are {len(q_cuts) // 2} sequences of queries, but {len(k_cuts) // 2} of keys")
    q, k, v = prepared(_as_batch(query), _as_batch(key), _as_batch(value))
    return list(zip(ops.split(q, q_cuts, 2)[1::2], ops.split(k, k_cuts, 2)[1::2], ops.split(v, k_cuts, 2)[1::2]))


def _joined(parts: list[Tensor], cuts: Cuts) -> Tensor:
    """[heads, tokens, ...] from each sequence's [1, heads, length, ...], with zeros for the unused tokens."""
    first, runs = parts[0], []
    for unused, part in zip(cuts[::2], [*parts, None]):
        if unused:
            runs.append(full_on(first._backend, (*first._shape[:2], unused, *first._shape[3:]), 0, first.dtype))
        if part is not None:
            runs.append(part)
    return ops.concat(runs, 2)[0]


def _like_attended(query: Array, value: Array) -> Array:
    if query.ndim != 3 or value.ndim != 3:
        raise invalid(f"Attention on ragged sequences needs [tokens, heads, features], not {list(query.shape)}")
    return query.like((*query.shape[:2], value.shape[2]))


def _like_ragged(
    q: Array, k: Array, v: Array, edges: Array, *_: Array, longest: Any, need_weights: bool, **__: Any
) -> Any:
    out = _like_attended(q, v)
    return (out, q.like((fresh_size(), q.shape[1], *longest))) if need_weights else (out,)


@fused("ragged_attention", draws=True, like=_like_ragged)
def _attend_to_each(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    q_edges: Tensor,
    k_edges: Tensor,
    *,
    longest: tuple[int, int],
    padded: bool,
    scale: float,
    dropout: float,
    causal: bool,
    need_weights: bool,
) -> tuple[Tensor, ...]:
    outs, all_weights, (rows, columns) = [], [], longest
    cuts = _cuts(query, q_edges, None, rows if padded else None), _cuts(key, k_edges, None, columns if padded else None)
    for q, k, v in _sequences(query, key, value, *cuts):
        seen = ~outside_window(q, k, -1, 0) if causal and q._shape[2] != k._shape[2] else None
        out, weights = attend(q, k, v, seen, dropout, causal and seen is None, scale, need_weights)
        outs.append(out)
        if weights is None:
            continue
        if q._shape[2] > rows or k._shape[2] > columns:
            raise invalid(f"A sequence of {q._shape[2]} queries and {k._shape[2]} keys exceeds max_seqlen {longest}")
        all_weights.append(pad(weights, [0, columns - k._shape[2], 0, rows - q._shape[2]]))
    out = as_type(relaid(_joined(outs, cuts[0]), axes=(1, 0, 2)), query.dtype)
    return (out, as_type(ops.concat(all_weights), query.dtype)) if need_weights else (out,)


def _beside(x: Tensor, lengths: Any) -> Any:
    """Lengths may be on the host while `x` is on a GPU."""
    if lengths is None:
        return None
    return moved(lengths, x._backend) if isinstance(lengths, Tensor) else constant(x._backend, lengths)


def _ragged_attention(
    inputs: Sequence[Tensor], edges: Sequence[Tensor], longest: Sequence[int], **settings: Any
) -> tuple[Tensor, Tensor | None]:
    rows, columns = (as_int(length, "max_seqlen") for length in longest)
    out, *weights = _attend_to_each(
        *inputs, *[_beside(inputs[0], x) for x in edges], longest=(rows, columns), **settings
    )
    return out, weights[0] if weights else None


@op
def flash_attn_unpadded(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Attention within each sequence, where `cu_seqlens_*` holds the running totals of their lengths, from 0."""
    rate = dropout_rate(dropout, training, fixed_seed_offset, rng_name)
    edges, longest = (cu_seqlens_q, cu_seqlens_k), (max_seqlen_q, max_seqlen_k)
    settings = {"scale": scale, "dropout": rate, "causal": causal, "need_weights": return_softmax}
    return _ragged_attention((query, key, value), edges, longest, padded=False, **settings)


@op
def flash_attn_varlen_qkvpacked(
    qkv: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    varlen_padded: bool = True,
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attn_unpadded` of [tokens, groups + 2, heads, features], which ends in the keys and the values.

    With `varlen_padded`, each sequence is padded to `max_seqlen_*` tokens, and so is the result, with zeros.
    """
    rate, longest = dropout_rate(dropout, training, fixed_seed_offset, rng_name), (max_seqlen_q, max_seqlen_k)
    settings = {"scale": scale, "dropout": rate, "causal": causal, "need_weights": return_softmax}
    return _ragged_attention(unpacked(qkv, 4), (cu_seqlens_q, cu_seqlens_k), longest, padded=varlen_padded, **settings)


def _like_with_totals(q: Array, k: Array, v: Array, *lengths: Array, **settings: Any) -> tuple[Array, Array]:
    return _like_attended(q, v), q.like(q.shape[1::-1], "float32" if q.dtype.itemsize == 2 else None)


@fused("ragged_attention_with_totals", like=_like_with_totals)
def _attend_with_totals(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    q_edges: Tensor,
    k_edges: Tensor,
    q_used: Tensor | None,
    k_used: Tensor | None,
    *,
    scale: float | None,
    softcap: float,
    window: tuple[int, int],
) -> tuple[Tensor, Tensor]:
    q_cuts, outs, totals = _cuts(query, q_edges, q_used), [], []
    for q, k, v in _sequences(query, key, value, q_cuts, _cuts(key, k_edges, k_used)):
        scores = scores_of(q, k, scale)
        if softcap > 0:
            scores = ops.tanh(scores / softcap) * softcap
        hidden = outside_window(q, k, *window)
        outs.append(ops.matmul(weights_of(scores, hiding(hidden, q)), v))
        totals.append(log_totals(scores, hidden))
    return as_type(relaid(_joined(outs, q_cuts), axes=(1, 0, 2)), query.dtype), _joined(totals, q_cuts)


@op
def flash_attention_v3_varlen(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: int,
    max_seqlen_k: int,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    qv: Tensor | None = None,
    q_descale: Tensor | None = None,
    k_descale: Tensor | None = None,
    v_descale: Tensor | None = None,
    window_size: tuple[int, int] = (-1, -1),
    softcap: float = 0.0,
    num_splits: int = 1,
    pack_gqa: bool | None = None,
    sm_margin: int = 0,
) -> tuple[Tensor, Tensor]:
    """Attention within each sequence, and the log-sum-exp of the scores as [heads, tokens].

    `seqused_*` shortens the sequences, and `softcap` bounds the scores with a tanh. The last three arguments
    only tune a GPU kernel.
    """
    if any(extra is not None for extra in (qv, q_descale, k_descale, v_descale)):
        raise unsupported("flash_attention_v3_varlen takes no qv, and no descale factors, which belong to float8")
    lengths = [_beside(query, x) for x in (cu_seqlens_q, cu_seqlens_k, seqused_q, seqused_k)]
    window = window_size[0], 0 if causal else window_size[1]
    return _attend_with_totals(query, key, value, *lengths, scale=softmax_scale, softcap=softcap, window=window)


flash_attn_varlen_func = flash_attention_v3_varlen
