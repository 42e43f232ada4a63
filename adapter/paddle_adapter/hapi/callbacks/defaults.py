"""Completing the user's callbacks with those that every run has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from paddle_adapter.core.nests import listed
from paddle_adapter.hapi.callbacks.base import Callback, CallbackList
from paddle_adapter.hapi.callbacks.progress import ProgBarLogger
from paddle_adapter.hapi.callbacks.training import EarlyStopping, LRScheduler, ModelCheckpoint


def config_callbacks(
    callbacks: Callback | Sequence[Callback] | None = None,
    model: Any = None,
    batch_size: int | None = None,
    epochs: int | None = None,
    steps: int | None = None,
    log_freq: int = 2,
    verbose: int = 2,
    save_freq: int = 1,
    save_dir: str | None = None,
    metrics: Sequence[str] | None = None,
    mode: str = "train",
) -> CallbackList:
    """`callbacks`, with a progress log, a checkpointer and a schedule stepper unless it has them."""
    chosen = listed(callbacks)

    def of_kind(kind: type) -> list[Any]:
        return [callback for callback in chosen if isinstance(callback, kind)]

    if verbose and not of_kind(ProgBarLogger):
        chosen.insert(0, ProgBarLogger(log_freq, verbose))
    if not of_kind(ModelCheckpoint):
        chosen.append(ModelCheckpoint(save_freq, save_dir))
    if not of_kind(LRScheduler):
        chosen.append(LRScheduler())
    for stopper in of_kind(EarlyStopping):
        stopper.save_dir = save_dir
    names = [] if mode == "test" else list(metrics or ())
    together = CallbackList(chosen)
    together.set_model(model)
    together.set_params(
        {"batch_size": batch_size, "epochs": epochs, "steps": steps, "verbose": verbose, "metrics": names}
    )
    return together
