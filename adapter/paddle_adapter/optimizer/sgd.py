"""Stochastic gradient descent."""

from __future__ import annotations

from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import descend


class SGD(BatchedOptimizer):
    """Step against the gradient.

    It has no momentum: that is `Momentum`. `Optimizer` explains the common arguments.

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> (w * 3).backward()
    >>> paddle.optimizer.SGD(0.25, parameters=[w]).step()
    >>> w.item()
    0.25
    """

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
