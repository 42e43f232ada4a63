"""Layer-wise adaptive moments."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.optimizer.adam import MomentOptimizer
from paddle_adapter.optimizer.batched import Batch, Plan, Update
from paddle_adapter.optimizer.optimizer import Clip, Parameters, Rate
from paddle_adapter.optimizer.slots import Slot
from paddle_backends.extras.descent import descend
from paddle_backends.extras.updates import Row, scaled_copies, squared_norms


class Lamb(MomentOptimizer):
    """AdamW's step, rescaled for each decayed parameter to `learning_rate` times that parameter's norm."""

    _lamb_weight_decay: float
    _exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        lamb_weight_decay: float = 0.01,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-06,
        parameters: Parameters = None,
        grad_clip: Clip = None,
        exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None = None,
        multi_precision: bool = False,
        always_adapt: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self.type, self._multi_precision, self.always_adapt = "lamb", multi_precision, always_adapt
        self._set_betas(beta1, beta2, epsilon)
        self._set_defaults(
            lamb_weight_decay=lamb_weight_decay, exclude_from_weight_decay_fn=exclude_from_weight_decay_fn
        )

    def _variant(self, param: Tensor) -> float:
        excluded = self._exclude_from_weight_decay_fn
        return 0.0 if excluded is not None and excluded(param) else float(self._lamb_weight_decay)

    def _plan(self, batch: Batch, rate: float) -> Plan:
        update, settings, following = super()._plan(batch, -1.0)  # adds the direction to what it takes as the weight
        return update, settings | {"full_rate": rate}, following

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        b, decay, rate = batch.backend, batch.variant, settings.pop("full_rate")
        weights, grads, *moments = zip(*rows)
        if batch.l2:
            grads = tuple([b.as_array(term + grad) for term, grad in zip(scaled_copies(b, weights, batch.l2), grads)])
        directions = scaled_copies(b, weights, decay)
        update(b, list(zip(directions, grads, *moments)), 0.0, **settings)
        if not (decay or self.always_adapt):
            descend(b, list(zip(weights, directions)), 0.0, rate=rate)
            return
        for *row, size, length in zip(weights, directions, squared_norms(b, weights), squared_norms(b, directions)):
            trust = math.sqrt(size / length) if size > 0 and length > 0 else 1.0
            descend(b, [row], 0.0, rate=rate * trust)
