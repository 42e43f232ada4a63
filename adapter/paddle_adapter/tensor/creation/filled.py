"""Tensors that hold one value, or none yet."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import (
    DTypeLike,
    IntsLike,
    Number,
    PlaceLike,
    Tensor,
    as_dtype,
    as_number,
    as_shape,
    empty_on,
    full_on,
    op,
    write_out,
)
from paddle_adapter.core.dtypes import bool_, complex128
from paddle_adapter.tensor.creation.options import destination, leaf, spread_sizes

__all__ = [
    "create_tensor",
    "empty",
    "empty_like",
    "fill_constant",
    "full",
    "full_like",
    "ones",
    "ones_like",
    "zeros",
    "zeros_like",
]

_DTYPE_OF_FILL = {bool: bool_, complex: complex128}


def fill_number(value: Any) -> Any:
    """The Python number for a fill value, which may be a tensor or a string such as "inf"."""
    if type(value) is float or type(value) is int:
        return value
    if isinstance(value, str):
        return int(value) if value.lstrip("+-").isdigit() else float(value)
    return as_number(value, "The fill value")


@op
@spread_sizes
def zeros(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of zeros.

    `shape` is a list, an integer tensor, or separate sizes. Without `dtype`, it has the default float dtype.

    >>> paddle.zeros([2, 2], "int32").tolist()
    [[0, 0], [0, 0]]
    """
    return leaf(
        full_on(destination(device, pin_memory), as_shape(shape, "zeros"), 0, as_dtype(dtype)),
        requires_grad,
    )


@op
def zeros_like(
    x: Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of zeros, with the shape of `x` and by default its dtype and place.

    >>> paddle.zeros_like(paddle.to_tensor([7, 8])).tolist()
    [0, 0]
    """
    b = destination(device, pin_memory, x._backend)
    return leaf(full_on(b, x._array.shape, 0, as_dtype(dtype, x.dtype)), requires_grad)


@op
@spread_sizes
def ones(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of ones.

    `shape` is a list, an integer tensor, or separate sizes. Without `dtype`, it has the default float dtype.

    >>> paddle.ones([1, 2]).tolist()
    [[1.0, 1.0]]
    """
    return leaf(
        full_on(destination(device, pin_memory), as_shape(shape, "ones"), 1, as_dtype(dtype)),
        requires_grad,
    )


@op
def ones_like(
    x: Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of ones, with the shape of `x` and by default its dtype and place.

    >>> paddle.ones_like(paddle.to_tensor([7, 8])).tolist()
    [1, 1]
    """
    b = destination(device, pin_memory, x._backend)
    return leaf(full_on(b, x._array.shape, 1, as_dtype(dtype, x.dtype)), requires_grad)


@op
@spread_sizes
def empty(
    shape: IntsLike,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor whose values are not set.

    Write every element before you read it. The arguments are those of `zeros`.

    >>> paddle.empty([2, 3]).shape
    paddle.Size([2, 3])
    """
    return leaf(
        empty_on(destination(device, pin_memory), as_shape(shape, "empty"), as_dtype(dtype)),
        requires_grad,
    )


@op
def empty_like(
    x: Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor whose values are not set, with the shape of `x` and by default its dtype and place.

    >>> paddle.empty_like(paddle.ones([2, 3])).shape
    paddle.Size([2, 3])
    """
    b = destination(device, pin_memory, x._backend)
    return leaf(empty_on(b, x._array.shape, as_dtype(dtype, x.dtype)), requires_grad)


@op
def full(
    shape: IntsLike,
    fill_value: Number | str | Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of one value. An integer value still gives the default float dtype.

    >>> paddle.full([2], 7).tolist(), paddle.full([2], 7, "int64").tolist()
    ([7.0, 7.0], [7, 7])
    """
    target = as_dtype(dtype, _DTYPE_OF_FILL.get(type(fill_value)))
    b = destination(device, pin_memory, fill_value._backend if isinstance(fill_value, Tensor) else None)
    return leaf(full_on(b, as_shape(shape, "full"), fill_number(fill_value), target), requires_grad)


@op
def full_like(
    x: Tensor,
    fill_value: Number | str | Tensor,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """A tensor of one value, with the shape of `x` and by default its dtype and place.

    So a fraction is truncated if `x` holds integers.

    >>> paddle.full_like(paddle.to_tensor([1, 2]), 7.5).tolist()
    [7, 7]
    """
    b = destination(device, pin_memory, x._backend)
    return leaf(full_on(b, x._array.shape, fill_number(fill_value), as_dtype(dtype, x.dtype)), requires_grad)


@op
def fill_constant(
    shape: IntsLike,
    dtype: DTypeLike,
    value: Number | str | Tensor,
    force_cpu: bool = False,
    out: Tensor | None = None,
    place: PlaceLike | None = None,
    name: str | None = None,
) -> Tensor:
    """The older spelling of `full`."""
    return write_out(out, full(shape, value, dtype, device="cpu" if force_cpu else place))


@op
def create_tensor(dtype: DTypeLike, name: str | None = None, persistable: bool = False) -> Tensor:
    """A 0-D zero, for `assign` to write to."""
    out = zeros([], dtype)
    out.persistable = persistable
    if name:
        out.name = name
    return out
