"""Ops that only earlier releases of Paddle have, and the meanings that others had then. Their names start `earlier.`"""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_ints, as_number
from paddle_adapter.inference.operators import networks, row_of, subscripts
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.resample import scaled_length
from paddle_adapter.nn.functional.vision.grids import in_pixels
from paddle_adapter.tensor import linalg


def _aligned(x: Tensor, y: Tensor, *, axis: int) -> tuple[Tensor, Tensor]:
    """The operand with fewer axes starts at `axis` of the other."""
    rank = max(x.ndim, y.ndim)

    def aligned(operand: Tensor) -> Tensor:
        start = axis if axis >= 0 else rank - operand.ndim + axis + 1
        if operand.ndim in (0, rank):
            return operand
        return ops.reshape(operand, [*operand._shape, *[1] * rank][: rank - start])

    return aligned(x), aligned(y)


def _round(x: Tensor, decimals: int = 0) -> Tensor:
    """Halves go away from zero."""
    if x.dtype.kind != "f":
        return x
    scaled = x * 10.0**decimals if decimals else x
    whole = ops.trunc(scaled)
    whole = ops.where(ops.abs(scaled - whole) >= 0.5, whole + ops.sign(scaled), whole)
    return whole / 10.0**decimals if decimals else whole


def _pow(x: Tensor, factor: float) -> Tensor:
    return ops.pow(x, factor if x.dtype.kind in "fc" else int(factor))


def _matmul(x: Tensor, y: Tensor, *, transpose_X: bool, transpose_Y: bool, alpha: float) -> Tensor:
    product = ops.matmul(x, y, transpose_X, transpose_Y)
    return product if alpha == 1 else product * alpha


def _as_matrix(x: Tensor, *, axis: int) -> Tensor:
    return ops.reshape(x, [math.prod(x._shape[:axis]), math.prod(x._shape[axis:])])


def _mul(x: Tensor, y: Tensor, *, x_num_col_dims: int, y_num_col_dims: int) -> Tensor:
    product = ops.matmul(ops.flatten(x, x_num_col_dims), _as_matrix(y, axis=y_num_col_dims))
    return product if y.ndim == y_num_col_dims + 1 else ops.unflatten(product, -1, y._shape[y_num_col_dims:])


def _fc(x: Tensor, weight: Tensor, bias: Any, *, axis: int, activation_type: str, padding_weights: bool) -> Tensor:
    weight, bias = weight[:-4, :-4] if padding_weights else weight, None if bias is None else ops.flatten(bias)
    out = F.linear(ops.flatten(x, axis), weight, bias)
    return F.relu(out) if activation_type == "relu" else out


def _prelu(x: Tensor, alpha: Tensor, *, data_format: str, mode: str) -> Tensor:
    """The slopes of the channels had axes of length 1 around them."""
    slopes = alpha if mode == "element" else ops.flatten(alpha)
    return networks.ROWS["prelu"].function(x, slopes, data_format=data_format, mode=mode)


def _hard_swish(x: Tensor, *, threshold: float, scale: float, offset: float) -> Tensor:
    return x * ops.clip(x + offset, 0, threshold) / scale


def _lrn(x: Tensor, *, n: int, k: float, alpha: float, beta: float, data_format: str) -> Tensor:
    """It sums over the window, where `local_response_norm` takes the mean."""
    return F.local_response_norm(x, n, alpha * n, beta, k, "NHWC" if data_format == "NHWC" else "NCHW")


def _pad2d(x: Tensor, paddings: list[int], *, mode: str, pad_value: float, data_format: str) -> Tensor:
    return F.pad(x, [*paddings[2:], *paddings[:2]], mode.replace("edge", "replicate"), pad_value, data_format)


def _lookup_table(ids: Tensor, table: Tensor, *, padding_idx: int) -> Tensor:
    return networks.ROWS["embedding"].function(ops.squeeze(ids, -1), table, padding_idx=padding_idx)


def _strided_slice(x: Tensor, starts: Any, ends: Any, strides: Any, *, axes: Any, decrease_axis: Any) -> Tensor:
    """Going backwards, an end of -1 lies before the first element, and no other end does."""
    key: list[Any] = [slice(None)] * x.ndim
    for axis, start, end, step in zip(axes, starts, ends, strides, strict=True):
        if step < 0:
            end = None if end == -1 else max(end, -x._shape[axis])
        key[axis] = start if axis in decrease_axis else slice(start, end, step)
    return x[tuple(key)]


def _through_the_start(row: Row) -> Row:
    """For an assignment to a slice, where going backwards to -1 also takes in the first element."""

    def assigned(*inputs: Any, **settings: Any) -> Tensor:
        *tensors, starts, ends, steps = inputs
        ends = [None if step < 0 and end == -1 else end for end, step in zip(ends, steps, strict=True)]
        return row.function(*tensors, starts, ends, steps, **settings)

    return Row(assigned, row.form)


def _slice_array(array: list[Tensor], starts: list[int], ends: list[int], *, gives_array: bool) -> Any:
    return array[starts[0] : ends[0]] if gives_array else array[starts[0]]


def _nearest_to_corners(x: Tensor, axis: int, count: int) -> Tensor:
    step = ops.full([], x._shape[axis] - 1, "float32") / max(count - 1, 1) * (count > 1)
    return ops.index_select(x, ops.cast(ops.arange(count, dtype="float32") * step + 0.5, "int64"), axis)


def _resize(
    x: Tensor, out_size: Any, size_tensor: Any, scale_tensor: Any, *, scale_sets_step: bool = True, **settings: Any
) -> Tensor:
    """An axis that is resized to 1 takes its value from its start, where `interpolate` takes it from its middle."""
    rank, mode, corners = x.ndim - 2, settings["mode"], settings["align_corners"]
    axes = range(1, rank + 1) if settings["data_format"].endswith("C") else range(2, rank + 2)
    scale = settings["scale"] if scale_tensor is None else list(map(_factor, ops.unbind(ops.flatten(scale_tensor))))
    factors = [factor for factor in (scale if isinstance(scale, list) else [scale]) if factor > 0]
    factors *= rank if len(factors) == 1 else 1
    if size := size_tensor or out_size:
        factors = []
    elif factors:
        size = [scaled_length(x._shape[axis], factor, True) for axis, factor in zip(axes, factors, strict=True)]
    else:
        size = [settings["out_d"], settings["out_h"], settings["out_w"]][3 - rank :]
    for at, (axis, count) in enumerate(zip(axes, as_ints(size, "An output size"), strict=True)):
        if mode == "nearest" and corners:
            x = _nearest_to_corners(x, axis, count)
        elif count == 1 and x._shape[axis] != 1:
            # The cubic reaches past the edge, to the first pixel three times and then the second.
            start = [0, 0, 0, 1] if mode == "bicubic" and not corners else [0]
            x = ops.index_select(x, ops.to_tensor(start), axis)
            factors[at : at + 1] = [1 / len(start)] * bool(factors)
    if mode == "nearest" and corners:
        return x
    by_factors = factors and scale_sets_step
    return _RESIZE.function(x, None if by_factors else size, None, None, **settings | {"scale": factors})


def _factor(x: Tensor) -> float:
    return as_number(x, "A scale")


def _grid_sample(x: Tensor, grid: Tensor, *, mode: str, padding_mode: str, align_corners: bool) -> Tensor:
    """The nearest pixel to a half is the one away from zero."""
    if mode != "nearest":
        return F.grid_sample(x, grid, mode, padding_mode, align_corners)
    centres = [
        (2 * _round(in_pixels(points, length, padding_mode, align_corners)) + 1) / length - 1
        for points, length in zip(ops.unbind(grid, -1), x._shape[:1:-1], strict=True)
    ]
    return F.grid_sample(x, ops.stack(centres, -1), mode, "zeros", False)


def _multiclass_nms(boxes: Tensor, scores: Tensor, **settings: Any) -> Tensor:
    """It says that it found nothing with a lone -1."""
    found = row_of("multiclass_nms3").function(boxes, scores, None, **settings)[0]  # type: ignore[union-attr]
    return found if found._shape[0] else ops.full([1, 1], -1, boxes.dtype)


def _matrix_rank(x: Tensor, bound: Tensor | None, *, tol: float, use_default_tol: bool, hermitian: bool) -> Tensor:
    return ops.cast(linalg.matrix_rank(x, bound if bound is not None or use_default_tol else tol, hermitian), "int32")


def _lu(x: Tensor, *, pivot: bool) -> tuple[Tensor, Tensor, Tensor]:
    factors, pivots, infos = linalg.lu(x, pivot, True)
    return factors, pivots, ops.atleast_1d(infos)


def _with_logits(x: Tensor, label: Tensor, weight: Tensor | None, *, normalize: bool, ignore_index: int) -> Tensor:
    """The weight scales only the last term."""
    last = F.softplus(-ops.abs(x))
    counts = ops.cast(label != ignore_index, x.dtype)
    loss = (F.relu(x) - x * label + (last if weight is None else last * weight)) * counts
    return loss / ops.clip(ops.sum(counts), 1e-5) if normalize else loss


_RESIZE = networks.ROWS["bilinear_interp"]
_KEPT = "score_threshold nms_top_k keep_top_k normalized background_label nms_threshold nms_eta"

ROWS = {
    # Changed since, as `files/releases.py` says
    **{f"{mode}_interp": Row(_resize, _RESIZE.form) for mode in ("linear", "bilinear", "bicubic", "trilinear")},
    "grid_sample": Row(_grid_sample, "x grid; mode padding_mode align_corners"),
    "floor_divide": Row(lambda x, y: ops.divide(x, y, rounding_mode="trunc"), "x y"),
    "remainder": Row(lambda x, y: x - ops.divide(x, y, rounding_mode="trunc") * y, "x y"),
    "round": Row(_round, "x; decimals:optional"),
    "hardshrink": Row(lambda x, threshold: x * (ops.abs(x) > threshold).astype(x.dtype), "x; threshold"),
    "strided_slice": Row(_strided_slice, "x starts:ints ends:ints strides:ints; axes decrease_axis"),
    **{name: _through_the_start(subscripts.ROWS[name]) for name in ("set_value", "set_value_with_tensor")},
    # Only in .pdmodel files
    "aligned": Row(_aligned, "x y; axis", 2),
    "pow": Row(_pow, "x factor:number"),
    "matmul": Row(_matmul, "x y; transpose_X transpose_Y alpha"),
    "mul": Row(_mul, "x y; x_num_col_dims y_num_col_dims"),
    "fc": Row(_fc, "input w bias; axis=in_num_col_dims activation_type padding_weights"),
    "flatten": Row(_as_matrix, "x; axis"),
    "pad2d": Row(_pad2d, "x paddings:ints; mode pad_value data_format"),
    "slice_array": Row(_slice_array, "input starts:ints ends:ints; gives_array"),
    "prelu": Row(_prelu, "x alpha; data_format mode"),
    "swish": Row(lambda x, beta: x * F.sigmoid(x * beta), "x; beta"),
    "hard_swish": Row(_hard_swish, "x; threshold scale offset"),
    "lrn": Row(_lrn, "x; n k alpha beta data_format"),
    "lookup_table": Row(_lookup_table, "ids w; padding_idx"),
    "one_hot": Row(lambda ids, depth: F.one_hot(ops.squeeze(ids, -1), depth), "x depth:int"),
    "matrix_rank": Row(_matrix_rank, "x tol_tensor; tol use_default_tol hermitian"),
    "lu": Row(_lu, "x; pivot", 3),
    "with_logits": Row(_with_logits, "x label pos_weight; normalize ignore_index"),
    "resize": Row(_resize, f"{_RESIZE.form} scale_sets_step"),
    "multiclass_nms": Row(_multiclass_nms, f"bboxes scores; {_KEPT}"),
}
