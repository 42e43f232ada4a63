"""Reductions of small arrays. NumPy takes longer to set one up than BLAS takes for a product with ones."""

import inspect
import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from paddle_backends.extras.norms import SMALLEST_SAFE_NORM
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.direct import operand
from paddle_backends.numpy.row_statistics import logsumexp_of_rows, spread_of_rows
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SMALL, WORTH_SPREADING

_SAFE_EXPONENT = 64
"""Within this, `SMALL` exponentials and their sum are normal float32 numbers."""
_SAFE_SQUARE = float(_SAFE_EXPONENT**2)
_add: Any = np.add
_vdot = inspect.unwrap(np.vdot)


_Sum: TypeAlias = tuple[Callable[[Array], Array], Array]
"""The function that sums, and the number of terms."""


@lru_cache(maxsize=256)
def _by_product(shape: tuple[int, ...], axes: tuple[int, ...], keepdim: bool, dtype: np.dtype) -> _Sum | None:
    """How to sum a small float array over its first or last axes."""
    length = math.prod([shape[axis] for axis in axes])
    if dtype.char not in "fd" or length < 2 or not 0 < math.prod(shape) <= SMALL:
        return None
    result = tuple([1 if axis in axes else size for axis, size in enumerate(shape) if keepdim or axis not in axes])
    ones, count = np.ones(length, dtype), np.array(length, dtype)
    if not result:
        return (lambda x: np.asarray(x.ravel().dot(ones)), count)
    if len(shape) == 2 and axes == (0,):
        return ((ones[None] if keepdim else ones).dot, count)
    if len(shape) == 2 and axes == (1,):
        column = ones[:, None] if keepdim else ones
        return (lambda x: x.dot(column), count)
    if axes[0] == len(shape) - len(axes):
        return (lambda x: x.reshape(-1, length).dot(ones).reshape(result), count)
    if axes[-1] == len(axes) - 1:
        return (lambda x: ones.dot(x.reshape(length, -1)).reshape(result), count)
    return None


@NumpyBackend.extra
def reduce_sum(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if route := _by_product(x.shape, axes, keepdim, x.dtype):
        return route[0](x)
    return _add.reduce(x, axes, x.dtype, None, bool(keepdim)) if x.size <= SMALL else NotImplemented


@NumpyBackend.extra
def reduce_mean(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    route = _by_product(x.shape, axes, keepdim, x.dtype)
    if route is None:
        return NotImplemented
    total = route[0](x)
    if not total.ndim:  # NumPy divides scalars four times as fast as 0-D arrays
        return np.asarray(total[()] / route[1][()])
    total /= route[1]
    return total


@NumpyBackend.kernel
def spread(wanted: Wanted, x: Array, *, axes: tuple[int, ...], keepdim: bool, freedom: float) -> Any:
    route = None if wanted else _by_product(x.shape, axes, keepdim, x.dtype)
    if route is None:
        return NotImplemented if wanted else spread_of_rows(x, axes, keepdim, freedom)
    squares = x - (row_sums(x) / route[1] if axes[0] == x.ndim - 1 else reduce_mean(x, axes, True))
    squares *= squares
    total = route[0](squares)
    total /= operand(freedom, x.dtype)
    return total, None


@NumpyBackend.extra
def reduce_norm(x: Array, p: float, axes: tuple[int, ...], keepdim: bool) -> Array:
    if p != 2 or keepdim or len(axes) != x.ndim or x.size > SMALL:
        return NotImplemented
    norm = math.sqrt(_vdot(x, x))
    return np.array(norm, x.dtype) if SMALLEST_SAFE_NORM < norm < math.inf else NotImplemented


@NumpyBackend.extra
def reduce_any(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if keepdim or len(axes) != x.ndim or x.size > SMALL:
        return NotImplemented
    return np.array(int(np.count_nonzero(x)) > 0)


@NumpyBackend.extra
def reduce_all(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    if keepdim or len(axes) != x.ndim or x.size > SMALL:
        return NotImplemented
    return np.array(int(np.count_nonzero(x)) == x.size)


@lru_cache(maxsize=256)
def _row_summer(shape: tuple[int, ...], dtype: np.dtype) -> Array:
    width = shape[-1]
    return np.ones((width, width if math.prod(shape) * width <= WORTH_SPREADING else 1), dtype)


def row_sums(x: Array) -> Array:
    """The sums of a small float array along its last axis, in a shape that broadcasts to its own."""
    summer = _row_summer(x.shape, x.dtype)
    return x.dot(summer) if x.ndim < 3 else x @ summer


def is_moderate(x: Array) -> bool:
    """Whether `x` is small and has values whose exponentials need no shift."""
    if not 0 < x.size <= SMALL:
        return False
    # The norm is quicker to find than the extremes, and mostly decides.
    return float(_vdot(x, x)) < _SAFE_SQUARE or (sizes := np.abs(x)).item(sizes.argmax()) < _SAFE_EXPONENT


_DOUBLE = np.dtype(np.float64)


@NumpyBackend.extra
def reduce_logsumexp(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
    route = _by_product(x.shape, axes, keepdim, _DOUBLE)
    if route is None:
        return logsumexp_of_rows(x, axes, keepdim)
    if x.itemsize != 4 or not is_moderate(x):
        return NotImplemented
    return np.log(route[0](np.exp(x.astype(_DOUBLE)))).astype(x.dtype)  # double keeps the digits of results near 0


@lru_cache(maxsize=256)
def _row_starts(size: int, length: int) -> Array:
    return np.arange(0, size, length)


def _extreme(ufunc: Any, find: Callable[[Array], Any]) -> Callable[..., Array]:
    def reduce(x: Array, axes: tuple[int, ...], keepdim: bool) -> Array:
        shape, size = x.shape, x.size
        if not 0 < size <= SMALL:
            return NotImplemented
        if len(axes) == len(shape) and not keepdim:
            return x.ravel()[find(x), ...].copy()  # like the reduction, this finds NaN first
        if not axes or axes[0] != len(shape) - 1:
            return ufunc.reduce(x, axes, None, None, bool(keepdim))
        found = ufunc.reduceat(x.ravel(), _row_starts(size, shape[-1]))
        if keepdim:
            return found.reshape((*shape[:-1], 1))
        return found if len(shape) == 2 else found.reshape(shape[:-1])

    return reduce


reduce_max, reduce_min = _extreme(np.maximum, np.ndarray.argmax), _extreme(np.minimum, np.ndarray.argmin)
NumpyBackend.routes.update(reduce_max=reduce_max, reduce_min=reduce_min)
