"""Cutting a stream of samples into lists."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from paddle_adapter.core.blame import checked
from paddle_adapter.core.early_checks import check_callable

T = TypeVar("T")


def batches(items: Iterable[T], size: int, drop_last: bool) -> Iterator[list[T]]:
    remaining = iter(items)
    while (found := list(islice(remaining, size))) and not (drop_last and len(found) < size):
        yield found


@checked
def batch(
    reader: Callable[[], Iterable[T]], batch_size: int, drop_last: bool = False
) -> Callable[[], Iterator[list[T]]]:
    """A reader that gives the samples of `reader` in lists of `batch_size`."""
    check_callable(reader, "The reader of batch")
    size = int(batch_size)
    if size <= 0:
        raise ValueError(f"batch_size must be a positive integer, not {batch_size}")
    return lambda: batches(reader(), size, drop_last)
