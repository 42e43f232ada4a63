"""The callback that prints progress."""

from __future__ import annotations

from time import perf_counter
from typing import Any

from paddle_adapter.hapi.callbacks.base import Callback, Logs
from paddle_adapter.hapi.progressbar import ProgressBar


class _Pass:
    """The counts and timings of one pass over the data."""

    def __init__(self, plan: dict[str, Any], log_freq: int, verbose: int) -> None:
        self.length, self.names = plan.get("steps"), plan.get("metrics", ())
        self.log_freq, self.verbose = log_freq, verbose
        self.bar = ProgressBar(self.length or None, verbose=verbose)
        self.steps = self.samples = self.shown_steps = self.shown_samples = 0
        self.reading = self.computing = 0.0
        self.since = perf_counter()

    def _lap(self) -> float:
        before, self.since = self.since, perf_counter()
        return self.since - before

    def begin_batch(self) -> None:
        self.reading += self._lap()

    def end_batch(self, logs: dict[str, Any]) -> None:
        self.computing += self._lap()
        self.steps += 1
        self.samples += logs.get("batch_size", 1)
        if self.verbose and self.steps % self.log_freq == 0:
            self._show(logs)

    def end(self, logs: dict[str, Any]) -> None:
        if self.verbose and self.steps > self.shown_steps:
            self._show(logs)
        self.bar.close()

    def _show(self, logs: dict[str, Any]) -> None:
        values = [(name, logs[name]) for name in self.names if name in logs]
        if self.verbose == 3:
            steps, samples = self.steps - self.shown_steps, self.samples - self.shown_samples
            values += [
                ("avg_reader_cost", f"{self.reading / steps:.5f} sec"),
                ("avg_batch_cost", f"{self.computing / steps:.5f} sec"),
                ("ips", f"{samples / (self.reading + self.computing):.5f} samples/sec"),
            ]
        self.shown_steps, self.shown_samples, self.reading, self.computing = self.steps, self.samples, 0.0, 0.0
        self.bar.update(self.steps, values)


class ProgBarLogger(Callback):
    """Reports every `log_freq` steps. `verbose` 0 is silent, 1 draws a bar, 2 prints lines and 3 adds timings."""

    def __init__(self, log_freq: int = 1, verbose: int = 2) -> None:
        super().__init__()
        if log_freq < 1:
            raise ValueError(f"log_freq must be 1 or more, not {log_freq}")
        self.log_freq, self.verbose = log_freq, verbose
        self._passes: dict[str, _Pass] = {}

    def _say(self, line: str) -> None:
        if self.verbose:
            print(line)

    def _begin(self, mode: str, heading: str, plan: Logs) -> None:
        self._say(heading)
        self._passes[mode] = _Pass(plan or {}, self.log_freq, self.verbose)

    def _end(self, mode: str, logs: Logs) -> int:
        finished = self._passes.pop(mode)
        finished.end(logs or {})
        return finished.samples

    def on_train_begin(self, logs: Logs = None) -> None:
        self._say("Each loss is that of one step; each metric covers the epoch so far.")

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        self._begin("train", f"Epoch {epoch + 1}/{self.params['epochs']}", self.params)

    def on_train_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._passes["train"].begin_batch()

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        self._passes["train"].end_batch(logs or {})

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        self._end("train", logs)

    def on_eval_begin(self, logs: Logs = None) -> None:
        self._begin("eval", "Eval begin...", logs)

    def on_eval_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._passes["eval"].begin_batch()

    def on_eval_batch_end(self, step: int, logs: Logs = None) -> None:
        self._passes["eval"].end_batch(logs or {})

    def on_eval_end(self, logs: Logs = None) -> None:
        self._say(f"Eval samples: {self._end('eval', logs)}")

    def on_predict_begin(self, logs: Logs = None) -> None:
        self._begin("predict", "Predict begin...", logs)

    def on_predict_batch_begin(self, step: int, logs: Logs = None) -> None:
        self._passes["predict"].begin_batch()

    def on_predict_batch_end(self, step: int, logs: Logs = None) -> None:
        self._passes["predict"].end_batch(logs or {})

    def on_predict_end(self, logs: Logs = None) -> None:
        self._say(f"Predict samples: {self._end('predict', logs)}")
