"""Clipping the gradients of parameters in place."""

from __future__ import annotations

import math
from collections.abc import Iterable

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, current_backend, full_on, invalid, wrap
from paddle_adapter.core.backward import gradient_of, set_gradient
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import eagerly, is_recording
from paddle_adapter.core.dtypes import float32, float64, real_dtype
from paddle_adapter.nn.clip import squares_of, times
from paddle_adapter.tensor.linalg import vector_norm


def _gradients(parameters: Iterable[Tensor] | Tensor, name: str) -> dict[Tensor, Tensor]:
    if is_recording():
        raise RuntimeError(f"{name} works only in dynamic mode; give the optimizer a grad_clip instead")
    leaves = [parameters] if isinstance(parameters, Tensor) else parameters
    return {leaf: wrap(grad._backend, grad._array) for leaf in leaves if (grad := gradient_of(leaf)) is not None}


@checked
def clip_grad_norm_(
    parameters: Iterable[Tensor] | Tensor, max_norm: float, norm_type: float = 2.0, error_if_nonfinite: bool = False
) -> Tensor:
    """Scale the gradients so that their joint norm is at most `max_norm`. Gives the norm that they had."""
    if norm_type not in (0, 1, 2, math.inf):
        raise invalid(f"The norm_type of clip_grad_norm_ is 0, 1, 2 or inf, not {norm_type!r}")
    found = _gradients(parameters, "clip_grad_norm_")
    grads = list(found.values())
    if not grads:
        return full_on(current_backend(), (), 0, float32)
    with eagerly():
        if norm_type == 2:
            total = math.sqrt(sum(squares_of(grads)))
        else:
            norms = ops.stack([as_type(vector_norm(grad, norm_type), float64) for grad in grads])
            total = float(vector_norm(norms, norm_type))
        if error_if_nonfinite and not math.isfinite(total):
            raise RuntimeError(f"The gradients have the norm {total}, so they cannot be clipped")
        factor = float(max_norm) / (total + 1e-6)
        if not factor >= 1:
            for leaf, grad in zip(found, times(grads, factor)):
                set_gradient(leaf, grad)
    return full_on(grads[0]._backend, (), total, real_dtype(grads[0].dtype))


@checked
def clip_grad_value_(parameters: Iterable[Tensor] | Tensor, clip_value: float) -> None:
    """Clip each element of the gradients to [-clip_value, clip_value]."""
    found = _gradients(parameters, "clip_grad_value_")
    with eagerly():
        for leaf, grad in found.items():
            set_gradient(leaf, ops.clip(grad, -float(clip_value), float(clip_value)))
