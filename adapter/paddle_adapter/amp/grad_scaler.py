"""Scaling the loss, so that small gradients survive float16."""

from __future__ import annotations

import enum
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, any_true, as_number, constant, current_backend, unsupported, widen
from paddle_adapter.core.backward import gradient_of, set_gradient
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.dispatch import eagerly, is_recording
from paddle_adapter.core.dtypes import float32
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn.clip import squares_of, times
from paddle_adapter.tensor import isfinite

_SETTINGS = (
    "incr_ratio",
    "decr_ratio",
    "incr_every_n_steps",
    "decr_every_n_nan_or_inf",
    "incr_count",
    "decr_count",
    "use_dynamic_loss_scaling",
)
_SMALLEST, _LARGEST = 2.0**-126, 2.0**127


class OptimizerState(enum.Enum):
    INIT = 0
    UNSCALED = 1
    STEPPED = 2


def _overflowed(grads: list[Tensor]) -> bool:
    """A norm finds a bad element in one quick pass, but may also overflow by itself."""
    with eagerly():
        suspects = [grad for grad, square in zip(grads, squares_of(grads)) if not math.isfinite(square)]
        return any(any_true(~isfinite(grad)) for grad in suspects)


@checked_class("scale", "step", "update")
class AmpScaler:
    """The older form of `GradScaler`, with a smaller first scale that rises sooner."""

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**15,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 1000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        self._enable, self._use_dynamic_loss_scaling = enable, enable and use_dynamic_loss_scaling
        self._incr_ratio, self._decr_ratio = incr_ratio, decr_ratio
        self._incr_every_n_steps, self._decr_every_n_nan_or_inf = incr_every_n_steps, decr_every_n_nan_or_inf
        self._incr_count = self._decr_count = 0
        self._found_inf = self._cache_found_inf = False
        self._optimizer_states: dict[int, tuple[OptimizerState, bool]] = {}
        self.set_init_loss_scaling(init_loss_scaling if enable else 1.0)
        if enable:
            self.set_incr_ratio(incr_ratio)
            self.set_decr_ratio(decr_ratio)

    @property
    def _scale(self) -> Tensor:
        """Training loops read and assign this."""
        return constant(current_backend(), [self._factor], float32)

    @_scale.setter
    def _scale(self, value: Tensor | float) -> None:
        self._factor = float(as_number(value, "The loss scale"))

    def scale(self, var: Tensor) -> Tensor:
        """`var` times the current scale, in float32 or wider."""
        if not isinstance(var, TensorData):
            raise TypeError(f"GradScaler.scale needs a Tensor, not {type(var).__name__}")
        if not self._enable:
            return var
        if is_recording():
            raise unsupported("GradScaler works in dynamic mode only; pass enable=False in static mode")
        with eagerly():
            return widen(var) * self._factor

    def unscale_(self, optimizer: Any) -> None:
        """Divide the optimizer's gradients by the scale now, so that they can be read or clipped before `step`."""
        if not self._enable:
            return
        if id(optimizer) in self._optimizer_states:
            done = "step()" if self._optimizer_states[id(optimizer)][0] is OptimizerState.STEPPED else "unscale_()"
            raise RuntimeError(f"{done} has already been called on this optimizer since the last update()")
        groups = optimizer._param_groups
        listed = [param for group in groups for param in (group["params"] if isinstance(group, dict) else [group])]
        pairs = [(param, grad) for param in listed if (grad := gradient_of(param)) is not None]
        grads = times([grad for _, grad in pairs], 1 / self._factor)
        for (param, _), grad in zip(pairs, grads):
            set_gradient(param, grad)
        self._found_inf = _overflowed(grads)
        self._optimizer_states[id(optimizer)] = OptimizerState.UNSCALED, self._found_inf

    _unscale = unscale_

    def _may_step(self, optimizer: Any) -> bool:
        if self._optimizer_states.get(id(optimizer), (None,))[0] is not OptimizerState.UNSCALED:
            self.unscale_(optimizer)
        _, self._cache_found_inf = self._optimizer_states.pop(id(optimizer))
        if self._use_dynamic_loss_scaling:
            self._optimizer_states[id(optimizer)] = OptimizerState.STEPPED, self._cache_found_inf
        return not self._cache_found_inf

    def step(self, optimizer: Any) -> None:
        """Unscale the gradients, and step unless one of them is infinite or NaN."""
        if not self._enable or self._may_step(optimizer):
            optimizer.step()

    def minimize(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        """`step` and `update`, through `optimizer.minimize`."""
        result = optimizer.minimize(*args, **kwargs) if not self._enable or self._may_step(optimizer) else (None, None)
        self.update()
        return result

    def update(self) -> None:
        """Lower the scale after overflows, or raise it after a run of good steps."""
        overflowed = any([found for _, found in self._optimizer_states.values()])
        self._optimizer_states = {}
        if not (self._enable and self._use_dynamic_loss_scaling):
            return
        self._incr_count, self._decr_count = (0, self._decr_count + 1) if overflowed else (self._incr_count + 1, 0)
        if overflowed and self._decr_count >= self._decr_every_n_nan_or_inf:
            self._factor, self._decr_count = max(self._factor * self._decr_ratio, _SMALLEST), 0
        elif not overflowed and self._incr_count >= self._incr_every_n_steps:
            self._factor, self._incr_count = min(self._factor * self._incr_ratio, _LARGEST), 0

    def state_dict(self) -> dict[str, Any]:
        if not self._enable:
            return {}
        return {"scale": np.array([self._factor], np.float32)} | {key: getattr(self, f"_{key}") for key in _SETTINGS}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from a `state_dict`. An empty one, as a disabled scaler gives, changes nothing."""
        if self._enable and state_dict:
            settings = {f"_{key}": state_dict[key] for key in _SETTINGS}
            self.set_init_loss_scaling(as_number(state_dict["scale"], "The saved loss scale"))
            vars(self).update(settings)

    def is_enable(self) -> bool:
        return self._enable

    def is_use_dynamic_loss_scaling(self) -> bool:
        return self._use_dynamic_loss_scaling

    def get_init_loss_scaling(self) -> float:
        return self._init_loss_scaling

    def set_init_loss_scaling(self, new_init_loss_scaling: float) -> None:
        if not 0 < new_init_loss_scaling < math.inf:
            raise ValueError(f"The loss scale must be positive and finite, but is {new_init_loss_scaling}")
        self._init_loss_scaling, self._factor = new_init_loss_scaling, float(new_init_loss_scaling)

    def get_incr_ratio(self) -> float:
        return self._incr_ratio

    def set_incr_ratio(self, new_incr_ratio: float) -> None:
        if new_incr_ratio <= 1:
            raise AssertionError(f"incr_ratio must be over 1, but is {new_incr_ratio}")
        self._incr_ratio = new_incr_ratio

    def get_decr_ratio(self) -> float:
        return self._decr_ratio

    def set_decr_ratio(self, new_decr_ratio: float) -> None:
        if new_decr_ratio >= 1:
            raise AssertionError(f"decr_ratio must be under 1, but is {new_decr_ratio}")
        self._decr_ratio = new_decr_ratio

    def get_incr_every_n_steps(self) -> int:
        return self._incr_every_n_steps

    def set_incr_every_n_steps(self, new_incr_every_n_steps: int) -> None:
        self._incr_every_n_steps = new_incr_every_n_steps

    def get_decr_every_n_nan_or_inf(self) -> int:
        return self._decr_every_n_nan_or_inf

    def set_decr_every_n_nan_or_inf(self, new_decr_every_n_nan_or_inf: int) -> None:
        self._decr_every_n_nan_or_inf = new_decr_every_n_nan_or_inf


class GradScaler(AmpScaler):
    """Multiplies the loss and divides the gradients again. A step whose gradients overflow is skipped.

    That keeps small float16 gradients from vanishing. `update` multiplies the scale by `incr_ratio` after
    `incr_every_n_steps` good steps in a row, and by `decr_ratio` after `decr_every_n_nan_or_inf` bad ones. It acts on a
    CPU too, where Paddle turns it off.

    >>> w = paddle.nn.Parameter(paddle.ones([1]))
    >>> optimizer, scaler = paddle.optimizer.SGD(0.25, parameters=[w]), paddle.amp.GradScaler()
    >>> scaler.scale(w * w).backward()
    >>> scaler.step(optimizer)
    >>> scaler.update()
    >>> w.item()
    0.5
    """

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**16,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 2000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        super().__init__(
            enable,
            init_loss_scaling,
            incr_ratio,
            decr_ratio,
            incr_every_n_steps,
            decr_every_n_nan_or_inf,
            use_dynamic_loss_scaling,
        )
