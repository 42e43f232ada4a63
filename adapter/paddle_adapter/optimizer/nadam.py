"""Adam with Nesterov momentum."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Array, Tensor, as_number
from paddle_adapter.optimizer.batched import Batch, Plan, check_range, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.repeating import RepeatingOptimizer
from paddle_backends.extras.descent import next_moments
from paddle_backends.extras.updates import Row


@rowwise
def nadam(
    xp: Any,
    weight: Array,
    grad: Array,
    mean: Array,
    square: Array,
    *,
    mean_rate: float,
    grad_rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
) -> Row:
    mean, square = next_moments(grad, mean, square, beta1, beta2)
    root = xp.sqrt(square)
    root += epsilon
    change = mean * mean_rate
    change += grad * grad_rate
    change /= root
    weight -= change
    return weight, mean, square


class NAdam(RepeatingOptimizer):
    """Adam that looks one step ahead, with a momentum that warms up at the pace `momentum_decay`."""

    _momentum_decay: float

    def __init__(
        self,
        learning_rate: Rate = 0.002,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-08,
        momentum_decay: float = 0.004,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        check_range(0, math.inf, learning_rate=self.get_lr(), momentum_decay=momentum_decay)
        self.type = "nadam"
        self._set_betas(beta1, beta2, epsilon)
        self._set_defaults(momentum_decay=as_number(momentum_decay, "momentum_decay"))

    def _numbers(self) -> Mapping[str, float]:
        return {"momentum_decay_pow": 1, "beta2_pow": 1, "mu_product": 1}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        (beta1, beta2), (warmth, power2, product) = self._betas(batch), batch.numbers
        warmth, power2 = warmth * 0.96, batch.rounded(power2 * beta2)
        now, ahead = (beta1 * (1 - 0.5 * value**self._momentum_decay) for value in (warmth, warmth * 0.96))
        product *= now
        root = math.sqrt(1 - power2)
        settings = {
            "mean_rate": rate * root * ahead / (1 - product * ahead),
            "grad_rate": rate * root * (1 - now) / (1 - product),
            "beta1": beta1,
            "beta2": beta2,
            "epsilon": float(self._epsilon) * root,
        }
        return nadam, settings, (warmth, power2, product)
