"""Sorting and ranking on torch. On the CPU, NumPy's vectorised loops are faster, and read the same memory."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from paddle_backends.numpy import ordering
from paddle_backends.protocol import Array
from paddle_backends.quiet import quiet
from paddle_backends.torch.backend import TorchBackend


def _borrow(function: Callable[..., Any]) -> None:
    def on_cpu(x: Array, *args: Any) -> Array:
        return torch.from_numpy(np.asarray(quiet().run(function, x.numpy(), *args))) if x.is_cpu else NotImplemented

    TorchBackend.extras[function.__name__] = on_cpu


_borrow(ordering.sort_values)
_borrow(ordering.first_in_order)
_borrow(ordering.extreme_index)


@TorchBackend.extra
def insertion_points(ordered: Array, values: Array, right: bool) -> Array:
    if ordered.is_cpu:
        return torch.from_numpy(
            np.asarray(quiet().run(ordering.insertion_points, ordered.numpy(), values.numpy(), right))
        )
    if ordered[..., -1:].isnan().any():  # torch bisects wrongly at NaN
        return NotImplemented
    return torch.searchsorted(ordered.contiguous(), values.contiguous(), right=right)
