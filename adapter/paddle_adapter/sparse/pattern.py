"""Where a sparse tensor's values lie. Positions have no gradient, so they are worked out on the host, once."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from paddle_adapter.core import Backend, DataType, Tensor, invalid, wrap
from paddle_backends import load_backend
from paddle_backends.extras.ordering import first_in_order

Sizes = tuple[int, ...]


def check_countable(sizes: Sequence[int]) -> None:
    if math.prod(sizes) >= 2**63:
        raise invalid(f"A sparse tensor needs fewer than 2**63 positions, but got the sizes {list(sizes)}")


def raveled(coordinates: Any, sizes: Sequence[int]) -> np.ndarray:
    """The row-major position of each column of `coordinates`."""
    keys = coordinates[0]
    for axis in range(1, len(sizes)):
        keys = keys * sizes[axis]
        keys += coordinates[axis]
    return keys


def unraveled(keys: np.ndarray, sizes: Sequence[int]) -> np.ndarray:
    coordinates = np.empty((len(sizes), len(keys)), np.int64)
    for axis in range(len(sizes) - 1, 0, -1):
        quotient = keys // sizes[axis]
        np.subtract(keys, quotient * sizes[axis], coordinates[axis])
        keys = quotient
    coordinates[0] = keys
    return coordinates


def stable_order(keys: np.ndarray) -> np.ndarray:
    return first_in_order(load_backend("numpy"), keys, len(keys), 0, False)


class Groups(NamedTuple):
    keys: np.ndarray
    """Distinct, and rising."""
    slots: np.ndarray
    """The group of each of the keys that were given."""
    order: np.ndarray
    """What sorts those."""


def grouped(keys: np.ndarray) -> Groups:
    order = stable_order(keys)
    ordered, is_first, slots = keys[order], np.ones(len(keys), bool), np.empty_like(order)
    np.not_equal(ordered[1:], ordered[:-1], is_first[1:])
    slots[order] = is_first.cumsum() - 1
    return Groups(ordered[is_first], slots, order)


class Rows(NamedTuple):
    """A batch of matrices as one block-diagonal matrix in CSR form."""

    order: Tensor | None
    """What puts the values in row order, unless they are."""
    columns: Tensor
    starts: Tensor


@dataclass(eq=False)
class Pattern:
    """It never changes, so tensors share it, and with it all that has been derived from it."""

    b: Backend
    sizes: Sizes
    """Of the sparse axes, which come first."""
    coordinates: np.ndarray
    """int64, with a row for each of those axes and a column for each value. CSR has them in row order."""
    is_csr: bool = False
    index_dtype: DataType = DataType.INT64
    """In which users see them."""
    rulebooks: dict[Any, Any] = field(default_factory=dict, init=False)
    """Of submanifold convolutions, by their windows."""

    def __len__(self) -> int:
        return self.coordinates.shape[1]

    def tensor(self, index: np.ndarray) -> Tensor:
        """Positions for ops to read."""
        return wrap(self.b, self.b.from_host(index))

    def at(self, sizes: Sizes, coordinates: np.ndarray) -> Pattern:
        """Another pattern of this kind."""
        return Pattern(self.b, sizes, coordinates, self.is_csr, self.index_dtype)

    def at_keys(self, sizes: Sizes, keys: np.ndarray) -> Pattern:
        pattern = self.at(sizes, unraveled(keys, sizes))
        pattern.keys = keys
        return pattern

    def in_layout(self, is_csr: bool) -> Pattern:
        return (
            self if is_csr == self.is_csr else Pattern(self.b, self.sizes, self.coordinates, is_csr, self.index_dtype)
        )

    def equals(self, other: Pattern) -> bool:
        return self is other or (self.sizes == other.sizes and np.array_equal(self.coordinates, other.coordinates))

    @cached_property
    def keys(self) -> np.ndarray:
        return raveled(self.coordinates, self.sizes)

    @cached_property
    def is_coalesced(self) -> bool:
        return bool((self.keys[1:] > self.keys[:-1]).all())

    @cached_property
    def merged(self) -> tuple[Pattern, Groups]:
        """The distinct positions in order, and how these map to them."""
        groups = grouped(self.keys)
        pattern = self.at_keys(self.sizes, groups.keys)
        pattern.is_coalesced = True
        return pattern, groups

    def row_counts(self) -> np.ndarray:
        return np.bincount(raveled(self.coordinates, self.sizes[:-1]), minlength=math.prod(self.sizes[:-1]))

    def block_columns(self) -> np.ndarray:
        """The column of each value, where those of each matrix follow those of the one before."""
        return raveled([*self.coordinates[:-2], self.coordinates[-1]], (*self.sizes[:-2], self.sizes[-1]))

    @cached_property
    def rows(self) -> Rows:
        rows, columns, order = raveled(self.coordinates, self.sizes[:-1]), self.block_columns(), None
        if not self.is_csr and (rows[1:] < rows[:-1]).any():
            order = stable_order(rows)
            columns = columns[order]
        dtype = np.int32 if max(len(self), math.prod(self.sizes[:-2]) * self.sizes[-1]) < 2**31 else np.int64
        columns, starts = columns.astype(dtype), np.zeros(math.prod(self.sizes[:-1]) + 1, dtype)
        self.row_counts().cumsum(out=starts[1:])
        return Rows(None if order is None else self.tensor(order), self.tensor(columns), self.tensor(starts))
