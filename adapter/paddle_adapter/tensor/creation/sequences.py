"""Tensors whose values follow from their positions."""

from __future__ import annotations

import math
import operator
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    DTypeLike,
    IntLike,
    PlaceLike,
    Tensor,
    Unknown,
    as_dtype,
    as_int,
    as_number,
    as_shape,
    computed,
    constant,
    creation,
    current_backend,
    invalid,
    largest,
    native,
    op,
    primitive,
    smallest,
    wrong_type,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.host import read, scalar_array
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_backends import load_backend
from paddle_backends.extras.sequences import progression, triangle_positions
from paddle_backends.quiet import quiet

__all__ = ["arange", "eye", "linspace", "logspace", "range", "tril_indices", "triu_indices"]

_FEW = 1 << 10
_INTEGERS = frozenset([int, Unknown])


def _backend_of(*arguments: object) -> Backend | None:
    for argument in arguments:
        if isinstance(argument, Tensor):
            return argument._backend
    return None


def _is_integer(value: object) -> bool:
    return (
        value.dtype.kind in "ib"
        if isinstance(value, Tensor)
        else isinstance(value, (int, np.integer)) or type(value) is Unknown
    )


def _step_count(name: str, start: Any, end: Any, step: Any, dtype: DataType, closed: bool) -> int:
    given = step
    if not _INTEGERS.issuperset(map(type, (start, end, step))):
        if complex in map(type, (start, end, step)):
            raise wrong_type(f"{name} needs real numbers, but got start {start}, end {end} and step {step}")
        if not all(map(math.isfinite, (start, end, step))):
            raise invalid(f"{name} needs finite numbers, but got start {start}, end {end} and step {step}")
        if dtype.kind == "i":
            start, end, step = int(start), int(end), int(step)
    if step == 0:
        raise invalid(f"{name} needs a step that is not 0 in {dtype.label}, but got {given}")
    if _INTEGERS.issuperset(map(type, (start, end, step))):
        return largest((end - start) // step + 1 if closed else -((start - end) // step), 0)
    # As in Paddle, the dtype's precision decides whether a last value falls just short of `end`.
    number = float if dtype is DataType.FLOAT64 else np.float32
    steps = float(quiet().run(lambda: (number(end) - number(start)) / number(step)))
    if not math.isfinite(steps):
        raise invalid(f"{name} cannot count from {start} to {end} by {step} in {dtype.label}")
    return max(math.floor(steps) + 1 if closed else math.ceil(steps), 0)


def _stepped(name: str, b: Backend, bounds: tuple[Any, Any, Any], dtype: DataType, *, closed: bool) -> Tensor:
    start, _, step = numbers = [as_number(bound, "A bound or step") for bound in bounds]
    counted: Any = operator.call if _INTEGERS.issuperset(map(type, numbers)) else computed
    count = counted(_step_count, name, *numbers, dtype, closed)
    if dtype.kind == "i":
        start, step = math.trunc(start), math.trunc(step)
    return _progression(b, (count,), dtype, start, step)


def _steps(b: Backend, shape: tuple[int], dtype: DataType, start: Any, step: Any, last: Any = None) -> Array:
    """`last` takes the place of the last value."""
    maker = b if shape[0] > _FEW or dtype.is_half else load_backend("numpy")  # NumPy's calls are the cheapest
    array = progression(maker, start, step, shape[0], native(maker, dtype))
    if last is not None:
        maker.assign(array, -1, scalar_array(maker, last, dtype))
    return array if maker is b else b.from_host(array)


_progression = creation("progression")(_steps)


@op(aliases={"stop": "end"})
def arange(
    start: float | Tensor = 0,
    end: float | Tensor | None = None,
    step: float | Tensor = 1,
    dtype: DTypeLike | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
    name: str | None = None,
) -> Tensor:
    """Values from `start` up to but without `end`; int64 if all three numbers are integers.

    A single number is `end`.

    >>> paddle.arange(3).tolist(), paddle.arange(1, 2, 0.5).tolist()
    ([0, 1, 2], [1.0, 1.5])
    """
    bounds = (0, start, step) if end is None else (start, end, step)
    if type(bounds[0]) is type(bounds[1]) is type(step) is int and step:
        count = max(-((bounds[0] - bounds[1]) // step), 0)
        out = _progression(destination(device, pin_memory), (count,), as_dtype(dtype, int64), bounds[0], step)
        return leaf(out, requires_grad)
    target = as_dtype(dtype, int64 if all(map(_is_integer, bounds)) else None)
    b = destination(device, pin_memory, _backend_of(*bounds))
    return leaf(_stepped("arange", b, bounds, target, closed=False), requires_grad)


@op
def range(
    start: float | Tensor = 0,
    end: float | Tensor | None = None,
    step: float | Tensor = 1,
    dtype: DTypeLike | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    name: str | None = None,
) -> Tensor:
    """Values from `start` up to and including `end`, in the default float dtype."""
    bounds = (0, start, step) if end is None else (start, end, step)
    b = destination(device, False, _backend_of(*bounds))
    return leaf(_stepped("range", b, bounds, as_dtype(dtype), closed=True), requires_grad)


@creation("linspace")
def _linspace(b: Backend, shape: tuple[int], dtype: DataType, first: Any, last: Any) -> Array:
    if dtype.kind == "i":
        first, last = int(first), int(last)
    gaps = shape[0] - 1
    if gaps < 1:
        return b.from_host(read(np.array([first][: shape[0]]), dtype))
    if dtype.kind == "i" and (last - first) % gaps == 0:
        return _steps(b, shape, dtype, first, (last - first) // gaps)
    step = (last - first) / gaps
    return _steps(b, shape, dtype, first, last / gaps - first / gaps if abs(step) == math.inf else step, last)


def _evenly_spaced(name: str, b: Backend, start: Any, stop: Any, num: Any, dtype: DataType) -> Tensor:
    count = as_number(num, "num")
    if count < 0:
        raise invalid(f"{name} needs num of 0 or more, but got {count}")
    return _linspace(b, (math.trunc(count),), dtype, as_number(start, "start"), as_number(stop, "stop"))


@op(aliases={"end": "stop", "steps": "num"})
def linspace(
    start: float | Tensor,
    stop: float | Tensor,
    num: IntLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """`num` evenly spaced values from `start` to `stop`. An integer dtype truncates the ends, then the values.

    Unlike the end of `arange`, `stop` is included.

    >>> paddle.linspace(0, 1, 5).tolist()
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """
    b = destination(device, False, _backend_of(start, stop, num))
    return leaf(_evenly_spaced("linspace", b, start, stop, num, as_dtype(dtype)), requires_grad)


@primitive(name="logspace")
def _powers(b: Backend, base: Array, exponents: Array, *, dtype: DataType) -> Array:
    return b.xp.astype(b.xp.pow(base, exponents), native(b, dtype))


@op(aliases={"end": "stop", "steps": "num"})
def logspace(
    start: float | Tensor,
    stop: float | Tensor,
    num: IntLike,
    base: float | Tensor = 10.0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`base` to the power of `num` evenly spaced values from `start` to `stop`."""
    b, target = _backend_of(start, stop, num, base) or current_backend(), as_dtype(dtype)
    numbers = [as_number(value, "start, stop or base") for value in (start, stop, base)]
    start, stop, base = map(math.trunc, numbers) if target.kind == "i" else numbers
    exponents = _evenly_spaced("logspace", b, start, stop, num, DataType.FLOAT64)
    return _powers(constant(b, base, DataType.FLOAT64), exponents, dtype=target)


@creation("eye")
def _eye(b: Backend, shape: tuple[int, int], dtype: DataType) -> Array:
    return b.xp.eye(*shape, dtype=native(b, dtype))


@op(aliases={"n": "num_rows", "m": "num_columns"})
def eye(
    num_rows: IntLike,
    num_columns: IntLike | None = None,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A matrix with ones on its diagonal.

    It is square unless `num_columns` is given.

    >>> paddle.eye(2, 3).tolist()
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    """
    shape = as_shape((num_rows, num_rows if num_columns is None else num_columns), "eye")
    b, target = destination(device, pin_memory, _backend_of(num_rows, num_columns)), as_dtype(dtype)
    return leaf(_eye(b, shape, target), requires_grad)


@creation("triangle_positions")
def _positions(b: Backend, shape: Any, dtype: DataType, rows: int, columns: int, offset: int, upper: bool) -> Array:
    return b.xp.astype(b.from_host(triangle_positions(b, rows, columns, offset, upper)), native(b, dtype), copy=False)


def _count_below(rows: int, columns: int, offset: int) -> int:
    """How many elements lie on and below a diagonal: a triangle, less the parts of it outside the matrix."""
    sides = [largest(side, 0) for side in (rows + offset, offset, rows + offset - columns, offset - columns)]
    whole, above, beside, both = [side * (side + 1) // 2 for side in sides]
    return whole - above - beside + both


def _triangle_positions(name: str, row: int, col: int | None, offset: int, dtype: DTypeLike) -> Tensor:
    b, (rows, columns) = current_backend(), as_shape((row, row if col is None else col), name)
    offset, upper = largest(-rows, smallest(as_int(offset, "offset"), columns)), name == "triu_indices"
    count = _count_below(columns, rows, -offset) if upper else _count_below(rows, columns, offset)
    return _positions(b, (2, count), as_dtype(dtype), rows, columns, offset, upper)


@op
def tril_indices(row: int, col: int, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows and, under them, the columns of the elements on and below a diagonal."""
    return _triangle_positions("tril_indices", row, col, offset, dtype)


@op
def triu_indices(row: int, col: int | None = None, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows and, under them, the columns of the elements on and above a diagonal."""
    return _triangle_positions("triu_indices", row, col, offset, dtype)
