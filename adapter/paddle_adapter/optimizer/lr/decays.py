"""Schedules that lower the rate as epochs pass."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise

from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.optimizer.lr.scheduler import LRScheduler, require, require_count


class PiecewiseDecay(LRScheduler):
    """`values[i]` until the epoch `boundaries[i]`, and the last value from then on."""

    def __init__(
        self, boundaries: Sequence[int], values: Sequence[float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require(len(boundaries) > 0, "boundaries must not be empty", boundaries)
        require(len(values) > len(boundaries), f"{len(boundaries)} boundaries need one more value than that", values)
        self.boundaries, self.values = boundaries, values
        super().__init__(last_epoch=last_epoch, verbose=verbose)

    def get_lr(self) -> float:
        return next((rate for end, rate in zip(self.boundaries, self.values) if self.last_epoch < end), self.values[-1])


class NaturalExpDecay(LRScheduler):
    """`learning_rate * exp(-gamma * epoch)`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        require(gamma > 0, "gamma must be positive", gamma, AssertionError)
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * math.exp(-self.gamma * self.last_epoch)


class InverseTimeDecay(LRScheduler):
    """`learning_rate / (1 + gamma * epoch)`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr / (1 + self.gamma * self.last_epoch)


class PolynomialDecay(LRScheduler):
    """A power curve down to `end_lr` at `decay_steps`; with `cycle`, at the next multiple of that."""

    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        end_lr: float = 0.0001,
        power: float = 1.0,
        cycle: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require_count("decay_steps", decay_steps, AssertionError)
        require(power > 0, "power must be positive", power, AssertionError)
        self.decay_steps, self.end_lr, self.power, self.cycle = decay_steps, end_lr, power, cycle
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        progress = self.last_epoch / self.decay_steps
        progress = progress / max(math.ceil(progress), 1) if self.cycle else min(progress, 1)
        return self.end_lr + (self.base_lr - self.end_lr) * (1 - progress) ** self.power


class ExponentialDecay(LRScheduler):
    """`learning_rate * gamma**epoch`."""

    def __init__(self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False) -> None:
        require(0 < gamma < 1, "gamma must be between 0 and 1", gamma, AssertionError)
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma**self.last_epoch


class MultiStepDecay(LRScheduler):
    """Multiply by `gamma` at each of the `milestones`."""

    def __init__(
        self,
        learning_rate: float,
        milestones: Sequence[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        require(isinstance(milestones, list | tuple), "milestones must be a list or a tuple", milestones, TypeError)
        require(all(a < b for a, b in pairwise(milestones)), "milestones must increase", milestones)
        require(gamma < 1, "gamma must be under 1", gamma)
        self.milestones, self.gamma = milestones, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** bisect_right(self.milestones, self.last_epoch)


class StepDecay(LRScheduler):
    """Multiply by `gamma` every `step_size` epochs."""

    def __init__(
        self, learning_rate: float, step_size: int, gamma: float = 0.1, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require_count("step_size", step_size, AssertionError)
        require(gamma < 1, "gamma must be under 1", gamma)
        self.step_size, self.gamma = step_size, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** (self.last_epoch // self.step_size)


class _ByFunction(LRScheduler):
    def __init__(
        self, learning_rate: float, lr_lambda: Callable[[int], float], last_epoch: int = -1, verbose: bool = False
    ) -> None:
        require(callable(lr_lambda), "lr_lambda must be callable", lr_lambda, TypeError)
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate, last_epoch, verbose)


class LambdaDecay(_ByFunction):
    """`learning_rate * lr_lambda(epoch)`.

    The function gives a factor, not the rate. The epoch is the number of calls of `step`, from 0.

    >>> schedule = paddle.optimizer.lr.LambdaDecay(0.5, lambda epoch: 1 / (epoch + 1))
    >>> schedule.step()
    >>> schedule()
    0.25
    """

    def get_lr(self) -> float:
        return self.base_lr * self.lr_lambda(self.last_epoch)


class MultiplicativeDecay(_ByFunction):
    """Multiply by `lr_lambda(epoch)` at each epoch."""

    _known = (0, 1.0)
    """An epoch, and the product of the factors up to it."""

    def get_lr(self) -> float:
        epoch, product = self._known if self._known[0] <= self.last_epoch else (0, 1.0)
        check_repeats(self.last_epoch - epoch, "The epochs that MultiplicativeDecay passes at once")
        product *= math.prod(map(self.lr_lambda, range(epoch + 1, self.last_epoch + 1)))
        self._known = max(self.last_epoch, 0), product
        return self.base_lr * product
