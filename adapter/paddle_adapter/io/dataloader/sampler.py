"""Orders in which to visit a dataset. As in Paddle, shuffling follows `numpy.random.seed`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Generic, TypeVar

import numpy as np

from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.early_checks import check_collection
from paddle_adapter.core.generator import Generator, default_generator

T = TypeVar("T")


@checked_class()
class Sampler(Generic[T]):
    """A subclass defines `__iter__`, which gives indices, and usually `__len__`."""

    def __init__(self, data_source: Any = None) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[T]:
        raise NotImplementedError(f"{type(self).__name__} does not define __iter__")


class SequenceSampler(Sampler[int]):
    """Every index, in order."""

    def __init__(self, data_source: Any) -> None:
        check_collection(data_source, "The data_source of SequenceSampler")
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler[int]):
    """Indices at random. `generator` is a `paddle.Generator` to draw with, or an iterator of the indices."""

    def __init__(
        self,
        data_source: Any,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Generator | Iterator[int] | None = None,
    ) -> None:
        if num_samples is None or generator is None:
            check_collection(data_source, "The data_source of RandomSampler")
        self.data_source, self.replacement = data_source, replacement
        self._num_samples, self.generator = num_samples, generator
        if not isinstance(replacement, bool):
            raise TypeError(f"replacement must be a bool, not {replacement!r}")
        if not isinstance(self.num_samples, int) or self.num_samples <= 0:
            raise ValueError(f"RandomSampler needs a positive number of samples, not {self.num_samples!r}")
        if generator is None and not len(data_source):
            raise ValueError("RandomSampler has no sample to draw from")
        if not replacement and self.num_samples > len(data_source):
            raise ValueError(f"Cannot draw {num_samples} of {len(data_source)} samples without replacement")

    @property
    def num_samples(self) -> int:
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        if self.generator is not None and not isinstance(self.generator, Generator):
            return islice(self.generator, self.num_samples)
        choose: Any = np.random.choice if self.generator is None else self.generator.stream.choice
        return iter(choose(len(self.data_source), self.num_samples, self.replacement).tolist())

    def __len__(self) -> int:
        return self.num_samples


class WeightedRandomSampler(Sampler[int]):
    """Indices drawn in proportion to `weights`: `num_samples` for each row, if it has two dimensions."""

    def __init__(self, weights: Any, num_samples: int, replacement: bool = True) -> None:
        if not isinstance(num_samples, int) or num_samples <= 0:
            raise ValueError(f"num_samples must be a positive integer, not {num_samples!r}")
        if not isinstance(replacement, bool):
            raise ValueError(f"replacement must be a bool, not {replacement!r}")
        np.asarray(weights, np.float64)  # text fails here, and not at the first draw
        self.weights, self.num_samples, self.replacement = weights, num_samples, replacement

    def _rows(self) -> np.ndarray:
        rows = np.atleast_2d(np.asarray(self.weights, np.float64))
        if rows.ndim > 2 or not np.isfinite(rows).all() or (rows < 0).any():
            raise AssertionError("weights must be finite and not negative, in one or two dimensions")
        needed = 1 if self.replacement else self.num_samples
        if (np.count_nonzero(rows, axis=1) < needed).any():
            raise AssertionError(f"Each row of weights needs at least {needed} positive values")
        return rows

    def __iter__(self) -> Iterator[int]:
        for row in self._rows():
            yield from np.random.choice(len(row), self.num_samples, self.replacement, row / row.sum()).tolist()

    def __len__(self) -> int:
        return self.num_samples * len(self._rows())


class SubsetRandomSampler(Sampler[int]):
    """The given indices, shuffled. This one follows `paddle.seed`."""

    def __init__(self, indices: Sequence[int]) -> None:
        if len(indices) == 0:
            raise ValueError("SubsetRandomSampler needs at least one index")
        self.indices = indices

    def __iter__(self) -> Iterator[int]:
        return (self.indices[at] for at in default_generator.stream.permutation(len(self)).tolist())

    def __len__(self) -> int:
        return len(self.indices)
