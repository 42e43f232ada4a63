"""Stochastic gradient descent."""

from __future__ import annotations

from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import descend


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
        return descend, {"rate": rate}, ()
