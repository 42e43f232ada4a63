"""Adam with the infinity norm."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Array, Tensor
from paddle_adapter.optimizer.adam import MomentOptimizer
from paddle_adapter.optimizer.batched import Batch, Plan, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_backends.extras.descent import blended
from paddle_backends.extras.updates import Row


@rowwise
def adamax(
    xp: Any,
    weight: Array,
    grad: Array,
    mean: Array,
    peak: Array,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
) -> Row:
    mean = blended(mean, grad, beta1)
    peak = xp.maximum(xp.abs(grad), peak * beta2 + epsilon)
    weight -= mean / peak * rate
    return weight, mean, peak


class Adamax(MomentOptimizer):
    """Step along the mean gradient, over a decaying maximum of its size."""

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
        self.type = "adamax"
        self._set_betas(beta1, beta2, epsilon)

    def _states(self) -> Mapping[str, float]:
        return {"moment": 0, "inf_norm": 0}

    def _numbers(self) -> Mapping[str, float]:
        return {"beta1_pow_acc": self._beta1}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        (beta1, beta2), (power,) = self._betas(batch), batch.numbers
        settings = {"rate": rate / (1 - power), "beta1": beta1, "beta2": beta2, "epsilon": float(self._epsilon)}
        return adamax, settings, (power * beta1,)
