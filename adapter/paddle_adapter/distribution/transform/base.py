"""What every transform offers, and composing transforms."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from functools import reduce
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.distribution import variable
from paddle_adapter.distribution.distribution import Distribution
from paddle_adapter.distribution.formulas import sum_last
from paddle_adapter.distribution.operands import Shape, require, spread


class Type(enum.Enum):
    """How a transform maps its domain to its codomain."""

    BIJECTION = "bijection"
    INJECTION = "injection"
    SURJECTION = "surjection"
    OTHER = "other"

    @classmethod
    def is_injective(cls, _type: Type) -> bool:
        return _type is cls.BIJECTION or _type is cls.INJECTION


@checked_class()
class Transform:
    """A function of a random variable.

    A subclass defines `_forward`, `_inverse`, and `_forward_log_det_jacobian` or `_inverse_log_det_jacobian`.
    """

    _type = Type.INJECTION
    _domain: Any = variable.real
    _codomain: Any = variable.real

    def __init__(self) -> None:
        super().__init__()

    def _is_injective(self) -> bool:
        return Type.is_injective(self._type)

    def __call__(self, input: Any) -> Any:
        """A tensor or a distribution, transformed; or this transform followed by another."""
        from paddle_adapter.distribution.transformed_distribution import TransformedDistribution

        if isinstance(input, Transform):
            return ChainTransform([self, input])
        return TransformedDistribution(input, [self]) if isinstance(input, Distribution) else self.forward(input)

    def _checked(self, x: Tensor, space: variable.Variable) -> Tensor:
        require(x, TensorData, "The input of a transform")
        if x.ndim < space.event_rank:
            raise ValueError(f"{type(self).__name__} needs {space.event_rank} axes, but got the shape {list(x.shape)}")
        return x

    def _lacks(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} has no {what}")

    def forward(self, x: Tensor) -> Tensor:
        return self._forward(self._checked(x, self._domain))

    def inverse(self, y: Tensor) -> Any:
        return self._inverse(self._checked(y, self._codomain))

    def forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        """How much `forward` stretches volume at `x`, as a logarithm."""
        self._checked(x, self._domain)
        if self._is_injective():
            if own := getattr(self, "_forward_log_det_jacobian", None):
                return own(x)
            if opposite := getattr(self, "_inverse_log_det_jacobian", None):
                return -opposite(self._forward(x))
        raise self._lacks("forward Jacobian; that needs a one-to-one transform which defines it")

    def inverse_log_det_jacobian(self, y: Tensor) -> Any:
        """How much `inverse` stretches volume at `y`, as a logarithm."""
        self._checked(y, self._codomain)
        if own := getattr(self, "_inverse_log_det_jacobian", None):
            return own(y)
        return -self.forward_log_det_jacobian(self._inverse(y))

    def _log_det_of_events(self, x: Tensor, event_rank: int) -> Tensor:
        """`forward_log_det_jacobian` for events that may have more axes than the transform's own."""
        each, own_rank = self.forward_log_det_jacobian(x), self._domain.event_rank
        if event_rank and not own_rank:  # a constant stretch counts once for each element
            each = spread(each, x)
        return sum_last(each, event_rank - own_rank)

    def forward_shape(self, shape: Shape) -> Shape:
        require(shape, Sequence, "shape")
        return self._forward_shape(shape)

    def inverse_shape(self, shape: Shape) -> Shape:
        require(shape, Sequence, "shape")
        return self._inverse_shape(shape)

    def _forward(self, x: Tensor) -> Tensor:
        raise self._lacks("_forward")

    def _inverse(self, y: Tensor) -> Any:
        raise self._lacks("_inverse")

    def _forward_shape(self, shape: Shape) -> Shape:
        return shape

    def _inverse_shape(self, shape: Shape) -> Shape:
        return shape


def require_transforms(transforms: Sequence[Transform]) -> None:
    require(transforms, Sequence, "transforms")
    for step in transforms:
        require(step, Transform, "Each of transforms")


class ChainTransform(Transform):
    """Each of `transforms` in turn."""

    def __init__(self, transforms: Sequence[Transform]) -> None:
        require_transforms(transforms)
        self.transforms = transforms
        if transforms:
            (taken, given), first, last = self._event_ranks(), transforms[0]._domain, transforms[-1]._codomain
            self._domain = variable.Independent(first, taken - first.event_rank)
            self._codomain = variable.Independent(last, given - last.event_rank)

    def _event_ranks(self) -> tuple[int, int]:
        """The fewest axes that an event needs to pass every step, and how many it then has."""
        needed = gained = 0
        for step in self.transforms:
            needed = max(needed, step._domain.event_rank - gained)
            gained += step._codomain.event_rank - step._domain.event_rank
        return needed, needed + gained

    def _is_injective(self) -> bool:
        return all([step._is_injective() for step in self.transforms])

    def _forward(self, x: Tensor) -> Tensor:
        return reduce(lambda value, step: step.forward(value), self.transforms, x)

    def _inverse(self, y: Tensor) -> Tensor:
        return reduce(lambda value, step: step.inverse(value), self.transforms[::-1], y)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        stretches, rank = [], self._domain.event_rank
        for step in self.transforms:
            stretches.append(step._log_det_of_events(x, rank))
            x, rank = step.forward(x), rank - step._domain.event_rank + step._codomain.event_rank
        return reduce(ops.add, stretches) if stretches else ops.zeros_like(x)

    def _forward_shape(self, shape: Shape) -> Shape:
        return reduce(lambda sizes, step: step.forward_shape(sizes), self.transforms, shape)

    def _inverse_shape(self, shape: Shape) -> Shape:
        return reduce(lambda sizes, step: step.inverse_shape(sizes), self.transforms[::-1], shape)
