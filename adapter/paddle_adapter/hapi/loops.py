"""Passes over a data set, with the callbacks told of each step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from paddle_adapter.core.nests import listed
from paddle_adapter.hapi.callbacks import CallbackList
from paddle_adapter.io import DataLoader, Dataset, DistributedBatchSampler, IterableDataset
from paddle_adapter.utils import flatten

if TYPE_CHECKING:
    from paddle_adapter.hapi.model import Model


def loader_of(data: Any, batch_size: int, num_workers: int, shuffle: bool = False, drop_last: bool = False) -> Any:
    """Batches of a Dataset. Anything else is taken to give batches already."""
    if isinstance(data, IterableDataset):
        return DataLoader(data, batch_size=batch_size, drop_last=drop_last, num_workers=num_workers)
    if isinstance(data, Dataset):
        # Paddle's sampler, whose order depends on the epoch alone.
        sampler = DistributedBatchSampler(
            data, batch_size, num_replicas=1, rank=0, shuffle=shuffle, drop_last=drop_last
        )
        return DataLoader(data, batch_sampler=sampler, num_workers=num_workers)
    if not isinstance(data, Iterable):
        raise TypeError(f"Model needs a Dataset, a DataLoader or an iterable of batches, not {type(data).__name__}")
    return data


def length_of(loader: Any, limit: int | None = None) -> int | None:
    """How many batches a pass will take, if that is known."""
    if limit is not None and limit < 1:
        raise AssertionError(f"num_iters must be 1 or more, not {limit}")
    try:
        return min(len(loader), limit or len(loader))
    except (TypeError, ValueError, RuntimeError):
        return None


def batches(
    loader: Any, callbacks: CallbackList, mode: str, logs: dict[str, Any], limit: int | None = None
) -> Iterator[tuple[int, list[Any]]]:
    """Each step with its flattened batch, between the callbacks' events for it."""
    for step, batch in enumerate(islice(loader, limit)):
        fields = flatten(batch)
        callbacks.on_batch_begin(mode, step, logs)
        yield step, fields
        shape = getattr(fields[0], "shape", None)
        logs.update(step=step, batch_size=shape[0] if shape else 1)
        callbacks.on_batch_end(mode, step, logs)


def scored_pass(
    model: Model, loader: Any, callbacks: CallbackList, mode: str, limit: int | None = None, accumulate: int = 1
) -> dict[str, Any]:
    """Train or evaluate on up to `limit` batches, and give the last logs."""
    logs: dict[str, Any] = {}
    length, names = length_of(loader, limit), model._metrics_name()
    is_due = True
    model._reset_metrics()
    for step, fields in batches(loader, callbacks, mode, logs, limit):
        count = model._input_count(len(fields))
        if mode == "train":
            is_due = (step + 1) % accumulate == 0 or step + 1 == length
            result = model.train_batch(fields[:count], fields[count:], is_due)
        else:
            result = model.eval_batch(fields[:count], fields[count:])
        figures = [figure for metric in model._metrics for figure in listed(metric.accumulate())]
        if model._loss is not None:
            losses = result[0] if model._metrics else result
            figures.insert(0, [loss.item() if loss.size == 1 else loss.mean().item() for loss in losses])
        if len(figures) != len(names):
            raise ValueError(f"The metrics give {len(figures)} figures for the {len(names)} names {names}")
        logs.update(zip(names, figures))
    if not logs:
        raise ValueError(
            f"The {mode} data gave no batch. Is it empty, below one batch with drop_last, or a spent iterator?"
        )
    if not is_due:  # the loader did not say which batch was its last
        model._update()
    model._reset_metrics()
    return logs
