"""Gradient descent with momentum."""

from __future__ import annotations

import math
from collections.abc import Mapping

from paddle_adapter.nn.clip import Pairs, times
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, check_range
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import descend_by_velocity


class Momentum(BatchedOptimizer):
    """Step along a decaying sum of the gradients, each times `rescale_grad`.

    That is `v = momentum * v + gradient`, and a step of `learning_rate * v`, or with `use_nesterov` of
    `learning_rate * (gradient + momentum * v)`. `Optimizer` explains the common arguments.

    >>> w = paddle.nn.Parameter(paddle.zeros([1]))
    >>> optimizer = paddle.optimizer.Momentum(1.0, momentum=0.5, parameters=[w])
    >>> w.sum().backward()
    >>> optimizer.step()
    >>> optimizer.step()  # with the same gradient
    >>> w.item()
    -2.5
    """

    _velocity_acc_str = "velocity"
    _kinds = "fc"
    _moments_are_wide = False
    _momentum: float
    _use_nesterov: bool
    _rescale_grad: float

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        momentum: float = 0.9,
        parameters: Parameters = None,
        use_nesterov: bool = False,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        rescale_grad: float = 1.0,
        use_multi_tensor: bool = False,
        name: str | None = None,
    ) -> None:
        check_range(-math.inf, math.inf, momentum=momentum)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type, self._multi_precision, self._use_multi_tensor = "momentum", multi_precision, use_multi_tensor
        self._set_defaults(momentum=momentum, use_nesterov=use_nesterov, rescale_grad=rescale_grad)

    def _states(self) -> Mapping[str, float]:
        return {"velocity": 0}

    def _update_together(self, pairs: Pairs, regularize: bool) -> None:
        if self._rescale_grad != 1:
            grads = times([grad for _, grad in pairs], self._rescale_grad)
            pairs = [(param, grad) for (param, _), grad in zip(pairs, grads)]
        super()._update_together(pairs, regularize)

    def _plan(self, batch: Batch, rate: float) -> Plan:
        settings = {"rate": rate, "kept": float(self._momentum), "ahead": bool(self._use_nesterov)}
        return descend_by_velocity, settings, ()
