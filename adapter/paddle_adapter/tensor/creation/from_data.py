"""Tensors from existing values."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter.core import (
    Backend,
    DataType,
    DTypeLike,
    PlaceLike,
    Tensor,
    as_dtype,
    as_type,
    backend_at,
    constant,
    copy,
    current_backend,
    op,
    to_host,
    untracked,
    write_out,
    wrong_type,
)
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.tensor.creation.exchange import from_dlpack, from_native, moved, owner_of
from paddle_adapter.tensor.creation.options import destination, leaf
from paddle_backends.index_width import host_array

__all__ = ["as_tensor", "asarray", "assign", "clone", "from_numpy", "to_tensor"]


def _dtype_of_tensors(data: Any) -> DataType | None:
    """The dtype of nested lists that hold only tensors."""
    if isinstance(data, Tensor):
        return data.dtype
    if not isinstance(data, (list, tuple)) or not data or _dtype_of_tensors(data[0]) is None:
        return None
    dtypes = set(map(_dtype_of_tensors, data))
    return dtypes.pop() if len(dtypes) == 1 else None


def tensor_on(b: Backend, data: Any, dtype: DataType | None) -> Tensor:
    """A tensor on `b`, without history, with a copy of anything that users give as data."""
    if type(data) is np.ndarray:
        return constant(b, data, dtype)
    if isinstance(data, Tensor):
        values = moved(untracked(data), b)
        return copy(values) if dtype is None or dtype is data.dtype else as_type(values, dtype)
    if hasattr(data, "__dlpack__") and not isinstance(data, np.ndarray):
        if owner_of(data):
            data = to_host(from_native(data))
        elif not hasattr(data, "__array__"):
            data = np.from_dlpack(data)
    if dtype is None and isinstance(data, (list, tuple)):
        dtype = _dtype_of_tensors(data)
    return constant(b, data, dtype)


@op(aliases={"device": "place"})
def to_tensor(
    data: Any, dtype: DTypeLike | None = None, place: PlaceLike | None = None, stop_gradient: bool = True
) -> Tensor:
    """A new leaf with a copy of a number, nested list, array or tensor.

    Python integers become int64 and floats the default dtype, but an array keeps its own, so NumPy's float64 stays
    float64. The result gets gradients only with `stop_gradient=False`, even if `data` did.

    >>> x = paddle.to_tensor([[1.0, 2.0]], stop_gradient=False)
    >>> x.shape, str(x.dtype)
    (paddle.Size([1, 2]), 'paddle.float32')
    """
    b = data._backend if isinstance(data, Tensor) else current_backend()
    out = tensor_on(b if place is None else backend_at(place, b), data, None if dtype is None else as_dtype(dtype))
    out.stop_gradient = stop_gradient
    return out


@op
def tensor(
    data: Any,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """`to_tensor` with PyTorch's keywords. Calling the module `paddle.tensor` calls this."""
    b = destination(device, pin_memory, data._backend if isinstance(data, Tensor) else None)
    return leaf(tensor_on(b, data, None if dtype is None else as_dtype(dtype)), requires_grad)


as_tensor = tensor


@op
def from_numpy(ndarray: np.ndarray) -> Tensor:
    """A copy of a NumPy array; `from_dlpack` shares one."""
    if not isinstance(ndarray, np.ndarray):
        raise wrong_type(f"from_numpy needs a numpy.ndarray, not {type(ndarray).__name__}")
    return to_tensor(ndarray)


@op
def asarray(
    obj: Any,
    *,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    copy: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A copy of `obj`; with `copy=False`, a tensor in its memory."""
    if copy is not False:
        return tensor(obj, dtype, device, requires_grad)
    out = from_dlpack(obj, device=device, copy=False)
    if as_dtype(dtype, out.dtype) is not out.dtype:
        raise ValueError(f"(InvalidArgument) asarray needs a copy to turn {out.dtype} into {dtype}, but copy is False")
    return leaf(out, requires_grad)


@op
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy that passes gradients back."""
    return copy(x)


@op
def _assigned(x: Any, b: Backend | None) -> Tensor:
    if isinstance(x, Tensor):
        return copy(x)
    b = b or backend_at(None)
    if isinstance(x, list | tuple) and (dtype := _dtype_of_tensors(x)):
        return constant(b, x, dtype)
    return constant(b, x if isinstance(x, np.ndarray) else np.atleast_1d(host_array(x)))


def assign(x: Any, output: Tensor | None = None) -> Tensor:
    """A copy of `x`, or `output` made to hold it. As in NumPy, Python floats are float64; a number has shape [1].

    The source comes first. Gradients pass through the copy, unlike that of `to_tensor`.

    >>> target = paddle.zeros([2])
    >>> paddle.assign(paddle.ones([2]), target) is target, target.tolist()
    (True, [1.0, 1.0])
    """
    if not isinstance(output, TensorData | None):
        raise wrong_type(f"The output of assign must be a Tensor, not {type(output).__name__}")
    return write_out(output, _assigned(x, output._backend if isinstance(output, Tensor) else None))
