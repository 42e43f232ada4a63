"""Counting and balancing the tokens of a mixture of experts."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, Tensor, as_type, filled_like, invalid, op

__all__ = ["cal_aux_loss", "int_bincount"]


@op
def cal_aux_loss(
    gate_prob: Tensor,
    dispatch_mask: Tensor,
    tokens_mask: Tensor | None,
    dispatch_tokens_mask: Tensor | None,
    num_experts: int,
    use_group: bool,
    moe_k: int,
    clip_min: float,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """The loss that balances the experts' load, the number of tokens, and each expert's share of them."""

    def count(mask: Tensor) -> Tensor:
        return ops.sum(as_type(mask.detach(), gate_prob.dtype))

    counted = tokens_mask if dispatch_tokens_mask is None else dispatch_tokens_mask
    total = count(filled_like(gate_prob, 1)) / num_experts if counted is None else count(counted)
    tokens = ops.clip(total, clip_min)
    load = as_type(dispatch_mask.detach(), gate_prob.dtype)
    share = (ops.sum(load, 0) if load.ndim == 2 else load) / tokens
    loss = ops.sum(ops.sum(gate_prob, 0) * share) / tokens * (num_experts / moe_k if use_group else num_experts)
    if tokens_mask is not None and counted is not None and counted is not tokens_mask:  # noqa: SIM102
        if counted._shape[0] != gate_prob._shape[0]:  # the gates are a shard: scale the value, and not the gradient
            loss = loss + loss.detach() * (total / ops.clip(count(tokens_mask), clip_min) - 1)
    return loss, tokens, share


@op
def int_bincount(x: Tensor, low: int, high: int, dtype: DTypeLike | None = None, name: str | None = None) -> Tensor:
    """How often each integer of `[low, high)` occurs in `x`."""
    if high < low:
        raise invalid(f"int_bincount needs low <= high, but got {low} and {high}")
    values, bins = ops.flatten(x) - low, high - low
    values = ops.where(ops.logical_and(values >= 0, values < bins), values, bins)
    return ops.cast(ops.bincount(values, minlength=bins + 1)[:bins], dtype or x.dtype)
