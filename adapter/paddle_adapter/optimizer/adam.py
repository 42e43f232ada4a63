"""Adam, and what its relatives share."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from paddle_adapter.core import Tensor, as_factor
from paddle_adapter.optimizer.batched import Batch, BatchedOptimizer, Plan, Update, check_range
from paddle_adapter.optimizer.optimizer import Clip, Decay, Parameters, Rate
from paddle_adapter.optimizer.slots import Slot
from paddle_backends.extras.descent import descend_by_moments
from paddle_backends.extras.updates import Row


class MomentOptimizer(BatchedOptimizer):
    """The settings and accumulators of Adam and its relatives."""

    _moment1_acc_str, _moment2_acc_str, _moment2_acc_max_str = "moment1", "moment2", "moment2_max"
    _beta1_pow_acc_str, _beta2_pow_acc_str = "beta1_pow_acc", "beta2_pow_acc"
    _amsgrad = _lazy_mode = False
    _beta1: Any
    _beta2: Any
    _epsilon: Any

    def _set_betas(self, beta1: float | Tensor, beta2: float | Tensor, epsilon: float | Tensor) -> None:
        check_range(0, 1, beta1=beta1, beta2=beta2)
        epsilon = as_factor(epsilon, "epsilon")
        check_range(0, math.inf, epsilon=epsilon)
        self._set_defaults(beta1=beta1, beta2=beta2, epsilon=epsilon)

    def _betas(self, batch: Batch) -> tuple[float, float]:
        return batch.rounded(self._beta1), batch.rounded(self._beta2)

    def _states(self) -> Mapping[str, float]:
        return {"moment1": 0, "moment2": 0} | ({"moment2_max": 0} if self._amsgrad else {})

    def _numbers(self) -> Mapping[str, float]:
        return {"beta1_pow_acc": self._beta1, "beta2_pow_acc": self._beta2}

    def _plan(self, batch: Batch, rate: float) -> Plan:
        (beta1, beta2), (power1, power2) = self._betas(batch), batch.numbers
        root = math.sqrt(1 - power2)
        settings = {
            "rate": rate * root / (1 - power1),
            "beta1": beta1,
            "beta2": beta2,
            "epsilon": float(self._epsilon) * root,
        }
        return descend_by_moments, settings, (power1 * beta1, power2 * beta2)

    def _run(self, batch: Batch, update: Update, rows: list[Row], settings: dict[str, Any], slots: list[Slot]) -> None:
        """In lazy mode, the rows of a sparse embedding that got no gradient keep their weights and moments."""
        b, resting = batch.backend, []
        for (weight, grad, *states), slot in zip(rows, slots) if self._lazy_mode else ():
            if vars(slot.param).get("_has_sparse_gradient"):
                used = b.xp.any(grad != 0, axis=-1, keepdims=True)
                resting += [(used, array, b.copy(array)) for array in (weight, *states)]
        super()._run(batch, update, rows, settings, slots)
        for used, array, before in resting:
            b.assign(array, ..., b.xp.where(used, array, before))


class Adam(MomentOptimizer):
    """Step along the mean gradient, over the root of its mean square.

    `beta1` and `beta2` are the shares of those two means that each step keeps. `weight_decay` joins the gradient before
    them, unlike that of `AdamW`. `Optimizer` explains the common arguments. The first step is about `learning_rate`
    long, whatever the gradient:

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> (w * 1000).backward()
    >>> paddle.optimizer.Adam(0.1, parameters=[w]).step()
    >>> round(w.item(), 4)
    0.9
    """

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: float | Tensor = 0.9,
        beta2: float | Tensor = 0.999,
        epsilon: float = 1e-08,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        use_multi_tensor: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self.type, self._multi_precision, self._use_multi_tensor = "adam", multi_precision, use_multi_tensor
        self._amsgrad = amsgrad
        self._set_betas(beta1, beta2, epsilon)
        self._set_defaults(lazy_mode=lazy_mode)
