"""The few of Paddle's C++ entry points that libraries call directly, with their positional arguments."""

from __future__ import annotations

import paddle_adapter.tensor as _ops
from paddle_adapter.core import Tensor
from paddle_adapter.core import op as _op
from paddle_adapter.incubate.nn.functional import fused_bias_act
from paddle_adapter.nn.functional import swiglu
from paddle_adapter.nn.functional.flash_attention.batched import masked_flash_attention as _attention
from paddle_adapter.tensor import matmul, numel
from paddle_adapter.vision.ops.selection import multiclass_nms3

__all__ = ["argsort", "flash_attn", "fused_bias_act", "matmul", "multiclass_nms3", "numel", "swiglu"]


@_op
def argsort(x: Tensor, axis: int = -1, descending: bool = False, stable: bool = False) -> tuple[Tensor, Tensor]:
    """The sorted values and their indices."""
    order = _ops.argsort(x, axis, descending, stable)
    return _ops.take_along_axis(x, order, axis, False) if x.ndim else x.clone(), order


@_op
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
    found = _attention(q, k, v, fixed_seed_offset, attn_mask, dropout, causal, return_softmax, is_test, rng_name)
    return *found, None, None
