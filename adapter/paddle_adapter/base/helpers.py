"""Private functions of Paddle's that its toolkits call. Rows of the inner paths put each in its module."""

from __future__ import annotations

from typing import Any

from paddle_adapter import tensor as ops
from paddle_adapter.core import Tensor, backend_at, invalid
from paddle_adapter.core.places import place_of


def _convert_to_place(device: Any) -> Any:
    """The Place that a string such as "cpu" names."""
    return place_of(backend_at(device)) if isinstance(device, str) else device


def _squared_l2_norm(x: Tensor) -> Tensor:
    """The sum of the squares, of shape [1]. Half types are summed in float32."""
    return ops.reshape(ops.sum(ops.square(ops.cast(x, "float32") if x.dtype.is_half else x)), [1])


def _restrict_nonzero(condition: Tensor, total_true_num: int) -> Tensor:
    """`nonzero`, for a caller that knows how many elements are true."""
    found: Any = ops.nonzero(condition)
    if found.shape[0] != total_true_num:
        raise invalid(f"_restrict_nonzero was told of {total_true_num} true elements, but found {found.shape[0]}")
    return found
