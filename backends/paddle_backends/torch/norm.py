"""Normalisation on torch, with its own backward functions."""

import math
from typing import Any

import numpy as np
import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import FARTHEST_MEAN, LARGEST_VARIANCE
from paddle_backends.thresholds import SHORT_ROW, TORCH_OWN_STATISTICS
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.layouts import laid_out_like
from paddle_backends.torch.reuse import room_for

_batch_backward = torch.ops.aten.native_batch_norm_backward.default
_layer_backward = torch.ops.aten.native_layer_norm_backward.default
_group_backward = torch.ops.aten.native_group_norm_backward.default


def _declines(x: Array) -> bool:
    """Half types come back widened, like their float32 parameters."""
    return x.element_size() == 2 or not x.numel()


def _overflows(inverse: Array) -> bool:
    """From the inverse deviations. A GPU is not asked, since every norm would then wait for it."""
    return inverse.is_cpu and not (values := inverse.numpy()).item(values.argmin()) ** 2 > 1 / LARGEST_VARIANCE


def _cancels(mean: Array, inverse: Array) -> bool:
    """Whether `x * scale + shift`, as batch and group norm compute, is a difference of far larger terms."""
    return mean.is_cpu and (sizes := np.abs((mean * inverse).numpy())).item(sizes.argmax()) > FARTHEST_MEAN


def _dense(values: Array | None) -> Array | None:
    """Several of torch's norms ignore the strides of their vectors."""
    return None if values is None else values.contiguous()


def _channel_means(x: Array) -> Array:
    """Image by image first: each thread then reads the part that it had in the other passes, from its own cache."""
    if math.prod(x.shape[2:]) >= SHORT_ROW:
        x = x.mean(tuple(range(2, x.ndim)), keepdim=True)
    return x.mean((0, *range(2, x.ndim)), keepdim=True)


@TorchBackend.kernel
def batch_norm(wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, epsilon: float) -> Any:
    if _declines(x):
        return NotImplemented
    x, weight, bias = laid_out_like(x, x), _dense(weight), _dense(bias)
    if x.is_cpu and x.numel() >= TORCH_OWN_STATISTICS:
        mean = _channel_means(x)
        # The squared deviations in one pass. The result reuses them: freed, they would leave a hole in the heap.
        out = private.mse_loss(x, mean, 0, out=x.new_empty(0) if (room := room_for(x)) is None else room)
        mean, variance = mean.flatten(), _channel_means(out).flatten()
        unused = x.new_empty(0), x.new_empty(0)
        torch.native_batch_norm(x, weight, bias, mean, variance, False, 0.0, epsilon, out=(out, *unused))
        inverse = (variance + epsilon).rsqrt_()
    else:
        out, mean, inverse = torch.native_batch_norm(x, weight, bias, None, None, True, 0.0, epsilon)
        variance = inverse.pow(-2).sub_(epsilon).relu_()
    if _overflows(inverse) or _cancels(mean, inverse):
        return NotImplemented
    return (out, mean, variance), lambda g: _batch_backward(
        laid_out_like(g, x), x, weight, None, None, mean, inverse, True, epsilon, wanted
    )


@TorchBackend.kernel
def fixed_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, mean: Array, variance: Array, *, epsilon: float
) -> Any:
    if _declines(x):
        return NotImplemented
    x, (weight, bias, mean, variance) = laid_out_like(x, x), map(_dense, (weight, bias, mean, variance))
    out, *saved = torch.native_batch_norm(x, weight, bias, mean, variance, False, 0.0, epsilon)
    if wanted is None:
        return out, None
    if wanted[1]:
        statistics = mean.clone(), variance.clone()  # a training step may update them before this backward runs
        return out, lambda g: (
            *_batch_backward(laid_out_like(g, x), x, weight, *statistics, *saved, False, epsilon, wanted[:3]),
            None,
            None,
        )
    scale, others = (variance + epsilon).rsqrt_(), (0, *range(2, x.ndim))
    scale = (scale if weight is None else scale.mul_(weight)).view(-1, *[1] * (x.ndim - 2))
    return out, lambda g: (g * scale if wanted[0] else None, None, g.sum(others) if wanted[2] else None, None, None)


def _layer_norm(wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, width: int, epsilon: float) -> Any:
    shape = (width,)
    out, mean, inverse = torch.native_layer_norm(x, shape, weight, bias, epsilon)
    if wanted and bias is not None:  # only its shape is read
        bias = torch.empty_like(bias)
    return out, mean, inverse, lambda g: _layer_backward(g, x, shape, mean, inverse, weight, bias, wanted)


@TorchBackend.kernel
def layer_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, width: int, epsilon: float
) -> Any:
    if _declines(x):
        return NotImplemented
    out, _, inverse, pullback = _layer_norm(wanted, x, weight, bias, width, epsilon)
    return NotImplemented if _overflows(inverse) else (out, pullback)


@TorchBackend.kernel
def layer_norm_with_moments(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, width: int, epsilon: float
) -> Any:
    if _declines(x):
        return NotImplemented
    out, mean, inverse, pullback = _layer_norm(wanted, x, weight, bias, width, epsilon)
    if _overflows(inverse):
        return NotImplemented
    variance = inverse.flatten().pow(-2).sub_(epsilon)
    if (lost := variance < epsilon).any():  # beside epsilon, these kept too few digits
        variance[lost] = x.reshape(-1, width)[lost].var(1, correction=0)
    return (out, mean.flatten().clone(), variance), pullback


@TorchBackend.kernel
def rms_norm(wanted: Wanted, x: Array, weight: Array | None, *, width: int, epsilon: float) -> Any:
    if _declines(x):
        return NotImplemented
    inverse = torch.linalg.vector_norm(x, dim=-1, keepdim=True).square_().div_(width).add_(epsilon).rsqrt_()
    if _overflows(inverse):
        return NotImplemented
    out = x * inverse

    def pullback(g: Array) -> Any:
        # Layer norm's gradient about a mean of zero, less the term that flows through that mean.
        mask = (True, weight is not None, False)
        x_grad, weight_grad, _ = _layer_backward(g, x, (width,), torch.zeros_like(inverse), inverse, weight, None, mask)
        total = g.sum(-1) if weight is None else g @ weight
        return x_grad.add_(total.unsqueeze(-1).mul_(inverse).div_(width)), weight_grad

    return (out if weight is None else out.mul_(weight), inverse.flatten().clone()), pullback


@TorchBackend.kernel
def group_norm(
    wanted: Wanted, x: Array, weight: Array | None, bias: Array | None, *, groups: int, epsilon: float
) -> Any:
    if _declines(x) or (weight is None and bias is not None):
        return NotImplemented
    # With three axes, torch cannot take its channels-last kernel. That loses the variance under a large mean, and
    # its gradient crashes on shapes that fit both layouts.
    shape, planes, weight = x.shape, x.reshape(*x.shape[:2], -1).contiguous(), _dense(weight)
    sizes = (*planes.shape, groups)
    out, mean, inverse = torch.native_group_norm(planes, weight, _dense(bias), *sizes, epsilon)
    if _overflows(inverse) or _cancels(mean, inverse):
        return NotImplemented

    def pullback(g: Array) -> tuple[Array | None, ...]:
        grad, *others = _group_backward(
            g.reshape(planes.shape).contiguous(), planes, mean, inverse, weight, *sizes, wanted
        )
        return None if grad is None else grad.view(shape), *others

    return out.view(shape), pullback
