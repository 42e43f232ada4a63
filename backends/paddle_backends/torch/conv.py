"""Convolution on torch, with its own backward function."""

import math
from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SHORT_ROW, SHORT_RUN
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.gemm import gemm
from paddle_backends.torch.layouts import CHANNELS_LAST, is_slow_half, kept_if, laid_out_like
from paddle_backends.torch.reuse import kept_gradient, kept_result
from paddle_backends.windows import Window

_backward = torch.ops.aten.convolution_backward.default


def _preferred(x: Array, weight: Array) -> Array:
    """`x` in the format that makes the CPU kernels reorder less: channels last reorders the weights, not the images."""
    if x.ndim != 4 or not x.is_cpu or x.dtype is torch.float64 or weight.shape[0] < SHORT_RUN:
        return x
    if weight.numel() > 8 * x.numel() and weight.stride(1) > 1:
        return x.contiguous()
    return x.contiguous(memory_format=CHANNELS_LAST[4])


def _convolve(wanted: Wanted, x: Array, weight: Array, bias: Array | None, settings: tuple[Any, ...]) -> Any:
    out = torch.convolution(x, weight, bias, *settings)
    _, padding, _, transposed, *_ = settings
    # oneDNN skips some zeros and adds others, which an infinite weight turns into NaN. Either tensor tells of one.
    if (transposed or any(padding)) and x.is_cpu and not math.isfinite(min(weight, out, key=torch.numel).sum()):
        return NotImplemented
    if wanted is None:
        return out, None
    bias_shape = None if bias is None else bias.shape
    images, filters = kept_if(wanted[1], x), kept_if(wanted[0], weight)

    def pullback(g: Array) -> Any:
        x = images()
        x_grad, weight_grad, bias_grad = _backward(laid_out_like(g, x), x, filters(), bias_shape, *settings, wanted)
        return x_grad, kept_gradient(weight_grad) if wanted[1] else None, bias_grad

    return kept_result(out), pullback


def _pointwise(wanted: Wanted, x: Array, weight: Array, bias: Array | None) -> Any:
    """With the channels last this is a matrix product, and a faster one than torch's convolution picks."""
    images, channels, *size = x.shape

    def as_images(matrix: Array) -> Array:
        return matrix.view(images, *size, -1).movedim(-1, 1)

    pixels: Array = x.movedim(1, -1).reshape(-1, channels)
    filters: Array = weight.reshape(-1, channels)
    out, shape = gemm(pixels, filters.t(), bias), weight.shape
    if wanted is None:
        return as_images(out), None
    pixels, filters = pixels if wanted[1] else None, filters if wanted[0] else None

    def pullback(g: Array) -> Any:
        g, weight_grad = g.movedim(1, -1).reshape(-1, shape[0]).contiguous(), None
        if wanted[1]:  # the left operand gets copied, so it is the narrower one
            narrow = channels < shape[0]
            weight_grad = kept_gradient(gemm(pixels.t(), g).t() if narrow else gemm(g.t(), pixels)).view(shape)
        return as_images(gemm(g, filters)) if wanted[0] else None, weight_grad, g.sum(0) if wanted[2] else None

    return as_images(kept_result(out)), pullback


def _declines(wanted: Wanted, x: Array, weight: Array, window: Window) -> bool:
    # For the gradient of a strided 1x1 filter over fewer channels than a vector holds, oneDNN writes past its buffer.
    if wanted and wanted[1] and weight.shape[1] < SHORT_ROW and max(window.kernel) == 1 < max(window.stride):
        return True
    return is_slow_half(x) or not (x.numel() and weight.numel()) or 0 in window.counts + window.size


@TorchBackend.kernel
def conv(wanted: Wanted, x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Any:
    if _declines(wanted, x, weight, window):
        return NotImplemented
    x, zeros = _preferred(x, weight), (0,) * len(window.size)
    if window.is_pointwise and groups == 1 and x.is_cpu and x.stride(1) == 1:
        return _pointwise(wanted, x, weight, bias)
    if window.is_symmetric:
        return _convolve(wanted, x, weight, bias, (window.stride, window.before, window.dilation, False, zeros, groups))
    pads = [pad for pair in zip(window.before[::-1], window.after[::-1]) for pad in pair]
    settings = (window.stride, zeros, window.dilation, False, zeros, groups)
    out, pullback = _convolve(wanted, torch.constant_pad_nd(x, pads), weight, bias, settings)

    def cropped(g: Array) -> Any:
        x_grad, *others = pullback(g)
        return None if x_grad is None else torch.constant_pad_nd(x_grad, [-pad for pad in pads]), *others

    return out, cropped


@TorchBackend.kernel
def conv_transpose(wanted: Wanted, x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Any:
    if _declines(wanted, x, weight, window) or not window.is_symmetric:
        return NotImplemented
    extra = [before - after for before, after in zip(window.before, window.after)]
    settings = (window.stride, window.before, window.dilation, True, extra, groups)
    return _convolve(wanted, _preferred(x, weight), weight, bias, settings)
