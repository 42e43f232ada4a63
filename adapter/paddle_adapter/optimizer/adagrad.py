"""Adagrad."""

from __future__ import annotations

from collections.abc import Mapping

from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import descend_by_total


class Adagrad(BatchedOptimizer):
    """Step against the gradient, over the root of the sum of all its squares so far."""

    _moments_are_wide = False
    _epsilon: float
    _initial_accumulator_value: float

    def __init__(
        self,
        learning_rate: Rate,
        epsilon: float = 1e-06,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
        initial_accumulator_value: float = 0.0,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type, self.initial_accumulator_value = "adagrad", initial_accumulator_value
        self._set_defaults(epsilon=epsilon, initial_accumulator_value=initial_accumulator_value)

    def _states(self) -> Mapping[str, float]:
        return {"moment": self._initial_accumulator_value}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        return descend_by_total, {"rate": rate, "epsilon": float(self._epsilon)}, ()
