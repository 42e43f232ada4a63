"""One parameter's weight and state as an update sees them: looked up once, and in float32 or wider."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from paddle_adapter.core import Array, Backend, DataType, Tensor, as_type, invalid, native, widen
from paddle_backends.extras.layout import reinterpret


@dataclass(slots=True)
class Slot:
    param: Tensor
    backend: Backend
    dtype: DataType
    weight: Tensor
    """The parameter, or its master weight."""
    states: list[Tensor]
    cells: Any
    key: str
    held: list[tuple[str, Array]]
    """Each accumulator's name and array. Users may put another tensor, or other memory, in its place."""
    arrays: list[Array]
    """Of the states."""
    shape: tuple[int, ...] | None
    """Of the states, if there are any."""
    last_written: Array = None
    """With a master weight, what the last step left in the parameter."""

    def widened(self) -> list[Tensor]:
        """The weight and the states to compute on. `round_back` takes them afterwards."""
        if self.weight is not self.param and not self._is_as_written():
            _catch_up(self.weight, self.param)
        return [widen(x) for x in (self.weight, *self.states)]

    def round_back(self, widened: list[Tensor]) -> None:
        b = self.backend
        for target, wide in zip((self.param, *self.states), widened):
            if target is not wide:
                rounded = b.scope().run(b.xp.astype, wide._array, native(b, target.dtype))
                b.assign(target._array, ..., rounded)
                if wide is self.weight:
                    self.last_written = rounded

    def _is_as_written(self) -> bool:
        b, now, then = self.backend, self.param._array, self.last_written
        if then is None or then.shape != now.shape or 0 in now.shape:
            return False
        # Comparing half types, and reducing booleans, would take as long as the step itself.
        changed = reinterpret(b, now, "int16") ^ reinterpret(b, then, "int16")
        return not (b.xp.max(changed) or b.xp.min(changed))


def _catch_up(master: Tensor, param: Tensor) -> None:
    """Give `master` each element of `param` that it does not round to: that was loaded or written since."""
    b = param._backend
    if master._shape != param._shape:
        raise invalid(f"The parameter {param.name} has shape {list(param._shape)}, but its master weight has another")
    differs = as_type(master, param.dtype)._array != param._array
    b.assign(master._array, ..., b.xp.where(differs, widen(param)._array, master._array))


def follow(state: Tensor, param: Tensor) -> None:
    """Give `state` the backend and width of a parameter that has been moved or cast."""
    b = param._backend
    dtype = state.dtype if param.dtype.is_half and state.dtype.itemsize <= 4 else widen(param).dtype
    if state._backend is not b:
        state._array, state._backend = b.from_host(state._backend.to_host(state._array).copy()), b
    state._array, state.dtype = as_type(state, dtype)._array, dtype
