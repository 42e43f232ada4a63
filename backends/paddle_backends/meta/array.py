"""An array that has a shape and a dtype, and no elements."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import numpy as np

from paddle_backends.meta import sizes
from paddle_backends.quiet import quiet
from paddle_backends.registry import load_backend
from paddle_backends.unknown import (
    LONGEST_CARRIED,
    NeedsValue,
    Unknown,
    certainly,
    fresh_number,
    fresh_size,
    is_known,
    typical,
)


def result_dtype(function: Callable[..., Any], *operands: Any, **attrs: Any) -> np.dtype:
    """The dtype that a NumPy function gives for such operands."""
    samples = [np.ones(1, x.dtype) if isinstance(x, MetaArray) else typical(x) for x in operands]
    return quiet().run(function, *samples, **attrs).dtype


def carrying(result: MetaArray, function: Callable[..., Any], *sources: Any) -> MetaArray:
    """`result`, with the values that `function` gives for those of `sources`, if it may be a shape or part of one."""
    is_small = is_known(*result.shape) and result.size <= LONGEST_CARRIED
    if is_small and all([x.dtype.kind == "i" and x.dtype.itemsize >= 4 for x in (result, *sources)]):
        values = [x.values if isinstance(x, MetaArray) else x.astype(object) for x in sources]
        if all([part is not None and all([item is not None for item in part.flat]) for part in values]):
            result.values = function(*values)
    return result


def pointwise(function: Callable[..., Any]) -> Callable[..., MetaArray]:
    """The shape-only twin of an elementwise NumPy function."""

    def twin(*operands: Any) -> MetaArray:
        shape = sizes.broadcast_shapes(*[x.shape for x in operands if isinstance(x, MetaArray)])
        return MetaArray(shape, result_dtype(function, *operands))

    return twin


def _operator(function: Callable[[Any, Any], Any]) -> tuple[Callable[..., MetaArray], Callable[..., MetaArray]]:
    return pointwise(function), pointwise(lambda x, y: function(y, x))


class MetaArray:
    """`MetaArray(shape, dtype)`, with a NumPy dtype. A size may be an Unknown."""

    __slots__ = ("dtype", "ndim", "shape", "values", "written")
    __array_ufunc__ = None
    device = None

    def __init__(self, shape: Iterable[int], dtype: Any) -> None:
        self.shape = tuple([size if type(size) in (int, Unknown) else operator.index(size) for size in shape])
        if any([type(size) is int and size < 0 for size in self.shape]):
            raise ValueError(f"a size cannot be negative, as in {list(self.shape)}")
        self.dtype = np.dtype(dtype)
        self.ndim = len(self.shape)
        self.written = False
        self.values: np.ndarray | None = None
        """For a shape, an axis or the like: an array of numbers and Unknowns, with None where nothing is known."""

    def __repr__(self) -> str:
        return f"MetaArray({list(self.shape)}, {self.dtype})"

    def __array_namespace__(self, api_version: str | None = None) -> Any:
        return load_backend("meta").xp

    def like(self, shape: Iterable[int] | None = None, dtype: Any = None) -> MetaArray:
        """Another array, with this one's shape or dtype where none is given."""
        return MetaArray(self.shape if shape is None else shape, self.dtype if dtype is None else dtype)

    def elements(self) -> list[Any]:
        """The flat values. Each that nothing tells becomes a symbol, which names this array as its source."""
        if self.values is None:
            self.values = np.empty(tuple(map(operator.index, self.shape)), object)
        for at, value in enumerate(self.values.flat):
            if value is None:
                symbol = self.values.flat[at] = fresh_number(self.dtype.kind)
                symbol.atom.source = self, at
        return list(self.values.flat)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def mT(self) -> MetaArray:
        *batch, rows, columns = self.shape
        return self.like((*batch, columns, rows))

    T = mT

    def _needed(self, *_: object, **__: object) -> NoReturn:
        raise NeedsValue("this tensor has a shape and a dtype, but no values yet")

    __array__ = __bool__ = __int__ = __index__ = __float__ = __complex__ = __dlpack__ = _needed

    __add__, __radd__ = _operator(operator.add)
    __sub__, __rsub__ = _operator(operator.sub)
    __mul__, __rmul__ = _operator(operator.mul)
    __truediv__, __rtruediv__ = _operator(operator.truediv)
    __floordiv__, __rfloordiv__ = _operator(operator.floordiv)
    __mod__, __rmod__ = _operator(operator.mod)
    __pow__, __rpow__ = _operator(operator.pow)
    __and__, __rand__ = _operator(operator.and_)
    __or__, __ror__ = _operator(operator.or_)
    __xor__, __rxor__ = _operator(operator.xor)
    __lshift__, __rlshift__ = _operator(operator.lshift)
    __rshift__, __rrshift__ = _operator(operator.rshift)
    __lt__, __gt__ = _operator(operator.lt)
    __le__, __ge__ = _operator(operator.le)
    __eq__, __ne__ = pointwise(operator.eq), pointwise(operator.ne)  # type: ignore[assignment]
    __neg__, __pos__ = pointwise(operator.neg), pointwise(operator.pos)
    __abs__, __invert__ = pointwise(operator.abs), pointwise(operator.invert)

    def __matmul__(self, other: MetaArray) -> MetaArray:
        sizes.agree(self.shape[-1], other.shape[-min(other.ndim, 2)])
        batch = sizes.broadcast_shapes(self.shape[:-2], other.shape[:-2])
        columns = other.shape[-1:] if other.ndim > 1 else ()
        return self.like((*batch, *self.shape[-2:-1], *columns), result_dtype(operator.mul, self, other))

    def __getitem__(self, key: Any) -> MetaArray:
        items = key if isinstance(key, tuple) else (key,)
        if not any([item is ... for item in items]):
            items = (*items, ...)
        spare = self.ndim - sum(map(_axes_used, items))
        if spare < 0:
            raise IndexError(f"too many indices for the shape {list(self.shape)}")
        remaining = iter(self.shape)
        shape: list[int] = []
        picked, places = [], set()
        for item in items:
            used = [next(remaining) for _ in range(spare if item is ... else _axes_used(item))]
            if item is None:
                shape.append(1)
            elif item is ...:
                shape += used
            elif isinstance(item, slice):
                shape.append(sizes.slice_length(item, used[0]))
            elif isinstance(item, MetaArray):
                picked.append((fresh_size(),) if item.dtype == bool else item.shape)
                places.add(len(shape))
            elif certainly(item >= used[0]) or certainly(item < -used[0]):
                raise IndexError(f"index {item} is out of range for a size of {used[0]}")
        at = places.pop() if len(places) == 1 else 0
        shape[at:at] = sizes.broadcast_shapes(*picked)
        bounds = [end for item in items if isinstance(item, slice) for end in (item.start, item.stop, item.step)]
        if picked or self.values is None or not is_known(*items, *bounds):
            return self.like(shape)
        return carrying(self.like(shape), lambda values: values[items], self)

    def __setitem__(self, key: Any, value: Any) -> None:
        shape = self[key].shape
        sizes.broadcast_to(getattr(value, "shape", ()), shape)
        if self.values is not None:
            self.values[...] = None  # in its views too
        self.written = True


def _axes_used(item: Any) -> int:
    if isinstance(item, MetaArray) and item.dtype == bool:
        return item.ndim
    return 0 if item is None or item is ... else 1
