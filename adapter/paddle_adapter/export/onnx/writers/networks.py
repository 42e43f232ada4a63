"""Linear maps, normalisations, attention and sampling on a grid."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, is_known
from paddle_adapter.core.dtypes import float32, float64
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.onnx.writers.elementwise import arithmetic
from paddle_adapter.export.onnx.writers.layout import expand, reshape
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.nn.functional.attention import scores_of, swap_heads


def _or_filled(w: Writing, vector: Tensor | None, x: Tensor, length: Any, value: float) -> Tensor:
    if vector is not None:
        return vector.astype(x.dtype)
    return w.vector([value] * length, x.dtype) if is_known(length) else ops.full([length], value, x.dtype)


@writes("linear")
def _linear(w: Writing, out: Tensor, x: Tensor, weight: Tensor, bias: Tensor | None) -> Any:
    if bias is None or x.ndim != 2 or x.dtype.kind != "f":
        return NotImplemented
    return node(w, "Gemm", out, x, weight, bias)


@writes("fixed_norm")
def _fixed_norm(
    w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, epsilon: float
) -> Any:
    vectors = [
        _or_filled(w, one, x, x._shape[1], fill) for one, fill in zip((weight, bias, mean, variance), (1, 0, 0, 1))
    ]
    return node(w, "BatchNormalization", out, x, *vectors, epsilon=float(epsilon))


@writes("layer_norm")
def _spelt_out(w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, width: Any, epsilon: float) -> Any:
    """In the very steps that engines recognise."""
    if x.dtype.is_half:
        return NotImplemented
    centred = x - ops.mean(x, -1, keepdim=True)
    variance = ops.mean(node(w, "Pow", x, centred, w.scalar(2, x.dtype)), -1, keepdim=True)
    scaled = centred / ops.sqrt(variance + epsilon) * _or_filled(w, weight, x, width, 1)
    return scaled + _or_filled(w, bias, x, width, 0)


@writes("layer_norm", since=17)
def _layer_norm(w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, width: Any, epsilon: float) -> Any:
    if x.dtype is float64:
        return NotImplemented
    vectors = _or_filled(w, weight, x, width, 1), bias if bias is None else bias.astype(x.dtype)
    return node(w, "LayerNormalization", out, x, *vectors, axis=-1, epsilon=float(epsilon))


@writes("layer_norm_with_moments")
def _with_moments(w: Writing, outs: Any, x: Tensor, weight: Any, bias: Any, **settings: Any) -> Any:
    """The moments are seldom read, and then they are pruned."""
    if x.dtype.is_half or x.dtype is float64:
        return NotImplemented
    mean = ops.mean(x, -1, keepdim=True)
    moments = [reshape(w, one, outs[1]._shape) for one in (mean, ops.mean(ops.square(x - mean), -1, keepdim=True))]
    return w.write("layer_norm", outs[0], x, weight, bias, **settings), *moments


@writes("group_norm")
def _group_norm(w: Writing, out: Tensor, x: Tensor, weight: Any, bias: Any, groups: int, epsilon: float) -> Any:
    if x.dtype is float64 or not is_known(groups, x._shape[1]):
        return NotImplemented
    if groups == x._shape[1] and x.ndim > 2:
        vectors = _or_filled(w, weight, x, groups, 1), _or_filled(w, bias, x, groups, 0)
        return node(w, "InstanceNormalization", out, x, *vectors, epsilon=float(epsilon))
    rows = reshape(w, x, [x._shape[0], groups, math.prod(x._shape[1:]) // groups])
    x = reshape(w, _group_norm(w, like_of(rows), rows, None, None, groups, epsilon), x._shape)
    by_channel = [x._shape[1], *[1] * (x.ndim - 2)]
    x = x if weight is None else x * reshape(w, weight.astype(x.dtype), by_channel)
    return x if bias is None else x + reshape(w, bias.astype(x.dtype), by_channel)


@writes("add")
def _add(w: Writing, out: Tensor, x: Tensor, y: Tensor) -> Any:
    """An offset to a convolution's activation is a norm, since ONNX Runtime would leave its own layout for an Add."""
    offset = w.known(y)
    if offset is None or x.ndim != 4 or not _follows_conv(w.source(x)) or not is_known(channels := x._shape[1]):
        return arithmetic("Add", w, out, x, y)
    if offset.shape not in [(), (1, 1, 1), (channels, 1, 1)]:
        return arithmetic("Add", w, out, x, y)
    return _fixed_norm(w, out, x, None, w.scalar(np.resize(offset, channels).tolist(), x.dtype), None, None, 0)


def _follows_conv(x: Any) -> bool:
    activation = getattr(x, "node", None)
    if activation is None or activation.type not in ("Clip", "HardSwish", "Relu") or x.dtype is not float32:
        return False
    return getattr(getattr(activation.args[0], "node", None), "type", "") == "Conv"


@writes("attention", since=23)
def _attention(
    w: Writing, out: Tensor, q: Tensor, k: Tensor, v: Tensor, bias: Any, keep: Any, scale: Any, boost: Any, causal: bool
) -> Any:
    """ONNX's op takes the heads side by side. It is quicker than its steps only where that undoes a transpose."""
    batch, heads, length, width = out._shape
    if keep is not None or q.dtype is not float32 or not is_known(heads, width, q._shape[3], scale) or scale <= 0:
        return NotImplemented
    if bias is None and not causal and getattr(getattr(w.source(q), "node", None), "type", "") != "Transpose":
        return ops.matmul(w.write("softmax", like_of(q, [*out._shape[:3], k._shape[2]]), scores_of(q, k, scale), 3), v)
    inputs = [reshape(w, swap_heads(x), [batch, x._shape[2], heads * x._shape[3]]) for x in (q, k, v)]
    if bias is not None:  # ONNX Runtime broadcasts it over the batch and the heads only
        bias = expand(w, bias, [*(1, 1, 1, 1, *bias._shape)[-4:-2], length, k._shape[2]])
    settings = {"q_num_heads": heads, "kv_num_heads": heads, "scale": float(scale), "is_causal": int(causal)}
    joined = node(w, "Attention", like_of(out, [batch, length, heads * width]), *inputs, bias, **settings)
    return swap_heads(reshape(w, joined, [batch, length, heads, width]))


@writes("grid_sample")
def _grid_sample(
    w: Writing, out: Tensor, x: Tensor, grid: Tensor, mode: str, padding_mode: str, align_corners: bool
) -> Any:
    if x.ndim != 4 or x.dtype is float64 or mode != "bilinear":  # ONNX rounds ties to the nearest pixel another way
        return NotImplemented
    return node(w, "GridSample", out, x, grid, padding_mode=padding_mode, align_corners=int(align_corners))
