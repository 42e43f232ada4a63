"""Cutting a tensor apart along an axis."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    IntLike,
    IntsLike,
    Tensor,
    Unknown,
    as_axis,
    as_int,
    as_ints,
    asserted,
    certainly,
    filled_like,
    invalid,
    op,
    primitive,
    smallest,
)
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.core.tape import Node, attach_all, edge, grad_enabled
from paddle_adapter.tensor.manipulation.joining import cut, stacked
from paddle_adapter.tensor.manipulation.slices import ALL, along, sliced
from paddle_adapter.tensor.manipulation.subscripts import getitem
from paddle_backends.extras import layout

__all__ = ["chunk", "dsplit", "hsplit", "split", "tensor_split", "unbind", "unstack", "vsplit"]


def _existing_axis(name: str, x: Tensor, axis: Any) -> int:
    rank = x._array.ndim
    if not rank:
        raise invalid(f"{name} needs a tensor of 1 or more axes, but got a 0-D one")
    return as_axis(axis, rank, name)


def _split(name: str, x: Tensor, sections: Any, axis: Any) -> list[Tensor]:
    at = _existing_axis(name, x, axis)
    length = x._array.shape[at]
    if isinstance(sections, (int, np.integer, Unknown)):
        sections = int(sections)  # the number of results cannot stay unknown
        if sections <= 0 or length % sections != 0:
            raise asserted(f"{name} cannot cut axis {at} of shape {list(x._shape)} into {sections} equal parts")
        return list(cut(x, axis=at, sizes=[length // sections] * sections))
    asked = as_ints(sections, "A section")
    sizes = list(asked)
    if -1 in sizes:
        sizes[sizes.index(-1)] = length - sum(sizes) - 1
    if not sizes or sum(sizes) != length or smallest(*sizes) < 0:
        raise asserted(f"{name} cannot cut axis {at} of shape {list(x._shape)} into sections {list(asked)}")
    return list(cut(x, axis=at, sizes=sizes))


@op(aliases={"dim": None, "input": None})
def split(x: Tensor, num_or_sections: IntsLike, axis: IntLike = 0, name: str | None = None) -> list[Tensor]:
    """Copies of that many equal parts, or of parts of these sizes, where one may be -1.

    An integer is the number of parts, not their size as in PyTorch, and must divide the axis evenly.

    >>> [part.tolist() for part in paddle.split(paddle.arange(6), 2)]
    [[0, 1, 2], [3, 4, 5]]
    """
    return _split("split", x, num_or_sections, axis)


@op
def chunk(x: Tensor, chunks: int, axis: IntLike = 0, name: str | None = None) -> list[Tensor]:
    """Copies of `chunks` equal parts.

    Unlike in PyTorch, `chunks` must divide the axis evenly. `tensor_split` allows a remainder.

    >>> [part.tolist() for part in paddle.chunk(paddle.arange(4), 2)]
    [[0, 1], [2, 3]]
    """
    return _split("chunk", x, as_int(chunks, "The chunks of chunk"), axis)


@op
def split_with_sizes(self: Tensor, split_sizes: Sequence[int], dim: int = 0) -> list[Tensor]:
    """Views of parts of these sizes."""
    if any([size < 0 for size in split_sizes]):
        raise invalid(f"split_with_sizes needs sizes of 0 or more, but got {list(split_sizes)}")
    at, sizes = _existing_axis("split_with_sizes", self, dim), as_ints(split_sizes, "A size of split_with_sizes")
    if not sizes or sum(sizes) != self._shape[at]:
        raise invalid(f"split_with_sizes cannot cut axis {at} of shape {list(self._shape)} into {list(sizes)}")
    return tensor_split(self, list(itertools.accumulate(sizes[:-1])), at)


@op(aliases=dict.fromkeys(["indices_or_sections", "indices", "sections"], "num_or_indices"))
def tensor_split(
    x: Tensor, num_or_indices: int | Sequence[int], axis: IntLike = 0, name: str | None = None
) -> list[Tensor]:
    """Copies of that many nearly equal parts, or views of the parts between these positions."""
    at = _existing_axis("tensor_split", x, axis)
    if isinstance(num_or_indices, list | tuple | range) or getattr(num_or_indices, "ndim", 0) > 0:
        edges = [0, *as_ints(num_or_indices, "An index of tensor_split"), None]
        return [getitem(x, along(at, slice(start, end))) for start, end in itertools.pairwise(edges)]
    count, length = as_int(num_or_indices, "The num_or_indices of tensor_split"), x._shape[at]
    if count <= 0:
        raise invalid(f"tensor_split needs 1 or more parts, but got {count}")
    if certainly(count > length):
        check_repeats(count, "The number of parts")
    return list(cut(x, axis=at, sizes=[(length + count - 1 - part) // count for part in range(count)]))


def _split_of_rank(name: str, x: Tensor, num_or_indices: Any, rank: int, axis: int) -> list[Tensor]:
    if x.ndim < rank:
        raise invalid(f"{name} needs {rank} or more axes, but got the shape {list(x._shape)}")
    return tensor_split(x, num_or_indices, axis)


@op
def hsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the second axis, or along a vector."""
    return _split_of_rank("hsplit", x, num_or_indices, 1, min(x.ndim - 1, 1))


@op
def vsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the first of two or more axes."""
    return _split_of_rank("vsplit", x, num_or_indices, 2, 0)


@op
def dsplit(x: Tensor, num_or_indices: int | Sequence[int], name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the third axis."""
    return _split_of_rank("dsplit", x, num_or_indices, 3, 2)


def _stack_gradients(g: Sequence[Tensor | None], axis: int) -> Tensor:
    like = next(part for part in g if part is not None)
    zeros = filled_like(like, 0) if any([part is None for part in g]) else None
    return stacked(*[zeros if part is None else part for part in g], axis=axis)


@primitive(_stack_gradients)
def _unstacked(b: Backend, x: Array, *, axis: int, count: int) -> list[Array]:
    shape = (*x.shape[:axis], *x.shape[axis + 1 :])
    return [b.xp.reshape(part, shape) for part in layout.cut(b, x, [1] * count, axis)]


@op
def unstack(x: Tensor, axis: int = 0, num: int | None = None) -> list[Tensor]:
    """A copy of each position of an axis. `num`, if given, is its length."""
    at = _existing_axis("unstack", x, axis)
    length = x._shape[at]
    if num is not None and num != length:
        raise invalid(f"unstack got num={num} for an axis of length {length}")
    count = operator.index(length if num is None else num)
    return list(_unstacked(x, axis=at, count=count)) if count else []


@op
def unbind(input: Tensor, axis: int = 0) -> list[Tensor]:
    """A view of each position of an axis."""
    at = _existing_axis("unbind", input, axis)
    count = input._shape[at]
    before = (ALL,) * at
    parts = [sliced(input, key=before + (position, ...)) for position in range(count)]
    if not input.stop_gradient and grad_enabled():
        # One node for all, or each part's gradient would be padded to the whole shape.
        node = Node("unbind", (edge(input),), lambda g, _: (_stack_gradients(list(map(g.get, range(count))), at),))
        attach_all(parts, node)
    return parts


class Unsized(AssertionError, TypeError):
    """Paddle raises the first; code that probes for a length expects the second."""


def rows(x: Tensor) -> Iterator[Tensor]:
    """A view of each position of the first axis."""
    positions = range(length(x))
    return map(partial(getitem, x), positions) if x.stop_gradient else iter(unbind(x))


def length(x: Tensor) -> int:
    """The length of the first axis."""
    shape = x._array.shape
    if not shape:
        raise Unsized("A 0-D tensor has no length and cannot be iterated over")
    return shape[0]
