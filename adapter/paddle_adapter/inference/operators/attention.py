"""Attention kernels, which Paddle writes where it exports on a GPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter import incubate
from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.incubate.nn import functional as fused
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.flash_attention import batched, ragged


def _flash(function: Callable[..., Any], inputs: str, attributes: str = "") -> Row:
    def attention(*args: Any, is_test: bool, attn_mask: Tensor | None, **settings: Any) -> Any:
        if attn_mask is not None:
            raise unsupported(f"{function.__name__} with an attn_mask is not supported")
        return function(*args, training=not is_test, **settings)

    return Row(attention, f"{inputs}; {_FLASH} {attributes}", 2)


def _flash_mask(*inputs: Tensor, is_test: bool, **settings: Any) -> Any:
    out, totals = F.flashmask_attention(*inputs, training=not is_test, return_softmax_lse=True, **settings)
    return out, None, totals


def _flash_mask_v2(*inputs: Tensor, **settings: Any) -> Any:
    return tuple(F.flashmask_attention(*inputs, return_softmax_lse=True, **settings))


def _flash_v3(q: Tensor, k: Tensor, v: Tensor, *extras: Any, left: int, right: int, softcap: float, **rest: Any) -> Any:
    if softcap or (left, right) != (-1, -1) or any([extra is not None for extra in extras]):
        raise unsupported("flash_attn_v3 with a window, a soft cap, q_v or descaling factors is not supported")
    return F.scaled_dot_product_attention(q, k, v, **rest)


def _memory_efficient(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    bias: Any,
    *,
    scale: float,
    is_test: bool,
    is_causal: bool,
    dropout_p: float,
    **blocks: Tensor | None,
) -> Tensor:
    if any([given is not None for given in blocks.values()]):
        raise unsupported("memory_efficient_attention with a block-diagonal bias is not supported")
    return F.scaled_dot_product_attention(
        q, k, v, bias, dropout_p, is_causal, not is_test, scale=None if scale < 0 else scale
    )


_FLASH = "dropout causal return_softmax is_test rng_name"
_SEED = "fixed_seed_offset=fixed_seed_offset"
_RAGGED = f"cu_seqlens_q cu_seqlens_k {_SEED} attn_mask=attn_mask max_seqlen_q:int max_seqlen_k:int"

ROWS = {
    "flash_attn": Row(batched.masked_flash_attention, f"q k v fixed_seed_offset attn_mask; {_FLASH}", 2),
    "flash_attn_qkvpacked": _flash(F.flash_attn_qkvpacked, f"qkv {_SEED} attn_mask=attn_mask"),
    "flash_attn_unpadded": _flash(ragged.flash_attn_unpadded, f"q k v {_RAGGED}", "scale"),
    "flash_attn_varlen_qkvpacked": _flash(F.flash_attn_varlen_qkvpacked, f"qkv {_RAGGED}", "scale varlen_padded"),
    "flash_attn_v3": Row(
        _flash_v3,
        "q k v q_v_ q_descale_ k_descale_ v_descale_;"
        "scale=softmax_scale is_causal left=window_size_left right=window_size_right softcap",
    ),
    "flashmask_attention": Row(_flash_mask, f"q k v startend_row_indices {_SEED}; dropout causal is_test rng_name", 3),
    "flashmask_attention_v2": Row(
        _flash_mask_v2, "q k v startend_row_indices block_mask=block_mask; softmax_scale causal=is_causal", 2
    ),
    "calc_reduced_attn_scores": Row(batched.calc_reduced_attention_scores, "q k softmax_lse"),
    "memory_efficient_attention": Row(
        _memory_efficient,
        "query key value bias starts=cu_seqlens_q key_starts=cu_seqlens_k diagonal=causal_diagonal lengths=seqlen_k;"
        "is_causal=causal dropout_p scale is_test",
    ),
    "variable_length_memory_efficient_attention": Row(
        fused.variable_length_memory_efficient_attention,
        "query key value seq_lens kv_seq_lens mask; scale causal pre_cache_length",
    ),
    "blha_get_max_len": Row(fused.blha_get_max_len, "seq_lens_encoder seq_lens_decoder batch_size", 2),
    "sparse_attention": Row(F.sparse_attention, "q k v offset columns key_padding_mask attn_mask"),
    "fused_softmax_mask": Row(incubate.softmax_mask_fuse, "x mask"),
    "fused_softmax_mask_upper_triangle": Row(incubate.softmax_mask_fuse_upper_triangle),
    "fused_rotary_position_embedding": Row(
        fused.fused_rotary_position_embedding,
        "q k v sin cos position_ids; use_neox_rotary_style time_major rotary_emb_base",
        3,
    ),
}
