"""The primitive behind every product of matrices."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DataType,
    Tensor,
    as_type,
    broadcast_shapes,
    invalid,
    permuted,
    primitive,
    reshaped,
    wrong_type,
)
from paddle_adapter.core.errors import no_kernel
from paddle_adapter.core.promotion import promote_types
from paddle_backends.extras.products import Product, matmul_for

Shape = tuple[int, ...]

_routes: dict[Backend, dict[DataType, Product]] = {}


def route(b: Backend, dtype: DataType) -> Product:
    """The backend's `matmul` for arrays of `dtype`."""
    routes = _routes.get(b) or _routes.setdefault(b, {})
    if dtype not in routes:
        if dtype.kind == "s":
            raise no_kernel("matmul", dtype)
        routes[dtype] = matmul_for(b, dtype.label)
    return routes[dtype]


def in_one_dtype(name: str, x: Tensor, y: Tensor) -> tuple[Tensor, Tensor]:
    """Two factors after promotion, which joins floats with floats and anything with complex numbers.

    As in Paddle's `matmul`, integers or booleans on the right take the dtype of floats on the left.
    """
    if x.dtype is y.dtype:
        return x, y
    kinds = x.dtype.kind + y.dtype.kind
    if kinds in ("fb", "fi", "fu"):
        return x, as_type(y, x.dtype)
    if "s" in kinds or not (kinds == "ff" or "c" in kinds):
        raise wrong_type(f"{name} cannot combine {x.dtype.label} with {y.dtype.label}; cast one operand")
    dtype = promote_types(x.dtype, y.dtype)
    return as_type(x, dtype), as_type(y, dtype)


def conjugate(x: Tensor) -> Tensor:
    return ops.conj(x) if x.dtype.kind == "c" else x


def swap_last_axes(x: Tensor) -> Tensor:
    rank = x.ndim
    return permuted(x, axes=(*range(rank - 2), rank - 1, rank - 2))


def adjoint(x: Tensor) -> Tensor:
    return swap_last_axes(conjugate(x))


def as_row(x: Tensor) -> Tensor:
    return reshaped(x, (*x._shape[:-1], 1, x._shape[-1]))


def as_column(x: Tensor) -> Tensor:
    return reshaped(x, (*x._shape, 1))


def _stacked_rows(x: Tensor) -> Tensor:
    return reshaped(x, (math.prod(x._shape[:-1]), x._shape[-1]))


def _x_gradient(g: Tensor, y: Tensor, x_shape: Shape, flip_x: bool, flip_y: bool) -> Tensor:
    y = conjugate(y)
    if y.ndim == 1:
        if len(x_shape) == 1:
            return g * y
        g, y, flip_y = as_column(g), as_column(y), False
    elif len(x_shape) == 1:
        g, flip_x = as_row(g), False
    return product(y, g, flip_y, True) if flip_x else product(g, y, False, not flip_y)


def _y_gradient(g: Tensor, x: Tensor, y_shape: Shape, flip_x: bool, flip_y: bool) -> Tensor:
    x = conjugate(x)
    if len(y_shape) == 1:
        return g * x if x.ndim == 1 else product(as_row(g), x, False, flip_x)
    if x.ndim == 1:
        g, x, flip_x = as_row(g), as_row(x), False
    elif x.ndim > 2 == len(y_shape):  # a weight's gradient, summed over the batch by the product itself
        g, x, flip_x = _stacked_rows(g), _stacked_rows(swap_last_axes(x) if flip_x else x), False
    return product(g, x, True, flip_x) if flip_y else product(x, g, not flip_x, False)


def _multiplied(b: Backend, x: Array, y: Array, flip_x: bool, flip_y: bool, dtype: DataType) -> Array:
    left = b.xp.matrix_transpose(x) if flip_x and x.ndim > 1 else x
    right = b.xp.matrix_transpose(y) if flip_y and y.ndim > 1 else y
    try:
        multiply = _routes[b][dtype]
    except KeyError:
        multiply = route(b, dtype)
    try:
        return multiply(left, right)
    except (ValueError, RuntimeError):
        _check_shapes(left.shape, right.shape)
        raise


_product = primitive(_x_gradient, _y_gradient, inputs=["x", "y"], name="matmul")(_multiplied)


def product(x: Tensor, y: Tensor, flip_x: bool = False, flip_y: bool = False) -> Tensor:
    """`x @ y`, where a flipped operand has its last two axes swapped first."""
    if y.dtype is not x.dtype:
        x, y = in_one_dtype("matmul", x, y)
    return _product(x, y, flip_x, flip_y, x.dtype)


def _check_shapes(left: Shape, right: Shape) -> None:
    if not (left and right):
        raise invalid("matmul needs operands of 1 or more dimensions") from None
    if left[-1] != right[-min(2, len(right))]:
        raise invalid(f"matmul cannot multiply shapes {list(left)} and {list(right)}") from None
    broadcast_shapes("matmul", left[:-2], right[:-2])
