"""Saved tensors that survive an in-place write, since the write first gives the tape a copy.

Elsewhere a gradient refuses to run on a tensor that was overwritten, as in Paddle. But some of Paddle's ops save a
copy, or a value that they derive, where ours save the input or the result itself. Users may overwrite those, and only
those who do pay for a copy. Masks are always kept so.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_NAMES = """atan2 copysign expm1 nan_to_num sinc tan vander
    eigvals einsum matrix_norm norm pinv solve vecdot vector_norm
    put_along_axis send_ue_recv take take_along_axis
    attend cell_recurrence conv1d glu instance_norm selu stacked_recurrence
    cross_entropy ctc_loss gaussian_nll_loss kl_div mse_loss smooth_l1_loss soft_margin_loss square_error_cost"""
KEEPING_OPS = frozenset(_NAMES.split())
"""`tests/sharing` finds them."""

keeping_calls: list[None] = []
"""One entry for each such call in progress. What other threads save meanwhile is kept too, which does no harm."""


def keeping(function: F) -> F:
    """Whatever the tape saves during a call of `function` survives in-place writes."""

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        keeping_calls.append(None)
        try:
            return function(*args, **kwargs) if kwargs else function(*args)
        finally:
            keeping_calls.pop()

    return cast(F, call)
