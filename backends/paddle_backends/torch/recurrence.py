"""Recurrences on torch."""

from collections.abc import Callable, Sequence
from typing import Any

import torch

from paddle_backends import recurrence as by_steps
from paddle_backends.numpy.recurrence import LIBRARY as NUMPY
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend
from paddle_backends.torch.bridge import bridged
from paddle_backends.torch.gemm import gemm

_ONE_THREAD_STATE = 1 << 14
_ONE_THREAD_PRODUCT = 1 << 17
_LEAST_NATIVE_STEPS = 4


def _as_numpy(arrays: Sequence[Array | None]) -> list[Any]:
    return [None if x is None else x.numpy() for x in arrays]


def _as_torch(arrays: Sequence[Array | None]) -> list[Any]:
    return [None if x is None else torch.from_numpy(x) for x in arrays]


def _shared_gemm(x: Array, y: Array, bias: Array | None = None) -> Array:
    """A product of NumPy's arrays. Large ones stay with torch, or two pools of threads would compete."""
    if len(x) * y.size <= _ONE_THREAD_PRODUCT:
        return NUMPY.gemm(x, y, bias)
    return gemm(*_as_torch((x, y, bias))).numpy()


def _shared_multiplier(matrix: Array, calls: int, rows: int) -> Callable[[Array], Array]:
    if rows * matrix.size <= _ONE_THREAD_PRODUCT:
        return NUMPY.multiplier(matrix, calls, rows)
    left = torch.from_numpy(matrix.T)
    left = left.contiguous() if calls > 1 else left
    return lambda x: gemm(left, torch.from_numpy(x.T)).numpy().T


_TORCH = by_steps.Library(
    xp=torch,
    empty=torch.Tensor.new_empty,
    arranged=lambda x: x,
    gemm=gemm,
    multiplier=lambda matrix, calls, rows: lambda x: gemm(x, matrix),
    sigmoid=torch.Tensor.sigmoid_,
)
_SHARED = NUMPY._replace(gemm=_shared_gemm, multiplier=_shared_multiplier)


def _in_shared_memory(wanted: Wanted, arrays: Sequence[Array | None], mode: str) -> Any:
    """Steps too small for threads take a third of the time in NumPy's functions."""
    results, pullback = quiet().run(by_steps.recurrence, _SHARED, wanted, *_as_numpy(arrays), mode=mode)
    return tuple(_as_torch(results)), lambda *grads: _as_torch(quiet().run(pullback, *_as_numpy(grads)))


@bridged
def _native_lstm(x: Array, active: None, h: Array, c: Array, *weights: Array) -> tuple[Array, ...]:
    """oneDNN's, which fuses the gates into the products."""
    out, h, c = torch.lstm(x, (h[None], c[None]), weights[:4], True, 1, 0.0, x.is_cuda, False, False)
    return out, h[0], c[0]


@TorchBackend.kernel
def recurrence(wanted: Wanted, *arrays: Any, mode: str) -> Any:
    x, active, h, *_, b_ih, b_hh, w_ho = arrays
    if not x.numel():
        return None
    is_plain = active is None and w_ho is None and b_ih is not None and b_hh is not None
    if mode == "LSTM" and is_plain and len(x) >= _LEAST_NATIVE_STEPS:
        with torch.no_grad():  # else oneDNN keeps every gate for a backward pass. The bridge turns gradients on again.
            return _native_lstm(wanted, *arrays)
    if x.is_cpu and h.numel() <= _ONE_THREAD_STATE:
        return _in_shared_memory(wanted, arrays, mode)
    return by_steps.recurrence(_TORCH, wanted, *arrays, mode=mode)
