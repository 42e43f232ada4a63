"""Reading the arguments of ops: numbers, shapes and axes, which may all come as tensors."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np

from paddle_adapter.core.errors import AxisError, invalid, no_kernel, wrong_type
from paddle_adapter.core.host import constant, to_host
from paddle_adapter.core.primitive import primitive
from paddle_adapter.core.tensor import Tensor
from paddle_backends import Array, Backend
from paddle_backends.extras import indexing
from paddle_backends.unknown import NeedsValue, Unknown, UnknownReal, is_known, may_match, presumed

Number: TypeAlias = bool | int | float | complex
IntLike: TypeAlias = "int | Tensor"
IntsLike: TypeAlias = "int | Sequence[int | Tensor] | Tensor"

ALL_AXES = [tuple(range(rank)) for rank in range(65)]
_LONGEST_LIST = 18
"""A pair of numbers for each of the most axes that Paddle allows."""
_NUMBER_TYPES = frozenset([float, int, bool, complex, Unknown, UnknownReal])


def as_number(value: Any, what: str) -> Any:
    """A Python number, or an Unknown, from a number, its text, or a tensor or array of one element."""
    if type(value) in _NUMBER_TYPES:
        return value
    if isinstance(value, Tensor):
        if any(size != 1 for size in value._shape):
            raise invalid(f"{what} must have one element, but has shape {list(value._shape)}")
        return to_host(value).item() if value._backend.holds_data else value._array.elements()[0]
    if isinstance(value, np.ndarray | np.generic | int | float) and np.size(value) == 1:
        value = np.asarray(value).item()
        if not isinstance(value, str):
            return value
    if isinstance(value, str):  # YAML reads 1e-5 as text, and Paddle's ops parse it
        for parse in (int, float):
            with suppress(ValueError):
                return parse(value)
    raise wrong_type(f"{what} must be a number, not {type(value).__name__}")


def as_factor(value: Any, what: str) -> Any:
    """For a setting that only takes part in arithmetic: a number, or a tensor, which keeps its gradient."""
    return value if type(value) is float or isinstance(value, Tensor) else as_number(value, what)


def as_operand(value: Any, beside: Tensor) -> Any:
    """A tensor on the backend of `beside` for a NumPy array, and anything else as it is."""
    return constant(beside._backend, value) if isinstance(value, np.ndarray) else value


def as_int(value: Any, what: str) -> int:
    """An integer. A float tensor is truncated, as in Paddle; any other float must be whole."""
    if type(value) is int:
        return value
    if isinstance(value, Tensor) and value.dtype.kind == "f":
        return as_count(value, what)
    number = as_number(value, what)
    if isinstance(number, float) and number.is_integer():
        return int(number)
    if isinstance(number, float | complex | UnknownReal):
        raise wrong_type(f"{what} must be an integer, not {number!r}")
    return number if type(number) is int or not is_known(number) else operator.index(number)


def as_count(value: Any, what: str) -> int:
    """An integer, for the arguments where Paddle truncates a Python float too."""
    if type(value) is int:
        return value
    number = as_number(value, what)
    if isinstance(number, float) and not math.isfinite(number):
        raise invalid(f"{what} must be finite, but is {number}")
    return math.trunc(number) if isinstance(number, float | UnknownReal) else as_int(number, what)


def as_ints(values: Any, what: str) -> tuple[int, ...]:
    """Integers from one, a sequence of them or of tensors, or all the elements of a tensor or array."""
    if type(values) is int:
        return (values,)
    if isinstance(values, (list, tuple, range)):
        for value in values:
            if type(value) is not int:
                return tuple(map(as_int, values, repeat(what)))
        return tuple(values)
    if isinstance(values, Tensor) and values.ndim:
        presumed(math.prod(values._shape) <= _LONGEST_LIST)  # so that inference can try each length
        numbers = to_host(values).ravel().tolist() if values._backend.holds_data else values._array.elements()
        return tuple([as_count(number, what) for number in numbers])
    if isinstance(values, np.ndarray) and values.ndim:
        return tuple([as_count(number, what) for number in values.ravel().tolist()])
    return (as_int(values, what),)


def as_shape(shape: Any, op: str) -> tuple[int, ...]:
    """The shape of a new tensor."""
    if type(shape) is list or type(shape) is tuple:
        for size in shape:
            if type(size) is not int or size < 0:
                break
        else:
            return (*shape,)
    sizes = as_ints(shape, f"The shape of {op}")
    for size in sizes:
        if size < 0:
            # Paddle's `eye` and `tril_indices` call this a TypeError.
            raise wrong_type(f"{op} needs sizes of 0 or more, but got the shape {list(sizes)}")
    return sizes


def as_axis(axis: Any, ndim: int, op: str) -> int:
    """An axis counted from the front. A 0-D tensor has the axes 0 and -1."""
    if type(axis) is int and -ndim <= axis < ndim:
        return axis % ndim
    if type(axis) is not int:
        axis = as_int(axis, f"The axis of {op}")
    rank = ndim or 1
    if not -rank <= axis < rank:
        raise AxisError(f"(InvalidArgument) {op} got axis {axis}, which is outside the range [{-rank}, {rank})")
    return operator.index(axis % rank)


def as_axes(axis: Any, ndim: int, op: str) -> tuple[int, ...]:
    """The axes to reduce, in order. None and `[]` mean all of them."""
    if axis is None:
        return ALL_AXES[ndim]
    if type(axis) is int and -ndim <= axis < ndim:
        return (axis % ndim,)
    return _sorted_axes(as_ints(axis, f"The axis of {op}"), ndim, op)


@lru_cache(maxsize=256)
def _sorted_axes(asked: tuple[int, ...], ndim: int, op: str) -> tuple[int, ...]:
    axes = sorted([as_axis(one, ndim, op) for one in asked])
    if len(set(axes)) != len(axes):
        raise invalid(f"{op} got an axis twice in {axes}")
    return tuple(axes) if axes and ndim else ALL_AXES[ndim]


def differ(first: Sequence[int], second: Sequence[int]) -> bool:
    """For checks: whether two shapes are not the same."""
    try:
        return first != second and (len(first) != len(second) or any(map(operator.ne, first, second)))
    except NeedsValue:  # outside an op, nothing decides a comparison of unknown sizes
        return not may_match(first, second)


def check_kind(op: str, x: Tensor, kinds: str) -> None:
    """Refuse a tensor whose dtype is not of one of `kinds`."""
    if x.dtype.kind not in kinds:
        raise no_kernel(op, x.dtype)


@primitive(shielded=False)
def _any_of(b: Backend, x: Array) -> Array:
    return b.xp.any(x)


def any_true(condition: Tensor) -> bool:
    """For checks on values: whether any element is True. Inference presumes that none is."""
    b = condition._backend
    if b.holds_data:
        return bool(b.xp.any(condition._array))
    return not presumed(_any_of(condition)._array.elements()[0] == 0)


def all_true(x: Tensor) -> bool:
    """For checks: whether no element is 0."""
    return bool(x._backend.xp.all(x._array)) if x._backend.holds_data else not any_true(x == 0)


def may_be_true(condition: Tensor) -> bool:
    """For skipping work that only True elements need. Inference does the work."""
    return not condition._backend.holds_data or any_true(condition)


def all_below(index: Tensor, size: int) -> bool:
    """For checks: whether every int64 lies in `[0, size)`."""
    if index._backend.holds_data:
        return indexing.all_below(index._backend, index._array, size)
    return not any_true((index < 0) | (index >= size))
