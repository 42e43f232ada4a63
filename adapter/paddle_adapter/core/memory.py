"""What a write to a tensor's memory means for all else that sees that memory."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from weakref import ref

import numpy as np

from paddle_adapter.core.tape import tick
from paddle_adapter.core.tensor import Storage, Tensor, UnlinkedStorage, WeakList, is_shared, shared_storage
from paddle_backends import Array
from paddle_backends.extras import indexing, layout
from paddle_backends.numpy_versions import reshaped_view


class Mirror(Storage):
    """A reversed copy that stands for a view, on a backend without negative strides. Writes keep the two alike."""

    is_shared = True

    def __init__(self, source: Tensor, axes: tuple[int, ...]) -> None:
        self.b, self.axes, self.source = source._backend, axes, shared_storage(source)
        self.original = source._array
        steps = strides_of(source)
        self.steps = [-step if axis in axes else step for axis, step in enumerate(steps)]
        """The strides that the view would have."""
        # With the axes in the same order in memory, the same reshapes are views.
        self.order = tuple(sorted(range(len(steps)), key=lambda axis: -abs(steps[axis])))
        in_order = self.b.copy(layout.permute(self.b, layout.reverse(self.b, self.original, axes), self.order))
        self.array = layout.permute(self.b, in_order, tuple(map(self.order.index, range(len(steps)))))
        if self.source.mirrors is None:
            self.source.mirrors = WeakList()
        self.source.mirrors.append(ref(self))
        if len(self.source.mirrors) > self.source.mirrors.sweep_at:
            self.source.mirrors.live()

    @property
    def overlaps(self) -> bool:
        return self.b.holds_data and _overlap(tuple(self.array.shape), tuple(self.steps))

    def write_back(self) -> None:
        b, old, new = self.b, self.original, layout.reverse(self.b, self.array, self.axes)
        if not self.overlaps:
            return b.assign(old, ..., new)
        # An element is here several times, and the copies that were not written must not undo the one that was.
        changed = b.xp.nonzero((new != old) & ((new == new) | (old == old)))
        return indexing.put_at(b, old, list(changed), new[changed])

    def strides(self, part: Array) -> list[int]:
        """The strides that a view of this mirror would have in the source's memory."""

        def address(position: int) -> int:
            total = 0
            for axis in reversed(self.order):
                position, index = divmod(position, max(self.array.shape[axis], 1))
                total += index * self.steps[axis]
            return total

        scale = part.itemsize / self.array.itemsize
        start, steps = layout.offset(self.b, part) // self.array.itemsize, layout.strides(self.b, part)
        if part is self.array:
            return self.steps
        return [
            int((address(start + int(step * scale)) - address(start)) / scale) if step * scale >= 1 else step
            for step in steps
        ]


class SetAside(Storage):
    """Of a snapshot that was copied before a write."""

    is_shared = True
    was_silent = True
    """Whether that was a silent write. Before any other, only kept snapshots are copied."""


def _lineage(storage: Any) -> list[Storage]:
    """A storage, and each that it is a mirror of."""
    lineage = []
    while True:
        lineage.append(storage := storage.source if type(storage) is UnlinkedStorage else storage)
        if type(storage) is not Mirror:
            return lineage
        storage = storage.source


def _family(storage: Storage) -> list[Storage]:
    """The storages that see one memory, each after its source."""
    family = _lineage(storage)[-1:]
    for member in family:
        family += member.mirrors.live() if member.mirrors else ()
    return family


def _reflect(storage: Storage) -> list[Storage]:
    """Carry a write to the rest of the family, and give that."""
    lineage, family = _lineage(storage), _family(storage)
    written = [mirror for mirror in lineage if type(mirror) is Mirror]
    for mirror in written:
        mirror.write_back()
    current = [] if any([mirror.overlaps for mirror in written]) else written
    for member in family:
        if type(member) is Mirror and member not in current:
            member.b.assign(member.array, ..., layout.reverse(member.b, member.original, member.axes))
    return family


def prepare_write(x: Tensor) -> None:
    """Call this before the write that `mark_written` notes. It copies what the tape keeps of that memory."""
    if (storage := x._storage) is not None and (storage.has_kept or storage.mirrors or type(storage) is not Storage):
        for member in _family(storage):
            if member.has_kept:
                _set_aside(member, only_kept=True)


def mark_written(x: Tensor) -> None:
    """Note a write to the memory of `x`, so that gradients which saved its old values refuse to run."""
    storage = x._storage = x._storage or Storage()
    storage.written = now = tick()
    if storage.mirrors or type(storage) is not Storage:
        for member in _reflect(storage):
            member.written = now


class silent_write:
    """For a write that no gradient refuses, as by `set_value`. Backward passes that are due keep the old values."""

    def __init__(self, *tensors: Tensor) -> None:
        self.tensors = tensors

    def __enter__(self) -> None:
        self.mirrored = []
        for x in self.tensors:
            if (storage := x._storage) is None:
                continue
            if storage.mirrors or type(storage) is not Storage:
                self.mirrored.append(storage)
                for member in _family(storage):
                    _set_aside(member)
            elif storage.snapshots:
                _set_aside(storage)

    def __exit__(self, *error: object) -> None:
        for storage in self.mirrored:
            _reflect(storage)


def _set_aside(storage: Storage, only_kept: bool = False) -> None:
    snapshots, storage.snapshots, storage.has_kept = storage.snapshots, None, False
    copies: dict[int, tuple[Array, Array]] = {}
    for reference in snapshots or ():
        if (saved := reference()) is None:
            continue
        if only_kept and not saved.is_kept:
            storage.snapshots = storage.snapshots or WeakList()
            storage.snapshots.append(reference)
            continue
        if id(saved._array) not in copies:
            copies[id(saved._array)] = saved._array, saved._backend.copy(saved._array)
        saved._array, saved._storage = copies[id(saved._array)][1], SetAside()
        saved._storage.written, saved._storage.was_silent = storage.written, not only_kept


def overwrite(x: Tensor, array: Array) -> None:
    """Give all of `x` new values, in a `silent_write`."""
    with silent_write(x):
        x._backend.assign(x._array, ..., array)


def row_major_strides(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


def is_contiguous(x: Tensor) -> bool:
    """Whether, as users see it, the elements lie side by side in row-major order."""
    if type(x._storage) is Mirror and 0 not in x._array.shape:
        steps = zip(x._array.shape, x._storage.strides(x._array), row_major_strides(x._array.shape))
        return all([size == 1 or step == dense for size, step, dense in steps])
    return not is_shared(x) or x._backend.is_contiguous(x._array)


def strides_of(x: Tensor) -> list[int]:
    """For each axis, the distance between neighbours in memory as users see it, in elements."""
    if is_contiguous(x):
        return row_major_strides(x._array.shape)
    return x._storage.strides(x._array) if type(x._storage) is Mirror else list(layout.strides(x._backend, x._array))


def overlaps_itself(x: Tensor) -> bool:
    """Whether two elements of `x` are one in memory, as those of `unfold` and `as_strided` can be."""
    if not x._backend.holds_data or is_contiguous(x):
        return False
    return _overlap(x._array.shape, tuple(strides_of(x)))


@lru_cache(maxsize=256)
def _overlap(shape: tuple[int, ...], strides: tuple[int, ...]) -> bool:
    reach = 0
    for step, size in sorted(zip(map(abs, strides), shape)):
        if size > 1 and step <= reach:  # the axes interleave, which only counting can decide
            places = sum(np.ix_(*[np.arange(size) * step for size, step in zip(shape, strides)]))
            return np.unique(places).size < math.prod(shape)
        reach += (size - 1) * step
    return False


def can_view(x: Tensor, shape: tuple[int, ...]) -> bool:
    """Whether strides can describe the elements of `x` in another shape."""
    return is_contiguous(x) or _can_view(x._array.shape, tuple(strides_of(x)), shape)


@lru_cache(maxsize=256)
def _can_view(old: tuple[int, ...], strides: tuple[int, ...], shape: tuple[int, ...]) -> bool:
    never_read = np.lib.stride_tricks.as_strided(np.empty(1, np.uint8), old, strides)
    try:
        reshaped_view(never_read, shape)
    except ValueError:
        return False
    return True
