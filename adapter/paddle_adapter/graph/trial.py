"""Trying one call on stand-ins for its tensors."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from paddle_adapter.core import DataType, Tensor, fresh_size, is_known, native, wrap
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.nests import leaves, mapped
from paddle_adapter.core.selection import use_backend
from paddle_adapter.core.tape import Node, attach
from paddle_adapter.core.tensor import TensorData
from paddle_backends import load_backend
from paddle_backends.meta.array import MetaArray

META = load_backend("meta")


def shape_only(shape: Iterable[int | None], dtype: DataType) -> Tensor:
    """A tensor without data. Each size of -1 or None becomes a fresh symbol."""
    sizes = tuple([fresh_size() if size is None or (is_known(size) and size == -1) else size for size in shape])
    return wrap(META, META.xp.empty(sizes, dtype=native(META, dtype)))


def outline(x: Tensor, shape: Any = None) -> Tensor:
    """A tensor without data that is like `x`, in `shape` if that is given."""
    like = wrap(META, MetaArray(x._shape, native(META, x.dtype))) if shape is None else shape_only(shape, x.dtype)
    like.stop_gradient = x.stop_gradient
    return like


class Written:
    """In a result: the input at this position, which the call wrote to."""

    def __init__(self, position: int) -> None:
        self.position = position


class Outcome(NamedTuple):
    """What a call gives, and what becomes of the inputs that it writes to, as tensors without data."""

    result: Any
    written: dict[int, Tensor]


class Call:
    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.function, self.arguments = function, (args, kwargs)
        self.inputs: list[Tensor] = list({id(x): x for x in leaves(self.arguments, TensorData)}.values())

    def attempt(self, stand_ins: list[Tensor]) -> Outcome:
        """Run on the meta backend, with a tensor of our own for each input."""
        for source, stand_in in zip(self.inputs, stand_ins):
            stand_in.stop_gradient = True
            if not source.stop_gradient:  # with a history, since a leaf would refuse writes
                attach(stand_in, Node("input", (), lambda *_: ()))
        before = [x._array for x in stand_ins]
        given = dict(zip(map(id, self.inputs), stand_ins))
        args, kwargs = mapped(lambda leaf: given.get(id(leaf), leaf), self.arguments)
        with use_backend(META), eagerly():
            result = self.function(*args, **kwargs)
        written = {
            id(x): at
            for at, (x, array) in enumerate(zip(stand_ins, before))
            if x._array is not array or (x._storage and x._storage.written) or array.written
        }

        def convert(leaf: Any) -> Any:
            if id(leaf) in written:
                return Written(written[id(leaf)])
            return outline(leaf) if isinstance(leaf, Tensor) else leaf

        return Outcome(mapped(convert, result), {at: outline(stand_ins[at]) for at in written.values()})
