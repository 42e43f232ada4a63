"""FlashAttention on [batch, length, heads, features]."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, full_on, invalid, op, unsupported
from paddle_adapter.nn.attention import SDPBackend, sdpa_kernel
from paddle_adapter.nn.functional.attention import attend, for_each_head, positions, prepared, scores_of, swap_heads
from paddle_adapter.nn.functional.flash_attention.options import dropout_rate, log_totals, outside_window, unpacked

_BLOCK = 128


def sdp_kernel(
    enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True
) -> AbstractContextManager[Any]:
    """`sdpa_kernel`, with a flag for each implementation."""
    flags = (enable_math, enable_flash, enable_mem_efficient)
    return sdpa_kernel([SDPBackend(number) for number, enabled in enumerate(flags) if enabled])


@op
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Scaled dot-product attention, and its weights if `return_softmax`.

    The inputs are [batch, length, heads, features], and the result is always a pair. `causal` hides later keys. It runs
    on a CPU and in float32 too.

    >>> from paddle.nn.functional.flash_attention import flash_attention
    >>> x = paddle.ones([1, 5, 2, 4])
    >>> out, weights = flash_attention(x, x, x, causal=True)
    >>> out.shape, weights
    (paddle.Size([1, 5, 2, 4]), None)
    """
    rate = dropout_rate(dropout, training, fixed_seed_offset, rng_name)
    q, k, v = map(swap_heads, (query, key, value))
    out, weights = attend(q, k, v, None, rate, causal, softmax_scale, return_softmax)
    return swap_heads(out), weights


def masked_flash_attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    fixed_seed_offset: Tensor | None,
    attn_mask: Tensor | None,
    dropout: float,
    causal: bool,
    return_softmax: bool,
    is_test: bool,
    rng_name: str,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` with the arguments of Paddle's kernel, which takes a mask too."""
    rate = dropout_rate(dropout, not is_test, fixed_seed_offset, rng_name)
    out, weights = attend(swap_heads(q), swap_heads(k), swap_heads(v), attn_mask, rate, causal, None, return_softmax)
    return swap_heads(out), weights


@op
def flash_attn_qkvpacked(
    qkv: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` of [batch, length, groups + 2, heads, features], which ends in the keys and the values."""
    rate = dropout_rate(dropout, training, fixed_seed_offset, rng_name)
    return flash_attention(*unpacked(qkv, 5), rate, causal, return_softmax)


def _in_spans(bounds: Tensor, q: Tensor, k: Tensor, causal: bool) -> Tensor:
    """Whether each query lies in a span of rows that its key is hidden from."""
    counts, shape = (1, 2) if causal else (2, 4), bounds._shape
    if bounds.dtype.kind != "i" or len(shape) != 4 or shape[2] != k._shape[2] or shape[3] not in counts:
        raise invalid(
            f"With causal={causal}, startend_row_indices must be integers [batch, heads, {k._shape[2]}, "
            f"{counts[0]} or {counts[1]}], not {bounds.dtype.label} {list(shape)}"
        )
    rows = positions(q, k)[0]
    past = [rows >= edge for edge in ops.unbind(ops.unsqueeze(as_type(bounds, DataType.INT64), 2), -1)]
    if len(past) == 1:
        return past[0]
    if len(past) == 4:
        return (past[0] & ~past[1]) | (past[2] & ~past[3])
    return past[0] & ~past[1] if causal else past[0] | ~past[1]


def _in_dropped_blocks(block_mask: Tensor, q: Tensor, k: Tensor) -> Tensor:
    counts = [-(-x._shape[2] // _BLOCK) for x in (q, k)]
    if block_mask.ndim != 4 or any([own != count for own, count in zip(block_mask._shape[2:], counts)]):
        raise invalid(f"block_mask must end in {counts}, for blocks of {_BLOCK}, but is {list(block_mask._shape)}")
    rows, columns = positions(q, k)
    return (block_mask == 0)[:, :, rows // _BLOCK, columns // _BLOCK]


@op
def flashmask_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    startend_row_indices: Tensor | None = None,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    window_size: int | tuple[int, int] | None = None,
    return_softmax_lse: bool = False,
    return_seed_offset: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
    block_mask: Tensor | None = None,
) -> Any:
    """Attention in which each key is hidden from spans of queries, or seen only within a window.

    The last axis of `startend_row_indices` holds (start) or (start, end) of one span if `causal`. Otherwise it
    holds (start of a last span, end of a first span), or (start, end) of each of two.
    """
    rate = dropout_rate(dropout, training, fixed_seed_offset, rng_name)
    if rate and return_seed_offset:
        raise unsupported("return_seed_offset reads a GPU's generator; use paddle.get_rng_state to repeat dropout")
    if window_size is not None and startend_row_indices is not None:
        raise invalid("flashmask_attention takes window_size or startend_row_indices, not both")
    q, k, v = map(swap_heads, (query, key, value))
    before, after = (window_size,) * 2 if isinstance(window_size, int) else window_size or (-1, -1)
    hidden = outside_window(q, k, before, 0 if causal else after)
    if startend_row_indices is not None:
        hidden = hidden | _in_spans(startend_row_indices, q, k, causal)
    if block_mask is not None:
        hidden = hidden | _in_dropped_blocks(block_mask, q, k)
    if hidden.ndim == 4 and hidden._shape[1] != 1:
        hidden = for_each_head(hidden, q._shape[1])
    results = [swap_heads(attend(q, k, v, ~hidden, rate, False, softmax_scale)[0])]
    if return_softmax_lse:
        results.append(log_totals(scores_of(*prepared(q, k, v)[:2], softmax_scale), hidden))
    if return_seed_offset:  # nothing was drawn
        results.append(full_on(q._backend, (2,), 0, DataType.INT64))
    return results if len(results) > 1 else results[0]


@op
def calc_reduced_attention_scores(query: Tensor, key: Tensor, softmax_lse: Tensor) -> Tensor:
    """Each key's attention weights, summed over the queries: [batch, heads, 1, keys]."""
    q, k, _ = prepared(swap_heads(query), swap_heads(key), swap_heads(key))
    totals = as_type(softmax_lse[:, :, : q._shape[2], None], q.dtype)
    return ops.sum(ops.exp(scores_of(q, k, None) - totals), 2, keepdim=True)
