"""Recurrences on torch."""

from typing import Any

import torch

from paddle_backends import recurrence as by_steps
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import TORCH_NATIVE_STEPS
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged
from paddle_backends.torch.gemm import gemm

_TORCH = by_steps.Library(
    xp=torch,
    empty=torch.Tensor.new_empty,
    arranged=lambda x: x,
    gemm=gemm,
    multiplier=lambda matrix, calls, rows: lambda x: gemm(x, matrix),
    sigmoid=torch.Tensor.sigmoid_,
)


@bridged
def _native_lstm(x: Array, active: None, h: Array, c: Array, *weights: Array) -> tuple[Array, ...]:
    """oneDNN's, which fuses the gates into the products."""
    out, h, c = torch.lstm(x, (h[None], c[None]), weights[:4], True, 1, 0.0, x.is_cuda, False, False)
    return out, h[0], c[0]


def is_native(x: Array, active: Array | None, *others: Array | None, mode: str) -> bool:
    *_, b_ih, b_hh, w_ho = others
    is_plain = active is None and w_ho is None and b_ih is not None and b_hh is not None
    return mode == "LSTM" and is_plain and len(x) >= TORCH_NATIVE_STEPS and x.numel() > 0


@TorchBackend.kernel
def recurrence(wanted: Wanted, *arrays: Any, mode: str) -> Any:
    if is_native(*arrays, mode=mode):
        with torch.no_grad():  # else oneDNN keeps every gate for a backward pass. The bridge turns gradients on again.
            return _native_lstm(wanted, *arrays)
    return by_steps.recurrence(_TORCH, wanted, *arrays, mode=mode)
