"""Resilient backpropagation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from paddle_adapter.core import Array
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Parameters
from paddle_backends.extras.updates import Row


@rowwise
def rprop(
    xp: Any,
    weight: Array,
    grad: Array,
    previous: Array,
    rates: Array,
    *,
    limits: Sequence[float],
    etas: Sequence[float],
) -> Row:
    agreement = grad * previous
    kept, flipped = (xp.astype(xp.asarray(mask), rates.dtype) for mask in (agreement > 0, agreement < 0))
    rates *= kept * (etas[1] - 1) + flipped * (etas[0] - 1) + 1
    rates, previous = xp.clip(rates, *limits), grad * (1 - flipped)
    weight -= xp.sign(previous) * rates
    return weight, previous, rates


class Rprop(BatchedOptimizer):
    """Give each element a step size of its own, which grows while its gradient keeps its sign."""

    _moments_are_wide = False

    def __init__(
        self,
        learning_rate: float = 0.001,
        learning_rate_range: tuple[float, float] = (1e-05, 50),
        parameters: Parameters = None,
        etas: tuple[float, float] = (0.5, 1.2),
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        if not 0 < learning_rate_range[0] <= learning_rate <= learning_rate_range[1]:
            raise ValueError(f"learning_rate {learning_rate} must lie in a positive range, not {learning_rate_range}")
        if not 0 < etas[0] < 1 < etas[1]:
            raise ValueError(f"etas must be a factor in (0, 1) and a factor over 1, but are {etas}")
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self.type, self._multi_precision, self._initial_learning_rate = "rprop", multi_precision, learning_rate
        self._learning_rate_range, self._etas = tuple(map(float, learning_rate_range)), tuple(map(float, etas))

    def _states(self) -> Mapping[str, float]:
        return {"prevs": 0, "learning_rates": self._initial_learning_rate}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        return rprop, {"limits": self._learning_rate_range, "etas": self._etas}, ()
