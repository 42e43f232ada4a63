"""Moving averages of a program's parameters."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paddle_adapter.core import Tensor, as_number, as_type, copy, filled_like, widen, wrap
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.graph.nodes import Node
from paddle_adapter.graph.programs.mode import require_static_mode
from paddle_adapter.graph.programs.program import default_main_program
from paddle_adapter.graph.programs.recording import append, keep_memory
from paddle_adapter.graph.programs.scope import State, global_scope, overwrite, scope_guard
from paddle_adapter.static.executor import Executor


class ExponentialMovingAverage:
    """Averages `decay * average + (1 - decay) * parameter`, corrected for having started at zero.

    With a step count `thres_steps`, the decay is at most `(1 + thres_steps) / (10 + thres_steps)`.
    """

    def __init__(self, decay: float = 0.999, thres_steps: Tensor | int | None = None, name: str | None = None) -> None:
        require_static_mode("ExponentialMovingAverage")
        self._decay, self._thres_steps = decay, thres_steps
        self._parameters = [x for x in default_main_program().all_parameters() if x.do_model_average]  # type: ignore[attr-defined]
        self._reset()
        memory = keep_memory(self, self._reset)
        self._state: State = {id(memory): memory, **{id(x): x for x in self._parameters}}

    def _reset(self) -> None:
        self._averages = [widen(filled_like(x, 0)) for x in self._parameters]
        self._originals: list[Tensor] = []
        self._count, self._last_decay = 0, self._decay

    def _values(self) -> list[Tensor]:
        return [wrap(x._backend, x._array) for x in self._parameters]

    def _advance(self, thres_steps: Tensor | int | None) -> None:
        decay = self._decay
        if thres_steps is not None:
            steps = as_number(thres_steps, "thres_steps")
            decay = min(decay, (1 + steps) / (10 + steps))
        self._averages = [old * decay + widen(x) * (1 - decay) for old, x in zip(self._averages, self._values())]
        self._count, self._last_decay = self._count + 1, decay

    def update(self) -> None:
        """Have each run of the main program advance the averages."""
        append(Node("moving_average", self._advance, (self._thres_steps,), has_effect=True, trains=True))

    @contextmanager
    def apply(self, executor: Executor, need_restore: bool = True) -> Iterator[None]:
        """Give the parameters their averages, and with `need_restore` their own values back after the block."""
        scope = global_scope()
        scope.take_over(self._state)
        self._originals = list(map(copy, self._values()))
        with eagerly():
            for x, average in zip(self._parameters, self._averages if self._count else ()):
                overwrite(x, as_type(average / (1 - self._last_decay**self._count), x.dtype))
        try:
            yield
        finally:
            if need_restore:
                with scope_guard(scope):
                    self.restore(executor)

    def restore(self, executor: Executor) -> None:
        """Give the parameters the values that they had before `apply`."""
        global_scope().take_over(self._state)
        for x, original in zip(self._parameters, self._originals):
            overwrite(x, original)
