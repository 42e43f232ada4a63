"""The base of all schedules."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.core.blame import checked_class


def require(holds: bool, what: str, value: object, error: type[Exception] = ValueError) -> None:
    """Raise `error`, whose type is Paddle's for that argument, unless a condition holds."""
    if not holds:
        raise error(f"{what}, but got {value!r}")


def require_count(name: str, value: Any, error: type[Exception] = ValueError) -> None:
    require(isinstance(value, Integral), f"{name} must be an integer", value, TypeError)
    require(value > 0, f"{name} must be positive", value, error)


@checked_class("step")
class LRScheduler:
    """A learning rate that changes at each `step`. A subclass defines `get_lr`.

    Give it to an optimizer as `learning_rate`, and call its `step` yourself, once an epoch or a batch: the optimizer
    does not. The constructor already calls `get_lr`, so set your attributes before `super().__init__`.

    >>> class Halving(paddle.optimizer.lr.LRScheduler):
    ...     def get_lr(self):
    ...         return self.base_lr / 2**self.last_epoch
    >>> schedule = Halving(1.0)
    >>> schedule.step()
    >>> schedule()
    0.5
    """

    def __init__(self, learning_rate: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None:
        self._begin(learning_rate, last_epoch, verbose)
        self.step()

    def _begin(self, learning_rate: float, last_epoch: int, verbose: bool) -> None:
        require(isinstance(learning_rate, Real), "learning_rate must be a number", learning_rate, TypeError)
        require(learning_rate >= 0, "learning_rate must not be negative", learning_rate)
        self.base_lr = self.last_lr = float(learning_rate)
        self.last_epoch, self.verbose = last_epoch, verbose
        self._var_name = None

    def __call__(self) -> float:
        return self.last_lr

    def get_lr(self) -> float:
        """The rate at `last_epoch`."""
        raise NotImplementedError(f"{type(self).__name__} must define get_lr")

    def step(self, epoch: int | None = None) -> None:
        """Move on by one epoch, or to `epoch`."""
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        rate = self.get_lr if epoch is None else getattr(self, "_get_closed_form_lr", self.get_lr)
        self._change_to(rate())

    def _change_to(self, rate: float) -> None:
        self.last_lr = rate
        if self.verbose:
            print(f"Epoch {self.last_epoch}: {type(self).__name__} set learning rate to {rate}.")

    def state_keys(self) -> None:
        """Set `keys` to the attributes that a checkpoint holds."""
        self.keys = ["last_epoch", "last_lr"]

    def state_dict(self) -> dict[str, Any]:
        self.state_keys()
        state = {key: vars(self)[key] for key in self.keys if key in vars(self)}
        return {key: value.item() if isinstance(value, Tensor) else value for key, value in state.items()}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        self.state_keys()
        if missing := [key for key in self.keys if key not in state_dict]:
            raise RuntimeError(f"The saved state lacks {missing}: is it from another kind of schedule?")
        vars(self).update({key: state_dict[key] for key in self.keys})

    def set_dict(self, state_dict: Mapping[str, Any]) -> None:
        self.set_state_dict(state_dict)


class Continuing(LRScheduler):
    """A closed form that goes on from a `last_lr` which was set or loaded, as Paddle's recursive forms do."""

    eta_min = 0.0
    _computed: float | None = None

    def step(self, epoch: int | None = None) -> None:
        if epoch is None and self._computed not in (None, self.last_lr):
            planned, wanted = self.get_lr() - self.eta_min, self.last_lr - self.eta_min
            if planned and not math.isclose(planned, wanted):
                self.base_lr = self.eta_min + (self.base_lr - self.eta_min) * wanted / planned
        super().step(epoch)
        self._computed = self.last_lr
