"""Computing sizes when the model runs: from the shapes of its tensors, or from their values."""

from __future__ import annotations

import math
import operator
from collections import ChainMap
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, Unknown, as_type, certainly, constant, is_known, wrap
from paddle_adapter.core.dtypes import float32, float64, int64
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.graph.trial import META, shape_only
from paddle_backends.unknown import Atom, broadcast_size, either, largest, smallest

if TYPE_CHECKING:
    from paddle_adapter.export.writing import Writing


def _ends(size: Any, start: Any, stop: Any, step: Any) -> tuple[Any, Any]:
    """`slice.indices`, as expressions."""
    if not is_known(step > 0):
        raise Refusal("the sign of a slice's step is not known until the model runs")
    low, high = (0, size) if step > 0 else (-1, size - 1)

    def clamped(end: Any, default: Any) -> Any:
        return default if end is None else either(end < 0, largest(end + size, low), smallest(end, high))

    return (clamped(start, low), clamped(stop, high)) if step > 0 else (clamped(start, high), clamped(stop, low))


def _slice_length(size: Any, start: Any, stop: Any, step: Any) -> Any:
    first, last = _ends(size, start, stop, step)
    return largest(-((first - last) // step), 0)


def _end_of_reversed(size: Any, start: Any, stop: Any, step: Any, last: bool) -> Any:
    first, count = _ends(size, start, stop, step)[0], _slice_length(size, start, stop, step)
    return (count > 0) * (first + 1 if last else first + (count - 1) * step)


def _resolved_size(name: str, axis: int, rank: int, *sizes: Any) -> Any:
    old, asked = sizes[:rank], sizes[rank:]
    copies = largest(math.prod(old) != 0, *[size == -1 for size in asked])
    own = [either(copies * (size == 0), old[at], size) if at < rank else size for at, size in enumerate(asked)]
    rest = largest(math.prod(own[:axis]) * math.prod(own[axis + 1 :]), 1)
    return either(own[axis] == -1, math.prod(old) // rest, own[axis])


_FORMULAS: dict[str, Callable[..., Any]] = {
    formula.__name__: formula for formula in (_slice_length, _end_of_reversed, _resolved_size)
}
"""For the functions that ops give to `computed`, by name."""
_ON_TENSORS: dict[Any, Callable[..., Tensor]] = {
    max: ops.maximum,
    math.floor: ops.floor,
    math.ceil: ops.ceil,
    math.trunc: ops.trunc,
    round: ops.round,
    broadcast_size: lambda *sizes: reduce(lambda x, y: ops.where(x == 1, y, x), sizes),
}


def reshape_pattern(old: Sequence[Any], new: Sequence[Any]) -> list[Any]:
    """`new` with few unknown sizes, for a reshape that reads 0 as "keep this size" and -1 as "the rest"."""
    kept = [not is_known(size) and at < len(old) and certainly(size == old[at]) for at, size in enumerate(new)]
    pattern = [0 if keeps else size for keeps, size in zip(kept, new)]
    unknown = [at for at, size in enumerate(pattern) if not is_known(size)]
    if len(unknown) == 1 and not any([certainly(size == 0) for size in new]):
        pattern[unknown[0]] = -1
    return pattern


class Sizes:
    """What one block knows of sizes. Each is computed at most once there."""

    def __init__(self, writing: Writing, outer: Sizes | None = None) -> None:
        self.writing = writing
        self.places: ChainMap[Any, tuple[Tensor, int]] = outer.places.new_child() if outer else ChainMap()
        self.ready: ChainMap[Any, Tensor] = outer.ready.new_child() if outer else ChainMap()
        self.fed: set[Any] = outer.fed if outer else set()

    def note(self, x: Tensor, *, fed: bool = False) -> None:
        """Read sizes from an input, or else from the latest tensor: one more reader of an early one stops fusion."""
        for axis, size in enumerate(x._shape):
            if isinstance(size, Unknown) and size.key not in self.fed:
                self.places[size.key] = wrap(META, x._array), axis
                self.fed.update([size.key] * fed)

    def note_new(self, x: Tensor) -> None:
        """For a step within an op, which only tells the sizes that values decide."""
        for axis, size in enumerate(x._shape):
            if isinstance(size, Unknown) and size.atom and size.atom.function is None:
                self.places.setdefault(size.key, (wrap(META, x._array), axis))

    def adopt(self, inner: Sizes) -> None:
        """For when the nodes of an inner block join this one."""
        self.places.update(inner.places.maps[0])
        self.ready.update(inner.ready.maps[0])

    def scalar(self, number: Any, dtype: DataType) -> Tensor:
        if not isinstance(number, Unknown):
            return constant(META, number, dtype)
        if number.key not in self.ready:
            self.ready[number.key] = self._computed(number)
        return as_type(self.ready[number.key], dtype)

    def _computed(self, number: Unknown) -> Tensor:
        if number.key in self.places:
            x, axis = self.places[number.key]
            if (key := id(self.writing.source(x))) not in self.ready:
                self.ready[key] = self.writing.write("shape", shape_only([x.ndim], int64), x)
            return self.ready[key][axis]
        if number.atom:
            return as_type(self._of_atom(number.atom), int64 if number.whole else float64)
        terms = []
        for product, times in number.terms.items():
            factors = [self.scalar(Unknown({(atom,): 1}), int64) for atom in product]
            terms.append(reduce(operator.mul, factors + [self.scalar(times, int64)] * (times != 1 or not product)))
        return reduce(operator.add, terms)

    def _of_atom(self, atom: Atom) -> Tensor:
        function, operands = atom.function, atom.operands
        if function is None:
            if atom.source is None:
                raise Refusal("it needs a size that no tensor of the model has")
            return ops.reshape(wrap(META, atom.source[0]), [-1])[atom.source[1]]
        if function.__name__ in _FORMULAS:
            return self.scalar(_FORMULAS[function.__name__](*operands), int64)
        if function.__name__ in ("_truncated", "_step_count"):
            return getattr(self, function.__name__)(*operands)
        if function not in _ON_TENSORS and function.__module__ != "_operator":
            raise Refusal(f"it needs a size from {function.__name__}")
        is_whole = function is not operator.truediv and all([isinstance(x, int) or _is_whole(x) for x in operands])
        tensors = [self.scalar(x, int64 if is_whole else float64) for x in operands]
        return _ON_TENSORS.get(function, function)(*tensors)

    def _truncated(self, length: Any, scale: Any, in_float32: bool) -> Tensor:
        dtype = float32 if in_float32 else float64
        return self.scalar(length, dtype) * self.scalar(scale, dtype)

    def _step_count(self, name: str, start: Any, end: Any, step: Any, dtype: DataType, closed: bool) -> Tensor:
        bounds = [math.trunc(x) if dtype.kind == "i" else x for x in (start, end, step)]
        first, last, stride = [
            self.scalar(x, float64 if dtype is float64 or dtype.kind == "i" else float32) for x in bounds
        ]
        steps = (last - first) / stride
        return ops.clip(ops.floor(steps) + 1 if closed else ops.ceil(steps), 0.0)


def _is_whole(number: Any) -> bool:
    return isinstance(number, Unknown) and number.whole
