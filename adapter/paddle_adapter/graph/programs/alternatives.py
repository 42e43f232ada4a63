"""What is known of a result that may come from either of two places."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor, fresh_size, invalid, same_shape
from paddle_adapter.graph.nodes import Holds, holds
from paddle_adapter.graph.programs.value import AnyTensor
from paddle_adapter.graph.trial import outline


def either(name: str, first: Any, second: Any) -> Tensor:
    """What is known of a result that may be either of two slots or tensors."""
    if (holds(first) is Holds.TENSOR) != (holds(second) is Holds.TENSOR):
        raise invalid(f"A result of {name} may be a tensor or a tensor array, but must always be the same of the two")
    typical = [x for x in (first, second) if holds(x) is not Holds.EMPTY_ARRAY] or [first]
    shapes = [x._shape if isinstance(x, AnyTensor) else x.shape for x in typical]
    shown = f"{first.dtype.label}{list(shapes[0])} or {second.dtype.label}{list(shapes[-1])}"
    if first.dtype is not second.dtype:
        raise RuntimeError(f"(PreconditionNotMet) A result of {name} needs one dtype, but may be {shown}")
    if len(shapes[0]) != len(shapes[-1]):
        raise invalid(f"A result of {name} needs one number of dimensions, but may be {shown}")
    like = outline(first, common_shape(shapes))
    like.stop_gradient = first.stop_gradient and second.stop_gradient
    vars(like)["_holds"] = holds(typical[0])
    return like


def common_shape(shapes: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple([sizes[0] if same_shape(sizes[1:], sizes[:-1]) else fresh_size() for sizes in zip(*shapes)])
