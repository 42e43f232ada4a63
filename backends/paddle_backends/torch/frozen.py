"""Inference with fixed weights on oneDNN: they are packed once, and a residual and an activation cost no extra pass."""

from types import SimpleNamespace
from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.windows import Ints

_HAS_ONEDNN = torch.backends.mkldnn.is_available()
_onednn = torch.ops.mkldnn


def _post_op(activation: str, settings: tuple[Any, ...]) -> tuple[str, list[float], str]:
    if activation == "relu6":
        return "hardtanh", [0.0, 6.0], ""
    if activation == "gelu":
        return "gelu", [], "tanh" if settings[0] else "none"
    return activation, list(settings), ""


def _suits(wanted: Wanted, x: Array, weight: Array) -> bool:
    is_plain = x.dtype is weight.dtype is torch.float32 and x.is_cpu and x.numel() > 0 and weight.numel() > 0
    return _HAS_ONEDNN and wanted is None and is_plain


def _output_shape(x: Array, weight: Array, stride: Ints, padding: Ints, dilation: Ints) -> tuple[int, ...]:
    axes = zip(x.shape[2:], weight.shape[2:], stride, padding, dilation)
    return x.shape[0], weight.shape[0], *[(size + 2 * p - (k - 1) * d - 1) // s + 1 for size, k, s, p, d in axes]


@TorchBackend.kernel
def frozen_conv(
    wanted: Wanted,
    x: Array,
    weight: Array,
    bias: Array | None,
    residual: Array | None,
    *,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    groups: int,
    activation: str,
    settings: tuple[Any, ...],
    kept: SimpleNamespace,
) -> Any:
    if not _suits(wanted, x, weight):
        return None
    window = (padding, stride, dilation, groups)
    checked, shape = getattr(kept, "shapes", (None, None))
    if checked != x.shape:
        # oneDNN trusts its arguments. The portable form names what is wrong with them.
        if x.ndim != 4 or weight.ndim != 4 or {len(stride), len(dilation)} != {2} or min(padding) < 0:
            return None
        if min(*stride, *dilation, groups) < 1 or x.shape[1] != weight.shape[1] * groups or len(weight) % groups:
            return None
        if min(shape := _output_shape(x, weight, stride, padding, dilation)) < 1:
            return None
        if checked is None:
            kept.weight = _onednn._reorder_convolution_weight(weight, *window, x.shape)
        kept.shapes = x.shape, shape
    x, post_op = x.contiguous(memory_format=torch.channels_last), _post_op(activation, settings)
    if residual is None:
        return _onednn._convolution_pointwise.default(x, kept.weight, bias, *window, *post_op), None
    if residual.shape != shape or residual.dtype is not x.dtype or activation not in ("none", "relu"):
        return None
    residual = residual.contiguous(memory_format=torch.channels_last)
    tail = ("add", 1.0, "relu" if activation == "relu" else None, [], None)
    return _onednn._convolution_pointwise.binary(x, residual, kept.weight, bias, *window, *tail), None


@TorchBackend.kernel
def frozen_linear(
    wanted: Wanted,
    x: Array,
    weight: Array,
    bias: Array | None,
    *,
    activation: str,
    settings: tuple[Any, ...],
    kept: SimpleNamespace,
) -> Any:
    if (
        not _suits(wanted, x, weight)
        or x.ndim < 2
        or x.shape[-1] != len(weight)
        or x.numel() * weight.shape[1] < 1 << 19
    ):
        return None
    if not hasattr(kept, "weight"):
        kept.weight = _onednn._reorder_linear_weight(weight.t().contiguous(), x.numel() // len(weight))
    return _onednn._linear_pointwise.default(x, kept.weight, bias, *_post_op(activation, settings)), None
