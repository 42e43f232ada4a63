"""Recurrences on torch."""

from collections.abc import Callable
from typing import Any

import torch

from paddle_backends import recurrence as by_steps
from paddle_backends.protocol import Array, Wanted
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged
from paddle_backends.torch.gemm import gemm


def _multiplier(matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    return lambda x: gemm(x, matrix)


_LIBRARY = by_steps.Library(torch, torch.Tensor.new_empty, gemm, _multiplier, torch.Tensor.sigmoid_)


@bridged
def _native_lstm(x: Array, active: None, h: Array, c: Array, *weights: Array) -> tuple[Array, ...]:
    """oneDNN's, which fuses the gates into the products."""
    out, h, c = torch.lstm(x, (h[None], c[None]), weights[:4], True, 1, 0.0, x.is_cuda, False, False)
    return out, h[0], c[0]


@TorchBackend.kernel
def recurrence(wanted: Wanted, *arrays: Any, mode: str) -> Any:
    x, active, *_, b_ih, b_hh, w_ho = arrays
    is_plain = active is None and w_ho is None and b_ih is not None and b_hh is not None
    if mode == "LSTM" and is_plain and len(x) > 1 and x.numel():
        return _native_lstm(wanted, *arrays)
    return by_steps.recurrence(_LIBRARY, wanted, *arrays, mode=mode)
