"""PyTorch's forms of the functions behind layers."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.nn.functional as F
from paddle_adapter.core import IntsLike, Tensor, as_ints, op
from paddle_adapter.nn.functional.attention import swap_heads
from paddle_adapter.tensor import softmax

__all__ = ["linear", "pad", "scaled_dot_product_attention", "softmax", "unfold"]


@op(aliases={"x": None})
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`, where `weight` is [out_features, in_features]."""
    return F.linear(input, weight.mT if weight.ndim > 1 else weight, bias)


def pad(input: Tensor, pad: Sequence[int] | Tensor, mode: str = "constant", value: float | None = 0.0) -> Tensor:
    """`pad` whose pairs always start at the last axis."""
    return F.pad(input, pad, mode, 0.0 if value is None else value, None, False)


def unfold(
    input: Tensor, kernel_size: IntsLike, dilation: IntsLike = 1, padding: IntsLike = 0, stride: IntsLike = 1
) -> Tensor:
    """Every patch of the images as a column."""
    given = [as_ints(sizes, "A size of unfold") for sizes in (kernel_size, stride, padding, dilation)]
    kernel, strides, paddings, dilations = [sizes[0] if len(sizes) == 1 else sizes for sizes in given]
    return F.unfold(input, kernel, strides, paddings, dilations)


@op
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """Attention on [batch, heads, length, features]. A boolean mask is True for the keys to see."""
    if is_causal and attn_mask is not None:
        raise RuntimeError("scaled_dot_product_attention takes attn_mask or is_causal, but not both")
    q, k, v = [x.swapaxes(-3, -2) for x in (query, key, value)]
    out = F.scaled_dot_product_attention(q, k, v, attn_mask, dropout_p, is_causal, True, None, scale, enable_gqa)
    return swap_heads(out) if out.ndim == 4 else out.swapaxes(-3, -2).contiguous()
