"""NumPy's routes for small CPU tensors. Crossing over and back costs as much as one call of torch's."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from paddle_backends.numpy import activation, indexing, layout, small_reductions
from paddle_backends.numpy.reductions import SMALL
from paddle_backends.protocol import Array, Wanted
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend

_SHARED_DTYPES = frozenset([torch.bool, torch.int32, torch.int64, torch.float32, torch.float64])


def is_borrowable(x: Array) -> bool:
    return x.numel() <= SMALL and x.dtype in _SHARED_DTYPES and x.is_cpu


def _borrow(function: Callable[..., Any]) -> None:
    def on_cpu(x: Array, *args: Any) -> Array:
        if not is_borrowable(x) or (result := quiet().run(function, x.numpy(), *args)) is NotImplemented:
            return NotImplemented
        return torch.from_numpy(result if type(result) is np.ndarray else np.asarray(result))

    TorchBackend.extras[function.__name__] = on_cpu


for _function in (
    indexing.one_hot_rows,
    layout.in_zeros,
    layout.repeated,
    small_reductions.reduce_mean,
    small_reductions.reduce_logsumexp,
    small_reductions.reduce_norm,
):
    _borrow(_function)


@TorchBackend.extra
def with_values_at(x: Array, values: Array, indices: list[Array]) -> Array:
    if not is_borrowable(x):
        return NotImplemented
    return torch.from_numpy(indexing.with_values_at(x.numpy(), values.numpy(), list(map(torch.Tensor.numpy, indices))))


@TorchBackend.kernel
def spread(wanted: Wanted, x: Array, **attrs: Any) -> Any:
    answer = quiet().run(small_reductions.spread, wanted, x.numpy(), **attrs) if is_borrowable(x) else None
    return answer and (torch.from_numpy(answer[0]), None)


@TorchBackend.native
def gelu(x: Array) -> Array:
    if x.numel() > 256 or not x.ndim or not is_borrowable(x):
        return torch._C._nn.gelu(x)  # through oneDNN, which takes microseconds to start
    return torch.from_numpy(quiet().run(activation.gelu, x.numpy()))
