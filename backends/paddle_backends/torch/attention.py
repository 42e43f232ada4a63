"""Attention on torch."""

import math
from typing import Any

import numpy as np
import torch

from paddle_backends.blocks import blocks
from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_SCORE
from paddle_backends.thresholds import TORCH_SCORES_IN_BLOCK
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged


@bridged
def _on_gpu(q: Array, k: Array, v: Array, bias: Array | None, keep: None, *, scale: float, causal: bool) -> Array:
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, bias, is_causal=causal, scale=scale)


def _has_moderate_scores(q: Array, k: Array, scale: float) -> bool:
    return q.abs().max().item() * k.abs().max().item() * scale < LARGEST_SCORE


def _flash(wanted: Wanted, q: Array, k: Array, v: Array, bias: Array | None, scale: float, causal: bool) -> Any:
    """torch's fused route, or None. Its pullback takes each weight from its score and the row's log total."""
    if not (private.flash_attention and private.flash_attention_backward) or q.shape[3] != v.shape[3]:
        return None
    q, k, v = [x if x.stride(3) == 1 else x.contiguous() for x in (q, k, v)]
    out, log_totals = private.flash_attention(q, k, v, 0.0, causal, attn_mask=bias, scale=scale)
    sizes = np.abs(log_totals.numpy())
    is_moderate = sizes.max() < LARGEST_SCORE
    # A total of 0 is that of a hidden row, but torch also gives it to some with NaN or overflow.
    if (wanted and not is_moderate) or not ((is_moderate and sizes.all()) or _has_moderate_scores(q, k, scale)):
        return None
    options = {"attn_mask": bias, "scale": scale}
    return out, lambda g: (
        *private.flash_attention_backward(g, q, k, v, out, log_totals, 0.0, causal, **options),
        None,
        None,
    )


def _by_position(like: Array, width: int) -> Array:
    """An empty [batch, heads, length, width] whose heads can be merged without a copy."""
    batch, heads, length, _ = like.shape
    return like.new_empty(batch, length, heads, width).transpose(1, 2)


def _in_blocks(q: Array, k: Array, v: Array, bias: Array | None, keep: Array | None, scale: float, boost: float) -> Any:
    """With our own dropout mask, where torch would draw another. The pullback computes the weights again."""
    shape, blind = (*q.shape[:3], k.shape[2]), None
    groups = blocks(shape[:2], TORCH_SCORES_IN_BLOCK // (shape[2] * shape[3]))
    if bias is not None:
        blind = (bias == -torch.inf).all(-1, True)
        bias, blind = bias.expand(shape), blind.expand(*shape[:3], 1) if blind.any() else None

    def weights_of(at: Any) -> Array:
        scores = (q[at] * scale) @ k[at].mT
        weights = torch.softmax(scores if bias is None else scores.add_(bias[at]), -1)
        return weights if blind is None else weights.masked_fill_(blind[at], 0)

    def kept(values: Array, at: Any) -> Array:
        return values if keep is None else values.mul_(keep[at].view(torch.uint8))

    out = _by_position(q, v.shape[3])
    for at in groups:
        torch.mul(kept(weights_of(at), at) @ v[at], boost, out=out[at])

    def pullback(g: Array) -> tuple[Array | None, ...]:
        for_q, for_k, for_v = (_by_position(x, x.shape[3]) for x in (q, k, v))
        for at in groups:
            weights, boosted = weights_of(at), g[at] * boost
            slopes = private.softmax_backward(kept(boosted @ v[at].mT, at), weights, -1, q.dtype)
            torch.mul(slopes @ k[at], scale, out=for_q[at])
            torch.mul(slopes.mT @ q[at], scale, out=for_k[at])
            for_v[at] = kept(weights, at).mT @ boosted
        return for_q, for_k, for_v, None, None

    return out, pullback


@TorchBackend.kernel
def attention(
    wanted: Wanted,
    q: Array,
    k: Array,
    v: Array,
    bias: Array | None,
    keep: Array | None,
    *,
    scale: float,
    boost: float,
    causal: bool,
) -> Any:
    # With a negative scale, torch may scale the scores after it hides the later ones.
    if scale <= 0 or (wanted and wanted[3]) or not (q.numel() and v.numel()):
        return NotImplemented
    if causal and k.is_cpu and not math.isfinite(k.sum().item() + v.sum().item()):
        return NotImplemented  # how far a NaN reaches would depend on torch's blocks
    if bias is not None:
        bias = bias[(None,) * (4 - bias.ndim)]  # the fused routes take no other rank
    if keep is None and q.is_cpu:
        if answer := _flash(wanted, q, k, v, bias, scale, causal):
            return answer
    elif keep is None and (not wanted or bias is None or bias.amax(-1).abs().max().item() < LARGEST_SCORE):
        return _on_gpu(wanted, q, k, v, bias, None, scale=scale, causal=causal)
    if not _has_moderate_scores(q, k, scale):
        return NotImplemented
    if causal:
        bias = q.new_full((q.shape[2], k.shape[2]), -torch.inf).triu_(1)
    return _in_blocks(q, k, v, bias, keep, scale, boost)
