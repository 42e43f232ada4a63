"""Linear maps."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, fused, invalid, op

__all__ = ["linear"]


@fused("linear", reads_result=False)
def _affine(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    out = ops.matmul(x, weight)
    return out if bias is None else out + bias


@op
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x @ weight + bias`, where `weight` is [in_features, out_features]."""
    if x.dtype is not weight.dtype:
        raise invalid(f"linear needs one dtype, but the input is {x.dtype.label} and the weight {weight.dtype.label}")
    return _affine(x, weight, bias)
