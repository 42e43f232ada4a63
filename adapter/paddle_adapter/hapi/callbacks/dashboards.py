"""Callbacks that send losses and metrics to VisualDL, or to Weights & Biases."""

from __future__ import annotations

import os
import warnings
from typing import Any

from paddle_adapter.hapi.callbacks.base import Callback, Logs, scalar_in
from paddle_adapter.utils import try_import


class _Dashboard(Callback):
    """Writes "train/<name>" at each step and "eval/<name>" at each epoch, and closes when the run ends."""

    epoch = train_step = 0
    _is_fitting = False

    def _write(self, mode: str, position: int, figures: dict[str, float]) -> None:
        raise NotImplementedError

    def _close(self) -> None:
        raise NotImplementedError

    def _report(self, mode: str, position: int, logs: Logs) -> None:
        figures = {f"{mode}/{name}": scalar_in(logs, name) for name in self.params["metrics"]}
        self._write(mode, position, {tag: figure for tag, figure in figures.items() if figure is not None})

    def on_train_begin(self, logs: Logs = None) -> None:
        self._is_fitting, self.train_step = True, 0

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        self.epoch = epoch

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self.train_step += 1
        self._report("train", self.train_step, logs)

    def on_eval_end(self, logs: Logs = None) -> None:
        self._report("eval", self.epoch, logs)
        if not self._is_fitting:
            self._close()

    def on_train_end(self, logs: Logs = None) -> None:
        self._is_fitting = False
        self._close()


class VisualDL(_Dashboard):
    """Logs to `log_dir` with the package `visualdl`."""

    def __init__(self, log_dir: str) -> None:
        super().__init__()
        self.log_dir = log_dir
        self.writer: Any = None

    def _write(self, mode: str, position: int, figures: dict[str, float]) -> None:
        if self.writer is None:
            self.writer = try_import("visualdl").LogWriter(os.fspath(self.log_dir))
        for tag, figure in figures.items():
            self.writer.add_scalar(tag=tag, step=position, value=figure)

    def _close(self) -> None:
        if self.writer is not None:
            self.writer.close()
            self.writer = None


class WandbCallback(_Dashboard):
    """Logs with the package `wandb`. The arguments are those of `wandb.init`."""

    def __init__(
        self,
        project: str | None = None,
        entity: str | None = None,
        name: str | None = None,
        dir: str | None = None,
        mode: str | None = None,
        job_type: str | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        self.wandb = try_import("wandb")
        self.wandb_args = dict(kwargs, project=project, entity=entity, name=name, dir=dir, mode=mode, job_type=job_type)
        self._run = self._open()

    def _open(self) -> Any:
        if self.wandb.run is None:
            return self.wandb.init(**self.wandb_args)
        warnings.warn(
            "WandbCallback joins the wandb run under way; call wandb.finish() first for a new one", stacklevel=3
        )
        return self.wandb.run

    @property
    def run(self) -> Any:
        """The run that is logged to. After it has finished, a new one."""
        if self._run is None:
            self._run = self._open()
        return self._run

    def on_train_begin(self, logs: Logs = None) -> None:
        super().on_train_begin(logs)
        for mode, axis in _WANDB_AXES.items():
            self.run.define_metric(axis)
            self.run.define_metric(f"{mode}/*", step_metric=axis)

    def _write(self, mode: str, position: int, figures: dict[str, float]) -> None:
        self.run.log({_WANDB_AXES[mode]: position, **figures})

    def _close(self) -> None:
        self.run.finish()
        self._run = None


_WANDB_AXES = {"train": "train/step", "eval": "epoch"}
