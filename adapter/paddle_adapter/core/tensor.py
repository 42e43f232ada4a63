"""What a tensor holds. Its methods are ops, so `paddle_adapter.tensor.methods` adds them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import repeat, starmap
from operator import attrgetter, call, is_not
from typing import TYPE_CHECKING, Any
from weakref import ref

from paddle_adapter.core.dtypes import DataType, dtype_of
from paddle_backends import Array, Backend
from paddle_backends.locks import fork_safe_lock

if TYPE_CHECKING:
    from paddle_adapter.core.primitive import Primitive
    from paddle_adapter.core.tape import Leaf, Node

_is_alive = partial(is_not, None)
_sweeping = fork_safe_lock()


class WeakList(list["ref[Any]"]):
    """References that may die. Dropping the dead now and then is cheaper than a callback for each."""

    sweep_at = 64
    """The length past which whoever appends should call `live`."""

    def live(self) -> list[Any]:
        with _sweeping:
            seen = self.copy()  # other threads may append meanwhile
            items = list(filter(_is_alive, map(call, seen)))
            self[: len(seen)], self.sweep_at = list(map(ref, items)), 2 * len(items) + 64
        return items


class Storage:
    """What tensors that share memory have in common. Made when first needed."""

    written = 0
    """The tape's clock at the last in-place write."""
    is_shared = False
    """Whether users may hold two tensors on this memory. Until then its layout is the backend's choice."""
    has_plain_views = False
    """Whether a view may lack the history that a write to its base would bring."""
    snapshots: WeakList | None = None
    """What the tape has saved of this memory."""
    has_kept = False
    """Whether one of those may be kept."""
    mirrors: WeakList | None = None


class UnlinkedStorage(Storage):
    """For a result in the memory of an op's temporary. Only the version is shared."""

    def __init__(self, source: Tensor) -> None:
        storage = storage_of(source)
        self.source: Storage = storage.source if type(storage) is UnlinkedStorage else storage

    @property
    def written(self) -> int:
        return self.source.written

    @written.setter
    def written(self, time: int) -> None:
        self.source.written = time


class TensorData:
    __slots__ = ("__dict__", "__weakref__", "_array", "_backend", "_node", "_storage", "dtype", "stop_gradient")

    _array: Array
    _backend: Backend
    _node: Node | None
    _storage: Storage | None
    dtype: DataType
    stop_gradient: bool

    # Most tensors never set these, so they cost nothing to create.
    _origin: tuple[Tensor, Primitive, tuple[Any, ...]] | None = None
    """For a view: its source, and the primitive and attributes that made it."""
    _views: WeakList | None = None
    """The tensors that have this one as their source."""
    _leaf: Leaf | None = None
    """Where gradients go while this tensor has no history."""
    _grad: Tensor | None = None
    """A leaf's gradient. Until users see it, it may share its array with other gradients."""
    _grad_is_public = False
    _grad_is_zero = False
    """The gradient was cleared to zeros that nobody has needed yet."""

    # Getters in C, which spare each op a frame or two.
    _shape: Any = property(attrgetter("_array.shape"), doc="The shape for ops, where an unknown size is an Unknown.")
    ndim: Any = property(attrgetter("_array.ndim"), doc="The number of axes.")


if TYPE_CHECKING:
    from paddle_adapter.tensor.methods.tensor import Tensor as Tensor
else:

    class Tensor(TensorData):
        __slots__ = ()


class Expendable(Tensor):
    """The target of an in-place op, as its one elementwise step sees it. That step may write its result there."""

    __slots__ = ()


class Snapshot(Tensor):
    """A tensor as the tape saw it, whatever the object becomes later."""

    __slots__ = ()
    is_kept = False
    """Whether it survives an in-place write. See `keeping`."""
    _storage: Storage


blanks: Iterator[Tensor] = starmap(object.__new__, repeat((Tensor,)))
"""Tensors with nothing set. `next` of this is Python's quickest way past `__init__`.

It has no position to keep, so threads may share it even without the GIL."""


def wrap(b: Backend, array: Array) -> Tensor:
    """A tensor, with no history, around one of the backend's arrays."""
    tensor = next(blanks)
    tensor._array = array
    tensor._backend = b
    tensor._node = tensor._storage = None
    tensor.stop_gradient = True
    try:
        tensor.dtype = b.known_dtypes[array.dtype]
    except KeyError:
        tensor.dtype = dtype_of(b, array.dtype)
    return tensor


def untracked(x: Tensor) -> Tensor:
    """The array of `x` without its history, for an op to read on the spot. `alias` gives one that may be kept."""
    return wrap(x._backend, x._array)


def storage_of(x: Tensor) -> Storage:
    storage = x._storage
    if storage is None:
        storage = x._storage = Storage()
    return storage


def shared_storage(x: Tensor) -> Storage:
    """The storage of `x`, marked as seen by something else. Call this before reading the array to share.

    Until then a backend may lay a result out as it likes, channels last for one. Paddle's results are contiguous,
    and which reshapes are views depends on that, so now `x` becomes so.
    """
    storage = x._storage = x._storage or Storage()
    if not storage.is_shared:
        if type(x) is Snapshot:  # the tensor that it was taken of keeps its layout
            storage = x._storage = UnlinkedStorage(x)
        storage.is_shared = True
        if not x._backend.is_contiguous(x._array):
            x._array = x._backend.copy(x._array)
    return storage


def is_shared(x: Tensor) -> bool:
    return x._storage is not None and x._storage.is_shared


def alias(x: Tensor) -> Tensor:
    """The same memory and version, without the history."""
    storage = shared_storage(x)
    twin = wrap(x._backend, x._array)
    twin._storage = storage
    return twin


def mixed_backends(op: str, first: Backend, second: Backend) -> ValueError:
    remedy = "to" if first.name == second.name else "to_backend"
    return ValueError(f"(InvalidArgument) {op} got tensors of {first} and of {second}; move one with Tensor.{remedy}")
