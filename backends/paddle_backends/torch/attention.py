"""Attention on torch."""

import math
from typing import Any

import torch

from paddle_backends.blocks import blocks
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import TORCH_SCORES_IN_BLOCK
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged

_WIDEST_VECTOR = 16


@bridged
def _native(q: Array, k: Array, v: Array, bias: Array | None, keep: None, *, scale: float, causal: bool) -> Array:
    if bias is not None:
        bias = bias[(None,) * (4 - bias.ndim)]  # the fused route takes no other rank
    return torch.nn.functional.scaled_dot_product_attention(q, k, v, bias, is_causal=causal, scale=scale)


def _by_position(like: Array, width: int) -> Array:
    """An empty [batch, heads, length, width] whose heads can be merged without a copy."""
    batch, heads, length, _ = like.shape
    return like.new_empty(batch, length, heads, width).transpose(1, 2)


def _with_dropout(q: Array, k: Array, v: Array, bias: Array | None, keep: Array, scale: float, boost: float) -> Any:
    """torch would draw a mask of its own. This keeps only ours, and computes the weights again for the pullback."""
    groups = blocks(q.shape[:2], max(1, TORCH_SCORES_IN_BLOCK // keep[0, 0].numel()))
    flags, blind = keep.view(torch.uint8), None
    if bias is not None:
        blind = (bias == -torch.inf).all(-1, True)
        bias, blind = bias.expand(keep.shape), blind.expand(*keep.shape[:3], 1) if blind.any() else None

    def weights_of(at: Any) -> Array:
        scores = (q[at] * scale) @ k[at].mT
        weights = torch.softmax(scores if bias is None else scores.add_(bias[at]), -1)
        return weights if blind is None else weights.masked_fill_(blind[at], 0)

    out = _by_position(q, v.shape[3])
    for at in groups:
        torch.mul(weights_of(at).mul_(flags[at]) @ v[at], boost, out=out[at])

    def pullback(g: Array) -> tuple[Array | None, ...]:
        for_q, for_k, for_v = (_by_position(x, x.shape[3]) for x in (q, k, v))
        for at in groups:
            weights, kept, boosted = weights_of(at), flags[at].to(q.dtype), g[at] * boost
            slopes = private.softmax_backward((boosted @ v[at].mT).mul_(kept), weights, -1, q.dtype)
            torch.mul(slopes @ k[at], scale, out=for_q[at])
            torch.mul(slopes.mT @ q[at], scale, out=for_k[at])
            for_v[at] = kept.mul_(weights).mT @ boosted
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
    if scale <= 0 or not (q.numel() and v.numel()):  # torch may scale the scores after it hides the later ones
        return None
    if keep is None:
        if k.shape[2] < _WIDEST_VECTOR and k.is_cpu and math.isnan(q.sum().item() + k.sum().item()):
            return None  # with fewer keys than fill a vector, torch takes a row of NaN for a hidden one, and gives 0
        return _native(wanted, q, k, v, bias, None, scale=scale, causal=causal)
    if wanted and wanted[3]:
        return None
    if causal:
        bias = q.new_full(keep.shape[2:], -torch.inf).triu_(1)
    return _with_dropout(q, k, v, bias, keep, scale, boost)
