"""Gradient accumulation for programs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core import Tensor, as_type, unsupported, widen
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.memory import overwrite
from paddle_adapter.nn.clip import Pairs
from paddle_adapter.optimizer import Optimizer


class GradientMergeOptimizer(Optimizer):
    """Let `inner_optimizer` step once in `k_steps` runs, with the mean of their gradients, or else their sum."""

    def __init__(self, inner_optimizer: Optimizer, k_steps: int = 1, avg: bool = True) -> None:
        if not is_recording():
            raise unsupported("GradientMergeOptimizer is for static mode; otherwise call backward k times, then step")
        if not isinstance(inner_optimizer, Optimizer):
            raise AssertionError(f"GradientMergeOptimizer wraps an Optimizer, not {type(inner_optimizer).__name__}")
        if not isinstance(k_steps, int) or k_steps < 1:
            raise AssertionError(f"k_steps is a whole number of 1 or more, not {k_steps!r}")
        super().__init__(inner_optimizer._learning_rate, inner_optimizer._parameters() or None)
        self.inner_optimizer, self.k_steps, self.avg, self.type = inner_optimizer, k_steps, avg, "gradient_merge"

    def _start_afresh(self, params: Sequence[Tensor]) -> None:
        super()._start_afresh(params)
        self._runs = 0

    def apply_gradients(self, params_grads: Pairs) -> list[Any]:
        from paddle_adapter.graph.programs.training import remember

        remember(self.inner_optimizer, [param for param, grad in params_grads if grad is not None])
        return super().apply_gradients(params_grads)

    def _update(self, pairs: Pairs, group: dict[str, Any] | None) -> None:
        self._runs += 1
        totals = [self._add_accumulator("merged", param, widen(grad).dtype) for param, grad in pairs]
        for total, (_, grad) in zip(totals, pairs):
            overwrite(total, (total + widen(grad))._array)
        if self._runs % self.k_steps == 0:
            count = self.k_steps if self.avg else 1
            merged = [(param, as_type(total / count, grad.dtype)) for total, (param, grad) in zip(totals, pairs)]
            self.inner_optimizer._apply_gradients(merged)
            for total in totals:
                total.zero_()
