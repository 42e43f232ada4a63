"""Tensors whose values follow from their positions."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import (
    Backend,
    DataType,
    DTypeLike,
    IntLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_int,
    as_number,
    as_shape,
    as_type,
    constant,
    current_backend,
    fresh_size,
    invalid,
    is_known,
    native,
    op,
    wrap,
    wrong_type,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.core.host import scalar_array
from paddle_adapter.tensor.creation.filled import empty_on
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_backends import load_backend
from paddle_backends.extras.sequences import progression, triangle_positions
from paddle_backends.quiet import quiet

__all__ = ["arange", "eye", "linspace", "logspace", "range", "tril_indices", "triu_indices"]

_FEW = 1 << 10


def _backend_of(*arguments: object) -> Backend | None:
    for argument in arguments:
        if isinstance(argument, Tensor):
            return argument._backend
    return None


def _is_integer(value: object) -> bool:
    return value.dtype.kind in "ib" if isinstance(value, Tensor) else isinstance(value, (int, np.integer))


def _stepped(name: str, b: Backend, bounds: tuple[Any, Any, Any], dtype: DataType, *, closed: bool) -> Tensor:
    start, end, step = numbers = [as_number(bound, "A bound or step") for bound in bounds]
    if not is_known(*numbers):
        return empty_on(b, (fresh_size(),), dtype)
    if complex in map(type, numbers):
        raise wrong_type(f"{name} needs real numbers, but got start {start}, end {end} and step {step}")
    if not all(map(math.isfinite, numbers)):
        raise invalid(f"{name} needs finite numbers, but got start {start}, end {end} and step {step}")
    if dtype.kind == "i":
        start, end, step = int(start), int(end), int(step)
    if step == 0:
        raise invalid(f"{name} needs a step that is not 0 in {dtype.label}, but got {numbers[2]}")
    if type(start) is type(end) is type(step) is int:
        count = (end - start) // step + 1 if closed else -((start - end) // step)
    else:
        # As in Paddle, the dtype's precision decides whether a last value falls just short of `end`.
        number = float if dtype is DataType.FLOAT64 else np.float32
        steps = float(quiet().run(lambda: (number(end) - number(start)) / number(step)))
        if not math.isfinite(steps):
            raise invalid(f"{name} cannot count from {start} to {end} by {step} in {dtype.label}")
        count = math.floor(steps) + 1 if closed else math.ceil(steps)
    return _progression(b, start, step, max(count, 0), dtype)


def _progression(b: Backend, start: Any, step: Any, count: int, dtype: DataType, last: Any = None) -> Tensor:
    """`last` takes the place of the last value."""
    if not b.holds_data:
        return empty_on(b, (count,), dtype)
    maker = b if count > _FEW or dtype.is_half else load_backend("numpy")  # NumPy's calls are the cheapest
    array = progression(maker, start, step, count, native(maker, dtype))
    if last is not None:
        maker.assign(array, -1, scalar_array(maker, last, dtype))
    return wrap(b, array if maker is b else b.from_host(array))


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
    """Values from `start` up to but without `end`; int64 if all three numbers are integers."""
    bounds = (0, start, step) if end is None else (start, end, step)
    if type(bounds[0]) is type(bounds[1]) is type(step) is int and step:
        count = max(-((bounds[0] - bounds[1]) // step), 0)
        out = _progression(destination(device, pin_memory), bounds[0], step, count, as_dtype(dtype, int64))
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


def _evenly_spaced(name: str, b: Backend, start: Any, stop: Any, num: Any, dtype: DataType) -> Tensor:
    count = as_number(num, "num")
    if count < 0:
        raise invalid(f"{name} needs num of 0 or more, but got {count}")
    count = math.trunc(count)
    if not b.holds_data:
        return empty_on(b, (count,), dtype)
    first, last = as_number(start, "start"), as_number(stop, "stop")
    if dtype.kind == "i":
        first, last = int(first), int(last)
    if count < 2:
        return constant(b, np.array([first][:count]), dtype)
    gaps = count - 1
    if dtype.kind == "i" and (last - first) % gaps == 0:
        return _progression(b, first, (last - first) // gaps, count, dtype)
    step = (last - first) / gaps
    return _progression(b, first, last / gaps - first / gaps if abs(step) == math.inf else step, count, dtype, last)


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
    """`num` evenly spaced values from `start` to `stop`. An integer dtype truncates the ends, then the values."""
    b = destination(device, False, _backend_of(start, stop, num))
    return leaf(_evenly_spaced("linspace", b, start, stop, num, as_dtype(dtype)), requires_grad)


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
    start, stop, base = map(int, numbers) if target.kind == "i" and b.holds_data else numbers
    exponents = _evenly_spaced("logspace", b, start, stop, num, DataType.FLOAT64)
    if not b.holds_data:
        return empty_on(b, exponents._shape, target)
    radix = constant(b, base, DataType.FLOAT64)
    return wrap(b, b.scope().run(lambda: b.xp.astype(b.xp.pow(radix._array, exponents._array), native(b, target))))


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
    """A matrix with ones on its diagonal."""
    shape = as_shape((num_rows, num_rows if num_columns is None else num_columns), "eye")
    b, target = destination(device, pin_memory, _backend_of(num_rows, num_columns)), as_dtype(dtype)
    out = wrap(b, b.xp.eye(*shape, dtype=native(b, target))) if b.holds_data else empty_on(b, shape, target)
    return leaf(out, requires_grad)


def _triangle_positions(name: str, row: int, col: int | None, offset: int, dtype: DTypeLike) -> Tensor:
    b, (rows, columns) = current_backend(), as_shape((row, row if col is None else col), name)
    offset = max(-rows, min(as_int(offset, "offset"), columns))
    positions = triangle_positions(b, rows, columns, offset, name == "triu_indices")
    return as_type(wrap(b, b.from_host(positions)), as_dtype(dtype))


@op
def tril_indices(row: int, col: int, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows and, under them, the columns of the elements on and below a diagonal."""
    return _triangle_positions("tril_indices", row, col, offset, dtype)


@op
def triu_indices(row: int, col: int | None = None, offset: int = 0, dtype: DTypeLike = "int64") -> Tensor:
    """The rows and, under them, the columns of the elements on and above a diagonal."""
    return _triangle_positions("triu_indices", row, col, offset, dtype)
