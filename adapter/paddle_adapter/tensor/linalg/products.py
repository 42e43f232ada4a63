"""Products of vectors and matrices."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    Number,
    Tensor,
    as_axis,
    as_dtype,
    as_operand,
    as_type,
    broadcast_shapes,
    check_kind,
    differ,
    inplace,
    invalid,
    op,
    out_of_range,
    primitive,
    reshaped,
    sum_to,
    summed,
    widen,
    wrong_type,
)
from paddle_adapter.core.dtypes import float32
from paddle_adapter.core.elementwise import plus
from paddle_adapter.tensor.linalg.contraction import contract
from paddle_adapter.tensor.linalg.matrix_product import Shape, as_column, as_row, conjugate, in_one_dtype, product
from paddle_adapter.tensor.manipulation.shapes import flat
from paddle_backends.extras import products

_FIRST_AXIS_OF_THREE = 9


def _shapes(*tensors: Tensor) -> str:
    return " and ".join(str(list(x._shape)) for x in tensors)


@op
def matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, name: str | None = None
) -> Tensor:
    """The matrix product. A vector acts as a row on the left and as a column on the right.

    Leading axes are batches, and broadcast. `transpose_x` and `transpose_y` swap the last two axes of an operand first.

    >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
    >>> paddle.matmul(x, x, transpose_y=True).tolist()
    [[5.0, 11.0], [11.0, 25.0]]
    """
    return product(x, y, transpose_x, transpose_y)


@op
def mm(input: Tensor, mat2: Tensor, name: str | None = None) -> Tensor:
    """`matmul`, without transposes.

    Unlike PyTorch's, it takes vectors and batches too.

    >>> paddle.mm(paddle.ones([5, 2, 3]), paddle.ones([3, 4])).shape
    paddle.Size([5, 2, 4])
    """
    return product(input, mat2)


@op(aliases={"mat2": "y"})
def bmm(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The products of two equally long stacks of matrices.

    Both have three axes, and nothing broadcasts: `matmul` does that.

    >>> paddle.bmm(paddle.ones([5, 2, 3]), paddle.ones([5, 3, 4])).shape
    paddle.Size([5, 2, 4])
    """
    left, right = x._array.shape, y._array.shape
    if len(left) != 3 or len(right) != 3 or left[0] != right[0]:
        raise invalid(f"bmm needs two 3-D tensors of one batch size, but got shapes {_shapes(x, y)}")
    return product(x, y)


@op
def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor:
    """A matrix times a vector."""
    if x.ndim != 2 or vec.ndim != 1:
        raise invalid(f"mv needs a matrix and a vector, but got shapes {_shapes(x, vec)}")
    return product(x, vec)


@op(aliases={"tensor": "y"})
def dot(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The sum of the products of two vectors, or of each pair of rows. Nothing is conjugated."""
    left, right = x._array.shape, y._array.shape
    if len(left) not in (1, 2) or differ(left, right):
        raise RuntimeError(f"(PreconditionNotMet) dot needs 1-D or 2-D tensors of one shape, but got {_shapes(x, y)}")
    return product(x, y) if len(left) == 1 else contract("dot", (x, y), ("ij", "ij"), "i")


@op
def vecdot(x: Tensor, y: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The sum over `axis` of `conj(x) * y`."""
    x, y = as_operand(x, y), as_operand(y, x)
    if x.dtype.is_half and y.dtype is x.dtype:
        return as_type(vecdot(widen(x), widen(y), axis), x.dtype)
    return ops.sum(conjugate(x) * y, axis)


@op
def inner(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The sum of products over the last axes. A tensor of one element just scales the other."""
    if math.prod(x._shape) == 1 or math.prod(y._shape) == 1:
        return x * y
    if x._shape[-1] != y._shape[-1]:
        raise invalid(f"inner needs last axes of one size, but got shapes {_shapes(x, y)}")
    if y.ndim < 3:
        return product(x, y, False, True)
    rows = reshaped(y, (math.prod(y._shape[:-1]), y._shape[-1]))
    return reshaped(product(x, rows, False, True), (*x._shape[:-1], *y._shape[:-1]))


@op(aliases={"vec2": "y"})
def outer(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The matrix of each element of `x` times each element of `y`.

    Both are flattened first.

    >>> paddle.outer(paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])).tolist()
    [[10, 20], [20, 40]]
    """
    return as_column(flat(x)) * flat(y)


@lru_cache(maxsize=256)
def _kron_shapes(x_shape: Shape, y_shape: Shape) -> tuple[Shape, Shape, Shape, Shape]:
    """The shapes in which the factors broadcast, that of their product, and that of the result."""
    rank = max(len(x_shape), len(y_shape))
    pairs = list(zip((*[1] * (rank - len(x_shape)), *x_shape), (*[1] * (rank - len(y_shape)), *y_shape)))
    return (
        tuple([size for blocks, _ in pairs for size in (blocks, 1)]),
        tuple([size for _, block in pairs for size in (1, block)]),
        tuple([size for pair in pairs for size in pair]),
        tuple([blocks * block for blocks, block in pairs]),
    )


def _kron_gradient(g: Tensor, other: Tensor, x_shape: Shape, y_shape: Shape, side: int) -> Tensor:
    shapes = _kron_shapes(x_shape, y_shape)
    terms = reshaped(g, shapes[2]) * reshaped(conjugate(other), shapes[1 - side])
    return reshaped(sum_to(terms, shapes[side]), (x_shape, y_shape)[side])


@primitive(
    lambda g, y, x_shape, y_shape: _kron_gradient(g, y, x_shape, y_shape, 0),
    lambda g, x, x_shape, y_shape: _kron_gradient(g, x, x_shape, y_shape, 1),
    wide=True,
)
def _kron(b: Backend, x: Array, y: Array) -> Array:
    blocks, block, _, shape = _kron_shapes(x.shape, y.shape)
    reshape, multiply = b.xp.reshape, b.xp.logical_and if x.dtype == b.xp.bool else b.xp.multiply
    return reshape(b.as_array(multiply(reshape(x, blocks), reshape(y, block))), shape)


@op
def kron(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The Kronecker product: a copy of `y` scaled by each element of `x`."""
    return _kron(*in_one_dtype("kron", x, y))


@primitive(
    lambda g, y, axis: _cross(conjugate(y), g, axis=axis),
    lambda g, x, axis: _cross(g, conjugate(x), axis=axis),
    wide=True,
)
def _cross(b: Backend, x: Array, y: Array, *, axis: int) -> Array:
    return products.cross(b, x, y, axis)


@op
def cross(x: Tensor, y: Tensor, axis: int | None = 9, name: str | None = None) -> Tensor:
    """The cross product along `axis`; by default, along the first axis of size 3."""
    shape = x._shape
    if differ(shape, y._shape):
        raise invalid(f"cross needs tensors of one shape, but got {_shapes(x, y)}")
    if axis is None or axis == _FIRST_AXIS_OF_THREE:
        axis = shape.index(3) if 3 in shape else 0
    axis = as_axis(axis, x.ndim, "cross")
    if not shape or shape[axis] != 3:
        raise invalid(f"cross needs an axis of size 3, but got axis {axis} of the shape {list(shape)}")
    check_kind("cross", x, "ifc")
    return _cross(*in_one_dtype("cross", x, y), axis=axis)


def _add_product(name: str, base: Tensor, x: Tensor, y: Tensor, beta: Number, alpha: Number) -> Tensor:
    if x.dtype.is_half and base.dtype is x.dtype is y.dtype:
        return as_type(_add_product(name, widen(base), widen(x), widen(y), beta, alpha), x.dtype)
    out = product(x, y)
    shape = out._shape
    if base._shape != shape[-base.ndim :] and differ(broadcast_shapes(name, base._shape, shape), shape):
        raise invalid(f"{name} cannot broadcast an input of shape {list(base._shape)} to {list(shape)}")
    if beta == 0:  # as in BLAS, NaN in the input is then ignored
        base = ops.where(ops.isfinite(base), base, 0)
    return as_type(plus(out if alpha == 1 else out * alpha, base if beta == 1 else base * beta), out.dtype)


@op
def addmm(
    input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * x @ y`, for matrices."""
    if x.ndim != 2 or y.ndim != 2:
        raise invalid(f"addmm multiplies two matrices, but got shapes {_shapes(x, y)}")
    return _add_product("addmm", input, x, y, beta, alpha)


@op
def baddbmm(
    input: Tensor, x: Tensor, y: Tensor, beta: float = 1.0, alpha: float = 1.0, name: str | None = None
) -> Tensor:
    """`beta * input + alpha * x @ y`, for stacks of matrices. A 2-D `input` holds one row for each product."""
    if x.ndim != 3 or y.ndim != 3 or x._shape[0] != y._shape[0]:
        raise invalid(f"baddbmm multiplies two 3-D tensors of one batch size, but got shapes {_shapes(x, y)}")
    return _add_product("baddbmm", as_row(input) if input.ndim == 2 else input, x, y, beta, alpha)


@op
def trace(x: Tensor, offset: int = 0, axis1: int = 0, axis2: int = 1, name: str | None = None) -> Tensor:
    """The sum along a diagonal."""
    if x.ndim < 2:
        raise out_of_range(f"trace needs 2 or more dimensions, but got the shape {list(x._shape)}")
    return summed(ops.diagonal(x, offset, axis1, axis2), axes=(x.ndim - 2,))


@op
def multi_dot(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The product of a chain of matrices, in the cheapest order. The first and the last may be vectors."""
    if not isinstance(x, list | tuple) or len(x) < 2 or not all([isinstance(factor, Tensor) for factor in x]):
        raise wrong_type("multi_dot needs a list of two or more tensors")
    if {x[0].ndim, x[-1].ndim} - {1, 2} or any([factor.ndim != 2 for factor in x[1:-1]]):
        raise invalid(f"multi_dot needs matrices, and vectors only at the ends, but got shapes {_shapes(*x)}")
    if any([left._shape[-1] != right._shape[0] for left, right in pairwise(x)]):
        raise invalid(f"multi_dot cannot multiply shapes {_shapes(*x)}")
    terms = [chr(ord("a") + at) + chr(ord("b") + at) for at in range(len(x))]
    result = terms[0][0] * (x[0].ndim - 1) + terms[-1][1] * (x[-1].ndim - 1)
    terms[0], terms[-1] = terms[0][-x[0].ndim :], terms[-1][: x[-1].ndim]
    return contract("multi_dot", x, tuple(terms), result)


@op
def fp8_fp8_half_gemm_fused(
    x: Tensor,
    y: Tensor,
    transpose_x: bool = False,
    transpose_y: bool = False,
    bias: Tensor | None = None,
    scale: float = 1.0,
    output_dtype: DTypeLike = "float16",
    act: str = "identity",
    name: str | None = None,
) -> Tensor:
    """`act(scale * x @ y + bias)` in a half type, for float8 matrices."""
    dtype = as_dtype(output_dtype)
    if not (x.dtype.label.startswith("float8") and y.dtype.label.startswith("float8") and dtype.is_half):
        raise invalid(f"fp8_fp8_half_gemm_fused takes float8 to a half type, not {x.dtype} and {y.dtype} to {dtype}")
    if act not in ("identity", "relu", "gelu"):
        raise invalid(f"fp8_fp8_half_gemm_fused needs act to be identity, relu or gelu, but got {act!r}")
    out = product(as_type(x, float32), as_type(y, float32), transpose_x, transpose_y) * scale
    if bias is not None:
        out = out + as_type(bias, float32)
    if act != "identity":
        out = ops.clip(out, 0) if act == "relu" else out * (1 + ops.erf(out * math.sqrt(0.5))) / 2
    return as_type(out, dtype)


ger = outer
addmm_, baddbmm_ = inplace(addmm), inplace(baddbmm)
