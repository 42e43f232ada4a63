"""Normalisation after a bias and a residual connection."""

from __future__ import annotations

import paddle_adapter.nn.functional as F
import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_axis, as_type, copy, full_on, op, reshaped
from paddle_adapter.nn.functional.norm import layer_norm_with_moments
from paddle_adapter.nn.quant.rounding import scaled_to_int8

__all__ = ["fast_ln", "fast_rms_norm", "fused_layer_norm", "fused_rms_norm", "fused_rms_norm_ext"]


def _total(x: Tensor, bias: Tensor | None, residual: Tensor | None, alpha: float = 1.0) -> Tensor:
    total = x if residual is None else x + (residual if alpha == 1 else residual * alpha)
    return total if bias is None else total + bias


@op
def fused_rms_norm(
    x: Tensor,
    norm_weight: Tensor,
    norm_bias: Tensor | None,
    epsilon: float,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, Tensor]:
    """`rms_norm` of `x + bias + residual`; and that sum, or an empty tensor without `residual`.

    It covers every axis from `begin_norm_axis`, which defaults to 1, not to the last. A `quant_scale` above 0 makes the
    result int8.

    >>> x, weight = paddle.to_tensor([[3.0, -3.0]]), paddle.to_tensor([1.0, 2.0])
    >>> out, _ = paddle.incubate.nn.functional.fused_rms_norm(x, weight, None, epsilon=1e-4)
    >>> out.tolist()
    [[0.9999..., -1.9999...]]
    """
    total = _total(x, bias, residual)
    sizes = x._shape[as_axis(begin_norm_axis, x.ndim, "fused_rms_norm") :]
    out = F.rms_norm(total, sizes, norm_weight, epsilon)[0]
    if norm_bias is not None:
        out = as_type(out + reshaped(norm_bias, sizes), x.dtype)
    if quant_scale > 0:
        out = scaled_to_int8(out, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
    return out, full_on(x._backend, (0,), 0, x.dtype) if residual is None else total


@op
def fused_layer_norm(
    x: Tensor,
    norm_weight: Tensor | None,
    norm_bias: Tensor | None,
    epsilon: float,
    residual_alpha: float = 1.0,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """`layer_norm` of `x + bias + residual_alpha * residual`; that sum; and each row's mean and variance.

    With neither `norm_weight` nor `norm_bias`, the sum is not normalised.
    """
    total = _total(x, bias, residual, residual_alpha)
    start = as_axis(begin_norm_axis, x.ndim, "fused_layer_norm")
    sizes = x._shape[start:]
    out, mean, variance = layer_norm_with_moments("fused_layer_norm", total, sizes, norm_weight, norm_bias, epsilon)
    if norm_weight is None and norm_bias is None:
        out = copy(total)
    if quant_scale > 0:
        out = scaled_to_int8(out, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
    return out, copy(x) if total is x else total, mean, variance


@op
def fused_rms_norm_ext(
    x: Tensor, scale: Tensor, epsilon: float = 1e-05, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """`rms_norm` over the last axis, and the inverse of each row's root as one vector."""
    out, inverse = fast_rms_norm(x, scale, epsilon)
    return out, ops.flatten(inverse)


@op
def fast_rms_norm(x: Tensor, scale: Tensor, epsilon: float = 1e-05) -> tuple[Tensor, Tensor]:
    """`rms_norm` over the last axis, and the inverse of each row's root."""
    return F.rms_norm(x, x._shape[-1:], scale, epsilon)


@op
def fast_ln(x: Tensor, scale: Tensor, bias: Tensor, epsilon: float = 1e-05) -> tuple[Tensor, Tensor, Tensor]:
    """`layer_norm` over the last axis, and each row's mean and inverse deviation."""
    out, mean, variance = layer_norm_with_moments("fast_ln", x, x._shape[-1:], scale, bias, epsilon)
    return out, reshaped(mean, x._shape[:-1]), reshaped(ops.rsqrt(variance + epsilon), x._shape[:-1])
