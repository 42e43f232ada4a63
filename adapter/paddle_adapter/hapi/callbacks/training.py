"""Callbacks that steer training: checkpoints, learning rates and stopping."""

from __future__ import annotations

import math
import os
import warnings

from paddle_adapter.hapi.callbacks.base import Callback, Logs, scalar_in
from paddle_adapter.optimizer import lr


class ModelCheckpoint(Callback):
    """Saves the model under `save_dir` every `save_freq` epochs, and as "final" at the end."""

    def __init__(self, save_freq: int = 1, save_dir: str | None = None) -> None:
        super().__init__()
        if save_freq < 1:
            raise ValueError(f"save_freq must be 1 or more, not {save_freq}")
        self.save_freq, self.save_dir = save_freq, save_dir

    def _save(self, name: str) -> None:
        if self.model and self.save_dir:
            path = os.path.join(self.save_dir, name)
            self.model.save(path)
            print(f"Saved a checkpoint as {os.path.abspath(path)}")

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if epoch % self.save_freq == 0:
            self._save(str(epoch))

    def on_train_end(self, logs: Logs = None) -> None:
        self._save("final")


class LRScheduler(Callback):
    """Steps the optimizer's learning-rate schedule after each batch, or after each epoch."""

    def __init__(self, by_step: bool = True, by_epoch: bool = False) -> None:
        super().__init__()
        if by_step and by_epoch:
            raise ValueError("A schedule steps by_step or by_epoch, not both; pass by_step=False")
        self.by_step, self.by_epoch = by_step, by_epoch

    def _step(self) -> None:
        schedule = getattr(self.model._optimizer, "_learning_rate", None)
        if isinstance(schedule, lr.LRScheduler):
            schedule.step()

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        if self.by_step:
            self._step()

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        if self.by_epoch:
            self._step()


class _Watcher(Callback):
    """Follows one figure of the evaluations. In "auto" mode, higher is better if its name has "acc"."""

    def __init__(self, monitor: str, mode: str, patience: int, verbose: int, min_delta: float) -> None:
        super().__init__()
        if mode not in ("auto", "min", "max"):
            warnings.warn(f"{type(self).__name__} has no mode {mode!r}, and uses 'auto'", stacklevel=3)
            mode = "auto"
        self.monitor, self.mode, self.patience, self.verbose = monitor, mode, patience, verbose
        self.min_delta = abs(min_delta)
        self._sign = 1 if mode == "max" or (mode == "auto" and "acc" in monitor) else -1
        self._worst = -self._sign * math.inf

    def _figure(self, logs: Logs) -> float | None:
        figure = scalar_in(logs, self.monitor)
        if figure is None:
            warnings.warn(
                f"{type(self).__name__} finds no number {self.monitor!r} among {list(logs or ())}", stacklevel=2
            )
        return figure

    def _beats(self, figure: float, best: float) -> bool:
        return self._sign * (figure - best) > self.min_delta


class EarlyStopping(_Watcher):
    """Stops `fit` after `patience` evaluations without improvement, keeping the best model in its `save_dir`."""

    def __init__(
        self,
        monitor: str = "loss",
        mode: str = "auto",
        patience: int = 0,
        verbose: int = 1,
        min_delta: float = 0,
        baseline: float | None = None,
        save_best_model: bool = True,
    ) -> None:
        super().__init__(monitor, mode, patience, verbose, min_delta)
        self.baseline, self.save_best_model = baseline, save_best_model
        self.save_dir: str | None = None
        EarlyStopping.on_train_begin(self)

    def on_train_begin(self, logs: Logs = None) -> None:
        self.wait_epoch = self.stopped_epoch = 0
        self.best_value = self._worst if self.baseline is None else self.baseline

    def on_eval_end(self, logs: Logs = None) -> None:
        if (figure := self._figure(logs)) is None:
            return
        self.stopped_epoch += 1
        if self._beats(figure, self.best_value):
            self.best_value, self.wait_epoch = figure, 0
            if self.save_best_model and self.save_dir is not None:
                self.model.save(os.path.join(self.save_dir, "best_model"))
            return
        self.wait_epoch += 1
        if self.wait_epoch >= self.patience:
            self.model.stop_training = True
            if self.verbose:
                print(f"Stopping early after {self.stopped_epoch} evaluations; best {self.monitor}: {self.best_value}")


class ReduceLROnPlateau(_Watcher):
    """Multiplies a plain learning rate by `factor` after `patience` evaluations without improvement."""

    def __init__(
        self,
        monitor: str = "loss",
        factor: float = 0.1,
        patience: int = 10,
        verbose: int = 1,
        mode: str = "auto",
        min_delta: float = 1e-4,
        cooldown: int = 0,
        min_lr: float = 0,
    ) -> None:
        super().__init__(monitor, mode, patience, verbose, min_delta)
        if factor >= 1:
            raise ValueError(f"factor must be below 1 to lower the learning rate, but is {factor}")
        self.factor, self.cooldown, self.min_lr = factor, cooldown, min_lr
        ReduceLROnPlateau.on_train_begin(self)

    def on_train_begin(self, logs: Logs = None) -> None:
        self.best, self.wait, self.cooldown_counter = self._worst, 0, 0

    def in_cooldown(self) -> bool:
        return self.cooldown_counter > 0

    def on_eval_end(self, logs: Logs = None) -> None:
        if (figure := self._figure(logs)) is None:
            return
        rate = getattr(self.model._optimizer, "_learning_rate", None)
        if not isinstance(rate, float):
            warnings.warn(
                f"ReduceLROnPlateau can lower only a float learning rate, not {type(rate).__name__}", stacklevel=2
            )
            return
        self.cooldown_counter = max(self.cooldown_counter - 1, 0)
        if self._beats(figure, self.best):
            self.best, self.wait = figure, 0
        elif not self.in_cooldown():
            self.wait += 1
            if self.wait >= self.patience and rate > self.min_lr:
                lowered = float(max(rate * self.factor, self.min_lr))
                self.model._optimizer.set_lr(lowered)
                self.wait, self.cooldown_counter = 0, self.cooldown
                if self.verbose:
                    print(f"{self.monitor} has stopped improving; the learning rate is now {lowered}")
