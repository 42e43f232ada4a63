"""Stochastic average gradient descent."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Array, Tensor, as_int
from paddle_adapter.core.dtypes import int64
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, Update, check_range, rowwise
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.slots import Slot
from paddle_backends.extras.updates import Row


@rowwise
def asgd(xp: Any, weight: Array, grad: Array, total: Array, oldest: Array, *, rate: float) -> Row:
    total -= oldest
    total += grad
    weight -= total * rate
    return weight, total, grad


class ASGD(BatchedOptimizer):
    """Step against the mean of the last `batch_num` gradients."""

    _kinds = "fc"
    _moments_are_wide = False

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        batch_num: int = 1,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        check_range(1, math.inf, batch_num=batch_num)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type, self._multi_precision, self._n = "asgd", multi_precision, as_int(batch_num, "batch_num")

    def _states(self) -> Mapping[str, float]:
        return {"d": 0}

    def _numbers(self) -> Mapping[str, float]:
        return {"m": 0}

    def _add_moments_pows(self, p: Tensor) -> None:
        self._add_accumulator("d", p)
        self._add_accumulator("y", p, shape=[self._n, *p._shape])
        self._add_accumulator("m", p, int64, shape=[1], device="cpu")

    def _plan(self, batch: Batch, rate: float) -> Plan:
        (steps,) = batch.numbers
        return asgd, {"rate": rate / min(steps + 1, self._n)}, (steps + 1,)

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        b, turn = batch.backend, (batch.numbers[0] % self._n, ...)
        windows = [self._get_accumulator("y", slot.weight)._array for slot in slots]
        oldest = [b.widen(window[turn]) for window in windows]
        super()._run(batch, update, [(*row, old) for row, old in zip(rows, oldest)], settings, slots)
        for window, newest in zip(windows, oldest):
            if newest.dtype != window.dtype or not b.strided_views:
                b.assign(window, turn, b.xp.astype(newest, window.dtype))
