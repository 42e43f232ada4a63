"""Inference with fixed weights on oneDNN: they are packed once, and a residual and an activation cost no extra pass."""

from types import SimpleNamespace
from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import TORCH_WORTH_PACKING
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.windows import Window


def _post_op(activation: str, settings: tuple[Any, ...]) -> tuple[str, list[float], str]:
    if activation == "relu6":
        return "hardtanh", [0.0, 6.0], ""
    if activation == "gelu":
        return "gelu", [], "tanh" if settings[0] else "none"
    return activation, list(settings), ""


def _suits(wanted: Wanted, x: Array, weight: Array) -> bool:
    is_plain = x.dtype is weight.dtype is torch.float32 and x.is_cpu and x.numel() > 0 and weight.numel() > 0
    has_onednn = private.onednn_convolution and private.onednn_linear and private.pack_filters and private.pack_matrix
    return wanted is None and is_plain and bool(has_onednn)


@TorchBackend.kernel
def frozen_conv(
    wanted: Wanted,
    x: Array,
    weight: Array,
    bias: Array | None,
    residual: Array | None,
    *,
    window: Window,
    groups: int,
    activation: str,
    settings: tuple[Any, ...],
    kept: SimpleNamespace,
) -> Any:
    if not _suits(wanted, x, weight) or not window.is_symmetric or 0 in window.counts:
        return NotImplemented
    if residual is not None:
        fits = residual.shape == (len(x), len(weight), *window.counts) and residual.dtype is x.dtype
        if not fits or activation not in ("none", "relu"):
            return NotImplemented
    geometry = (window.before, window.stride, window.dilation, groups)
    if not hasattr(kept, "weight"):
        kept.weight = private.pack_filters(weight, *geometry, x.shape)
    x, convolve = x.contiguous(memory_format=torch.channels_last), private.onednn_convolution
    if residual is None:
        return convolve.default(x, kept.weight, bias, *geometry, *_post_op(activation, settings)), None
    residual = residual.contiguous(memory_format=torch.channels_last)
    tail: tuple[Any, ...] = ("add", 1.0, "relu" if activation == "relu" else None, [], None)
    return convolve.binary(x, residual, kept.weight, bias, *geometry, *tail), None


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
        or x.numel() * weight.shape[1] < TORCH_WORTH_PACKING
    ):
        return NotImplemented
    if not hasattr(kept, "weight"):
        kept.weight = private.pack_matrix(weight.t().contiguous(), x.numel() // len(weight))
    return private.onednn_linear(x, kept.weight, bias, *_post_op(activation, settings)), None
