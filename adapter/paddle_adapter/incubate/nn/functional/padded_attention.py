"""Attention over a padded batch whose sequences have lengths of their own."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op, unsupported, widen
from paddle_adapter.nn.functional.attention import attend, hiding, positions

__all__ = ["blha_get_max_len", "variable_length_memory_efficient_attention"]


@op
def variable_length_memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    seq_lens: Tensor,
    kv_seq_lens: Tensor,
    mask: Tensor | None = None,
    scale: float | None = None,
    causal: bool = False,
    pre_cache_length: int = 0,
) -> Tensor:
    """Attention on [batch, heads, length, features] within each sequence's lengths. Padded queries give zeros."""
    if pre_cache_length:
        raise unsupported("variable_length_memory_efficient_attention takes no pre_cache_length but 0")
    rows, columns = positions(query, key)
    queries, keys = (ops.reshape(ops.cast(lengths, "int64"), [-1, 1, 1, 1]) for lengths in (seq_lens, kv_seq_lens))
    bias = None if mask is None else widen(mask[..., : query._shape[2], : key._shape[2]])
    bias = hiding(ops.logical_or(rows >= queries, columns >= keys), query, bias)
    return attend(query, key, value, bias, 0.0, causal, scale)[0]


@op
def blha_get_max_len(seq_lens_encoder: Tensor, seq_lens_decoder: Tensor, batch_size: Tensor) -> tuple[Tensor, Tensor]:
    """The longest encoder and decoder lengths, each of shape [1]. The length of `batch_size` says how many count."""
    count = batch_size._shape[0]
    return ops.max(ops.flatten(seq_lens_encoder)[:count], 0, True), ops.max(
        ops.flatten(seq_lens_decoder)[:count], 0, True
    )
