"""PyTorch's forms of tensor functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    Tensor,
    as_axis,
    as_int,
    as_type,
    copy,
    differ,
    full_on,
    invalid,
    may_be_true,
    op,
    promote_types,
    write_out,
    wrong_type,
)
from paddle_adapter.core.blame import checked
from paddle_adapter.core.generator import default_generator
from paddle_adapter.tensor.linalg.matrices import check_matrices
from paddle_adapter.tensor.linalg.matrix_functions import log_determinant

__all__ = ["equal", "max", "median", "min", "nanmedian", "seed", "slogdet", "sort", "split", "unique"]

# Without Paddle's spelling `x`, which here is a sign that the other function was meant.
_op = op(aliases={"x": None})


class ValuesAndIndices(NamedTuple):
    values: Tensor
    indices: Tensor


class SlogdetResult(NamedTuple):
    sign: Tensor
    logabsdet: Tensor


@checked
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether the shapes and the values are the same, whatever the dtypes."""
    dtype = promote_types(input.dtype, other.dtype)
    return not differ(input._shape, other._shape) and bool(ops.equal_all(as_type(input, dtype), as_type(other, dtype)))


def seed() -> int:
    """Seed the random numbers from the operating system, and give that seed."""
    return default_generator.seed()


def _picked(x: Tensor, indices: Tensor, dim: int, keepdim: bool = True) -> ValuesAndIndices:
    if not x.ndim:
        return ValuesAndIndices(copy(x), full_on(x._backend, (), 0, DataType.INT64))
    values = ops.take_along_axis(x, indices, dim, False)
    return ValuesAndIndices(values, indices) if keepdim else ValuesAndIndices(values.squeeze(dim), indices.squeeze(dim))


def _extreme(
    largest: bool, x: Tensor, dim: Any = ..., keepdim: bool | None = None, *, other: Tensor | None = None
) -> Any:
    if isinstance(dim, Tensor) and other is None:
        dim, other = ..., dim
    if dim is ... and keepdim is None:
        if other is None:
            return ops.max(x) if largest else ops.min(x)
        return ops.maximum(x, other) if largest else ops.minimum(x, other)
    if type(dim) is not int or other is not None:
        raise wrong_type("compat.min and compat.max take (input), (input, other) or (input, dim, keepdim=False)")
    find = ops.argmax if largest else ops.argmin
    indices = find(x, dim, True)
    if not x.ndim:
        return ValuesAndIndices(x, indices.reshape([]))
    if x.dtype.kind == "f" and may_be_true(ops.isnan(ops.sum(x.detach()))):
        missing = ops.isnan(x)  # which `argmax` skips, but which must win
        indices = ops.where(ops.any(missing, dim, True), ops.argmax(missing, dim, True), indices)
    return _picked(x, indices, dim, bool(keepdim))


@_op
def max(input: Tensor, *args: Any, **kwargs: Any) -> Any:
    """The largest element; the larger of each pair with `other`; or the values and indices along `dim`."""
    return _extreme(True, input, *args, **kwargs)


@_op
def min(input: Tensor, *args: Any, **kwargs: Any) -> Any:
    """The smallest element; the smaller of each pair with `other`; or the values and indices along `dim`."""
    return _extreme(False, input, *args, **kwargs)


def _lower_median(find: Callable[..., Any], x: Tensor, dim: int | None, keepdim: bool) -> Any:
    found = find(x, dim, keepdim, "min")
    return found if dim is None else ValuesAndIndices(found[0], ops.clip(found[1], 0))


@_op
def median(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """The lower median; along `dim`, with its indices."""
    return _lower_median(ops.median, input, dim, keepdim)


@_op
def nanmedian(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Any:
    """`median` without the NaNs."""
    return _lower_median(ops.nanmedian, input, dim, keepdim)


@op
def slogdet(x: Tensor, out: tuple[Tensor, Tensor] | None = None) -> SlogdetResult:
    """The sign of each determinant and the logarithm of its magnitude."""
    check_matrices("slogdet", x, square=True)
    return write_out(out, SlogdetResult(*log_determinant(x)))


@_op
def sort(
    input: Tensor,
    dim: int = -1,
    descending: bool = False,
    stable: bool = False,
    out: tuple[Tensor, Tensor] | None = None,
) -> ValuesAndIndices:
    """The sorted values and their indices."""
    return write_out(out, _picked(input, ops.argsort(input, dim, descending, stable), dim))


@op
def split(tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0) -> tuple[Tensor, ...]:
    """Parts of one size, of which the last may be shorter, or parts of these sizes."""
    axis, sections = as_axis(dim, tensor.ndim, "split"), split_size_or_sections
    if not isinstance(sections, list | tuple):
        size = as_int(sections, "The size of split")
        if size <= 0 or not tensor.ndim:
            raise invalid(f"split cannot cut the shape {list(tensor._shape)} into parts of size {size}")
        whole, rest = divmod(tensor._shape[axis], size)
        sections = [size] * whole + [rest] * (rest > 0 or not whole)
    elif any([size < 0 for size in sections]):
        raise invalid(f"split needs sizes of 0 or more, not {list(sections)}")
    return tuple(ops.split(tensor, sections, axis))


@_op
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements, or slices along `dim`; and on request where each went and how often it occurs."""
    return ops.unique(input, False, return_inverse, return_counts, dim, sorted=sorted)
