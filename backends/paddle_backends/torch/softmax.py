"""Softmax and the losses built on it, on torch."""

from functools import lru_cache
from typing import Any

import torch

from paddle_backends.numpy import softmax as on_numpy
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.borrowing import is_borrowable
from paddle_backends.torch.bridge import bridged
from paddle_backends.torch.vectorised import has_short_rows

_NONE, _SUM = 0, 2  # ATen's codes for reductions
_nll_backward = torch.ops.aten.nll_loss_backward.default


@lru_cache(maxsize=256)
def _scalar(value: float, dtype: Any, device: Any) -> Array:
    """torch takes twice as long to multiply by a Python number."""
    return torch.full((), value, dtype=dtype, device=device)


@TorchBackend.kernel
def softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    if is_borrowable(x) or (axis == x.ndim - 1 and has_short_rows(x, 16)):  # torch wakes its threads at any size
        out = torch.from_numpy(quiet().run(on_numpy.softmax, None, x.numpy(), axis=axis)[0])
    else:
        out = torch.softmax(x, axis)
    return out, lambda g: (torch._softmax_backward_data(g, out, axis, out.dtype),)


@TorchBackend.kernel
def log_softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    if axis == x.ndim - 1 and has_short_rows(x, 16):
        out = torch.from_numpy(quiet().run(on_numpy.log_softmax, None, x.numpy(), axis=axis)[0])
    else:
        out = torch.log_softmax(x, axis)
    return out, lambda g: (torch._log_softmax_backward_data(g, out, axis, out.dtype),)


@TorchBackend.kernel
def nll_loss(wanted: Wanted, log_probs: Array, labels: Array, *, ignore_index: int, scale: float | None) -> Any:
    reduction = _NONE if scale is None else _SUM
    try:
        loss = torch._C._nn.nll_loss(log_probs, labels, None, reduction, ignore_index)
    except IndexError:
        return None  # the portable form says which label is wrong
    factor = _scalar(1.0 if scale is None else scale, log_probs.dtype, log_probs.device)

    def pullback(g: Array) -> tuple[Array, None]:
        # The last argument is the total weight, which only a mean reads.
        return _nll_backward(g * factor, log_probs, labels, None, reduction, ignore_index, factor), None

    return loss.mul_(factor), pullback


@TorchBackend.kernel
def cross_entropy(wanted: Wanted, logits: Array, labels: Array, *, ignore_index: int, scale: float | None) -> Any:
    log_probs = torch.log_softmax(logits, 1)
    answer = nll_loss(wanted, log_probs, labels, ignore_index=ignore_index, scale=scale)
    if answer is None:
        return None
    loss, through_labels = answer

    def pullback(g: Array) -> tuple[Array, None]:
        picked, _ = through_labels(g)
        return torch._log_softmax_backward_data(picked, log_probs, 1, picked.dtype, out=picked), None

    return loss, pullback


@TorchBackend.kernel
@bridged
def ctc_loss(logits: Array, labels: Array, input_lengths: Array, label_lengths: Array, *, blank: int) -> Array:
    return torch.ctc_loss(logits.log_softmax(2), labels, input_lengths, label_lengths, blank, _NONE, True)
