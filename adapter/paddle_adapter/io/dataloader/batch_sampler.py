"""Samplers that give lists of indices."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from paddle_adapter.core import as_int
from paddle_adapter.io.batch import batches
from paddle_adapter.io.dataloader.dataset import IterableDataset
from paddle_adapter.io.dataloader.sampler import RandomSampler, Sampler, SequenceSampler


def check_batching(batch_size: object, shuffle: object, drop_last: object) -> None:
    if not isinstance(batch_size, int | np.integer) or batch_size <= 0:
        raise AssertionError(f"batch_size must be a positive integer, not {batch_size!r}")
    if not isinstance(shuffle, bool) or not isinstance(drop_last, bool):
        raise AssertionError(f"shuffle and drop_last must be bools, not {shuffle!r} and {drop_last!r}")


class BatchSampler(Sampler[list[int]]):
    """The indices of `dataset`, or those that `sampler` gives, in lists of `batch_size`.

    Give `dataset` or `sampler`, not both; `shuffle` goes only with `dataset`. A `DataLoader` takes it as
    `batch_sampler`.

    >>> list(paddle.io.BatchSampler(range(5), batch_size=2, drop_last=True))
    [[0, 1], [2, 3]]
    """

    _acc_steps = 1

    def __init__(
        self,
        dataset: Any = None,
        sampler: Iterable[int] | None = None,
        shuffle: bool = False,
        batch_size: int = 1,
        drop_last: bool = False,
    ) -> None:
        check_batching(batch_size, shuffle, drop_last)
        if (dataset is None) == (sampler is None):
            raise AssertionError("BatchSampler takes either a dataset or a sampler")
        if isinstance(dataset, IterableDataset):
            raise AssertionError("An IterableDataset has no indices to sample")
        if sampler is None:
            sampler = RandomSampler(dataset) if shuffle else SequenceSampler(dataset)
        elif shuffle or not isinstance(sampler, Iterable):
            raise AssertionError("sampler must be iterable, and sets the order itself: leave shuffle False")
        self.sampler: Any = sampler
        self.batch_size, self.shuffle, self.drop_last = batch_size, shuffle, drop_last

    def __iter__(self) -> Iterator[list[int]]:
        return batches(self.sampler, self.batch_size * self._acc_steps, self.drop_last)

    def _count(self, samples: int) -> int:
        size = self.batch_size * self._acc_steps
        return samples // size if self.drop_last else -(-samples // size)

    def __len__(self) -> int:
        return self._count(len(self.sampler))


class DistributedBatchSampler(BatchSampler):
    """One rank's share of each batch. The first samples repeat until every rank has as many.

    `batch_size` is for one rank. `num_replicas` and `rank` default to those of the job. With `shuffle`, the order
    depends only on the epoch, which `set_epoch` sets, so all ranks agree on it.

    >>> list(paddle.io.DistributedBatchSampler(range(7), batch_size=2, num_replicas=2, rank=1))
    [[2, 3], [6, 0]]
    """

    def __init__(
        self,
        dataset: Any,
        batch_size: int,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = False,
        drop_last: bool = False,
    ) -> None:
        check_batching(batch_size, shuffle, drop_last)
        self.nranks = int(os.environ.get("PADDLE_TRAINERS_NUM", 1)) if num_replicas is None else num_replicas
        self.local_rank = int(os.environ.get("PADDLE_TRAINER_ID", 0)) if rank is None else rank
        self.nranks, self.local_rank = as_int(self.nranks, "num_replicas"), as_int(self.local_rank, "rank")
        if not 0 <= self.local_rank < self.nranks:
            raise AssertionError(f"There is no rank {self.local_rank} among {self.nranks} replicas")
        self.dataset, self.batch_size, self.shuffle, self.drop_last = dataset, batch_size, shuffle, drop_last
        self.epoch = 0
        self.num_samples = -(-len(dataset) // self.nranks)
        self.total_size = self.num_samples * self.nranks

    def __iter__(self) -> Iterator[list[int]]:
        order = np.resize(np.arange(len(self.dataset)), self.total_size)
        if self.shuffle:
            np.random.RandomState(self.epoch).shuffle(order)
            self.epoch += 1
        # Ranks take turns at whole batches, then share what is left evenly.
        whole = self.num_samples // self.batch_size * self.batch_size * self.nranks
        own = order[:whole].reshape(-1, self.nranks, self.batch_size)[:, self.local_rank].ravel().tolist()
        own += np.split(order[whole:], self.nranks)[self.local_rank].tolist()
        return batches(own, self.batch_size * self._acc_steps, self.drop_last)

    def __len__(self) -> int:
        return self._count(self.num_samples)

    def set_epoch(self, epoch: int) -> None:
        """Choose the next shuffle, the same on every rank."""
        self.epoch = epoch
