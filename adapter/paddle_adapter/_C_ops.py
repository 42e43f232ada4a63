"""The few of Paddle's C++ entry points that libraries call directly, with their positional arguments."""

from __future__ import annotations

import paddle_adapter.tensor as _ops
from paddle_adapter.core import Tensor
from paddle_adapter.core import op as _op
from paddle_adapter.incubate.nn.functional import fused_bias_act
from paddle_adapter.nn.functional import swiglu
from paddle_adapter.nn.functional.attention import attend as _attend
from paddle_adapter.nn.functional.attention import swap_heads as _swap_heads
from paddle_adapter.nn.functional.flash_attention.batched import dropout_rate as _dropout_rate
from paddle_adapter.tensor import matmul, numel

__all__ = ["argsort", "flash_attn", "fused_bias_act", "matmul", "numel", "swiglu"]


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
    rate = _dropout_rate(dropout, not is_test, fixed_seed_offset, rng_name)
    out, weights = _attend(
        _swap_heads(q), _swap_heads(k), _swap_heads(v), attn_mask, rate, causal, None, return_softmax
    )
    return _swap_heads(out), weights, None, None
