"""The loader."""

from __future__ import annotations

import itertools
import sys
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from paddle_adapter.core import PlaceLike, Tensor, as_int, backend_at
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.io.dataloader.batch_sampler import BatchSampler, check_batching
from paddle_adapter.io.dataloader.collate import as_tensors, default_collate_fn
from paddle_adapter.io.dataloader.dataset import IterableDataset
from paddle_adapter.io.dataloader.fetcher import END, Fetcher
from paddle_adapter.io.dataloader.worker import Crew, Worker, can_fork


@checked_class()
class DataLoader:
    """Batches of a dataset as tensors, made in this process or in `num_workers` others.

    `use_buffer_reader`, `reader_buffer_size` and `use_shared_memory` tune Paddle's transport, and change nothing. A
    `batch_sampler` takes the place of `batch_size`, `shuffle` and `drop_last`. `collate_fn` turns a list of samples
    into a batch; the default stacks each field. The last batch may be short, unless `drop_last`.

    >>> dataset = paddle.io.TensorDataset([paddle.arange(5)])
    >>> [ids.tolist() for (ids,) in paddle.io.DataLoader(dataset, batch_size=2)]
    [[0, 1], [2, 3], [4]]
    """

    def __init__(
        self,
        dataset: Any,
        feed_list: Sequence[Tensor] | None = None,
        places: PlaceLike | Sequence[PlaceLike] | None = None,
        return_list: bool = True,
        batch_sampler: Iterable[Sequence[int]] | None = None,
        batch_size: int | None = 1,
        shuffle: bool = False,
        drop_last: bool = False,
        collate_fn: Callable[[Any], Any] | None = None,
        num_workers: int = 0,
        use_buffer_reader: bool = True,
        reader_buffer_size: int = 2,
        prefetch_factor: int = 2,
        use_shared_memory: bool = True,
        timeout: float = 0,
        worker_init_fn: Callable[[int], object] | None = None,
        persistent_workers: bool = False,
    ) -> None:
        check_repeats(as_int(num_workers, "num_workers"), "num_workers")
        if num_workers < 0 or timeout < 0 or prefetch_factor <= 0:
            raise AssertionError("num_workers and timeout cannot be negative, and prefetch_factor must be positive")
        if num_workers and not can_fork():
            warnings.warn(f"A DataLoader has no workers on {sys.platform}; using num_workers=0", stacklevel=2)
            num_workers = 0
        if not return_list and feed_list is None and is_recording():
            raise AssertionError("In static mode, return_list=False needs a feed_list to name the fields")
        if isinstance(dataset, IterableDataset):
            if shuffle or batch_sampler is not None:
                raise ValueError("An IterableDataset sets its own order: it takes no shuffle or batch_sampler")
            check_batching(1 if batch_size is None else batch_size, shuffle, drop_last)
        elif batch_sampler is not None:
            if batch_size != 1 or shuffle or drop_last:
                raise AssertionError("With a batch_sampler, leave batch_size, shuffle and drop_last unset")
        elif batch_size is not None:
            batch_sampler = BatchSampler(dataset, None, shuffle, batch_size, drop_last)
        self.places: list[Any] = list(places) if isinstance(places, list | tuple) else [places]
        if len(self.places) != 1:
            raise NotImplementedError("A DataLoader feeds one place; use a process for each")
        self.dataset, self.feed_list, self.return_list = dataset, feed_list, return_list
        self.batch_sampler: Any = batch_sampler
        self.batch_size, self.drop_last, self.collate_fn = batch_size, drop_last, collate_fn
        self.num_workers, self.prefetch_factor, self.timeout = num_workers, prefetch_factor, timeout
        self.use_buffer_reader, self.use_shared_memory = use_buffer_reader, use_shared_memory
        self.worker_init_fn, self._persistent_workers = worker_init_fn, persistent_workers
        self._shuffle = shuffle
        self._idle_crew: Crew | None = None

    def __len__(self) -> int:
        if isinstance(self.dataset, IterableDataset):
            raise _NoLength("A DataLoader over an IterableDataset has no length")
        return len(self.dataset if self.batch_sampler is None else self.batch_sampler)

    def __iter__(self) -> Iterator[Any]:
        return _DataLoaderIterBase(self, self._batches())

    __call__ = __iter__

    def _batches(self) -> Iterator[Any]:
        collate = self.collate_fn or (None if self.batch_size is None else default_collate_fn)
        fetcher = Fetcher(self.dataset, collate, self.batch_size, self.drop_last)
        b, fresh = backend_at(self.places[0]), self.num_workers > 0 or collate is default_collate_fn
        for batch in self._from_workers(fetcher) if self.num_workers else self._from_here(fetcher):
            batch = as_tensors(batch, b, fresh)
            if not self.return_list and self.feed_list is not None and is_recording():
                fields = batch if isinstance(batch, list) else [batch]
                batch = [{value.name: field for value, field in zip(self.feed_list, fields, strict=True)}]
            yield batch

    def _tasks(self, readers: int) -> Iterator[Any]:
        if isinstance(self.dataset, IterableDataset):  # each reader's first task starts its stream afresh
            return itertools.chain([True] * readers, itertools.repeat(False))
        if self.batch_sampler is not None:
            return iter(self.batch_sampler)
        return iter(np.random.permutation(len(self)).tolist() if self._shuffle else range(len(self)))

    def _from_here(self, fetcher: Fetcher) -> Iterator[Any]:
        for task in self._tasks(1):
            kind, batch = fetcher.fetch(task)
            if kind == END:
                return
            yield batch

    def _from_workers(self, fetcher: Fetcher) -> Iterator[Any]:
        crew, self._idle_crew = self._idle_crew, None
        if crew is None or not crew.stop.still_active():  # stopped at exit, or left behind by a fork
            crew = Crew(fetcher, self.num_workers, self.worker_init_fn)
        workers = crew.workers
        try:
            tasks = self._tasks(len(workers))
            turns: deque[Worker] = deque()

            def ask(worker: Worker) -> None:
                for task in itertools.islice(tasks, 1):
                    worker.ask(task, self.timeout)
                    turns.append(worker)

            for worker in workers * self.prefetch_factor:
                ask(worker)
            while turns:
                worker = turns.popleft()
                kind, batch = worker.answer(self.timeout)
                if kind != END:
                    ask(worker)
                    yield batch
            if self._persistent_workers:
                crew, self._idle_crew = self._idle_crew, crew
        finally:
            if crew is not None:
                crew.stop()


class _NoLength(ValueError, TypeError):
    """Paddle raises ValueError; `list()` and progress bars expect TypeError."""


class _DataLoaderIterBase:
    """One pass over a loader. Dropping it stops its workers."""

    def __init__(self, loader: DataLoader, batches: Iterator[Any]) -> None:
        self._loader, self._batches = loader, batches
        self._dataset, self._batch_sampler = loader.dataset, loader.batch_sampler

    def __iter__(self) -> _DataLoaderIterBase:
        return self

    def __next__(self) -> Any:
        return next(self._batches)

    def __len__(self) -> int:
        return len(self._loader)
