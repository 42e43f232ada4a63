"""Quantizing a weight, and multiplying by it. The products run in floating point."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, DTypeLike, Tensor, as_dtype, as_type, invalid, op, unsupported, widen
from paddle_adapter.nn.functional.linear import linear
from paddle_adapter.nn.quant.packing import packed, unpacked
from paddle_adapter.nn.quant.rounding import round_half_away
from paddle_adapter.tensor.manipulation.slices import padded

__all__ = ["apply_per_channel_scale", "llm_int8_linear", "weight_dequantize", "weight_only_linear", "weight_quantize"]

_BITS = {"weight_only_int8": 8, "weight_only_int4": 4, "llm.int8": 8}


def _bits(algo: str, arch: int | None, group_size: int) -> int:
    if algo not in _BITS:
        raise unsupported(f"Weights are quantized by one of {list(_BITS)}, not {algo!r}")
    if arch == 70:
        raise unsupported("Weights are stored in the order of arch 75 and later, not that of arch 70")
    if group_size not in (-1, 64, 128):
        raise AssertionError(f"group_size is -1, 64 or 128, not {group_size}")
    return _BITS[algo]


def _for_each_row(scale: Tensor, rows: int, group_size: int) -> Tensor:
    """Scales that broadcast against a weight [in, out]."""
    if scale.ndim != (1 if group_size == -1 else 2):
        raise invalid(f"Scales of shape {list(scale._shape)} do not go with group_size {group_size}")
    return scale if group_size == -1 else ops.repeat_interleave(scale, group_size, 0)[:rows]


def _levels(x: Tensor, scale: Tensor, highest: int) -> Tensor:
    return ops.clip(round_half_away(x / ops.where(scale == 0, 1, scale)), -highest, highest)


def _restored(weight: Tensor, scale: Tensor | None, algo: str, arch: int | None, group_size: int) -> Tensor:
    """The weight [in, out] in float32 or wider."""
    bits = _bits(algo, arch, group_size)
    if scale is None or weight.dtype is not DataType.INT8 or weight.ndim != 2:
        raise invalid(
            f"A quantized weight is an int8 matrix with scales, not {weight.dtype.label}{list(weight._shape)}"
        )
    scale = _for_each_row(widen(scale), weight._shape[1], group_size)
    return as_type(weight if algo == "llm.int8" else unpacked(weight, bits), scale.dtype).mT * scale


@op
def weight_quantize(
    x: Tensor, algo: str = "weight_only_int8", arch: int | None = None, group_size: int = -1
) -> tuple[Tensor, Tensor]:
    """A weight [in, out] as packed integers, with a scale for each column or each group of rows in a column."""
    bits = _bits(algo, arch, group_size)
    if x.ndim != 2:
        raise invalid(f"weight_quantize needs a matrix, not the shape {list(x._shape)}")
    weight, rows, highest = widen(x.detach()), x._shape[0], 2 ** (bits - 1) - 1
    sizes = ops.abs(weight)
    if group_size == -1:
        peaks = ops.max(sizes, 0)
    else:
        groups = -(-rows // group_size)
        filled = padded(sizes, [(0, groups * group_size - rows), (0, 0)])
        peaks = ops.max(ops.reshape(filled, [groups, group_size, x._shape[1]]), 1)
    scale = as_type(peaks / highest, DataType.FLOAT32 if algo == "llm.int8" else x.dtype)
    levels = _levels(weight, _for_each_row(widen(scale), rows, group_size), highest)
    return as_type(levels.mT, DataType.INT8) if algo == "llm.int8" else packed(levels, bits), scale


@op
def weight_dequantize(
    x: Tensor, scale: Tensor, algo: str = "weight_only_int8", out_dtype: DTypeLike = "float16", group_size: int = -1
) -> Tensor:
    """The weight [in, out] that the results of `weight_quantize` stand for."""
    return as_type(_restored(x, scale, algo, None, group_size), as_dtype(out_dtype))


@op
def weight_only_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    weight_scale: Tensor | None = None,
    weight_dtype: str = "int8",
    arch: int | None = None,
    group_size: int = -1,
) -> Tensor:
    """`linear` with the results of `weight_quantize`."""
    inputs, matrix = widen(x), _restored(weight, weight_scale, f"weight_only_{weight_dtype}", arch, group_size)
    return as_type(linear(inputs, as_type(matrix, inputs.dtype), bias), x.dtype)


@op
def llm_int8_linear(
    x: Tensor, weight: Tensor, bias: Tensor | None = None, weight_scale: Tensor | None = None, threshold: float = 6.0
) -> Tensor:
    """`linear` with an "llm.int8" weight. Each row of `x` is rounded to 8 bits, but for features beyond `threshold`."""
    inputs, matrix = widen(x), _restored(weight, weight_scale, "llm.int8", None, -1)
    sizes = ops.abs(inputs)
    outliers = ops.any(ops.reshape(sizes, [-1, x._shape[-1]]) > threshold, 0)
    step = ops.max(ops.where(outliers, 0, sizes), -1, True) / 127
    rounded = ops.where(outliers, inputs, _levels(inputs, step, 127) * step)
    return as_type(linear(rounded, as_type(matrix, inputs.dtype), bias), x.dtype)


@op
def apply_per_channel_scale(x: Tensor, scales: Tensor) -> Tensor:
    """`x` with each feature multiplied by its scale."""
    return ops.multiply(x, scales)
