"""`x[key]` and `x[key] = value`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Backend,
    Number,
    Tensor,
    Unknown,
    as_int,
    as_type,
    broadcast,
    broadcast_shapes,
    certainly,
    computed,
    constant,
    copy,
    invalid,
    is_known,
    op,
    out_of_range,
    permuted,
    reshaped,
    same_shape,
    scalar_on,
    write,
    wrong_type,
)
from paddle_adapter.core.basic import inverse_order
from paddle_adapter.core.dtypes import bool_, int64
from paddle_adapter.core.inplace import needs_history
from paddle_adapter.core.memory import mark_written, prepare_write
from paddle_adapter.core.primitive import is_traced
from paddle_adapter.core.promotion import SCALAR_DTYPES
from paddle_adapter.core.tensor import mixed_backends
from paddle_adapter.tensor.manipulation.positions import outside, put_at, take_at, take_slices, write_at
from paddle_adapter.tensor.manipulation.shapes import flipped
from paddle_adapter.tensor.manipulation.slices import ALL, reversed_view, sliced, with_slice
from paddle_adapter.tensor.search.where import take_masked, true_positions, where

_PLAIN_BOUNDS = frozenset([int, type(None)])


def _plain(key: Any) -> tuple[Any, ...] | None:
    """A key of integers, None and forward slices, with one ellipsis. Backends with views read it as Paddle does."""
    items, dots = key if type(key) is tuple else (key,), 0
    for item in items:
        if type(item) is slice:
            step = item.step
            if type(item.start) not in _PLAIN_BOUNDS or type(item.stop) not in _PLAIN_BOUNDS:
                return None
            if step is not None and (type(step) is not int or step <= 0):
                return None
        elif item is ...:
            dots += 1
        elif type(item) is not int and item is not None:
            return None
    return (*items, ...) if not dots else items if dots == 1 else None


def _are_positions(key: Any, rank: int) -> bool:
    """Whether `key` is a tuple of int64 tensors for leading axes, as `take_at` takes them."""
    if type(key) is not tuple or not 0 < len(key) <= rank:
        return False
    return all([isinstance(item, Tensor) and item.dtype is int64 and item._array.ndim for item in key])


def _as_index(b: Backend, item: Any) -> Any:
    """An int, or a tensor of booleans or of one or more dimensions."""
    if not isinstance(item, Tensor):
        if hasattr(item, "__index__") and np.ndim(item) == 0 and np.asarray(item).dtype != bool:
            return operator.index(item)
        if not isinstance(item, list | tuple | range | np.ndarray | bool | np.bool_):
            raise invalid(f"A tensor cannot be indexed with a {type(item).__name__}")
        item = constant(b, list(item) if isinstance(item, range) else item)
        if 0 in item._shape and item.dtype is not bool_:
            return as_type(item, int64)
    if item.dtype.kind not in "bi":
        raise invalid(f"An index must hold integers or booleans, not {item.dtype.label}")
    if item.dtype is bool_:
        return item
    return as_type(item, int64) if item.ndim else as_int(item, "An index")


def _end_of_reversed(size: int, start: int | None, stop: int | None, step: int, last: bool) -> int:
    """Where the forward slice starts, or stops, that picks the same positions as a backward one."""
    picked = range(size)[start:stop:step]
    return 0 if not picked else picked[0] + 1 if last else picked[-1]


class _Key:
    """A subscript in three steps: a basic key, axes to reverse, then index tensors for some axes."""

    def __init__(self, x: Tensor, key: Any) -> None:
        self.basic: list[Any] = []
        self.reversed: list[int] = []
        self.indexed: list[int] = []
        self.indices: list[Tensor] = []
        self.rank = 0  # of the basic key's result so far
        items, used = [], 0
        for item in key if isinstance(key, tuple) else (key,):
            if item is not None and item is not ...:
                if type(item) not in (int, slice, Unknown):
                    item = _as_index(x._backend, item)
                used += item.ndim if isinstance(item, Tensor) and item.dtype is bool_ else 1
            items.append(item)
        shape = x._shape
        spare = len(shape) - used
        if spare < 0:
            error = out_of_range if int in map(type, items) else invalid
            raise error(f"Too many indices ({used}) for a tensor of shape {list(shape)}")
        axis = 0
        for item in items:
            if type(item) is slice:
                self._slice(item, shape[axis])
                axis += 1
            elif item is None:
                self._keep(None)
            elif item is ...:
                if spare < 0:
                    raise invalid("An index may hold only one ellipsis")
                self.basic += [ALL] * spare
                self.rank, axis, spare = self.rank + spare, axis + spare, -1
            elif isinstance(item, Tensor):
                axis += self._tensor(item, shape[axis:])
            else:
                if item >= shape[axis] or item < -shape[axis]:
                    raise out_of_range(f"Index {item} is out of range for axis {axis} of shape {list(shape)}")
                self.basic.append(item)
                axis += 1
        self.key = (*self.basic, ...)
        self.rank += len(shape) - axis
        if len(self.indices) > 1:
            self.picked = broadcast_shapes("indexing", *[index._shape for index in self.indices])
        elif self.indices:
            self.picked = self.indices[0]._shape

    def _keep(self, item: slice | None) -> None:
        self.basic.append(item)
        self.rank += 1

    def _slice(self, item: slice, size: int) -> None:
        bounds = item.start, item.stop, item.step
        if item.start is item.stop is item.step is None:
            return self._keep(ALL)
        if not _PLAIN_BOUNDS.issuperset(map(type, bounds)):
            item = slice(*[None if bound is None else as_int(bound, "A slice bound") for bound in bounds])
            bounds = item.start, item.stop, item.step
        if item.step == 0:
            raise invalid("A slice cannot have a step of 0")
        if not is_known(size, *bounds):
            if item.step is None or item.step > 0:
                return self._keep(item)
            self.reversed.append(self.rank)
            start, stop = [computed(_end_of_reversed, size, *bounds, last) for last in (False, True)]
            return self._keep(ALL if item == slice(None, None, -1) else slice(start, stop, -item.step))
        picked = range(size)[item]
        if picked.step < 0:
            picked = picked[::-1]
            self.reversed.append(self.rank)
        return self._keep(slice(picked[0], picked[-1] + 1, picked.step) if picked else slice(0, 0))

    def _tensor(self, index: Tensor, sizes: tuple[int, ...]) -> int:
        """Take in an index tensor, and say how many axes it covers."""
        covered = index.ndim if index.dtype is bool_ else 1
        positions = (index,)
        if index.dtype is bool_:
            if any(map(operator.ne, index._shape, sizes)):
                raise out_of_range(f"A mask of shape {list(index._shape)} does not fit axes of sizes {list(sizes)}")
            positions = true_positions(index if covered else reshaped(index, (1,)))
        for position in positions:
            self.indexed.append(self.rank)
            self.indices.append(position)
            self._keep(ALL if covered else None)
        return covered

    def indexed_first(self) -> tuple[int, ...]:
        return (*self.indexed, *[axis for axis in range(self.rank) if axis not in self.indexed])

    def result_order(self) -> tuple[int, ...]:
        """From the axes of `take_at`'s result to ours: the indices' axes stay in place if they were adjacent."""
        own = max([index.ndim for index in self.indices])
        start = self.indexed[0] if self.indexed[-1] - self.indexed[0] == len(self.indexed) - 1 else 0
        return (
            *range(own, own + start),
            *range(own),
            *range(own + start, own + self.rank - len(self.indexed)),
        )

    def region(self, x: Tensor) -> Tensor:
        whole = self.indices and all([item is ALL for item in self.basic])
        part = x if whole else sliced(x, key=self.key)
        return reversed_view(part, tuple(self.reversed)) if self.reversed else part


def _in_order(x: Tensor, axes: tuple[int, ...]) -> Tensor:
    return x if axes == tuple(range(len(axes))) else permuted(x, axes=axes)


@op
def getitem(x: Tensor, key: Any) -> Tensor:
    """Integers, slices, None and `...` give a view; anything else gives a copy."""
    if type(key) is int and (shape := x._array.shape) and -shape[0] <= key < shape[0]:
        return sliced(x, (key, ...))
    if isinstance(key, Tensor):
        if key.dtype is bool_ and () != key._array.shape == x._array.shape[: key._array.ndim]:
            return take_masked(x, key)
        if key.dtype is int64 and key._array.ndim and x._array.ndim:
            return _take_slices(x, key, 0)
    elif x._backend.strided_views and (plain := _plain(key)):
        try:
            return sliced(x, plain)
        except (IndexError, ValueError):
            pass  # `_Key` names the cause
    elif _are_positions(key, x._array.ndim):
        try:
            return take_at(x, *key)
        except IndexError:
            broadcast_shapes("indexing", *[index._shape for index in key])
            raise
    parsed = _Key(x, key)
    region = parsed.region(x)
    if not parsed.indices:
        return region
    if len(parsed.indices) == 1:
        return _take_slices(region, parsed.indices[0], parsed.indexed[0])
    taken = take_at(_in_order(region, parsed.indexed_first()), *parsed.indices)
    ordered = _in_order(taken, parsed.result_order())
    return taken if ordered is taken else copy(ordered)


def _take_slices(x: Tensor, index: Tensor, axis: int) -> Tensor:
    try:
        return take_slices(x, index, axis)
    except IndexError:
        raise out_of_range(outside("Indexing", index, x._shape[axis : axis + 1])) from None


def fitted(value: Tensor, shape: tuple[int, ...]) -> Tensor:
    """`value` broadcast to `shape`, less any leading axes of length 1 that it has too many."""
    own = value._shape
    if same_shape(own, shape):
        return value
    extra = max(len(own) - len(shape), 0)
    if any([size != 1 for size in own[:extra]]) or any(
        [certainly(size != 1) and certainly(size != target) for size, target in zip(reversed(own), reversed(shape))]
    ):
        raise invalid(f"Cannot assign a value of shape {list(own)} to a selection of shape {list(shape)}")
    if extra:
        value = reshaped(value, own[extra:])
    return value if same_shape(value._shape, shape) else broadcast(value, shape=shape)


def as_value(x: Tensor, value: Any) -> Tensor:
    """A tensor, number or list to write into `x`, in its dtype."""
    b = x._backend
    if not isinstance(value, Tensor):
        if value is None or (type(value) is complex and x.dtype.kind != "c"):
            raise wrong_type(f"Cannot write {value!r} into a tensor of {x.dtype.label}")
        return scalar_on(b, value, x.dtype) if type(value) in SCALAR_DTYPES else constant(b, value, x.dtype)
    if value._backend is not b:
        raise mixed_backends("An assignment", b, value._backend)
    return as_type(value, x.dtype)


@op(mutates=True)
def setitem(x: Tensor, key: Any, value: Any) -> Tensor:
    """The value is cast to the dtype of `x`."""
    b = x._backend
    value = as_value(x, value)
    tracked, traced = needs_history(x, value), not b.holds_data and is_traced(b)
    by_views = b.strided_views and not traced
    prepare_write(x)
    if not tracked and by_views and (plain := _plain(key)):
        try:
            b.assign(x._array, plain, value._array)
            mark_written(x)
            return x
        except (IndexError, ValueError, RuntimeError):
            pass  # the checks below name the cause
    if isinstance(key, Tensor):
        shape, covered = x._array.shape, key._array.shape
        # `where` reads `x`, which would cut the base of a stopped view, or bring a history to a view of a leaf.
        may_read = x._origin is None or tracked != x.stop_gradient
        if key.dtype is bool_ and not value._array.ndim and covered == shape and may_read:
            return write(x, where(key, value, x))
        if key.dtype is int64 and covered and shape and by_views:
            write_at(x, fitted(value, covered + shape[1:]) if value.ndim else value, (key,), tracked)
            return x
    parsed = _Key(x, key)
    if parsed.indices:
        first, order = parsed.indexed_first(), parsed.result_order()
        region = _in_order(parsed.region(copy(x) if traced else x), first)  # a view would tie `x` to its memory
        if value.ndim:
            taken = (*parsed.picked, *region._shape[len(parsed.indices) :])
            value = _in_order(fitted(value, tuple([taken[axis] for axis in order])), inverse_order(order))
        if by_views and not parsed.reversed:
            write_at(region, value, parsed.indices, tracked)
            return x
        value = _in_order(put_at(region, value, *parsed.indices), inverse_order(first))
    elif value.ndim:
        value = fitted(value, x._array[parsed.key].shape)
    if parsed.reversed and value.ndim:
        value = flipped(value, axes=tuple(parsed.reversed))
    if tracked and by_views:
        window = sliced(x, parsed.key)
        write(window, fitted(value, window._shape))
        return x
    if tracked or traced:
        return write(x, with_slice(x, value, key=parsed.key))
    b.assign(x._array, parsed.key, value._array)
    mark_written(x)
    return x


@op(mutates=True)
def fill_(x: Tensor, value: Number | Tensor) -> Tensor:
    """Write one value to every element."""
    if isinstance(value, list | tuple | str) or getattr(value, "ndim", 0) > 0:
        raise wrong_type(f"fill_ needs a number, but got a {type(value).__name__}")
    return setitem(x, ..., value)


@op(mutates=True)
def zero_(x: Tensor) -> Tensor:
    """Write zero to every element."""
    return setitem(x, ..., 0)
