"""The ops at the top of `paddle.incubate`."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, copy, invalid, op, widen
from paddle_adapter.nn.functional.attention import hiding, positions
from paddle_adapter.nn.functional.shared import reduced
from paddle_adapter.tensor.softmax import normalised

__all__ = ["identity_loss", "softmax_mask_fuse", "softmax_mask_fuse_upper_triangle"]


@op
def softmax_mask_fuse(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The softmax of `x + mask` over the last axis."""
    return as_type(normalised(ops.add(widen(x), widen(mask)), -1), x.dtype)


@op
def softmax_mask_fuse_upper_triangle(x: Tensor) -> Tensor:
    """The softmax of scores [batch, heads, length, length] in which no query sees a later key.

    >>> paddle.incubate.softmax_mask_fuse_upper_triangle(paddle.zeros([1, 1, 2, 2])).tolist()
    [[[[1.0, 0.0], [0.5, 0.5]]]]
    """
    if x.ndim != 4 or x._shape[2] != x._shape[3]:
        raise invalid(f"softmax_mask_fuse_upper_triangle needs [batch, heads, length, length], not {list(x._shape)}")
    rows, columns = positions(x, x)
    return normalised(hiding(columns > rows, x, x), -1)


@op
def identity_loss(x: Tensor, reduction: str | int = "none") -> Tensor:
    """`x` as a loss. The reductions "sum", "mean" and "none" are also numbered 0, 1 and 2."""
    loss = reduced(x, {0: "sum", 1: "mean", 2: "none"}.get(reduction, str(reduction).lower()), "identity_loss")  # type: ignore[arg-type]
    return copy(x) if loss is x else loss
