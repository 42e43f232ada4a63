"""Stochastic gradient descent."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Array
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate


def sgd(xp: Any, weight: Array, grad: Array, *, rate: float) -> None:
    weight -= grad * rate


class SGD(BatchedOptimizer):
    """Step against the gradient."""

    _kinds = "fc"

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type, self._multi_precision = "sgd", multi_precision

    def _plan(self, batch: Batch, rate: float) -> Plan:
        return sgd, {"rate": rate}, ()
