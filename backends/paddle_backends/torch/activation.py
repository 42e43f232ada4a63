"""Activations and their gradients on torch. `settings` are the numbers that follow `x` in the op's formula."""

import torch
from torch.nn import functional

from paddle_backends.protocol import Array
from paddle_backends.torch import reuse
from paddle_backends.torch.backend import TorchBackend

aten = torch.ops.aten


def _leaky_relu_grad(g: Array, x: Array, *, settings: tuple[float]) -> Array:
    # The formula counts 0 among the positive numbers, and torch among the negative ones.
    return aten.leaky_relu_backward.default(g, x + torch.finfo(x.dtype).tiny, *settings, False)


def _hardswish_grad(g: Array, x: Array) -> Array:
    inside = aten.hardtanh_backward.default(x, x, -3, 3)
    return functional.hardsigmoid(x).add_(inside, alpha=1 / 6).mul_(g)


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
    gelu_tanh=lambda x: functional.gelu(x, approximate="tanh"),
    gelu_tanh_grad=lambda g, x: aten.gelu_backward.default(g, x.clamp(-10, 10), approximate="tanh"),
    silu=functional.silu,
    silu_grad=aten.silu_backward.default,
    mish=functional.mish,
    mish_grad=aten.mish_backward.default,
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
