"""The entry points that are written out, since Paddle has them only on a GPU or they give more than a row does."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, op
from paddle_adapter.incubate.nn.functional import fused_bias_act, fused_rms_norm_ext
from paddle_adapter.inference.operators.networks import ROWS
from paddle_adapter.nn.functional import linear, swiglu
from paddle_adapter.nn.functional.flash_attention.batched import masked_flash_attention
from paddle_adapter.tensor import divide, matmul, numel
from paddle_adapter.vision.ops.selection import multiclass_nms3

__all__ = [
    "argsort",
    "batch_norm",
    "divide",
    "flash_attn",
    "full",
    "fused_bias_act",
    "fused_rms_norm_ext",
    "linear",
    "matmul",
    "multiclass_nms3",
    "numel",
    "swiglu",
]


def full(shape: Any, value: Any, dtype: Any = "float32", place: Any = None) -> Tensor:
    return ops.full(shape, value, dtype, device=place)


@op
def argsort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    """The sorted values and their indices."""
    order = ops.argsort(x, axis, descending, stable)
    return ops.take_along_axis(x, order, axis, False) if x.ndim else x.clone(), order


@op
def flash_attn(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    fixed_seed_offset: Tensor | None = None,
    attn_mask: Tensor | None = None,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    is_test: bool = False,
    rng_name: str = "",
) -> tuple[Tensor, Tensor | None, None, None]:
    """The result and, on request, the weights. The last two results serve only the backward kernel, so are None."""
    settings = dropout, causal, return_softmax, is_test, rng_name
    found = masked_flash_attention(q, k, v, fixed_seed_offset, attn_mask, *settings)
    return *found, None, None


def batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    scale: Tensor | None,
    bias: Tensor | None,
    is_test: bool,
    momentum: float,
    epsilon: float,
    data_format: str,
    use_global_stats: bool,
    trainable_statistics: bool,
) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, None]:
    """The result, the running statistics, and the batch's mean and inverse deviation, which are zeros if unused."""
    row = ROWS["batch_norm"]
    mode = {"is_test": is_test, "use_global_stats": use_global_stats, "trainable_statistics": trainable_statistics}
    out = row.function(
        x, mean, variance, scale, bias, momentum=momentum, epsilon=epsilon, data_format=data_format, **mode
    )
    if not row.moves_state(**mode):
        return out, mean, variance, ops.zeros_like(mean), ops.zeros_like(mean), None
    axes = list(range(x.ndim - 1)) if data_format.endswith("C") else [0, *range(2, x.ndim)]
    batch = ops.cast(x.detach(), mean.dtype)
    return out, mean, variance, ops.mean(batch, axes), ops.rsqrt(ops.var(batch, axes, False) + epsilon), None
