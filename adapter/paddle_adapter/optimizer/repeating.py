"""Optimizers whose `state_dict` repeats each one-number accumulator for every element, as Paddle's does."""

from __future__ import annotations

from typing import Any
from weakref import ref

from paddle_adapter.core import Tensor, full_on
from paddle_adapter.core.views import become
from paddle_adapter.optimizer.adam import MomentOptimizer


class RepeatingOptimizer(MomentOptimizer):
    """The repeats cost time and memory only while a `state_dict` holds them, and keep up with its other entries."""

    _repeats: tuple[tuple[ref[Tensor], str, str], ...] = ()
    """Each with the name and key of its accumulator."""

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_repeats": ()}

    def _saved_state(self) -> dict[str, Any]:
        state, made = super()._saved_state(), []
        moments = self._accumulators[self._full_name("moment1")]
        for name in map(self._full_name, self._numbers()):
            for key, number in self._accumulators[name].items():
                state[number.name] = repeat = _repeated(number, moments[key])
                repeat.name = number.name
                made.append((ref(repeat), name, key))
        self._repeats = (*self._repeats, *made)
        return state

    def _finish_update(self, block: Any, parameters_and_grads: Any) -> None:
        self._repeats = tuple([entry for entry in self._repeats if entry[0]() is not None])
        for reference, name, key in self._repeats:
            if (repeat := reference()) is not None and key in self._accumulators[name]:
                become(repeat, _repeated(self._accumulators[name][key], repeat))


def _repeated(number: Tensor, like: Tensor) -> Tensor:
    return full_on(like._backend, like._shape, number.item(), number.dtype)
