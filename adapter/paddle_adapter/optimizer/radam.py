"""Rectified Adam."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Array, Tensor
from paddle_adapter.optimizer.batched import Batch, Plan, check_range, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.repeating import RepeatingOptimizer
from paddle_backends.extras.descent import descend_by_moments, next_moments
from paddle_backends.extras.updates import Row


@rowwise
def unscaled_adam(
    xp: Any, weight: Array, grad: Array, mean: Array, square: Array, *, rate: float, beta1: float, beta2: float
) -> Row:
    mean, square = next_moments(grad, mean, square, beta1, beta2)
    weight -= mean * rate
    return weight, mean, square


class RAdam(RepeatingOptimizer):
    """Adam that trusts the mean square only as far as enough gradients have gone into it."""

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-08,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        check_range(0, math.inf, learning_rate=self.get_lr())
        self.type = "radam"
        self._set_betas(beta1, beta2, epsilon)

    def _numbers(self) -> Mapping[str, float]:
        return {"beta1_pow": 1, "beta2_pow": 1, "rho": 1}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        (beta1, beta2), (power1, power2, lag) = self._betas(batch), batch.numbers
        power1, power2 = batch.rounded(power1 * beta1), batch.rounded(power2 * beta2)
        lag = (lag * (beta2 - power2) + power2) / (1 - power2)  # t * power2 / (1 - power2), at step t
        longest = 2 / (1 - beta2) - 1
        length = longest - 2 * lag
        settings = {"rate": rate / (1 - power1), "beta1": beta1, "beta2": beta2}
        if length <= 5:
            return unscaled_adam, settings, (power1, power2, lag)
        trust = (length - 4) * (length - 2) * longest / ((longest - 4) * (longest - 2) * length)
        settings["rate"] *= math.sqrt(trust * (1 - power2))
        return descend_by_moments, settings | {"epsilon": float(self._epsilon)}, (power1, power2, lag)
