"""Activations and their gradients on torch. `settings` are the numbers that follow `x` in the op's formula."""

import math

import torch
from torch.nn import functional

from paddle_backends.protocol import Array
from paddle_backends.thresholds import TORCH_LARGE
from paddle_backends.torch import reuse
from paddle_backends.torch.backend import TorchBackend

aten = torch.ops.aten
# GELU's tanh approximation is `x * sigmoid(linear * x + cubic * x**3)`.
_GATE_LINEAR = math.sqrt(8 / math.pi)
_GATE_CUBIC = 0.044715 * _GATE_LINEAR


def _leaky_relu_grad(g: Array, x: Array, *, settings: tuple[float]) -> Array:
    # The formula counts 0 among the positive numbers, and torch among the negative ones.
    return aten.leaky_relu_backward.default(g, x + torch.finfo(x.dtype).tiny, *settings, False)


def _hardswish_grad(g: Array, x: Array) -> Array:
    inside = aten.hardtanh_backward.default(x, x, -3, 3)
    return functional.hardsigmoid(x).add_(inside, alpha=1 / 6).mul_(g)


def _is_worth_passes(x: Array) -> bool:
    """On the CPU, torch's tanh takes as long as a sigmoid and a dozen simple passes."""
    return x.numel() >= TORCH_LARGE and x.is_cpu


def _gelu_logit(x: Array) -> Array:
    return torch.addcmul(x.new_full((), _GATE_LINEAR), x, x, value=_GATE_CUBIC).mul_(x)


@TorchBackend.native
def gelu_tanh(x: Array) -> Array:
    return _gelu_logit(x).sigmoid_().mul_(x) if _is_worth_passes(x) else functional.gelu(x, approximate="tanh")


@TorchBackend.native
def gelu_tanh_grad(g: Array, x: Array) -> Array:
    x = x.clamp(-10, 10)  # the slope is 0 or 1 by then, and the cube may overflow
    if not _is_worth_passes(x):
        return aten.gelu_backward.default(g, x, approximate="tanh")
    logit = _gelu_logit(x)
    rise = x.mul_(-2 * _GATE_LINEAR).add_(logit, alpha=3)  # `x` times the logit's slope
    gate = logit.sigmoid_()
    return aten.sigmoid_backward.grad_input(rise, gate, grad_input=rise).add_(gate).mul_(g)


def _mish_divisor(sigmoid: Array, out: Array | None = None) -> Array:
    """`1 / tanh(softplus(x))`."""
    return torch.addcmul(sigmoid, sigmoid, sigmoid, value=-0.5, out=out).reciprocal_().sub_(1)


@TorchBackend.native
def mish(x: Array) -> Array:
    if not _is_worth_passes(x):
        return functional.mish(x)
    out = x.sigmoid()
    return torch.div(x, _mish_divisor(out, out), out=out)


@TorchBackend.native
def mish_grad(g: Array, x: Array) -> Array:
    if not _is_worth_passes(x):
        return aten.mish_backward.default(g, x)
    gate = _mish_divisor(out := x.sigmoid()).reciprocal_()
    return aten.tanh_backward.grad_input(out.mul_(x), gate, grad_input=out).add_(gate).mul_(g)


TorchBackend.routes.update(
    gelu=functional.gelu,
    relu=reuse.relu,
    relu_grad=reuse.relu_grad,
    hardtanh=lambda x, *, settings: torch.clamp(x, *settings),
    hardtanh_grad=lambda g, x, *, settings: aten.hardtanh_backward.default(g, x, *settings),
    leaky_relu=lambda x, *, settings: functional.leaky_relu(x, *settings),
    leaky_relu_grad=_leaky_relu_grad,
    elu=lambda x, *, settings: aten.elu.default(x, *settings),
    elu_grad=lambda g, x, *, settings: aten.elu_backward.default(g, *settings, False, x),
    gelu_grad=aten.gelu_backward.default,
    silu=functional.silu,
    silu_grad=aten.silu_backward.default,
    softplus=lambda x, *, settings: functional.softplus(x, *settings),
    softplus_grad=lambda g, x, *, settings: aten.softplus_backward.default(g, x, *settings),
    log_sigmoid=functional.logsigmoid,
    log_sigmoid_grad=lambda g, x: torch.neg(x).sigmoid_().mul_(g),
    hardswish=functional.hardswish,
    hardswish_grad=_hardswish_grad,
    hardsigmoid=lambda x, *, settings: torch.add(x.new_full((), settings[1]), x, alpha=settings[0]).clamp_(0, 1),
    softsign=lambda x: torch.div(x, divisor := x.abs().add_(1), out=divisor),
    hardsigmoid_grad=lambda g, out, *, settings: aten.hardtanh_backward.default(g, out, 0, 1).mul_(settings[0]),
    hardshrink=lambda x, *, settings: torch.hardshrink(x, *settings),
    hardshrink_grad=lambda g, x, *, settings: aten.hardshrink_backward.default(g, x, *settings),
    softshrink=lambda x, *, settings: functional.softshrink(x, *settings),
    softshrink_grad=lambda g, x, *, settings: aten.softshrink_backward.default(g, x, *settings),
    thresholded_relu=lambda x, *, settings: torch.threshold(x, *settings),
    thresholded_relu_grad=lambda g, x, *, settings: aten.threshold_backward.default(g, x, settings[0]),
)

TorchBackend.routes["clamp"] = torch.clamp
