"""Transforms that rearrange events, or apply other transforms to their parts."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, full_on, op
from paddle_adapter.distribution import variable
from paddle_adapter.distribution.operands import Shape, require, spread
from paddle_adapter.distribution.transform.base import Transform, Type, require_transforms


class IndependentTransform(Transform):
    """`base`, with `reinterpreted_batch_rank` more axes in each event."""

    def __init__(self, base: Transform, reinterpreted_batch_rank: int) -> None:
        require(base, Transform, "base")
        if reinterpreted_batch_rank < 1:
            raise ValueError(f"reinterpreted_batch_rank must be 1 or more, not {reinterpreted_batch_rank}")
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank
        self._domain = variable.Independent(base._domain, reinterpreted_batch_rank)
        self._codomain = variable.Independent(base._codomain, reinterpreted_batch_rank)

    def _is_injective(self) -> bool:
        return self._base._is_injective()

    def _forward(self, x: Tensor) -> Tensor:
        return self._base.forward(x)

    def _inverse(self, y: Tensor) -> Any:
        return self._base.inverse(y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._base._log_det_of_events(x, self._domain.event_rank)

    def _forward_shape(self, shape: Shape) -> Shape:
        return self._base.forward_shape(shape)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return self._base.inverse_shape(shape)


def _with_event(shape: Shape, old: tuple[int, ...], new: tuple[int, ...]) -> tuple[int, ...]:
    batch_rank = len(shape) - len(old)
    if batch_rank < 0 or any([size != wanted for size, wanted in zip(shape[batch_rank:], old)]):
        raise ValueError(f"The shape {list(shape)} does not end in the event shape {list(old)}")
    return (*shape[:batch_rank], *new)


@op
def _reshape_events(x: Tensor, old: tuple[int, ...], new: tuple[int, ...]) -> Tensor:
    return ops.reshape(x, _with_event(x._shape, old, new))


@op
def _zero_for_each_event(x: Tensor, rank: int) -> Tensor:
    return full_on(x._backend, x._shape[: x.ndim - rank], 0, x.dtype)


class ReshapeTransform(Transform):
    """Gives each event another shape of the same size."""

    _type = Type.BIJECTION

    def __init__(self, in_event_shape: Shape, out_event_shape: Shape) -> None:
        require(in_event_shape, Sequence, "in_event_shape")
        require(out_event_shape, Sequence, "out_event_shape")
        if math.prod(in_event_shape) != math.prod(out_event_shape):
            raise ValueError(f"The event shapes {list(in_event_shape)} and {list(out_event_shape)} differ in size")
        self.in_event_shape, self.out_event_shape = tuple(in_event_shape), tuple(out_event_shape)
        self._domain = variable.Independent(variable.real, len(in_event_shape))
        self._codomain = variable.Independent(variable.real, len(out_event_shape))

    def _forward(self, x: Tensor) -> Tensor:
        return _reshape_events(x, self.in_event_shape, self.out_event_shape)

    def _inverse(self, y: Tensor) -> Tensor:
        return _reshape_events(y, self.out_event_shape, self.in_event_shape)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return _zero_for_each_event(x, len(self.in_event_shape))

    def _forward_shape(self, shape: Shape) -> Shape:
        return _with_event(shape, self.in_event_shape, self.out_event_shape)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return _with_event(shape, self.out_event_shape, self.in_event_shape)


class StackTransform(Transform):
    """One of `transforms` for each slice along `axis`."""

    def __init__(self, transforms: Sequence[Transform], axis: int = 0) -> None:
        require_transforms(transforms)
        require(axis, int, "axis")
        if not transforms:
            raise TypeError("StackTransform needs at least one transform")
        self.transforms, self.axis = transforms, axis
        self._domain = variable.Stack([part._domain for part in transforms], axis)
        self._codomain = variable.Stack([part._codomain for part in transforms], axis)

    def _is_injective(self) -> bool:
        return all([part._is_injective() for part in self.transforms])

    def _by_slice(self, apply: Callable[[Transform, Tensor], Tensor], x: Tensor) -> Tensor:
        count = len(self.transforms)
        if not -x.ndim <= self.axis < x.ndim or x.shape[self.axis] not in (count, -1):
            raise ValueError(f"{count} transforms need as many slices on axis {self.axis}, but got {list(x.shape)}")
        return ops.stack(list(map(apply, self.transforms, ops.unstack(x, self.axis, count))), self.axis)

    def _forward(self, x: Tensor) -> Tensor:
        return self._by_slice(lambda part, piece: part.forward(piece), x)

    def _inverse(self, y: Tensor) -> Tensor:
        return self._by_slice(lambda part, piece: part.inverse(piece), y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        def stretch(part: Transform, piece: Tensor) -> Tensor:
            each = part.forward_log_det_jacobian(piece)
            return each if part._domain.event_rank else spread(each, piece)

        return self._by_slice(stretch, x)
