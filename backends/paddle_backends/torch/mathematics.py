"""Torch's own functions for the elementwise ops and scans that the standard lacks."""

import math
from typing import Any

import torch

from paddle_backends.protocol import Array
from paddle_backends.torch.backend import TorchBackend, writing

TorchBackend.routes.update(
    {name: getattr(torch, name) for name in ["angle", "erf", "fmax", "fmin", "gcd", "lcm", "lerp", "rsqrt", "sigmoid"]},
    # Not `gammaincc`, which has no right digit, or even sign, for a tiny first operand.
    **{
        name: getattr(torch.special, name)
        for name in ["digamma", "erfinv", "gammainc", "gammaln", "i0", "i0e", "i1", "i1e"]
    },
    # torch's trigamma has only nine digits.
    polygamma=lambda x, *, n: torch.special.zeta(2, x) if n == 1 and x.itemsize == 8 else torch.polygamma(n, x),
    affine=lambda x, *, factor, bias: torch.add(x.new_full((), bias), x, alpha=factor),
    between=lambda x, *, low, high: torch.clamp(x, low, high),
    isclose=torch.isclose,
    nan_to_num=torch.nan_to_num,
    # These two conjugate `out` themselves.
    through_sigmoid=lambda g, out: torch.ops.aten.sigmoid_backward.default(g, out.conj()),
    through_tanh=lambda g, out: torch.ops.aten.tanh_backward.default(g, out.conj()),
)
TorchBackend.routes.update(erf=torch.erf, complex_from_parts=torch.complex)


@TorchBackend.native
def pass_within(g: Array, x: Array, *, low: float, high: float) -> Array:
    # torch leaves the bounds themselves out, and treats NaN one way in its vector loop and another after it.
    bounds = torch.tensor([[low, high], [-math.inf, math.inf]], dtype=x.dtype, device="cpu")
    plain = x.nan_to_num(math.inf, math.inf, -math.inf)
    return torch.ops.aten.hardtanh_backward.default(g, plain, *torch.nextafter(*bounds).tolist())


@TorchBackend.extra
def running_sum(x: Array, axis: int, reverse: bool) -> Array:
    return NotImplemented if reverse else torch.cumsum(x, axis, dtype=x.dtype)


@TorchBackend.extra
def running(x: Array, axis: int, function: str) -> Array:
    return x.logcumsumexp(axis) if function == "logaddexp" else NotImplemented


@TorchBackend.extra
def running_extreme(x: Array, axis: int, function: str) -> tuple[Array, Array]:
    return tuple(x.cummax(axis) if function == "maximum" else x.cummin(axis))


@TorchBackend.extra
def tally(bins: Array, weights: Array | None, length: int) -> Array:
    if weights is None:
        return bins.bincount(minlength=length)
    return bins.bincount(weights.double(), length).to(weights.dtype)  # a float32 total would drift


@TorchBackend.extra
def blend_into(target: Array, value: Array, kept: float) -> None:
    writing(target, target.lerp_, value, 1 - kept)


@TorchBackend.extra
def combine_into(target: Array, operand: Array, function: str) -> Any:
    if target.is_inference() or operand.untyped_storage().data_ptr() == target.untyped_storage().data_ptr():
        return NotImplemented
    return getattr(torch, function)(target, operand, out=target)
