"""Schedules that begin by raising the rate."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from paddle_adapter.optimizer.lr.scheduler import Continuing, LRScheduler, require, require_count


class NoamDecay(LRScheduler):
    """Rise linearly for `warmup_steps`, then fall with the inverse root of the epoch."""

    def __init__(
        self, d_model: int, warmup_steps: int, learning_rate: float = 1.0, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require(d_model > 0, "d_model must be positive", d_model)
        require(warmup_steps > 0, "warmup_steps must be positive", warmup_steps)
        self.d_model, self.warmup_steps = d_model, warmup_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        epoch = self.last_epoch
        shape = epoch / self.warmup_steps**1.5 if epoch < self.warmup_steps else 1 / math.sqrt(epoch)
        return self.base_lr * shape / math.sqrt(self.d_model)


class LinearWarmup(LRScheduler):
    """Rise from `start_lr` towards `end_lr` for `warmup_steps`, then follow `learning_rate`."""

    def __init__(
        self,
        learning_rate: float | LRScheduler,
        warmup_steps: int,
        start_lr: float,
        end_lr: float,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        is_rate = isinstance(learning_rate, Real | LRScheduler)
        require(is_rate, "learning_rate must be a number or an LRScheduler", learning_rate, TypeError)
        require_count("warmup_steps", warmup_steps, AssertionError)
        require(end_lr > start_lr, f"end_lr must exceed start_lr, which is {start_lr}", end_lr, AssertionError)
        self.learning_rate, self.warmup_steps = learning_rate, warmup_steps
        self.start_lr, self.end_lr = start_lr, end_lr
        super().__init__(start_lr, last_epoch, verbose)

    def get_lr(self) -> float:
        after, overrun = self.learning_rate, self.last_epoch - self.warmup_steps
        if overrun < 0:
            return self.start_lr + (self.end_lr - self.start_lr) * self.last_epoch / self.warmup_steps
        if not isinstance(after, LRScheduler):
            return after
        after.step(overrun)
        return after()

    def state_dict(self) -> dict[str, Any]:
        after = self.learning_rate
        return super().state_dict() | (
            {"LinearWarmup_LR": after.state_dict()} if isinstance(after, LRScheduler) else {}
        )

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        if isinstance(self.learning_rate, LRScheduler):
            self.learning_rate.set_state_dict(state_dict.get("LinearWarmup_LR", {}))
        super().set_state_dict(state_dict)


class LinearLR(Continuing):
    """`learning_rate` times a factor that goes from `start_factor` to `end_factor` in `total_steps`."""

    def __init__(
        self,
        learning_rate: float,
        total_steps: int,
        start_factor: float = 1.0 / 3,
        end_factor: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require(0 < start_factor <= 1, "start_factor must be in (0, 1]", start_factor)
        require(0 <= end_factor <= 1, "end_factor must be in [0, 1]", end_factor)
        require(total_steps > 0, "total_steps must be positive", total_steps)
        self.total_steps, self.start_factor, self.end_factor = total_steps, start_factor, end_factor
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        progress = min(self.last_epoch / self.total_steps, 1)
        return self.base_lr * (self.start_factor + (self.end_factor - self.start_factor) * progress)
