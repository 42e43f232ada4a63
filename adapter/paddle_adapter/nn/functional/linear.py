"""Linear and bilinear maps."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, fused, invalid, op

__all__ = ["bilinear", "linear"]


@fused(
    "linear",
    reads_result=False,
    read_for={"x": ["weight"], "weight": ["x"], "bias": []},
    like=lambda x, weight, bias: x @ weight,
)
def _affine(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """With a matrix for `weight` and a vector for `bias`, all of one dtype."""
    out = ops.matmul(x, weight)
    return out if bias is None else out + bias


@op
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x @ weight + bias`, where `weight` is [in_features, out_features].

    That is the transpose of PyTorch's weight. `x` may have any leading axes.

    >>> paddle.nn.functional.linear(paddle.ones([1, 3]), paddle.ones([3, 2]), paddle.to_tensor([0.0, 1.0])).tolist()
    [[3.0, 4.0]]
    """
    dtype, shape, matrix = x.dtype, x._array.shape, weight._array.shape
    if dtype is not weight.dtype:
        if dtype.kind + weight.dtype.kind not in ("fb", "fi", "fu", "cf"):
            raise invalid(f"linear needs one dtype, but the input is {dtype.label} and the weight {weight.dtype.label}")
        weight = as_type(weight, dtype)
    if len(matrix) != 2:
        out = ops.matmul(x, weight)
        return out if bias is None else out + bias
    if not shape or shape[-1] != matrix[0]:
        raise invalid(f"linear has a weight for {matrix[0]} features, but the input has the shape {list(shape)}")
    if bias is None or (bias.dtype is dtype and bias._array.shape == (matrix[1],)):
        return _affine(x, weight, bias)
    return _affine(x, weight, None) + bias


@op
def bilinear(x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x1[n] @ weight[k] @ x2[n] + bias[k]` for each row `n` and each `k`."""
    first, second, forms = x1._shape, x2._shape, weight._shape
    if (x1.ndim, x2.ndim, weight.ndim) != (2, 2, 3) or (
        first[0] != second[0] or first[1] != forms[1] or second[1] != forms[2]
    ):
        raise invalid(f"bilinear takes [N, a], [N, b] and [out, a, b], not {[*map(list, (first, second, forms))]}")
    out = ops.transpose(ops.sum(ops.matmul(x1, weight) * x2, -1), [1, 0])
    return out.clone() if bias is None else out + bias
