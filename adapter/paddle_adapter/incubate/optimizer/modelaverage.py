"""The mean of the parameters over a sliding window of steps."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from paddle_adapter.autograd import no_grad
from paddle_adapter.core import Tensor, as_type, widen
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.memory import overwrite
from paddle_adapter.nn.clip import Pairs
from paddle_adapter.optimizer.optimizer import Optimizer, Parameters

_SUMS = ("sum_1", "sum_2", "sum_3")
"""Of the latest steps, of the earlier ones in the open window, and of the last closed window."""
_COUNTS = ("num_accumulates", "old_num_accumulates", "num_updates")
"""The steps in the open window, in the last closed one, and in all."""
_LONGEST_SUM = 16384


class ModelAverage(Optimizer):
    """`step` notes the parameters, and `apply` gives them their means over the last one or two windows.

    A window closes at `average_window_rate` times the number of steps so far, within the two bounds.
    """

    def __init__(
        self,
        average_window_rate: float,
        parameters: Parameters = None,
        min_average_window: int = 10000,
        max_average_window: int = 10000,
        name: str | None = None,
    ) -> None:
        super().__init__(0.0, parameters, name=name)
        self.average_window, self.type = average_window_rate, "average_accumulates"
        self.min_average_window, self.max_average_window = min_average_window, max_average_window
        self._is_static = is_recording()
        if self._is_static:
            self._add_to_programs()

    def _add_to_programs(self) -> None:
        from paddle_adapter.graph.nodes import Node
        from paddle_adapter.graph.programs.program import Program, default_main_program, program_guard
        from paddle_adapter.graph.programs.recording import append
        from paddle_adapter.graph.programs.training import remember

        params = self._parameters() or default_main_program().all_parameters()
        self.apply_gradients([(param, param) for param in params])

        def program_of(action: Callable[[Sequence[Tensor]], None]) -> Program:
            with program_guard(program := Program(), Program()):
                append(Node(action.__name__.strip("_"), action, (params,), has_effect=True, trains=True))
                remember(self, params)
            return program

        self.apply_program, self.restore_program = program_of(self._apply_means), program_of(self._restore)

    def _start_afresh(self, params: Sequence[Tensor]) -> None:
        super()._start_afresh(params)
        self._set_aside: dict[Tensor, Tensor] = {}
        """What the parameters were before the last `apply`, until they are restored."""

    def _create_accumulators(self, block: Any, parameters: Any) -> None:
        for param in parameters:
            for name in _SUMS:
                self._add_accumulator(name, param, "float32" if param.dtype.is_half else param.dtype)
            for name in _COUNTS:
                self._add_accumulator(name, param, "int64", shape=[1], device="cpu")
            self._add_accumulator("restore", param)

    def _state_of(self, param: Tensor, names: Sequence[str]) -> list[Tensor]:
        return [self._get_accumulator(name, param) for name in names]

    def _update(self, pairs: Pairs, group: dict[str, Any] | None) -> None:
        for param, _ in pairs:
            if self._key(param) not in self._accumulators[self._full_name("restore")]:
                self._create_accumulators(None, [param])
            (latest, earlier, closed), counts = self._state_of(param, _SUMS), self._state_of(param, _COUNTS)
            in_open, in_closed, steps = counts[0].item() + 1, counts[1].item(), counts[2].item() + 1
            latest.add_(widen(param))
            if steps % _LONGEST_SUM == 0:  # a longer sum would round each new term away
                earlier.add_(latest)
                latest.zero_()
            wanted = int(np.float32(steps) * np.float32(self.average_window))
            if in_open >= max(self.min_average_window, min(self.max_average_window, wanted)):
                overwrite(closed, (latest + earlier)._array)
                latest.zero_()
                earlier.zero_()
                in_open, in_closed = 0, in_open
            for count, value in zip(counts, (in_open, in_closed, steps)):
                count._array[0] = value

    def minimize(
        self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> Any:
        """A `step`. A program takes one in each run already."""
        if not self._is_static:
            super().minimize(loss, startup_program, parameters, no_grad_set)

    @no_grad()
    def _apply_means(self, params: Sequence[Tensor]) -> None:
        self._create_accumulators(None, params)
        for param in params:
            latest, earlier, closed = self._state_of(param, _SUMS)
            in_open, in_closed, _ = self._state_of(param, _COUNTS)
            if count := in_open.item() + in_closed.item():  # a frozen parameter has never been noted
                self._set_aside[param] = self._get_accumulator("restore", param)
                overwrite(self._set_aside[param], param._array)
                overwrite(param, as_type((latest + earlier + closed) / count, param.dtype)._array)

    def _restore(self, params: Sequence[Tensor]) -> None:
        for param in params:
            if param in self._set_aside:
                overwrite(param, self._set_aside.pop(param)._array)

    def _run(self, executor: Any, program: Any) -> None:
        if executor is None:
            raise RuntimeError("In static mode, ModelAverage needs an Executor to apply and to restore")
        executor.run(program)

    @contextmanager
    def apply(self, executor: Any = None, need_restore: bool = True) -> Iterator[None]:
        """Inside the block, and without `need_restore` after it too, the parameters are their means."""
        if self._is_static:
            self._run(executor, self.apply_program)
        else:
            self._apply_means(self._parameters())
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: Any = None) -> None:
        """Undo the last `apply`."""
        if self._is_static:
            self._run(executor, self.restore_program)
        else:
            self._restore(self._parameters())
