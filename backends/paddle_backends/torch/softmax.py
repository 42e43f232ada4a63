"""Softmax and the losses built on it, on torch."""

from functools import lru_cache
from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_SCORE
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged
from paddle_backends.torch.layouts import is_slow_half

_NONE, _SUM = 0, 2  # ATen's codes for reductions
_nll_backward = torch.ops.aten.nll_loss_backward.default


@lru_cache(maxsize=256)
def _scalar(value: float, dtype: Any, device: Any) -> Array:
    """torch takes twice as long to multiply by a Python number."""
    return torch.full((), value, dtype=dtype, device=device)


@TorchBackend.kernel
def softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    out = torch.softmax(x, axis)
    return out, lambda g: (private.softmax_backward(g, out, axis, out.dtype),)


@TorchBackend.kernel
def log_softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    if is_slow_half(x) and wanted:  # the gradient would take the exponential of a rounded logarithm
        return NotImplemented
    out = torch.log_softmax(x, axis)
    return out, lambda g: (private.log_softmax_backward(g, out, axis, out.dtype),)


@TorchBackend.kernel
def cross_entropy(wanted: Wanted, logits: Array, labels: Array, *, ignore_index: int, scale: float | None) -> Any:
    if not labels.is_cpu and (((labels < 0) | (labels >= logits.shape[1])) & (labels != ignore_index)).any():
        return NotImplemented  # a GPU would abort, and not raise
    log_probs, reduction = torch.log_softmax(logits, 1), _NONE if scale is None else _SUM
    try:
        loss = private.nll_loss(log_probs, labels, None, reduction, ignore_index)
    except IndexError:
        return NotImplemented  # the portable form says which label is wrong
    factor = _scalar(1.0 if scale is None else scale, logits.dtype, logits.device)

    def pullback(g: Array) -> tuple[Array, None]:
        # The last argument is the total weight, which only a mean reads.
        picked = _nll_backward(g * factor, log_probs, labels, None, reduction, ignore_index, factor)
        return private.log_softmax_backward(picked, log_probs, 1, picked.dtype, out=picked), None

    return loss.mul_(factor), pullback


@TorchBackend.kernel
@bridged
def ctc_loss(logits: Array, labels: Array, input_lengths: Array, label_lengths: Array, *, blank: int) -> Array:
    log_probs = logits.log_softmax(2)
    if logits.numel() and log_probs.min().item() < -LARGEST_SCORE:
        return NotImplemented
    return torch.ctc_loss(log_probs, labels, input_lengths, label_lengths, blank, _NONE, True)
