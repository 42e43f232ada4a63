"""Updates of many tensors on torch: its fused steps of descent, and small tensors joined for other rules."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import torch

from paddle_backends.extras.updates import Row
from paddle_backends.protocol import Array
from paddle_backends.thresholds import TORCH_LARGE, TORCH_WORTH_JOINING
from paddle_backends.torch import private
from paddle_backends.torch.backend import TorchBackend

_is_contiguous = torch.Tensor.is_contiguous
_UNDAMPED = {"dampening": 0.0, "is_first_step": False}


@cache
def _late_step(device: torch.device) -> Array:
    """A step count at which torch's bias corrections are 1."""
    return torch.full((), 1e30, dtype=torch.float32, device=device)


def _run_fused(fused: Callable[..., None] | None, rows: Sequence[Row], *extra_columns: Any, **settings: Any) -> Any:
    """Run one of torch's fused steps, which walk raw memory, on the columns of `rows`."""
    weights, grads, *states = zip(*rows)
    if fused is None or weights[0].is_complex() or not all(map(_is_contiguous, weights)):
        return NotImplemented
    with private.inference_mode(True):  # a host program's inference mode may have made the tensors
        fused(weights, list(map(torch.Tensor.contiguous, grads)), *states, *extra_columns, maximize=False, **settings)


def _late_steps(rows: Sequence[Row]) -> list[Array]:
    return [_late_step(rows[0][0].device)] * len(rows)


@TorchBackend.extra
def descend(rows: Sequence[Row], l2: float, *, rate: float) -> Any:
    return _run_fused(private.fused_sgd_, rows, (), weight_decay=l2, lr=rate, momentum=0.0, nesterov=False, **_UNDAMPED)


@TorchBackend.extra
def descend_by_velocity(rows: Sequence[Row], l2: float, *, rate: float, kept: float, ahead: bool) -> Any:
    if not kept:  # torch would then leave the velocity alone
        return NotImplemented
    return _run_fused(private.fused_sgd_, rows, weight_decay=l2, lr=rate, momentum=kept, nesterov=ahead, **_UNDAMPED)


@TorchBackend.extra
def descend_by_total(rows: Sequence[Row], l2: float, *, rate: float, epsilon: float) -> Any:
    settings = {"weight_decay": l2, "lr": rate, "lr_decay": 0.0, "eps": epsilon}
    return _run_fused(private.fused_adagrad_, rows, _late_steps(rows), **settings)


@TorchBackend.extra
def descend_by_moments(
    rows: Sequence[Row], l2: float, *, rate: float, beta1: float, beta2: float, epsilon: float, shrink: float = 0.0
) -> Any:
    if shrink and (l2 or not rate):  # torch takes one kind of decay, as a multiple of the rate
        return NotImplemented
    fused, decay = (private.fused_adamw_, shrink / rate) if shrink else (private.fused_adam_, l2)
    has_peak = len(rows[0]) == 5
    columns = [_late_steps(rows)] if has_peak else [(), _late_steps(rows)]
    settings = {"weight_decay": decay, "lr": rate, "beta1": beta1, "beta2": beta2, "eps": epsilon}
    return _run_fused(fused, rows, *columns, amsgrad=has_peak, **settings)


@TorchBackend.extra
def descend_by_spread(rows: Sequence[Row], l2: float, *, rate: float, rho: float, epsilon: float, kept: float) -> None:
    weights, grads, velocities, squares, *means = zip(*rows)
    with private.inference_mode(True):
        if l2:
            grads = private.foreach_add(grads, weights, alpha=l2)
        private.foreach_mul_(squares, rho)
        private.foreach_addcmul_(squares, grads, grads, value=1 - rho)
        spreads = private.foreach_add(squares, epsilon)
        for centres in means:
            private.foreach_lerp_(centres, grads, 1 - rho)
            private.foreach_addcmul_(spreads, centres, centres, value=-1)
        private.foreach_rsqrt_(spreads)
        private.foreach_mul_(velocities, kept)
        private.foreach_addcmul_(velocities, grads, spreads, value=rate)
        private.foreach_sub_(weights, velocities)


@TorchBackend.extra
def split_small(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    limit = TORCH_WORTH_JOINING
    return [row for row in rows if row[0].numel() <= limit], [row for row in rows if row[0].numel() > limit]


@TorchBackend.extra
def flatten_together(arrays: Sequence[Array]) -> Array:
    flat = private.flatten_tensors(arrays)
    return flat.clone() if len(arrays) == 1 else flat  # a lone tensor comes back as a view


@TorchBackend.extra
def write_rows_back(flats: Sequence[Array], columns: Sequence[Sequence[Array]]) -> None:
    with private.inference_mode(True):
        for flat, column in zip(flats, columns):
            parts = private.unflatten_tensors(flat, column)
            if 0 in [part.numel() for part in parts]:  # these come back 1-D
                parts = [part.view_as(array) for part, array in zip(parts, column)]
            private.foreach_copy_(column, parts)


@TorchBackend.extra
def apply_in_blocks(apply: Callable[..., None], rows: Sequence[Row]) -> Any:
    if not any([array.is_inference() for row in rows for array in row]):
        return NotImplemented
    with private.inference_mode(True):
        for row in rows:
            apply(*row)


def _share_a_wide_dtype(arrays: Sequence[Array]) -> bool:
    return {array.dtype for array in arrays} in ({torch.float32}, {torch.float64})


@TorchBackend.extra
def squared_norms(arrays: Sequence[Array]) -> Any:
    if not _share_a_wide_dtype(arrays):
        return NotImplemented
    # On large tensors a dot product is both quicker and more exact than torch's norm.
    small = [array for array in arrays if array.numel() < TORCH_LARGE]
    squares = iter(torch.stack(private.foreach_norm(small)).square().tolist() if small else ())
    with private.without_autocast():
        return [
            next(squares) if array.numel() < TORCH_LARGE else torch.dot(flat := array.reshape(-1), flat).item()
            for array in arrays
        ]


@TorchBackend.extra
def scaled_copies(arrays: Sequence[Array], factor: float) -> list[Array]:
    if not _share_a_wide_dtype(arrays):
        return list(private.foreach_mul(arrays, factor))
    # Given a number, torch would make this tensor again for each array.
    return list(private.foreach_mul(arrays, torch.scalar_tensor(factor, dtype=arrays[0].dtype, device="cpu")))
