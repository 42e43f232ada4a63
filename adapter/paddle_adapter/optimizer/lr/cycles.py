"""Schedules that swing between two rates."""

from __future__ import annotations

import math
from collections.abc import Callable
from itertools import pairwise
from numbers import Real

from paddle_adapter.optimizer.lr.scheduler import Continuing, LRScheduler, require, require_count


def _along_cosine(start: float, end: float, progress: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * progress)) / 2


def _along_line(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress


class CosineAnnealingDecay(Continuing):
    """A cosine wave that reaches `eta_min` at the epoch `T_max`."""

    def __init__(
        self, learning_rate: float, T_max: int, eta_min: float = 0, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require_count("T_max", T_max, AssertionError)
        require(isinstance(eta_min, Real), "eta_min must be a number", eta_min, TypeError)
        self.T_max, self.eta_min = T_max, float(eta_min)
        super().__init__(learning_rate, last_epoch, verbose)

    def _get_closed_form_lr(self) -> float:
        return _along_cosine(self.base_lr, self.eta_min, self.last_epoch / self.T_max)

    def get_lr(self) -> float:
        return CosineAnnealingDecay._get_closed_form_lr(self)


class CosineAnnealingWarmRestarts(LRScheduler):
    """Half cosine waves down to `eta_min`: the first `T_0` long, each next one `T_mult` times longer."""

    def __init__(
        self,
        learning_rate: float,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require(isinstance(T_0, int) and T_0 > 0, "T_0 must be a positive integer", T_0)
        require(isinstance(T_mult, int) and T_mult > 0, "T_mult must be a positive integer", T_mult)
        self.T_0, self.T_mult, self.eta_min = T_0, T_mult, eta_min
        self._fraction = 0.0
        super().__init__(learning_rate, last_epoch, verbose)

    def step(self, epoch: float | None = None) -> None:
        """Move on by one epoch, or to `epoch`, which may be fractional."""
        if epoch is not None:
            require(epoch >= 0, "epoch must not be negative", epoch)
            self._fraction = epoch % 1
        super().step(None if epoch is None else math.floor(epoch))

    def get_lr(self) -> float:
        position, period = self.last_epoch + self._fraction, self.T_0
        if self.T_mult == 1:
            position %= period
        while position >= period:
            position, period = position - period, period * self.T_mult
        self.T_cur, self.T_i = position, period
        return _along_cosine(self.base_lr, self.eta_min, position / period)


class OneCycleLR(LRScheduler):
    """Rise to `max_learning_rate` over `phase_pct` of the steps, then fall to `end_learning_rate`."""

    def __init__(
        self,
        max_learning_rate: float,
        total_steps: int,
        divide_factor: float = 25.0,
        end_learning_rate: float = 0.0001,
        phase_pct: float = 0.3,
        anneal_strategy: str = "cos",
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require(max_learning_rate >= 0, "max_learning_rate must not be negative", max_learning_rate)
        require(end_learning_rate >= 0, "end_learning_rate must not be negative", end_learning_rate)
        require_count("total_steps", total_steps)
        require(0 <= phase_pct <= 1, "phase_pct must be in [0, 1]", phase_pct)
        require(not three_phase or phase_pct < 0.5, "With three phases, phase_pct must be under 0.5", phase_pct)
        require(anneal_strategy in ("cos", "linear"), "anneal_strategy must be 'cos' or 'linear'", anneal_strategy)
        self.total_steps = total_steps
        self.anneal_func = _along_cosine if anneal_strategy == "cos" else _along_line
        first, peak = max_learning_rate / divide_factor, phase_pct * total_steps - 1
        back = [(2 * peak, first)] if three_phase else []
        self._corners = [(0.0, first), (peak, max_learning_rate), *back, (total_steps - 1, end_learning_rate)]
        super().__init__(first, last_epoch, verbose)

    def get_lr(self) -> float:
        epoch = self.last_epoch
        require(epoch <= self.total_steps, f"OneCycleLR may step {self.total_steps} times at most", epoch)
        phases = list(pairwise(self._corners))
        (start, before), (end, after) = next((phase for phase in phases if epoch <= phase[1][0]), phases[-1])
        return self.anneal_func(before, after, (epoch - start) / (end - start) if end != start else 1)


class CyclicLR(LRScheduler):
    """Triangular waves from `base_learning_rate` up to `max_learning_rate`, their height scaled by `mode`."""

    def __init__(
        self,
        base_learning_rate: float,
        max_learning_rate: float,
        step_size_up: int,
        step_size_down: int | None = None,
        mode: str = "triangular",
        exp_gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        down = step_size_up if step_size_down is None else step_size_down
        require(max_learning_rate >= 0, "max_learning_rate must not be negative", max_learning_rate)
        require_count("step_size_up", step_size_up)
        require_count("step_size_down", down)
        require(scale_mode in ("cycle", "iterations"), "scale_mode must be 'cycle' or 'iterations'", scale_mode)
        if scale_fn is None:
            modes = ("triangular", "triangular2", "exp_range")
            require(mode in modes, f"Without scale_fn, mode must be one of {modes}", mode)
            scale_fn, scale_mode = self._scale_of_mode, "iterations" if mode == "exp_range" else "cycle"
        self.mode, self.gamma, self.scale_fn, self.scale_mode = mode, exp_gamma, scale_fn, scale_mode
        self.cycle_size = float(step_size_up + down)
        self.step_up_pct = step_size_up / self.cycle_size
        self.max_lr, self.amplitude = float(max_learning_rate), max_learning_rate - base_learning_rate
        super().__init__(base_learning_rate, last_epoch, verbose)

    def _scale_of_mode(self, count: float) -> float:
        return (
            self.gamma**count if self.mode == "exp_range" else 0.5 ** (count - 1) if self.mode == "triangular2" else 1
        )

    def get_lr(self) -> float:
        finished, position = divmod(self.last_epoch, self.cycle_size)
        position /= self.cycle_size
        height = min(position / self.step_up_pct, (1 - position) / (1 - self.step_up_pct))
        scale = self.scale_fn(finished + 1 if self.scale_mode == "cycle" else self.last_epoch)
        return self.base_lr + self.amplitude * height * scale
