"""The fused layers of `incubate.nn`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.incubate.nn import functional as fused
from paddle_adapter.inference.operators.networks import dropout
from paddle_adapter.inference.operators.row import Row, namesakes


def _with_dropout(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*inputs: Any, is_test: bool, mode: str, **settings: Any) -> Any:
        return function(*inputs, training=not is_test, mode=mode.replace("downgrade", "downscale"), **settings)

    return call


def _attention(x: Tensor, **settings: Any) -> tuple[Any, ...]:
    """The first 18 results serve only Paddle's backward kernel."""
    results = _with_dropout(fused.fused_multi_head_attention)(x, **settings)
    out, cache = (results, None) if settings["cache_kv"] is None else results
    return *[None] * 18, cache, out


def _int_bincount(x: Tensor, *, low: int, high: int, dtype: int) -> Tensor:
    return fused.int_bincount(x, low, high, {7: "int32", 9: "int64"}[dtype])  # as Paddle's C++ numbers them


_QUANTISED = "quant_scale quant_round_type quant_max_bound quant_min_bound"
_NORM = f"x bias=bias residual=residual norm_weight norm_bias; epsilon begin_norm_axis {_QUANTISED}"

ROWS = {
    **namesakes(fused, "fast_rms_norm fused_rms_norm_ext", "x scale; epsilon", 2),
    "fast_ln": Row(fused.fast_ln, "x scale bias; epsilon", 3),
    "fused_rms_norm_quant": Row(fused.fused_rms_norm, _NORM, 2),
    "fused_bias_residual_layernorm": Row(fused.fused_layer_norm, f"{_NORM} residual_alpha", 4),
    "fused_bias_act": Row(
        fused.fused_bias_act, f"x bias dequant_scales shift smooth; act_method compute_dtype {_QUANTISED}"
    ),
    "fused_gemm_epilogue": Row(fused.fused_linear_activation, "x y bias; trans_x trans_y activation"),
    "fused_dropout_add": Row(
        lambda x, y, **settings: dropout(x, **settings) + y, "x y seed_tensor:unused; p is_test mode fix_seed seed"
    ),
    "fused_bias_dropout_residual_layer_norm": Row(
        _with_dropout(fused.fused_bias_dropout_residual_layer_norm),
        "x residual bias ln_scale ln_bias; dropout_rate is_test mode=dropout_implementation ln_epsilon",
    ),
    "fused_feedforward": Row(
        _with_dropout(fused.fused_feedforward),
        "x dropout1_seed:unused dropout2_seed:unused linear1_weight linear1_bias=linear1_bias linear2_weight "
        "linear2_bias=linear2_bias ln1_scale=ln1_scale ln1_bias=ln1_bias ln2_scale=ln2_scale ln2_bias=ln2_bias;"
        "pre_layer_norm ln1_epsilon ln2_epsilon activation=act_method dropout1_rate=dropout1_prob "
        "dropout2_rate=dropout2_prob mode=dropout1_implementation is_test add_residual ring_id",
    ),
    "fused_attention": Row(
        _attention,
        "x pre_ln_scale=ln_scale pre_ln_bias=ln_bias qkv_weight=qkv_weight qkv_bias=qkv_bias cache_kv=cache_kv "
        "attn_mask=src_mask linear_weight=out_linear_weight linear_bias=out_linear_bias ln_scale=ln_scale_2 "
        "ln_bias=ln_bias_2; num_heads transpose_qkv_wb pre_layer_norm pre_ln_epsilon=epsilon attn_dropout_rate "
        "is_test dropout_rate mode=dropout_implementation ln_epsilon add_residual ring_id",
        20,
    ),
    "cal_aux_loss": Row(
        fused.cal_aux_loss,
        "gate_prob dispatch_mask tokens_mask dispatch_tokens_mask; num_experts use_group moe_k clip_min",
        3,
    ),
    "int_bincount": Row(_int_bincount, "x; low high dtype"),
}
