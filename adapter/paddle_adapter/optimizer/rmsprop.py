"""RMSProp."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, Update, check_range
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.slots import Slot
from paddle_backends.extras.descent import descend_by_spread
from paddle_backends.extras.updates import Row


class RMSProp(BatchedOptimizer):
    """Step against the gradient, over the root of its mean square, or of its variance if `centered`.

    `rho` is the share of that mean that each step keeps. `epsilon` goes inside the root, unlike in PyTorch. `Optimizer`
    explains the common arguments.

    >>> w = paddle.nn.Parameter(paddle.zeros([1]))
    >>> w.sum().backward()
    >>> paddle.optimizer.RMSProp(0.1, rho=0.75, parameters=[w]).step()
    >>> round(w.item(), 4)
    -0.2
    """

    _moments_are_wide = False
    _rho: float
    _epsilon: float
    _momentum: float
    _centered: bool

    def __init__(
        self,
        learning_rate: Rate,
        rho: float = 0.95,
        epsilon: float = 1e-06,
        momentum: float = 0.0,
        centered: bool = False,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        check_range(0, math.inf, rho=rho, epsilon=epsilon, momentum=momentum)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type = "rmsprop"
        self._set_defaults(rho=rho, epsilon=epsilon, momentum=momentum, centered=centered)

    def _states(self) -> Mapping[str, float]:
        return {"momentum": 0, "mean_square": 0, "mean_grad": 0}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        settings = {"rho": float(self._rho), "epsilon": float(self._epsilon), "kept": float(self._momentum)}
        return descend_by_spread, settings | {"rate": rate}, ()

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        super()._run(batch, update, rows if self._centered else [row[:-1] for row in rows], settings, slots)
