"""Quantised models.

Paddle's kernels take a zero point and never read it, so neither do these.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter.core import Tensor, as_type, unsupported
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.nn import quant
from paddle_adapter.nn.quant.levels import dequantize_linear, fake_quantize, highest_level, peak, quantize_linear

Quantiser = Callable[[Tensor, Tensor, int, int, bool], Tensor]


def _values(levels: Tensor, scale: Tensor, *, highest: float, axis: int = -1) -> Tensor:
    return dequantize_linear(as_type(levels, scale.dtype), scale, highest, axis)


def _by_peak(quantiser: Quantiser, attributes: str = "") -> Row:
    def quantised(x: Tensor, *, bit_length: int, round_type: int, quant_axis: int = -1) -> tuple[Tensor, Tensor]:
        scale = peak(x, quant_axis)
        return quantiser(x, scale, highest_level(bit_length), quant_axis, bool(round_type)), scale

    return Row(quantised, f"x; bit_length round_type {attributes}", 2)


def _check_calibrated(is_test: bool) -> None:
    if not is_test:
        raise unsupported("The model still learns its quantisation scales in each run; export it after eval()")


def _by_learnt_scale(quantiser: Quantiser) -> Row:
    def quantised(x: Tensor, scale: Tensor, *, bit_length: int, round_type: int, is_test: bool) -> Any:
        _check_calibrated(is_test)
        return quantiser(x, scale, highest_level(bit_length), -1, bool(round_type)), scale

    return Row(quantised, "x in_scale; bit_length round_type is_test", 2)


def _observed(x: Tensor, *, is_test: bool) -> Tensor:
    _check_calibrated(is_test)
    return x


def _quantize_linear(
    x: Tensor, scale: Tensor, *, quant_axis: int, qmax: int, round_type: int, is_test: bool, only_observer: bool
) -> Tensor:
    _check_calibrated(is_test)
    return x if only_observer else quantize_linear(x, scale, qmax, quant_axis, bool(round_type))


def _dequantize_linear(x: Tensor, scale: Tensor, *, quant_axis: int, qmax: int, only_observer: bool) -> Tensor:
    return x if only_observer else _values(x, scale, highest=qmax, axis=quant_axis)


def _by_channel(x: Tensor, scales: list[Tensor], *, quant_bits: list[int], quant_axis: int, columns: int) -> Tensor:
    """With two scales, `x` is a product of levels: the weight's scales come first, and then the input's one."""
    axes = [quant_axis] if len(scales) == 1 else [columns, -1]
    for scale, bits, axis in zip(scales, quant_bits, axes):
        x = _values(x, scale, highest=highest_level(bits), axis=axis)
    return x


def _weight_dequantize(x: Tensor, scale: Tensor, **settings: Any) -> Tensor:
    return quant.weight_dequantize(x, scale, out_dtype=scale.dtype, **settings)


ROWS = {
    "quantize_linear": Row(_quantize_linear, "x scale; quant_axis qmax round_type is_test only_observer"),
    "dequantize_linear": Row(_dequantize_linear, "x scale; quant_axis qmax only_observer"),
    "fake_quantize_abs_max": _by_peak(quantize_linear),
    "fake_quantize_dequantize_abs_max": _by_peak(fake_quantize),
    "fake_channel_wise_quantize_abs_max": _by_peak(quantize_linear, "quant_axis"),
    "fake_channel_wise_quantize_dequantize_abs_max": _by_peak(fake_quantize, "quant_axis"),
    "fake_quantize_range_abs_max": _by_learnt_scale(quantize_linear),
    "fake_quantize_moving_average_abs_max": _by_learnt_scale(quantize_linear),
    "fake_quantize_dequantize_moving_average_abs_max": _by_learnt_scale(fake_quantize),
    "moving_average_abs_max_scale": Row(_observed, "x; is_test"),
    **dict.fromkeys(("fake_dequantize_max_abs", "dequantize_abs_max"), Row(_values, "x scale; highest=max_range")),
    "fake_channel_wise_dequantize_max_abs": Row(_by_channel, "x scales; quant_bits quant_axis columns=x_num_col_dims"),
    # Weights alone
    "weight_quantize": Row(quant.weight_quantize, "x; algo arch group_size", 2),
    "weight_dequantize": Row(_weight_dequantize, "x scale; algo group_size"),
    "weight_only_linear": Row(quant.weight_only_linear, "x weight bias weight_scale; weight_dtype arch group_size"),
    "llm_int8_linear": Row(quant.llm_int8_linear, "x weight bias weight_scale; threshold"),
    "apply_per_channel_scale": Row(quant.apply_per_channel_scale, "x scales"),
}
