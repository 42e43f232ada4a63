"""The domains of transforms: how many axes an event has, and which values it may take."""

from __future__ import annotations

from collections.abc import Sequence

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.distribution import constraint as sets


class Variable:
    """A random variable whose events fill the last `event_rank` axes."""

    def __init__(
        self, is_discrete: bool = False, event_rank: int = 0, constraint: sets.Constraint | None = None
    ) -> None:
        self.is_discrete, self.event_rank, self._constraint = is_discrete, event_rank, constraint

    def constraint(self, value: Tensor) -> Tensor:
        """Whether each event is a possible one."""
        if self._constraint is None:
            raise AssertionError("This Variable was made without a constraint")
        return self._constraint(value)


class Real(Variable):
    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(event_rank=event_rank, constraint=sets.real)


class Positive(Variable):
    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(event_rank=event_rank, constraint=sets.positive)


class Independent(Variable):
    """`base`, with more axes in each event."""

    def __init__(self, base: Variable, reinterpreted_batch_rank: int) -> None:
        super().__init__(base.is_discrete, reinterpreted_batch_rank + base.event_rank)
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank

    def constraint(self, value: Tensor) -> Tensor:
        each, count = self._base.constraint(value), self._reinterpreted_batch_rank
        return ops.all(each, list(range(-count, 0))) if count else each


class Stack(Variable):
    """One variable for each slice along `axis`."""

    def __init__(self, vars: Sequence[Variable], axis: int = 0) -> None:
        rank = max([part.event_rank for part in vars])
        super().__init__(any([part.is_discrete for part in vars]), rank + (axis < -rank))
        self._vars, self._axis = vars, axis

    def constraint(self, value: Tensor) -> Tensor:
        slices = ops.unstack(value, self._axis)
        return ops.stack([part.constraint(x) for part, x in zip(self._vars, slices, strict=True)], self._axis)


real, positive = Real(), Positive()
