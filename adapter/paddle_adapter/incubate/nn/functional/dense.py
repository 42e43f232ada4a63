"""Matrix products, biases and activations."""

from __future__ import annotations

from collections.abc import Callable

import paddle_adapter.nn.functional as F
import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, as_type, invalid, op, widen
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dtypes import bfloat16, float16, float32
from paddle_adapter.nn.quant.rounding import scaled_to_int8

__all__ = ["fused_bias_act", "fused_linear", "fused_linear_activation", "fused_matmul_bias"]


def _geglu(x: Tensor) -> Tensor:
    gate, value = ops.split(x, 2, -1)
    return F.gelu(gate) * value


_ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "relu": F.relu,
    "gelu": F.gelu,
    "geglu": _geglu,
    "swiglu": F.swiglu,
}
_COMPUTE_DTYPES: dict[str, DataType] = {"fp32": float32, "fp16": float16, "bf16": bfloat16}


def activated(x: Tensor, activation: str) -> Tensor:
    if activation not in _ACTIVATIONS:
        raise invalid(f"A fused activation is one of {list(_ACTIVATIONS)}, not {activation!r}")
    return _ACTIVATIONS[activation](x)


@checked
def fused_matmul_bias(
    x: Tensor,
    y: Tensor,
    bias: Tensor | None = None,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ y + bias`, with either matrix transposed first. It is `linear` to AMP and to static mode."""
    return F.linear(x.mT if transpose_x else x, y.mT if transpose_y else y, bias)


@checked
def fused_linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, transpose_weight: bool = False, name: str | None = None
) -> Tensor:
    """`linear`, whose weight is [out_features, in_features] with `transpose_weight`."""
    return fused_matmul_bias(x, weight, bias, False, transpose_weight)


def fused_linear_activation(
    x: Tensor, y: Tensor, bias: Tensor, trans_x: bool = False, trans_y: bool = False, activation: str | None = None
) -> Tensor:
    """`activation(x @ y + bias)`. Its "gelu" is the tanh approximation, as in cuBLAS."""
    out = fused_matmul_bias(x, y, bias, trans_x, trans_y)
    if activation is None or activation == "none":
        return out
    return F.gelu(out, True) if activation == "gelu" else activated(out, activation)


@op
def fused_bias_act(
    x: Tensor,
    bias: Tensor | None = None,
    dequant_scales: Tensor | None = None,
    shift: Tensor | None = None,
    smooth: Tensor | None = None,
    act_method: str = "gelu",
    compute_dtype: str = "default",
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> Tensor:
    """`(activation(x * dequant_scales + bias) + shift) * smooth`, in int8 if `quant_scale` is positive."""
    dtype = x.dtype if compute_dtype == "default" else _COMPUTE_DTYPES.get(compute_dtype)
    if dtype is None or dtype.kind != "f":
        raise invalid(f"fused_bias_act of {x.dtype.label} needs a compute_dtype in {list(_COMPUTE_DTYPES)}")
    out = widen(x) if x.dtype.kind == "f" else as_type(x, float32)
    out = out if dequant_scales is None else out * dequant_scales
    out = activated(out if bias is None else out + bias, act_method)
    out = out if shift is None else out + shift
    out = out if smooth is None else out * smooth
    if quant_scale > 0:
        return scaled_to_int8(out, quant_scale, quant_round_type, quant_max_bound, quant_min_bound)
    return as_type(out, dtype)
