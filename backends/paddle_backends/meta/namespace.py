"""The array-API namespace on shapes and dtypes. Elementwise functions and dtypes come from `__getattr__`."""

import builtins
import math
import operator
from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from paddle_backends.meta import namespace_fft as fft  # noqa: F401
from paddle_backends.meta import namespace_linalg as linalg
from paddle_backends.meta import sizes
from paddle_backends.meta.array import MetaArray, carrying, pointwise, result_dtype
from paddle_backends.meta.sizes import Shape, broadcast_shapes
from paddle_backends.numpy_versions import standard_numpy
from paddle_backends.registry import load_backend
from paddle_backends.unknown import certainly, fresh_size, is_known, largest, typical

_DTYPES = {"bool", "float16", "float32", "float64", "complex64", "complex128"}
_DTYPES |= {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
_FROM_NUMPY = {"e", "inf", "nan", "pi", "newaxis", "isdtype", "__array_api_version__", "__array_namespace_info__"}
_ON_DTYPES = {"can_cast", "finfo", "iinfo", "result_type"}
_POINTWISE = {"imag", "real", "round", "where"}


def __getattr__(name: str) -> Any:
    found = getattr(standard_numpy(), name)
    if name in _DTYPES:
        return np.dtype(found)
    if name in _FROM_NUMPY:
        return found
    if name in _ON_DTYPES:
        on_numpy = getattr(load_backend("numpy").xp, name)
        return lambda *items: on_numpy(*[x.dtype if isinstance(x, MetaArray) else x for x in items])
    if name in _POINTWISE or isinstance(found, np.ufunc):
        return pointwise(found)
    raise AttributeError(f"the array-API standard has no {name}")


def _as_shape(shape: Any) -> Shape:
    return tuple(shape) if isinstance(shape, tuple | list) else (shape,)


def _dtype_for(value: Any, dtype: Any) -> Any:
    return np.asarray(typical(value)).dtype if dtype is None else dtype


def asarray(data: Any, /, *, dtype: Any = None, **_: Any) -> MetaArray:
    source = data if isinstance(data, MetaArray) else np.asarray(typical(data))
    copied = MetaArray(source.shape, source.dtype if dtype is None else dtype)
    return carrying(copied, np.copy, source) if is_known(data) else copied


def empty(shape: Any, *, dtype: Any = None, device: Any = None) -> MetaArray:
    return MetaArray(_as_shape(shape), dtype)


def full(shape: Any, fill_value: Any, *, dtype: Any = None, device: Any = None) -> MetaArray:
    return MetaArray(_as_shape(shape), _dtype_for(fill_value, dtype))


def empty_like(x: MetaArray, /, *_: Any, dtype: Any = None, **__: Any) -> MetaArray:
    return x.like(dtype=dtype)


zeros = ones = empty
zeros_like = ones_like = full_like = tril = triu = flip = roll = sort = clip = empty_like


def arange(start: Any, /, stop: Any = None, step: Any = 1, *, dtype: Any = None, device: Any = None) -> MetaArray:
    span = start if stop is None else stop - start
    return MetaArray((largest(math.ceil(span / step), 0),), _dtype_for(span * step, dtype))


def linspace(start: Any, stop: Any, /, num: int, *, dtype: Any = None, **_: Any) -> MetaArray:
    return MetaArray((num,), dtype)


def eye(n_rows: int, n_cols: int | None = None, /, *, dtype: Any = None, **_: Any) -> MetaArray:
    return MetaArray((n_rows, n_rows if n_cols is None else n_cols), dtype)


def meshgrid(*arrays: MetaArray, indexing: str = "xy") -> tuple[MetaArray, ...]:
    shape = [x.size for x in arrays]
    if indexing == "xy":
        shape[:2] = shape[1::-1]
    return tuple([x.like(shape) for x in arrays])


def astype(x: MetaArray, dtype: Any, /, **_: Any) -> MetaArray:
    return carrying(x.like(dtype=dtype), np.copy, x)


def broadcast_arrays(*arrays: MetaArray) -> tuple[MetaArray, ...]:
    shape = broadcast_shapes(*[x.shape for x in arrays])
    return tuple([x.like(shape) for x in arrays])


def broadcast_to(x: MetaArray, /, shape: Shape) -> MetaArray:
    return x.like(sizes.broadcast_to(x.shape, shape))


def reshape(x: MetaArray, /, shape: Shape, *, copy: bool | None = None) -> MetaArray:
    for at, size in enumerate(shape):
        if certainly(size == -1):
            shape = sizes.resized(shape, at, x.size // math.prod(sizes.resized(shape, at, 1)))
    if certainly(math.prod(shape) != x.size):
        raise ValueError(f"cannot reshape {list(x.shape)} into {list(shape)}")
    return carrying(x.like(shape), lambda values: values.reshape(shape), x)


def concat(arrays: Sequence[MetaArray], /, *, axis: int | None = 0) -> MetaArray:
    shapes = [(x.size,) if axis is None else x.shape for x in arrays]
    at = axis or 0
    shared = sizes.common_shape(*[sizes.resized(shape, at, 0) for shape in shapes])
    length = builtins.sum([shape[at] for shape in shapes])
    joined = MetaArray(sizes.resized(shared, at, length), np.result_type(*{x.dtype for x in arrays}))
    return carrying(joined, lambda *parts: np.concatenate(parts, axis), *arrays)


def stack(arrays: Sequence[MetaArray], /, *, axis: int = 0) -> MetaArray:
    return concat([expand_dims(x, axis=axis) for x in arrays], axis=axis)


def unstack(x: MetaArray, /, *, axis: int = 0) -> tuple[MetaArray, ...]:
    return tuple([x.like(sizes.reduced(x.shape, axis)) for _ in range(x.shape[axis])])


def expand_dims(x: MetaArray, /, axis: Any = 0) -> MetaArray:
    rank, old = x.ndim + len(_as_shape(axis)), iter(x.shape)
    axes = sizes.axes_of(axis, rank)
    return reshape(x, tuple([1 if at in axes else next(old) for at in range(rank)]))


def squeeze(x: MetaArray, /, axis: Any) -> MetaArray:
    sizes.agree(1, *[x.shape[at] for at in sizes.axes_of(axis, x.ndim)])
    return x.like(sizes.reduced(x.shape, axis))


def permute_dims(x: MetaArray, /, axes: Sequence[int]) -> MetaArray:
    return x.like([x.shape[axis] for axis in axes])


def moveaxis(x: MetaArray, source: Any, destination: Any, /) -> MetaArray:
    moved = dict(zip(sizes.axes_of(destination, x.ndim), sizes.axes_of(source, x.ndim)))
    others = (axis for axis in range(x.ndim) if axis not in moved.values())
    return permute_dims(x, [moved[at] if at in moved else next(others) for at in range(x.ndim)])


def repeat(x: MetaArray, repeats: Any, /, *, axis: int | None = None) -> MetaArray:
    shape, at = (x.size,) if axis is None else x.shape, axis or 0
    return x.like(sizes.resized(shape, at, fresh_size() if isinstance(repeats, MetaArray) else shape[at] * repeats))


def tile(x: MetaArray, repetitions: Sequence[int], /) -> MetaArray:
    spare = len(repetitions) - x.ndim
    return x.like(map(operator.mul, (1,) * spare + x.shape, (1,) * -spare + tuple(repetitions)))


def take(x: MetaArray, indices: MetaArray, /, *, axis: int | None = None) -> MetaArray:
    (at,) = sizes.axes_of(axis, x.ndim)
    return x.like((*x.shape[:at], *indices.shape, *x.shape[at + 1 :]))


def take_along_axis(x: MetaArray, indices: MetaArray, /, *, axis: int = -1) -> MetaArray:
    return x.like(broadcast_shapes(sizes.resized(x.shape, axis, 1), indices.shape))


def _reduction(function: Callable[..., Any], *, needs_elements: bool = False) -> Callable[..., MetaArray]:
    def twin(x: MetaArray, /, *, axis: Any = None, keepdims: bool = False, dtype: Any = None, **_: Any) -> MetaArray:
        if needs_elements and certainly(math.prod([x.shape[at] for at in sizes.axes_of(axis, x.ndim)]) == 0):
            raise ValueError("there are no elements to choose from")
        return MetaArray(sizes.reduced(x.shape, axis, keepdims), result_dtype(function, x) if dtype is None else dtype)

    return twin


sum = prod = _reduction(np.sum)
mean = _reduction(np.mean)
std = var = _reduction(np.var)
all = any = _reduction(np.any)
max = min = _reduction(np.max, needs_elements=True)
argmax = argmin = _reduction(np.argmax, needs_elements=True)
count_nonzero = _reduction(np.argmax)


def cumulative_sum(
    x: MetaArray, /, *, axis: int | None = None, dtype: Any = None, include_initial: bool = False
) -> MetaArray:
    shape = sizes.resized(x.shape, axis or 0, x.shape[axis or 0] + include_initial)
    return MetaArray(shape, result_dtype(np.sum, x) if dtype is None else dtype)


cumulative_prod = cumulative_sum


def diff(x: MetaArray, /, *, axis: int = -1, n: int = 1, prepend: Any = None, append: Any = None) -> MetaArray:
    whole = concat([part for part in (prepend, x, append) if part is not None], axis=axis)
    return whole.like(sizes.resized(whole.shape, axis, sizes.slice_length(slice(n, None), whole.shape[axis])))


def argsort(x: MetaArray, /, **_: Any) -> MetaArray:
    return x.like(dtype=np.int64)


def searchsorted(x1: MetaArray, x2: Any, /, **_: Any) -> MetaArray:
    return asarray(x2, dtype=np.int64)


def isin(x1: Any, x2: Any, /, **_: Any) -> MetaArray:
    return asarray(x1, dtype=bool)


def nonzero(x: MetaArray, /) -> tuple[MetaArray, ...]:
    count = fresh_size()
    return tuple([MetaArray((count,), np.int64) for _ in x.shape])


UniqueAll = namedtuple("UniqueAll", "values indices inverse_indices counts")
UniqueCounts = namedtuple("UniqueCounts", "values counts")
UniqueInverse = namedtuple("UniqueInverse", "values inverse_indices")


def unique_values(x: MetaArray, /) -> MetaArray:
    return x.like((fresh_size(),))


def unique_counts(x: MetaArray, /) -> UniqueCounts:
    values = unique_values(x)
    return UniqueCounts(values, argsort(values))


def unique_inverse(x: MetaArray, /) -> UniqueInverse:
    return UniqueInverse(unique_values(x), argsort(x))


def unique_all(x: MetaArray, /) -> UniqueAll:
    values, counts = unique_counts(x)
    return UniqueAll(values, counts.like(), argsort(x), counts)


matmul, matrix_transpose, tensordot, vecdot = linalg.matmul, linalg.matrix_transpose, linalg.tensordot, linalg.vecdot
