"""The geometry of convolution, pooling and resizing. Tables are built on first use, so sizes may be unknown."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np

from paddle_backends.thresholds import LONGEST_CACHED_AXIS
from paddle_backends.unknown import certainly, same_shape

Ints: TypeAlias = tuple[int, ...]
Slices: TypeAlias = tuple[slice, ...]
Table: TypeAlias = tuple[np.ndarray, np.ndarray]
F = TypeVar("F", bound=Callable[..., Any])


def cached_if_short(make: F) -> F:
    """Cache `make(size, count, ...)`, but not for long axes, whose tables would pile up when lengths vary."""
    cached = lru_cache(128)(make)

    def call(size: int, count: int, *rest: Any) -> Any:
        return (cached if certainly(size <= LONGEST_CACHED_AXIS) and certainly(count <= LONGEST_CACHED_AXIS) else make)(
            size, count, *rest
        )

    return cast(F, call)


def flat_positions(size: Sequence[int], positions: Sequence[np.ndarray]) -> np.ndarray:
    """From a [count, taps] table for each axis, the one for all the axes flattened. Both axes are row-major."""
    table = np.zeros((1, 1), np.intp)
    for length, along in zip(size, positions):
        table = (table[:, None, :, None] * length + along[:, None]).reshape(len(table) * len(along), -1)
    return table


@dataclass(frozen=True)
class Window:
    """A box that slides over the spatial axes of an [N, C, *size] array, to `counts` places on each.

    At place `i`, tap `t` reads position `i * stride + t * dilation - before`, which may lie outside.
    """

    size: Ints
    kernel: Ints
    stride: Ints
    dilation: Ints
    before: Ints
    counts: Ints

    @cached_property
    def after(self) -> Ints:
        """How far the last place reaches past the end; negative if it stops short."""
        axes = zip(self.size, self.kernel, self.stride, self.dilation, self.before, self.counts)
        return tuple([(count - 1) * s + (k - 1) * d + 1 - before - size for size, k, s, d, before, count in axes])

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether padding both ends by `before` gives these counts."""
        return all([0 <= before - after < s for before, after, s in zip(self.before, self.after, self.stride)])

    @cached_property
    def is_pointwise(self) -> bool:
        """Whether each position is read once, by the place of the same index."""
        return self.size == self.counts and set(self.kernel + self.stride) == {1} and not any(self.before)

    @cached_property
    def is_whole(self) -> bool:
        """Whether there is certainly just one place, which covers every position."""
        ones, zeros = (1,) * len(self.size), (0,) * len(self.size)
        return same_shape(self.kernel + self.counts + self.before, self.size + ones + zeros)

    @cached_property
    def is_tiling(self) -> bool:
        """Whether the places lie side by side and cover every position."""
        return self.kernel == self.stride and set(self.dilation) == {1} and not any(self.before + self.after)

    @cached_property
    def taps(self) -> list[tuple[Ints, Slices, Slices]]:
        """Each tap that ever lies inside, in row-major order, with those places and the positions it reads there."""
        axes = []
        for size, k, s, d, before, count in zip(
            self.size, self.kernel, self.stride, self.dilation, self.before, self.counts
        ):
            taps = []
            for tap in range(k):
                offset = tap * d - before
                first, last = max(0, -(offset // s)), min(count - 1, (size - 1 - offset) // s)
                if first <= last:
                    taps.append((tap, slice(first, last + 1), slice(first * s + offset, last * s + offset + 1, s)))
            axes.append(taps)
        return [tuple(zip(*choice)) for choice in itertools.product(*axes)]

    @cached_property
    def by_axis(self) -> list[Window]:
        """Windows that slide along one axis each. One after the other, they cover what this one does."""
        windows = []
        for axis in range(len(self.size)):
            pairs = (self.kernel, 1), (self.stride, 1), (self.dilation, 1), (self.before, 0)
            settings = [tuple([own if at == axis else idle for at, own in enumerate(each)]) for each, idle in pairs]
            size, counts = (self.counts[:done] + self.size[done:] for done in (axis, axis + 1))
            windows.append(Window(size, settings[0], settings[1], settings[2], settings[3], counts))
        return windows

    def rows(self, start: int, stop: int) -> Window:
        """Only the places from `start` to `stop` on the first spatial axis."""
        before = (self.before[0] - start * self.stride[0], *self.before[1:])
        return Window(self.size, self.kernel, self.stride, self.dilation, before, (stop - start, *self.counts[1:]))


@dataclass(frozen=True, eq=False)
class Bins:
    """`count` ranges on an axis of length `size`. `build` gives their starts and ends, which may lie outside."""

    size: int
    count: int
    build: Callable[[], Table]

    @cached_property
    def bounds(self) -> Table:
        starts, ends = self.build()
        return starts.clip(0, self.size), ends.clip(0, self.size)

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.bounds[1] - self.bounds[0]

    @cached_property
    def has_empty(self) -> bool:
        return not self.lengths.all()

    @cached_property
    def positions(self) -> np.ndarray:
        """A row for each bin; short ones repeat their last position."""
        starts, ends = self.bounds
        steps = np.arange(self.lengths.max(initial=1))
        return np.minimum(starts[:, None] + steps, ends[:, None] - 1).clip(0)


@dataclass(frozen=True, eq=False)
class AxisMap:
    """A sparse linear map from an axis of length `size` to one of length `count`.

    `build` gives positions and weights, both [count, taps]. Result `i` is the weighted sum over row `i`.
    """

    size: int
    count: int
    build: Callable[[], Table]

    @cached_property
    def table(self) -> Table:
        return self.build()

    @cached_property
    def only_selects(self) -> bool:
        weights = self.table[1]
        return weights.shape[1] == 1 and bool((weights == 1).all())

    @cached_property
    def idle(self) -> list[np.ndarray]:
        """For each tap, the results in which it weighs 0. An infinity or NaN that it reads must not reach them."""
        return [np.flatnonzero(weights == 0) for weights in self.table[1].T]

    @cached_property
    def transposed(self) -> AxisMap:
        return AxisMap(self.count, self.size, self._by_column)

    def _by_column(self) -> Table:
        positions, weights = self.table
        rows, taps = np.nonzero(weights)
        order = np.argsort(positions[rows, taps], kind="stable")
        rows, taps = rows[order], taps[order]
        columns = positions[rows, taps]
        slots = np.arange(len(columns)) - np.searchsorted(columns, columns)
        shape = (self.size, slots.max(initial=0) + 1)
        new_positions, new_weights = np.zeros(shape, np.int64), np.zeros(shape)
        new_positions[columns, slots], new_weights[columns, slots] = rows, weights[rows, taps]
        return new_positions, new_weights
