"""Optimizer steps on torch: its fused kernels for the common rules, and small tensors joined for the others."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import torch

from paddle_backends.extras.updates import SMALL, Row, Rule
from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend

_is_contiguous = torch.Tensor.is_contiguous
_LARGE = 1 << 14


@cache
def _late_step(device: torch.device) -> Array:
    """A step count at which torch's bias corrections are 1: the settings already hold them."""
    return torch.full((), 1e30, dtype=torch.float32, device=device)


def _momentum(
    l2: float, weights: Array, grads: Array, velocities: Array = (), *, rate: float, mu: float, nesterov: bool
) -> None:
    torch._fused_sgd_(
        weights,
        grads,
        velocities,
        weight_decay=l2,
        momentum=mu,
        lr=rate,
        dampening=0.0,
        nesterov=nesterov,
        maximize=False,
        is_first_step=False,
    )


def _sgd(l2: float, weights: Array, grads: Array, *, rate: float) -> None:
    _momentum(l2, weights, grads, rate=rate, mu=0.0, nesterov=False)


def _adam(
    l2: float, *columns: Array, rate: float, beta1: float, beta2: float, epsilon: float, shrink: float = 0.0
) -> None:
    weights, grads, means, squares, *peaks = columns
    if l2 and shrink:
        grads = torch._foreach_add(grads, weights, alpha=l2)
    (torch._fused_adamw_ if shrink else torch._fused_adam_)(
        weights,
        grads,
        means,
        squares,
        peaks[0] if peaks else (),
        [_late_step(weights[0].device)] * len(weights),
        lr=rate,
        beta1=beta1,
        beta2=beta2,
        weight_decay=shrink / rate if shrink else l2,
        eps=epsilon,
        amsgrad=bool(peaks),
        maximize=False,
    )


def _adagrad(l2: float, weights: Array, grads: Array, totals: Array, *, rate: float, epsilon: float) -> None:
    steps = [_late_step(weights[0].device)] * len(weights)
    torch._fused_adagrad_(
        weights, grads, totals, steps, lr=rate, lr_decay=0.0, weight_decay=l2, eps=epsilon, maximize=False
    )


def _rmsprop(l2: float, *columns: Array, rate: float, rho: float, epsilon: float, mu: float) -> None:
    weights, grads, velocities, squares, *means = columns
    if l2:
        grads = torch._foreach_add(grads, weights, alpha=l2)
    torch._foreach_mul_(squares, rho)
    torch._foreach_addcmul_(squares, grads, grads, 1 - rho)
    spreads = torch._foreach_add(squares, epsilon)
    for centres in means:
        torch._foreach_lerp_(centres, grads, 1 - rho)
        torch._foreach_addcmul_(spreads, centres, centres, -1)
    torch._foreach_rsqrt_(spreads)
    torch._foreach_mul_(velocities, mu)
    torch._foreach_addcmul_(velocities, grads, spreads, rate)
    torch._foreach_sub_(weights, velocities)


_FUSED: dict[str, Callable[..., None]] = {
    "rmsprop": _rmsprop,
    "sgd": _sgd,
    "momentum": _momentum,
    "adam": _adam,
    "adagrad": _adagrad,
}


@TorchBackend.extra
def apply_rule(rule: Rule, rows: Sequence[Row], l2: float, settings: dict[str, Any]) -> Any:
    fused = _FUSED.get(rule.__name__)
    weights, grads, *states = zip(*rows)
    # The fused kernels walk raw memory, and keep no velocity without momentum.
    if (
        not fused
        or weights[0].is_complex()
        or (fused is _momentum and not settings["mu"])
        or not all(map(_is_contiguous, weights))
    ):
        return NotImplemented
    with torch._C._InferenceMode(True):  # a host program's inference mode may have made the tensors
        return fused(l2, weights, list(map(torch.Tensor.contiguous, grads)), *states, **settings)


@TorchBackend.extra
def split_small(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    limit = 4 * SMALL
    return [row for row in rows if row[0].numel() <= limit], [row for row in rows if row[0].numel() > limit]


@TorchBackend.extra
def flatten_together(arrays: Sequence[Array]) -> Array:
    flat = torch._C._nn.flatten_dense_tensors(arrays)
    return flat.clone() if len(arrays) == 1 else flat  # a lone tensor comes back as a view


@TorchBackend.extra
def write_rows_back(flats: Sequence[Array], columns: Sequence[Sequence[Array]]) -> None:
    with torch._C._InferenceMode(True):
        for flat, column in zip(flats, columns):
            parts = torch._C._nn.unflatten_dense_tensors(flat, column)
            if 0 in [part.numel() for part in parts]:  # these come back 1-D
                parts = [part.view_as(array) for part, array in zip(parts, column)]
            torch._foreach_copy_(column, parts)


@TorchBackend.extra
def apply_in_blocks(apply: Callable[..., None], rows: Sequence[Row]) -> Any:
    if not any([array.is_inference() for row in rows for array in row]):
        return NotImplemented
    with torch._C._InferenceMode(True):
        for row in rows:
            apply(*row)


def _share_a_wide_dtype(arrays: Sequence[Array]) -> bool:
    return {array.dtype for array in arrays} in ({torch.float32}, {torch.float64})


@TorchBackend.extra
def squared_norms(arrays: Sequence[Array]) -> Any:
    if not _share_a_wide_dtype(arrays):
        return NotImplemented
    # On large tensors a dot product is both quicker and more exact than torch's norm.
    small = [array for array in arrays if array.numel() < _LARGE]
    squares = iter(torch.stack(torch._foreach_norm(small)).square().tolist() if small else ())
    with torch._C._DisableAutocast():
        return [
            next(squares) if array.numel() < _LARGE else torch.dot(flat := array.reshape(-1), flat).item()
            for array in arrays
        ]


@TorchBackend.extra
def scaled_copies(arrays: Sequence[Array], factor: float) -> list[Array]:
    if not _share_a_wide_dtype(arrays):
        return list(torch._foreach_mul(arrays, factor))
    # Given a number, torch would make this tensor again for each array.
    return list(torch._foreach_mul(arrays, torch.scalar_tensor(factor, dtype=arrays[0].dtype, device="cpu")))
