"""The blocks of a transformer, each as one function."""

from __future__ import annotations

import paddle_adapter.nn.functional as F
import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid, op, permuted, reshaped, unsupported
from paddle_adapter.incubate.nn.functional.dense import activated
from paddle_adapter.nn.functional.attention import attend, swap_heads
from paddle_adapter.nn.functional.dropout import dropped

__all__ = [
    "fused_bias_dropout_residual_layer_norm",
    "fused_dropout_add",
    "fused_feedforward",
    "fused_multi_head_attention",
]


def _normed(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, x._shape[-1:], scale, bias, epsilon)


def _check_unsplit(ring_id: int) -> None:
    if ring_id != -1:
        raise unsupported(f"A fused block cannot be split over processes, so ring_id must be -1, not {ring_id}")


@op
def fused_dropout_add(
    x: Tensor, y: Tensor, p: float = 0.5, training: bool = True, mode: str = "upscale_in_train", name: str | None = None
) -> Tensor:
    """`dropout(x) + y`."""
    return dropped(x, p, training, mode) + y


@op
def fused_bias_dropout_residual_layer_norm(
    x: Tensor,
    residual: Tensor,
    bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`layer_norm(dropout(x + bias) + residual)` over the last axis."""
    total = fused_dropout_add(x if bias is None else x + bias, residual, dropout_rate, training, mode)
    return _normed(total, ln_scale, ln_bias, ln_epsilon)


@op
def fused_feedforward(
    x: Tensor,
    linear1_weight: Tensor,
    linear2_weight: Tensor,
    linear1_bias: Tensor | None = None,
    linear2_bias: Tensor | None = None,
    ln1_scale: Tensor | None = None,
    ln1_bias: Tensor | None = None,
    ln2_scale: Tensor | None = None,
    ln2_bias: Tensor | None = None,
    dropout1_rate: float = 0.5,
    dropout2_rate: float = 0.5,
    activation: str = "relu",
    ln1_epsilon: float = 1e-05,
    ln2_epsilon: float = 1e-05,
    pre_layer_norm: bool = False,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    name: str | None = None,
) -> Tensor:
    """Two linear maps and a residual, normalised before (`ln1_*`) or else after (`ln2_*`)."""
    _check_unsplit(ring_id)
    out = _normed(x, ln1_scale, ln1_bias, ln1_epsilon) if pre_layer_norm else x
    out = activated(F.linear(out, linear1_weight, linear1_bias), activation)
    out = F.linear(dropped(out, dropout1_rate, training, mode), linear2_weight, linear2_bias)
    out = dropped(out, dropout2_rate, training, mode)
    out = out + x if add_residual else out
    return out if pre_layer_norm else _normed(out, ln2_scale, ln2_bias, ln2_epsilon)


@op
def fused_multi_head_attention(
    x: Tensor,
    qkv_weight: Tensor,
    linear_weight: Tensor,
    pre_layer_norm: bool = False,
    pre_ln_scale: Tensor | None = None,
    pre_ln_bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    pre_ln_epsilon: float = 1e-05,
    qkv_bias: Tensor | None = None,
    linear_bias: Tensor | None = None,
    cache_kv: Tensor | None = None,
    attn_mask: Tensor | None = None,
    dropout_rate: float = 0.5,
    attn_dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    num_heads: int = -1,
    transpose_qkv_wb: bool = False,
    name: str | None = None,
) -> Tensor | tuple[Tensor, Tensor]:
    """Self-attention with its projections, residual and norm; with `cache_kv`, also the longer cache.

    `qkv_weight` is [3, heads, head_features, features], or with `transpose_qkv_wb` [features, 3 * features].
    """
    _check_unsplit(ring_id)
    if x.ndim != 3 or qkv_weight.ndim != (2 if transpose_qkv_wb else 4):
        raise invalid(f"Fused attention cannot take x {list(x._shape)} with qkv_weight {list(qkv_weight._shape)}")
    if not transpose_qkv_wb:
        num_heads, qkv_weight = qkv_weight._shape[1], ops.flatten(qkv_weight, 0, 2).mT
    elif num_heads < 1:
        raise invalid("fused_multi_head_attention needs num_heads with transpose_qkv_wb")
    out = _normed(x, pre_ln_scale, pre_ln_bias, pre_ln_epsilon) if pre_layer_norm else x
    out = F.linear(out, qkv_weight, None if qkv_bias is None else ops.flatten(qkv_bias))
    out = reshaped(out, (*x._shape[:2], 3, num_heads, out._shape[2] // (3 * num_heads)))
    q, k, v = ops.unbind(permuted(out, axes=(2, 0, 3, 1, 4)))
    if cache_kv is not None:
        k, v = ops.concat([cache_kv[0], k], 2), ops.concat([cache_kv[1], v], 2)
    out = attend(q, k, v, attn_mask, attn_dropout_rate if training else 0.0)[0]
    if mode == "downscale_in_infer":  # in training this undoes the upscaling; otherwise it is the downscaling
        out = out * (1 - attn_dropout_rate)
    out = F.linear(ops.flatten(swap_heads(out), 2), linear_weight, linear_bias)
    out = dropped(out, dropout_rate, training, mode)
    out = out + x if add_residual else out
    out = out if pre_layer_norm else _normed(out, ln_scale, ln_bias, ln_epsilon)
    return out if cache_kv is None else (out, ops.stack([k, v]))
