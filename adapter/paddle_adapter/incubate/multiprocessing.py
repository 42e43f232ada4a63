"""Python's `multiprocessing`. Once this is imported, a tensor that is sent to another process shares its memory."""

from __future__ import annotations

import gc
import multiprocessing as _multiprocessing
import pickle
import sys
import threading
from multiprocessing import *  # noqa: F403
from multiprocessing import queues
from multiprocessing.reduction import ForkingPickler
from queue import Full
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from paddle_adapter.core import Tensor, to_host, unsupported, wrap
from paddle_adapter.core.memory import Mirror
from paddle_adapter.core.tensor import Storage, shared_storage
from paddle_adapter.core.views import become
from paddle_adapter.nn.parameter import Parameter
from paddle_adapter.tensor.methods.construction import _users_attributes
from paddle_backends import load_backend

if sys.platform != "linux":
    raise unsupported("paddle.incubate.multiprocessing shares memory on Linux only; Python's own sends copies")

from paddle_adapter.incubate.shared_memory import Block
from paddle_backends.numpy_versions import byte_bounds

_ALIGNMENT = 64
_blocks: WeakKeyDictionary[Storage, Block] = WeakKeyDictionary()
_moving = threading.RLock()


def _place(values: np.ndarray, start: int) -> dict[str, Any]:
    """Where `values` lie in the memory that begins at `start`, as arguments of `np.ndarray`."""
    offset = values.__array_interface__["data"][0] - start
    return {"shape": values.shape, "dtype": values.dtype, "offset": offset, "strides": values.strides}


def _move_to_block(tensors: list[Tensor]) -> Block:
    """Move tensors that share memory, so that they still do."""
    arrays = list(map(to_host, tensors))
    starts, ends = zip(*map(byte_bounds, arrays))
    start = min(starts) - min(starts) % _ALIGNMENT
    block = Block.create(max(ends) - start)
    for x, values in zip(tensors, arrays):
        moved = np.ndarray(buffer=np.asarray(block), **_place(values, start))
        moved[...] = values
        x._array = x._backend.from_host(moved)
    return block


def _share(x: Tensor) -> Block:
    """The block that holds `x`, which moves there the first time, with all its views."""
    b = x._backend
    if not (b.holds_data and b.strided_views and b.place == "cpu"):
        raise unsupported(f"Processes can share tensors of NumPy or torch on the CPU, not of {b}; send x.numpy()")
    with _moving:
        is_alone, storage = x._storage is None, shared_storage(x)
        if type(storage) is Mirror or (storage.mirrors and storage.mirrors.live()):
            raise unsupported(f"On {b.name}, processes cannot share a reversed slice or its base; send x.clone()")
        block = _blocks.get(storage)
        if block is None or not 0 <= byte_bounds(to_host(x))[0] - block.address < block.size:
            # A storage does not list all its tensors, since that would slow every view.
            relatives = [x] if is_alone else [y for y in gc.get_referrers(storage) if isinstance(y, Tensor)]
            block = _blocks[storage] = _move_to_block([y for y in relatives if 0 not in y._shape])
        return block


def _rebuild(cls: type[Tensor], stop_gradient: bool, backend: str, block: Block, place: dict[str, Any]) -> Tensor:
    b, memory = load_backend(backend), np.asarray(block)
    x = object.__new__(cls)
    become(x, wrap(b, b.from_host(np.ndarray(buffer=memory, **place))))
    x._storage, x._node, x.stop_gradient = shared_storage(wrap(b, b.from_host(memory))), None, stop_gradient
    _blocks[x._storage] = block
    return x


def _reduce(x: Tensor) -> Any:
    if 0 in x._shape:
        return x.__reduce_ex__(4)
    block = _share(x)
    arguments = type(x), x.stop_gradient, x._backend.name, block, _place(to_host(x), block.address)
    return _rebuild, arguments, _users_attributes(x)


for _kind in (Tensor, Parameter):
    ForkingPickler.register(_kind, _reduce)


class _Pickled(bytes):
    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (bytes(self),)


class _Queue(queues.Queue):
    def put(self, obj: Any, block: bool = True, timeout: float | None = None) -> None:
        """Pickles at once: moving tensors in the queue's thread could lose a write that the caller makes meanwhile."""
        message = _Pickled(ForkingPickler.dumps(obj))
        try:
            super().put(message, block, timeout)
        except Full:
            pickle.loads(message)  # gives up the links that it holds
            raise


class _JoinableQueue(_Queue, queues.JoinableQueue):
    pass


def Queue(maxsize: int = 0) -> queues.Queue:  # type: ignore[no-redef]
    """A queue between processes."""
    return _Queue(maxsize, ctx=_multiprocessing.get_context())


def JoinableQueue(maxsize: int = 0) -> queues.JoinableQueue:  # type: ignore[no-redef]
    """A queue whose consumers report each finished task."""
    return _JoinableQueue(maxsize, ctx=_multiprocessing.get_context())
