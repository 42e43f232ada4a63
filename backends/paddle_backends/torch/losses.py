"""Losses on torch."""

import math
from typing import Any

import torch

from paddle_backends.numpy.indexing import all_below
from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged

_NONE, _MEAN = 0, 1  # ATen's codes for reductions
_REDUCTIONS = {"none": _NONE, "mean": _MEAN, "sum": 2}
_MANY_LABELS = 1 << 15
_mse_backward = torch.ops.aten.mse_loss_backward.default


@TorchBackend.kernel
def mean_squared_error(wanted: Wanted, x: Array, y: Array) -> Any:
    if x.dtype not in (torch.float32, torch.float64) or x.dtype is not y.dtype or x.shape != y.shape:
        return None

    def pullback(g: Array) -> tuple[Array, Array | None]:
        grad = _mse_backward(g, x, y, _MEAN)
        return grad, -grad if wanted and wanted[1] else None

    return torch._C._nn.mse_loss(x, y, _MEAN), pullback


def _total_of_all(log_probs: Array, labels: Array, weight: Array | None, averages: bool) -> Array:
    """With no label to ignore, gathering and summing on all threads beats torch's own loop."""
    picked = log_probs.gather(1, labels.unsqueeze(1)).flatten()
    if weight is None:
        return -(picked.mean() if averages else picked.sum())
    weights = weight.index_select(0, labels.flatten())
    total = -(picked * weights).sum()
    return total / weights.sum() if averages else total


@TorchBackend.kernel
@bridged
def weighted_nll_loss(
    log_probs: Array, labels: Array, weight: Array | None, *, ignore_index: int, reduction: str
) -> Array | None:
    if not log_probs.is_cpu or reduction not in _REDUCTIONS or (weight is not None and weight.requires_grad):
        return None
    classes = log_probs.shape[1]
    is_long = labels.numel() >= _MANY_LABELS and reduction != "none" and (weight is None or weight.shape == (classes,))
    try:
        if is_long and not 0 <= ignore_index < classes and all_below(labels.numpy(), classes):
            loss = _total_of_all(log_probs, labels, weight, reduction == "mean")
        else:
            loss = torch._C._nn.nll_loss_nd(
                log_probs.contiguous(), labels, weight, _REDUCTIONS[reduction], ignore_index
            )
    except (IndexError, RuntimeError):
        return None  # the portable form says what is wrong
    # Weights that add up to 0 leave the portable form's sum undivided.
    return None if reduction == "mean" and not math.isfinite(loss.item()) else loss


@TorchBackend.native
def huber_loss(x: Array, y: Array, *, delta: float) -> Array:
    return torch._C._nn.huber_loss(x, y, _NONE, delta) if delta > 0 else torch.zeros_like(x)


@TorchBackend.native
def binary_cross_entropy(x: Array, y: Array) -> Array:
    return torch.log1p(-x).clamp_min_(-100).lerp_(torch.log(x).clamp_min_(-100), y).neg_()
