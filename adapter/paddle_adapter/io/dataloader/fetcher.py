"""Reading batches from a dataset."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.io.batch import batches
from paddle_adapter.io.dataloader.dataset import IterableDataset

END = "end"
BATCH = "batch"


@dataclass
class Fetcher:
    dataset: Any
    collate: Callable[[Any], Any] | None
    batch_size: int | None
    """None if samples are not put into batches."""
    drop_last: bool
    stream: Iterator[Any] | None = None
    is_stopped: bool = False
    """Set from another thread, to give up the batch after the sample in hand."""

    def fetch(self, task: Any) -> tuple[str, Any]:
        """`(BATCH, batch)` for an index or a list of them. For a stream, the next batch or `(END, None)`."""
        with eagerly():
            if not isinstance(self.dataset, IterableDataset):
                dataset = self.dataset
                samples = dataset[task] if self.batch_size is None else [dataset[index] for index in self._live(task)]
            elif (samples := next(self._stream(restart=task), self)) is self:
                return END, None
            if self.is_stopped:
                return END, None
            return BATCH, self.collate(samples) if self.collate else samples

    def close(self) -> None:
        """Let a stream's generator run its `finally` blocks, which the end of a worker would skip."""
        self.stream = None

    def _live(self, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            yield item
            if self.is_stopped:
                return

    def _stream(self, restart: bool) -> Iterator[Any]:
        if restart or self.stream is None:
            samples = self._live(self.dataset)
            self.stream = iter(
                samples if self.batch_size is None else batches(samples, self.batch_size, self.drop_last)
            )
        return self.stream
