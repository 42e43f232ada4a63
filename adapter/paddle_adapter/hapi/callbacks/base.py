"""The events of a run, and passing them to many callbacks."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

from paddle_adapter.core.blame import checked_class

Logs: TypeAlias = dict[str, Any] | None


def scalar_in(logs: Logs, name: str) -> float | None:
    """The number that `logs` has under `name`; of several losses, the first."""
    value = (logs or {}).get(name)
    value = value[0] if isinstance(value, list | tuple) else value
    return float(value) if isinstance(value, numbers.Real) else None


@checked_class("on_eval_end")
class Callback:
    """Override the events of interest. `logs` has the latest `loss`, metrics, `step` and `batch_size`."""

    def __init__(self) -> None:
        self.model: Any = None
        self.params: dict[str, Any] = {}

    def set_params(self, params: dict[str, Any]) -> None:
        """Receive the run's `batch_size`, `epochs`, `steps`, `verbose` and the names of its `metrics`."""
        self.params = params

    def set_model(self, model: Any) -> None:
        self.model = model

    def on_train_begin(self, logs: Logs = None) -> None:
        """Before `fit`."""

    def on_train_end(self, logs: Logs = None) -> None:
        """After `fit`."""

    def on_eval_begin(self, logs: Logs = None) -> None:
        """Before an evaluation."""

    def on_eval_end(self, logs: Logs = None) -> None:
        """After an evaluation."""

    def on_predict_begin(self, logs: Logs = None) -> None:
        """Before `predict`."""

    def on_predict_end(self, logs: Logs = None) -> None:
        """After `predict`."""

    def on_epoch_begin(self, epoch: int, logs: Logs = None) -> None:
        """Before each pass over the training data."""

    def on_epoch_end(self, epoch: int, logs: Logs = None) -> None:
        """After each pass over the training data."""

    def on_train_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before each training batch."""

    def on_train_batch_end(self, step: int, logs: Logs = None) -> None:
        """After each training batch."""

    def on_eval_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before each evaluation batch."""

    def on_eval_batch_end(self, step: int, logs: Logs = None) -> None:
        """After each evaluation batch."""

    def on_predict_batch_begin(self, step: int, logs: Logs = None) -> None:
        """Before each prediction batch."""

    def on_predict_batch_end(self, step: int, logs: Logs = None) -> None:
        """After each prediction batch."""


class CallbackList:
    """Callbacks that hear each event in order. A mode is "train", "eval" or "predict"."""

    def __init__(self, callbacks: Iterable[Callback] = ()) -> None:
        self.callbacks = list(callbacks)

    def append(self, callback: Callback) -> None:
        self.callbacks.append(callback)

    def __iter__(self) -> Iterator[Callback]:
        return iter(self.callbacks)

    def _tell(self, event: str, *details: Any) -> None:
        for listener in self.callbacks:
            getattr(listener, event)(*details)

    def set_params(self, params: dict[str, Any]) -> None:
        self._tell("set_params", params)

    def set_model(self, model: Any) -> None:
        self._tell("set_model", model)

    def on_begin(self, mode: str, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_begin", logs)

    def on_end(self, mode: str, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_end", logs)

    def on_epoch_begin(self, epoch: int | None = None, logs: Logs = None) -> None:
        self._tell("on_epoch_begin", epoch, logs)

    def on_epoch_end(self, epoch: int | None = None, logs: Logs = None) -> None:
        self._tell("on_epoch_end", epoch, logs)

    def on_batch_begin(self, mode: str, step: int | None = None, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_batch_begin", step, logs)

    def on_batch_end(self, mode: str, step: int | None = None, logs: Logs = None) -> None:
        self._tell(f"on_{mode}_batch_end", step, logs)
