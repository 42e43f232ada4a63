"""PyTorch's form of multi-head attention."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.compat.nn.functional import linear
from paddle_adapter.compat.nn.layers import Linear
from paddle_adapter.core import (
    DTypeLike,
    PlaceLike,
    Tensor,
    as_type,
    broadcast,
    full_on,
    invalid,
    may_match,
    op,
    reshaped,
    widen,
)
from paddle_adapter.nn import Layer
from paddle_adapter.nn.functional.attention import attend, hiding, positions, swap_heads
from paddle_adapter.nn.initializer import Initializer, XavierNormal
from paddle_adapter.tensor.manipulation.slices import padded


def _bias(q: Tensor, k: Tensor, mask: Tensor | None, padding: Tensor | None, causal: bool) -> Tensor | None:
    """What to add to the scores. Boolean masks are True for the keys to hide; `causal` stands in for no `mask`."""
    (batch, heads, length, _), keys = q._shape, k._shape[2]
    if mask is not None:
        if (
            not may_match(mask._shape, (length, keys))
            and not may_match(mask._shape, (batch * heads, length, keys))
            and mask.ndim != 4
        ):
            raise invalid(
                f"attn_mask must be {[length, keys]} or {[batch * heads, length, keys]}, not {list(mask._shape)}"
            )
        mask = reshaped(mask, (batch, heads, length, keys)) if mask.ndim == 3 else mask
    elif causal:
        rows, columns = positions(q, k)
        mask = columns > rows
    if padding is not None:
        if not may_match(padding._shape, (batch, keys)):
            raise invalid(f"key_padding_mask must be {[batch, keys]}, not {list(padding._shape)}")
        padding = reshaped(padding, (batch, 1, 1, keys))
    dtype = widen(q[..., :0]).dtype
    parts = [hiding(m, q) if m.dtype.kind == "b" else as_type(m, dtype) for m in (mask, padding) if m is not None]
    return sum(parts[1:], parts[0]) if parts else None


@op
def _attention_over_heads(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    extra_key: Tensor | None,
    extra_value: Tensor | None,
    mask: Tensor | None,
    padding: Tensor | None,
    *,
    heads: int,
    add_zeros: bool,
    dropout: float,
    causal: bool,
    need_weights: bool,
) -> tuple[Tensor, Tensor | None]:
    """On [batch, length, features]. Every query sees the extra key and the key of zeros."""

    def split(x: Tensor) -> Tensor:
        return swap_heads(reshaped(x, (*x._shape[:2], heads, x._shape[2] // heads)))

    q, k, v = split(q), split(k), split(v)
    one_key = (*k._shape[:2], 1, k._shape[3])
    extras = []
    if extra_key is not None and extra_value is not None:
        extras.append([broadcast(split(x), shape=one_key) for x in (extra_key, extra_value)])
    if add_zeros:
        extras.append([full_on(k._backend, one_key, 0, k.dtype)] * 2)
    plainly_causal = causal and mask is None and not extras
    bias = _bias(q, k, mask, padding, causal and not plainly_causal)
    if extras:
        k, v = (ops.concat(parts, 2) for parts in zip((k, v), *extras))
        bias = None if bias is None else padded(bias, [(0, 0)] * (bias.ndim - 1) + [(0, len(extras))])
    out, weights = attend(q, k, v, bias, dropout, plainly_causal, None, need_weights)
    return ops.flatten(swap_heads(out), 2), weights


class MultiheadAttention(Layer):
    """Attention with its four projections, on [length, batch, features] unless `batch_first`."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        if num_heads < 1 or embed_dim % num_heads:
            raise AssertionError(f"{num_heads} heads cannot share {embed_dim} features evenly")
        self._dtype = dtype or self._helper.get_default_dtype()
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = kdim or embed_dim, vdim or embed_dim
        self.dropout, self.batch_first = dropout, batch_first
        self.add_bias_kv, self.add_zero_attn = add_bias_kv, add_zero_attn
        packed = self._qkv_same_embed_dim = self.kdim == self.vdim == embed_dim

        def parameter(wanted: bool, *shape: int, initializer: Initializer | None = None) -> Any:
            return self.create_parameter(
                shape, None if wanted else False, self._dtype, len(shape) != 2, initializer, device
            )

        self.in_proj_weight = parameter(packed, 3 * embed_dim, embed_dim)
        self.in_proj_bias = parameter(packed and bias, 3 * embed_dim)
        self.q_proj_weight, self.k_proj_weight, self.v_proj_weight = [
            parameter(not packed, embed_dim, width) for width in (embed_dim, self.kdim, self.vdim)
        ]
        self.q_proj_bias, self.k_proj_bias, self.v_proj_bias = [
            parameter(bias and not packed, embed_dim) for _ in "qkv"
        ]
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, self._dtype)
        self.bias_k, self.bias_v = [parameter(add_bias_kv, 1, 1, embed_dim, initializer=XavierNormal()) for _ in "kv"]

    def _projected(self, query: Tensor, key: Tensor, value: Tensor) -> list[Tensor]:
        weights: list[Any] = [self.q_proj_weight, self.k_proj_weight, self.v_proj_weight]
        biases: list[Any] = [self.q_proj_bias, self.k_proj_bias, self.v_proj_bias]
        if self._qkv_same_embed_dim:
            if query is key is value:
                return ops.split(linear(query, self.in_proj_weight, self.in_proj_bias), 3, -1)
            weights = ops.split(self.in_proj_weight, 3)
            biases = biases if self.in_proj_bias is None else ops.split(self.in_proj_bias, 3)
        return list(map(linear, (query, key, value), weights, biases))

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The result and, on request, the weights. The batch axis may be absent."""
        batched, inputs = query.ndim == 3, self._projected(query, key, value)
        if not batched:
            inputs = [x.unsqueeze(0) for x in inputs]
            if key_padding_mask is not None and key_padding_mask.ndim == 1:
                key_padding_mask = key_padding_mask.unsqueeze(0)
        elif not self.batch_first:
            inputs = [x.swapaxes(0, 1) for x in inputs]
        q, k, v = inputs
        out, weights = _attention_over_heads(
            q,
            k,
            v,
            self.bias_k,
            self.bias_v,
            attn_mask,
            key_padding_mask,
            heads=self.num_heads,
            add_zeros=self.add_zero_attn,
            dropout=self.dropout if self.training else 0.0,
            causal=is_causal,
            need_weights=need_weights,
        )
        if weights is not None:
            weights = weights.mean(1) if average_attn_weights else weights
            weights = weights if batched else weights.squeeze(0)
        return self.out_proj(
            out.squeeze(0) if not batched else out if self.batch_first else out.swapaxes(0, 1)
        ), weights
