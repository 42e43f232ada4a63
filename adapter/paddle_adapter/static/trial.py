"""Trying one call on stand-ins for its tensors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from paddle_adapter.core import UNKNOWN, Backend, Tensor, invalid, to_host
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.graph import Node, attach
from paddle_adapter.core.selection import use_backend
from paddle_adapter.static.steps import distinct
from paddle_adapter.static.structure import leaves, mapped
from paddle_adapter.static.value import AnyTensor, Holds, holds, shape_only


class Written:
    """In a result: the input at this position, which the call wrote to."""

    def __init__(self, position: int) -> None:
        self.position = position


class Outcome(NamedTuple):
    """What a call gives, and what becomes of the inputs that it writes to, as tensors without data."""

    result: Any
    written: dict[int, Tensor]


def outline(x: Tensor, shape: Any = None) -> Tensor:
    """A tensor without data that is like `x`, in `shape` if that is given."""
    like = shape_only(x._shape if shape is None else shape, x.dtype)
    like.stop_gradient = x.stop_gradient
    return like


def either(name: str, first: Any, second: Any) -> Tensor:
    """What is known of a result that may be either of two slots or tensors."""
    if (holds(first) is Holds.TENSOR) != (holds(second) is Holds.TENSOR):
        raise invalid(f"A result of {name} may be a tensor or a tensor array, but must always be the same of the two")
    typical = [x for x in (first, second) if holds(x) is not Holds.EMPTY_ARRAY] or [first]
    shapes = [x._shape if isinstance(x, AnyTensor) else x.shape for x in typical]
    shown = f"{first.dtype.label}{list(shapes[0])} or {second.dtype.label}{list(shapes[-1])}"
    if first.dtype is not second.dtype:
        raise RuntimeError(f"(PreconditionNotMet) A result of {name} needs one dtype, but may be {shown}")
    if len(shapes[0]) != len(shapes[-1]):
        raise invalid(f"A result of {name} needs one number of dimensions, but may be {shown}")
    like = outline(first, common_shape(shapes))
    like.stop_gradient = first.stop_gradient and second.stop_gradient
    vars(like)["_holds"] = holds(typical[0])
    return like


def common_shape(shapes: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple([sizes[0] if len(set(sizes)) == 1 else UNKNOWN for sizes in zip(*shapes)])


def _contents(x: Tensor) -> object:
    return to_host(x).tobytes() if x._backend.holds_data else x._array.written


class Call:
    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.function, self.arguments = function, (args, kwargs)
        self.inputs: list[Tensor] = distinct(leaves(self.arguments, AnyTensor))

    def attempt(self, b: Backend, stand_ins: list[Tensor]) -> Outcome:
        """Run with a tensor of our own for each input, and with `b` as the current backend."""
        for source, stand_in in zip(self.inputs, stand_ins):
            stand_in.stop_gradient = True
            if not source.stop_gradient:  # with a history, since a leaf would refuse writes
                attach(stand_in, Node("input", (), lambda *_: ()))
        before = [(x._array, _contents(x)) for x in stand_ins]
        given = dict(zip(map(id, self.inputs), stand_ins))
        args, kwargs = mapped(lambda leaf: given.get(id(leaf), leaf), self.arguments)
        with use_backend(b), eagerly():
            result = self.function(*args, **kwargs)
        written = {
            id(x): at
            for at, (x, (array, contents)) in enumerate(zip(stand_ins, before))
            if x._array is not array or (x._storage and x._storage.written) or _contents(x) != contents
        }

        def convert(leaf: Any) -> Any:
            if id(leaf) in written:
                return Written(written[id(leaf)])
            return outline(leaf) if isinstance(leaf, Tensor) else leaf

        return Outcome(mapped(convert, result), {at: outline(stand_ins[at]) for at in written.values()})
