"""Datasets, and ways to combine and split them."""

from __future__ import annotations

import bisect
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, Generic, TypeVar

from paddle_adapter.core import Tensor, wrong_type
from paddle_adapter.core.blame import checked, checked_class
from paddle_adapter.core.early_checks import check_collection
from paddle_adapter.core.generator import Generator, default_generator

T = TypeVar("T")


class Dataset(Generic[T]):
    """Samples by position. A subclass defines `__getitem__` and `__len__`.

    A sample is a number, an array or a tensor, or a tuple or dict of them. A `DataLoader` stacks them into batches.

    >>> class Squares(paddle.io.Dataset):
    ...     def __getitem__(self, index):
    ...         return index * index
    ...     def __len__(self):
    ...         return 4
    >>> [batch.tolist() for batch in paddle.io.DataLoader(Squares(), batch_size=2)]
    [[0, 1], [4, 9]]
    """

    def __init__(self) -> None:
        pass

    def __getitem__(self, idx: int) -> T:
        raise NotImplementedError(f"{type(self).__name__} does not define __getitem__")

    def __len__(self) -> int:
        raise NotImplementedError(f"{type(self).__name__} does not define __len__")


class _NoLength(RuntimeError, TypeError):
    """Paddle raises RuntimeError; `list()` and progress bars expect TypeError."""


class IterableDataset(Dataset[T]):
    """A stream of samples. A subclass defines `__iter__`; each worker of a loader iterates its own copy.

    So with several workers, each sample comes that many times, unless `__iter__` picks its share by `get_worker_info`.
    A loader cannot shuffle it.

    >>> class Countdown(paddle.io.IterableDataset):
    ...     def __iter__(self):
    ...         yield from (3, 2, 1)
    >>> [batch.tolist() for batch in paddle.io.DataLoader(Countdown(), batch_size=2)]
    [[3, 2], [1]]
    """

    def __iter__(self) -> Iterator[T]:
        raise NotImplementedError(f"{type(self).__name__} does not define __iter__")

    def __getitem__(self, idx: int) -> T:
        raise RuntimeError(f"{type(self).__name__} is an IterableDataset, so it cannot be indexed")

    def __len__(self) -> int:
        raise _NoLength(f"{type(self).__name__} is an IterableDataset, so it has no length")


def _checked(datasets: Iterable[Any], owner: str, *, iterable: bool) -> list[Any]:
    if isinstance(datasets, str):
        raise wrong_type(f"{owner} needs a list of datasets, not the text {datasets!r}")
    found = list(datasets)
    if not found:
        raise AssertionError(f"{owner} needs at least one dataset")
    for dataset in found:
        if isinstance(dataset, IterableDataset) != iterable:
            raise AssertionError(f"{owner} takes {'only' if iterable else 'no'} IterableDatasets")
    return found


@checked_class()
class TensorDataset(Dataset[tuple[Tensor, ...]]):
    """Sample `i` holds row `i` of each tensor."""

    def __init__(self, tensors: Sequence[Tensor]) -> None:
        lengths = [tensor.shape[0] for tensor in tensors]
        if len(set(lengths)) != 1:
            raise AssertionError(f"The tensors of a TensorDataset need one first dimension, but have {lengths}")
        self.tensors = tensors

    def __getitem__(self, index: int) -> tuple[Tensor, ...]:
        return tuple([tensor[index] for tensor in self.tensors])

    def __len__(self) -> int:
        return self.tensors[0].shape[0]


@checked_class()
class ComposeDataset(Dataset[tuple[Any, ...]]):
    """Sample `i` holds the fields of sample `i` of each dataset."""

    def __init__(self, datasets: Iterable[Dataset[Any]]) -> None:
        self.datasets = _checked(datasets, "ComposeDataset", iterable=False)
        lengths = [len(dataset) for dataset in self.datasets]
        if len(set(lengths)) != 1:
            raise AssertionError(f"The datasets of a ComposeDataset need one length, but have {lengths}")

    def __getitem__(self, idx: int) -> tuple[Any, ...]:
        samples = [dataset[idx] for dataset in self.datasets]
        return tuple(chain.from_iterable(s if isinstance(s, list | tuple) else [s] for s in samples))

    def __len__(self) -> int:
        return len(self.datasets[0])


@checked_class()
class ChainDataset(IterableDataset[Any]):
    """The streams of `datasets`, one after the other."""

    def __init__(self, datasets: Iterable[IterableDataset[Any]]) -> None:
        self.datasets = _checked(datasets, "ChainDataset", iterable=True)

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.datasets)


@checked_class()
class ConcatDataset(Dataset[T]):
    """The samples of `datasets`, one after the other."""

    def __init__(self, datasets: Iterable[Dataset[T]]) -> None:
        self.datasets = _checked(datasets, "ConcatDataset", iterable=False)
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[Any]) -> list[int]:
        return list(accumulate(map(len, sequence)))

    def __getitem__(self, idx: int) -> T:
        if not -len(self) <= idx < len(self):
            raise (ValueError if idx < 0 else IndexError)(f"Index {idx} is out of range for {len(self)} samples")
        idx %= len(self)
        part = bisect.bisect_right(self.cumulative_sizes, idx)
        return self.datasets[part][idx - (self.cumulative_sizes[part - 1] if part else 0)]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class Subset(Dataset[T]):
    """The samples of `dataset` at `indices`."""

    def __init__(self, dataset: Dataset[T], indices: Sequence[int]) -> None:
        check_collection(indices, "The indices of Subset")
        if not hasattr(dataset, "__getitem__"):
            raise wrong_type(f"The dataset of Subset must take an index, unlike a {type(dataset).__name__}")
        self.dataset, self.indices = dataset, indices

    def __getitem__(self, idx: int) -> T:
        try:
            position = self.indices[idx]
        except IndexError:
            raise IndexError(f"Index {idx} is out of range for {len(self)} samples") from None
        return self.dataset[position]

    def __len__(self) -> int:
        return len(self.indices)


@checked
def random_split(
    dataset: Dataset[T], lengths: Sequence[int | float], generator: Generator | None = None
) -> list[Subset[T]]:
    """Disjoint random subsets. `lengths` holds counts, or fractions that add up to 1."""
    total = len(dataset)
    if min(lengths, default=0) < 0:
        raise ValueError(f"random_split got a negative length in {list(lengths)}")
    if math.isclose(sum(lengths), 1):
        counts = [math.floor(total * share) for share in lengths]
        for extra in range(total - sum(counts)):
            counts[extra % len(counts)] += 1
    else:
        counts = [int(length) for length in lengths]
    if sum(counts) != total:
        raise ValueError(f"The lengths {list(lengths)} add up neither to 1 nor to the dataset's {total} samples")
    order = (generator or default_generator).stream.permutation(total).tolist()
    return [Subset(dataset, order[end - count : end]) for count, end in zip(counts, accumulate(counts))]
