"""Draws from continuous distributions."""

from __future__ import annotations

import math

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    DTypeLike,
    IntsLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_number,
    as_shape,
    as_type,
    broadcast_shapes,
    check_kind,
    creation,
    current_backend,
    invalid,
    op,
    primitive,
    reshaped,
    same_as_first,
    write,
    wrong_type,
)
from paddle_adapter.core.dtypes import complex_dtype, dtype_of, real_dtype
from paddle_adapter.core.generator import Stream, draw
from paddle_adapter.tensor.creation.options import destination, leaf, spread_sizes
from paddle_adapter.tensor.random.samplers import (
    fill_unit_uniform,
    flat_values,
    normal_on,
    uniform_on,
)

__all__ = [
    "cauchy_",
    "exponential_",
    "gaussian",
    "log_normal",
    "log_normal_",
    "normal",
    "normal_",
    "rand",
    "rand_like",
    "randn",
    "randn_like",
    "standard_gamma",
    "standard_normal",
    "uniform",
    "uniform_",
]


@op
def uniform(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    min: float | Tensor = 0,
    max: float | Tensor = 1.0,
    seed: int = 0,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """Draws from [min, max). A `seed` other than 0 gives the same numbers on every call.

    The second argument is `dtype`, so pass the bounds by keyword.

    >>> x = paddle.uniform([100], min=-2.0, max=2.0)
    >>> -2 <= x.min().item() < 0 < x.max().item() < 2
    True
    """
    out = uniform_on(destination(device), as_shape(shape, "uniform"), as_dtype(dtype), min, max, seed)
    return leaf(out, requires_grad)


@op(aliases={"from": "min", "to": "max"}, mutates=True)
def uniform_(x: Tensor, min: float = 0, max: float = 1.0, seed: int = 0, name: str | None = None) -> Tensor:
    """Fill `x` with draws from [min, max)."""
    return write(x, uniform_on(x._backend, x._shape, x.dtype, min, max, seed))


@op
@spread_sizes
def rand(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """Uniform draws from [0, 1). `seed` makes them repeatable.

    >>> x = paddle.rand([2, 3])
    >>> 0 <= x.min().item() <= x.max().item() < 1
    True
    """
    out = uniform_on(destination(device, pin_memory), as_shape(shape, "rand"), as_dtype(dtype), 0, 1)
    return leaf(out, requires_grad)


@op
def rand_like(
    input: Tensor,
    name: str | None = None,
    *,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """Draws from [0, 1) in the shape of `input`."""
    b = destination(device, False, input._backend)
    return leaf(uniform_on(b, input._shape, as_dtype(dtype, input.dtype), 0, 1), requires_grad)


@op
def gaussian(
    shape: IntsLike,
    mean: complex = 0.0,
    std: float = 1.0,
    seed: int = 0,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """Normal draws. A `seed` other than 0 gives the same numbers on every call."""
    target = as_dtype(dtype, DataType.COMPLEX64 if isinstance(mean, complex) else None)
    return leaf(normal_on(destination(device), as_shape(shape, "gaussian"), target, mean, std, seed), requires_grad)


@op
def standard_normal(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """Normal draws of mean 0 and variance 1."""
    return randn(shape, dtype, device=device, requires_grad=requires_grad)


@op
@spread_sizes
def randn(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """Normal draws of mean 0 and variance 1.

    >>> round(paddle.randn([100, 100]).std().item(), 1)
    1.0
    """
    out = normal_on(destination(device, pin_memory), as_shape(shape, "randn"), as_dtype(dtype), 0, 1)
    return leaf(out, requires_grad)


@op
def randn_like(
    x: Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """Normal draws of mean 0 and variance 1 in the shape of `x`."""
    b = destination(device, False, x._backend)
    return leaf(normal_on(b, x._shape, as_dtype(dtype, x.dtype), 0, 1), requires_grad)


@op
def normal(
    mean: complex | Tensor = 0.0, std: float | Tensor = 1.0, shape: IntsLike | None = None, name: str | None = None
) -> Tensor:
    """Normal draws. Where `mean` or `std` is a tensor, it gives the shape and gets gradients.

    For two numbers, pass `shape`. It comes after them, unlike in `randn`.

    >>> round(paddle.normal(mean=5.0, std=0.1, shape=[100]).mean().item())
    5
    """
    model = mean if isinstance(mean, Tensor) else std
    if not isinstance(model, Tensor):
        if shape is None:
            raise wrong_type("normal needs a shape when neither mean nor std is a Tensor")
        dtype = as_dtype(DataType.COMPLEX64 if isinstance(mean, complex) else None)
        return normal_on(current_backend(), as_shape(shape, "normal"), dtype, mean, std)
    sizes, dtype = model._shape, complex_dtype(model.dtype) if isinstance(mean, complex) else model.dtype
    if isinstance(std, Tensor):
        std = as_type(std, real_dtype(dtype))
        if math.prod(std._shape) == math.prod(sizes):
            std = reshaped(std, sizes)
        sizes = broadcast_shapes("normal", sizes, std._shape)
    return normal_on(model._backend, sizes, dtype, 0, 1) * std + mean


@op(mutates=True)
def normal_(x: Tensor, mean: complex = 0.0, std: float = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with normal draws."""
    return write(x, normal_on(x._backend, x._shape, x.dtype, mean, std))


@op
def log_normal(
    mean: float | Tensor = 1.0, std: float | Tensor = 2.0, shape: IntsLike | None = None, name: str | None = None
) -> Tensor:
    """Draws whose logarithm is normal, with that `mean` and `std`."""
    return ops.exp(normal(mean, std, shape))


@op(mutates=True)
def log_normal_(x: Tensor, mean: float = 1.0, std: float = 2.0, name: str | None = None) -> Tensor:
    """Fill `x` with draws whose logarithm is normal."""
    return write(x, ops.exp(normal_on(x._backend, x._shape, x.dtype, mean, std)))


@creation("exponential", draws=True)
def _exponential(b: Backend, shape: tuple[int, ...], dtype: DataType, rate: float) -> Array:
    def sample(stream: Stream, out: np.ndarray) -> None:
        stream.standard_exponential(dtype=out.dtype, out=out)
        out /= rate

    return draw(b, shape, dtype, sample)


@op(aliases={"lambd": "lam"}, mutates=True)
def exponential_(x: Tensor, lam: float = 1.0, name: str | None = None) -> Tensor:
    """Fill `x` with exponential draws of rate `lam`."""
    check_kind("exponential_", x, "f")
    rate = as_number(lam, "lam")
    if rate <= 0:
        raise invalid(f"exponential_ needs a positive lam, but got {rate}")
    return write(x, _exponential(x._backend, x._shape, x.dtype, rate))


@creation("cauchy", draws=True)
def _cauchy(b: Backend, shape: tuple[int, ...], dtype: DataType) -> Array:
    def sample(stream: Stream, out: np.ndarray) -> None:
        fill_unit_uniform(stream, out)
        np.tan((out - 0.5) * np.pi, out=out)

    return draw(b, shape, dtype, sample)


@op(mutates=True)
def cauchy_(x: Tensor, loc: float | Tensor = 0, scale: float | Tensor = 1, name: str | None = None) -> Tensor:
    """Fill `x` with Cauchy draws."""
    check_kind("cauchy_", x, "f")
    return write(x, as_type((_cauchy(x._backend, x._shape, x.dtype) * scale + loc).detach(), x.dtype))


@primitive(draws=True, like=same_as_first, shielded=False)
def _standard_gamma(b: Backend, x: Array) -> Array:
    concentrations = flat_values(b, x)
    if (concentrations < 0).any():
        raise invalid(f"standard_gamma needs concentrations of 0 or more, but got {concentrations.min()}")

    def sample(stream: Stream, out: np.ndarray, alpha: np.ndarray) -> None:
        stream.standard_gamma(alpha, dtype=out.dtype, out=out)

    return draw(b, x.shape, dtype_of(b, x.dtype), sample, concentrations)


@op
def standard_gamma(x: Tensor, name: str | None = None) -> Tensor:
    """A gamma draw of scale 1 for each concentration in `x`."""
    check_kind("standard_gamma", x, "f")
    return _standard_gamma(x)
