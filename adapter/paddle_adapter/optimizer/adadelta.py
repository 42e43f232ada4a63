"""Adadelta."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Array
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, check_range, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import blended
from paddle_backends.extras.updates import Row


@rowwise
def adadelta(
    xp: Any,
    weight: Array,
    grad: Array,
    grad_square: Array,
    change_square: Array,
    *,
    rate: float,
    rho: float,
    epsilon: float,
) -> Row:
    grad_square = blended(grad_square, grad * grad, rho)
    change = xp.sqrt((change_square + epsilon) / (grad_square + epsilon))
    change *= grad
    change_square = blended(change_square, change * change, rho)
    change *= rate
    weight -= change
    return weight, grad_square, change_square


class Adadelta(BatchedOptimizer):
    """Scale the gradient by the ratio of the recent steps' size to the recent gradients'."""

    _moments_are_wide = False
    _epsilon: float
    _rho: float

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        epsilon: float = 1e-06,
        rho: float = 0.95,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        check_range(0, math.inf, epsilon=epsilon, rho=rho)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type = "adadelta"
        self._set_defaults(epsilon=epsilon, rho=rho)

    def _states(self) -> Mapping[str, float]:
        return {"_avg_squared_grad": 0, "_avg_squared_update": 0}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        return adadelta, {"rate": rate, "rho": float(self._rho), "epsilon": float(self._epsilon)}, ()
