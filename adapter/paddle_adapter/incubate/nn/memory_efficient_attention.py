"""Attention with the arguments of xFormers."""

from __future__ import annotations

from paddle_adapter.core import Tensor
from paddle_adapter.core.blame import checked
from paddle_adapter.incubate.nn.attn_bias import LowerTriangularMask
from paddle_adapter.nn.functional import scaled_dot_product_attention


@checked
def memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | LowerTriangularMask | None = None,
    p: float = 0.0,
    scale: float | None = None,
    training: bool = True,
) -> Tensor:
    """Attention on [batch, length, heads, features]. A negative `scale` means the default."""
    bias, causal = (attn_bias._bias, True) if isinstance(attn_bias, LowerTriangularMask) else (attn_bias, False)
    scale = None if scale is None or scale < 0 else scale
    return scaled_dot_product_attention(query, key, value, bias, p, causal, training, scale=scale)
