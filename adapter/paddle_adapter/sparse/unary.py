"""Functions of each stored value. Positions without one stay empty."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, Tensor, as_dtype, as_type, invalid, wrong_type
from paddle_adapter.sparse.calls import sparse, sparse_op
from paddle_adapter.sparse.tensor import SparseTensor

__all__ = [
    "abs", "asin", "asinh", "atan", "atanh", "cast", "deg2rad", "expm1", "isnan", "log1p", "neg", "pow", "rad2deg",
    "sin", "sinh", "sqrt", "square", "tan", "tanh",
]  # fmt: skip


def on_values(dense: Callable[[Tensor], Tensor]) -> Callable[..., Tensor]:
    own = dense.__name__

    def function(x: Tensor, name: str | None = None) -> Tensor:
        x = sparse(own, x)
        return x._like(dense(x._values))

    function.__name__ = function.__qualname__ = own
    function.__doc__ = f"`{own}` of each stored value."
    return sparse_op(function)


sin, tan, asin, atan = map(on_values, [ops.sin, ops.tan, ops.asin, ops.atan])
sinh, tanh, asinh, atanh = map(on_values, [ops.sinh, ops.tanh, ops.asinh, ops.atanh])
sqrt, square, log1p, expm1 = map(on_values, [ops.sqrt, ops.square, ops.log1p, ops.expm1])
abs, neg, isnan, deg2rad, rad2deg = map(on_values, [ops.abs, ops.neg, ops.isnan, ops.deg2rad, ops.rad2deg])


@sparse_op
def pow(x: Tensor, factor: float, name: str | None = None) -> Tensor:
    """Each stored value to the power of `factor`."""
    x = sparse("pow", x)
    return x._like(ops.pow(x._values, float(factor)))


@sparse_op
def cast(
    x: Tensor, index_dtype: DTypeLike | None = None, value_dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """A copy with other dtypes for its indices and values. None keeps one."""
    x = sparse("cast", x)
    out = x._like(as_type(x._values, as_dtype(value_dtype, x.dtype)))
    if index_dtype is None:
        return out
    dtype = as_dtype(index_dtype)
    if not dtype.label.startswith("int"):
        raise wrong_type(f"cast needs an index_dtype of int8, int16, int32 or int64, not {dtype.label}")
    out = SparseTensor(replace(x._pattern, index_dtype=dtype), out._values)
    if any([part.dtype is not dtype for key, part in out._parts().items() if key != "values"]):
        raise invalid(f"cast got indices that do not fit {dtype.label}, in a tensor of shape {list(x._shape)}")
    return out
