"""Scaled dot-product attention."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_operand, invalid, op
from paddle_adapter.nn.functional.attention import attend, swap_heads

__all__ = ["scaled_dot_product_attention"]


@op
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
    backend: str | None = None,
    scale: float | None = None,
    enable_gqa: bool = True,
    name: str | None = None,
) -> Tensor:
    """`softmax(scale * query @ key.T + attn_mask) @ value` for each head of [batch, length, heads, features].

    The batch axis may be absent. A boolean mask is True for the keys to see. `backend` matters only across devices.
    PyTorch has the heads before the length. `scale` defaults to `1 / sqrt(features)`, and `is_causal` hides later keys.

    >>> zeros, value = paddle.zeros([1, 2, 1, 1]), paddle.to_tensor([2.0, 4.0]).reshape([1, 2, 1, 1])
    >>> paddle.nn.functional.scaled_dot_product_attention(zeros, zeros, value, is_causal=True).flatten().tolist()
    [2.0, 3.0]
    """
    batched = query.ndim != 3
    q, k, v = [swap_heads(x if batched else ops.unsqueeze(x, 0)) for x in (query, key, value)]
    if not enable_gqa and (q._shape[1] != k._shape[1] or q._shape[1] != v._shape[1]):
        raise invalid(f"Without enable_gqa, the heads must be as many, not {[x._shape[1] for x in (q, k, v)]}")
    out = swap_heads(attend(q, k, v, as_operand(attn_mask, q), dropout_p if training else 0.0, is_causal, scale)[0])
    return out if batched else ops.squeeze(out, 0)
