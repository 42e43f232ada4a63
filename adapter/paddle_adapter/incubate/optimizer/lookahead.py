"""Lookahead (Zhang, Lucas, Hinton and Ba, 2019)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from paddle_adapter.core import Tensor, as_type, widen
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.memory import overwrite
from paddle_adapter.nn.clip import Pairs
from paddle_adapter.optimizer import Optimizer


class LookAhead(Optimizer):
    """After every `k` steps of `inner_optimizer`, keep only the share `alpha` of the way that they went."""

    _slow_str = "slow"

    def __init__(self, inner_optimizer: Optimizer, alpha: float = 0.5, k: int = 5, name: str | None = None) -> None:
        if not isinstance(inner_optimizer, Optimizer):
            raise AssertionError(f"LookAhead wraps an Optimizer, not {type(inner_optimizer).__name__}")
        if not 0 <= alpha <= 1 or not isinstance(k, int) or k < 1:
            raise AssertionError(f"LookAhead needs an alpha in [0, 1] and a whole k of 1 or more, not {alpha} and {k}")
        params = None if inner_optimizer._parameter_list is None else inner_optimizer._parameters()
        super().__init__(alpha, params, name=name)
        self.inner_optimizer, self.alpha, self.k, self.type = inner_optimizer, alpha, k, "lookahead"

    def _start_afresh(self, params: Sequence[Tensor]) -> None:
        super()._start_afresh(params)
        self._steps = 0

    def _set_auxiliary_var(self, key: str, val: Any) -> None:
        super()._set_auxiliary_var(key, val)
        self.inner_optimizer._set_auxiliary_var(key, val)

    def step(self) -> None:
        self.inner_optimizer.step()
        super().step()

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> tuple[list[Any], Pairs]:
        nodes, pairs = self.inner_optimizer.minimize(loss, startup_program, parameters, no_grad_set)
        if not is_recording():
            return super().apply_gradients(pairs), pairs
        from paddle_adapter.graph.programs.program import program_guard

        with program_guard(loss.block.program, startup_program):  # type: ignore[attr-defined]
            return nodes + super().apply_gradients(pairs), pairs

    def apply_gradients(self, params_grads: Pairs) -> list[Any]:
        return self.inner_optimizer.apply_gradients(params_grads) + super().apply_gradients(params_grads)

    def _create_accumulators(self, block: Any, parameters: Any) -> None:
        for param in parameters:
            self._add_accumulator(self._slow_str, param)

    def _update(self, pairs: Pairs, group: dict[str, Any] | None) -> None:
        self._steps += 1
        known = self._accumulators[self._full_name(self._slow_str)]
        for param, _ in pairs:
            if self._steps == 1 or self._key(param) not in known:  # as in Paddle, the start is after the first step
                overwrite(self._add_accumulator(self._slow_str, param), param._array)
            if self._steps % self.k == 0:
                slow = self._get_accumulator(self._slow_str, param)
                between = as_type(widen(param) * self.alpha + widen(slow) * (1 - self.alpha), param.dtype)
                overwrite(param, between._array)
                overwrite(slow, between._array)

    def state_dict(self) -> dict[str, Any]:
        """The slow weights under Paddle's keys and, which Paddle leaves out, the step count and the inner state."""
        return super().state_dict() | {"lookahead_step": self._steps, "inner_state": self.inner_optimizer.state_dict()}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        own = dict(state_dict)
        steps, inner_state = own.pop("lookahead_step", 0), own.pop("inner_state", None)
        if inner_state is not None:
            self.inner_optimizer.set_state_dict(inner_state)
        super().set_state_dict(own)
        self._steps = int(steps)

    load_state_dict = set_state_dict
