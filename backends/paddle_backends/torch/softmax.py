"""Softmax and the losses built on it, on torch."""

from typing import Any

import torch

from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged

_NONE, _SUM = 0, 2  # ATen's codes for reductions


@TorchBackend.kernel
def softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    out = torch.softmax(x, axis)
    return out, lambda g: (torch._softmax_backward_data(g, out, axis, out.dtype),)


@TorchBackend.kernel
def log_softmax(wanted: Wanted, x: Array, *, axis: int) -> Any:
    out = torch.log_softmax(x, axis)
    return out, lambda g: (torch._log_softmax_backward_data(g, out, axis, out.dtype),)


@TorchBackend.kernel
def cross_entropy(wanted: Wanted, logits: Array, labels: Array, *, ignore_index: int, scale: float | None) -> Any:
    log_probs, reduction = torch.log_softmax(logits, 1), _NONE if scale is None else _SUM
    try:
        loss = torch._C._nn.nll_loss(log_probs, labels, None, reduction, ignore_index)
    except IndexError:
        return None  # the portable form says which label is wrong

    def pullback(g: Array) -> tuple[Array, None]:
        g = g if scale is None else g * scale
        unused_total = g if scale is not None else g.new_ones(())
        picked = torch.ops.aten.nll_loss_backward.default(
            g, log_probs, labels, None, reduction, ignore_index, unused_total
        )
        return torch._log_softmax_backward_data(picked, log_probs, 1, picked.dtype, out=picked), None

    return (loss if scale is None else loss.mul_(scale)), pullback


@TorchBackend.kernel
@bridged
def ctc_loss(logits: Array, labels: Array, input_lengths: Array, label_lengths: Array, *, blank: int) -> Array:
    return torch.ctc_loss(logits.log_softmax(2), labels, input_lengths, label_lengths, blank, _NONE, True)
