"""Steps that several losses and lookups share."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    asserted,
    differ,
    invalid,
    primitive,
    reshaped,
    unsupported,
    wrong_type,
)
from paddle_adapter.core.tensor import TensorData

REDUCTIONS = ("mean", "sum", "none")


def check_reduction(reduction: str, name: str) -> str:
    if reduction not in REDUCTIONS:
        raise asserted(f"The reduction of {name} is 'mean', 'sum' or 'none', not {reduction!r}")
    return reduction


def reduced(losses: Tensor, reduction: str, name: str) -> Tensor:
    if reduction == "mean":
        return ops.mean(losses)
    return ops.sum(losses) if check_reduction(reduction, name) == "sum" else losses


def check_same_shape(name: str, first: Tensor, *others: Tensor) -> None:
    for x in (first, *others):
        if not isinstance(x, TensorData):
            raise wrong_type(f"{name} needs tensors, but got {type(x).__name__}")
    for other in others:
        if differ(first._shape, other._shape):
            raise invalid(f"{name} needs tensors of one shape, but got {list(first._shape)} and {list(other._shape)}")


def check_single_process(group: Any, name: str) -> None:
    if getattr(group, "nranks", 1) > 1:
        raise unsupported(f"{name} cannot split the classes over the {group.nranks} processes of a group")


def with_last_axis(x: Tensor) -> Tensor:
    return reshaped(x, (*x._shape, 1))


@primitive(lambda g, factor: g * factor.astype(g.dtype), None)
def scale_gradient(b: Backend, x: Array, factor: Array) -> Array:
    """A copy of `x` whose gradient is multiplied by `factor`."""
    return b.copy(x)
