"""Spectral normalisation: a weight divided by its largest singular value."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_axis, invalid, op, reshaped
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.nn.functional import normalize
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.utils.weight_norm_hook import L, weight_of
from paddle_adapter.tensor.random.samplers import normal_on

_OUTPUTS_ON_AXIS_1 = {"Linear", "Conv1DTranspose", "Conv2DTranspose", "Conv3DTranspose"}


@op
def _spectral_norm(weight: Tensor, u: Tensor, v: Tensor, dim: int, iterations: int, eps: float) -> Tensor:
    """It improves the singular vectors `u` and `v` in place."""
    matrix = reshaped(ops.moveaxis(weight, dim, 0), (*u._shape, *v._shape))
    values = matrix.detach()
    for _ in range(iterations):
        v.set_value(normalize(ops.matmul(u, values), axis=0, epsilon=eps))
        u.set_value(normalize(ops.matmul(values, v), axis=0, epsilon=eps))
    # Copies, since another call may come before the backward pass.
    return weight / ops.dot(u.clone(), ops.matmul(matrix, v.clone()))


class SpectralNorm:
    """The pre-hook that computes the weight before each call."""

    def __init__(self, name: str = "weight", n_power_iterations: int = 1, dim: int = 0, eps: float = 1e-12) -> None:
        check_repeats(n_power_iterations, "n_power_iterations")
        if n_power_iterations <= 0:
            raise invalid(f"spectral_norm needs 1 or more power iterations, but got {n_power_iterations}")
        self.name, self.n_power_iterations, self.dim, self.eps = name, n_power_iterations, dim, eps

    def compute_weight(self, layer: Layer, do_power_iteration: bool) -> Tensor:
        weight, u, v = (getattr(layer, self.name + suffix) for suffix in ("_orig", "_u", "_v"))
        return _spectral_norm(weight, u, v, self.dim, self.n_power_iterations * do_power_iteration, self.eps)

    def __call__(self, layer: Layer, inputs: Any) -> None:
        setattr(layer, self.name, self.compute_weight(layer, layer.training))


@checked
def spectral_norm(
    layer: L, name: str = "weight", n_power_iterations: int = 1, eps: float = 1e-12, dim: int | None = None
) -> L:
    """Rename a parameter `name_orig`, and divide it by an estimate of its spectral norm before each call."""
    weight = weight_of(layer, name, "spectral_norm")
    if dim is None:
        dim = int(any(kind.__name__ in _OUTPUTS_ON_AXIS_1 for kind in type(layer).__mro__))
    hook = SpectralNorm(name, n_power_iterations, as_axis(dim, weight.ndim, "spectral_norm"), eps)
    delattr(layer, name)
    layer.add_parameter(f"{name}_orig", weight)
    rows = weight._shape[hook.dim]
    with eagerly():
        setattr(layer, name, weight.clone())
        for suffix, size in (("_u", rows), ("_v", math.prod(weight._shape) // rows)):
            start = normal_on(weight._backend, (size,), weight.dtype, 0.0, 1.0)
            layer.register_buffer(name + suffix, normalize(start, axis=0, epsilon=eps))
    layer.register_forward_pre_hook(hook)
    return layer
