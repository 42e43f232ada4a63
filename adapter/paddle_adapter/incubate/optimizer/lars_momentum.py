"""Layer-wise adaptive rate scaling (You, Gitman and Ginsburg, 2017)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.optimizer import Momentum
from paddle_adapter.optimizer.batched import Batch, Update
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.slots import Slot
from paddle_backends.extras.updates import Row, scaled_copies, squared_norms


class LarsMomentumOptimizer(Momentum):
    """Momentum, at a rate for each decayed parameter that goes with its norm over that of its gradient."""

    _kinds = "f"

    def __init__(
        self,
        learning_rate: Rate,
        momentum: float,
        lars_coeff: float = 0.001,
        lars_weight_decay: float = 0.0005,
        parameter_list: Parameters = None,
        regularization: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
        exclude_from_weight_decay: Sequence[str] | None = None,
        epsilon: float = 0,
        multi_precision: bool = False,
        rescale_grad: float = 1.0,
    ) -> None:
        super().__init__(
            learning_rate, momentum, parameter_list, False, regularization, grad_clip, multi_precision, rescale_grad
        )
        self._name, self.type = name, "lars_momentum"
        self._lars_coeff, self._lars_weight_decay, self._epsilon = lars_coeff, lars_weight_decay, epsilon
        self._exclude_from_weight_decay = exclude_from_weight_decay or []

    def _variant(self, param: Tensor) -> float:
        is_excluded = any([part in param.name for part in self._exclude_from_weight_decay])
        return 0.0 if is_excluded else float(self._lars_weight_decay)

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        b, decay = batch.backend, batch.variant
        weights, grads, velocities = zip(*rows)
        if batch.l2:
            grads = tuple([b.as_array(term + grad) for term, grad in zip(scaled_copies(b, weights, batch.l2), grads)])
        sizes, slopes = map(math.sqrt, squared_norms(b, weights)), map(math.sqrt, squared_norms(b, grads))
        for weight, grad, velocity, size, slope in zip(weights, grads, velocities, sizes, slopes):
            rate = settings["rate"]
            if decay > 0 and size > 0 and slope > 0:
                rate *= self._lars_coeff * size / (slope + decay * size + self._epsilon)
            # The rate goes into the velocity, and not into the step along it.
            update(b, [(weight, *scaled_copies(b, [grad], rate), velocity)], rate * decay, **settings | {"rate": 1.0})
