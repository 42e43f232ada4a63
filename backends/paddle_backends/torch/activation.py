"""Activations and their gradients on torch. `settings` are the numbers that follow `x` in Paddle's call."""

import torch
from torch._C import _nn

from paddle_backends.protocol import Array
from paddle_backends.torch import reuse
from paddle_backends.torch.backend import TorchBackend

aten = torch.ops.aten


def _below(bound: float, x: Array) -> float:
    """The float of the dtype of `x` just below `bound`, for a kink that Paddle counts to the other side."""
    kind = torch.finfo(x.dtype)
    return bound - max(abs(bound) * kind.eps, kind.tiny)


def _leaky_relu_grad(g: Array, x: Array, *, settings: tuple[float]) -> Array:
    # torch gives 0 the slope and Paddle gives it 1, so nudge zeros up.
    return aten.leaky_relu_backward.default(g, x + torch.finfo(x.dtype).tiny, *settings, False)


def _hardswish_grad(g: Array, x: Array) -> Array:
    inside = aten.hardtanh_backward.default(x, x, -3, 3)
    return _nn.hardsigmoid(x).add_(inside, alpha=1 / 6).mul_(g)


TorchBackend.natives.update(
    relu=reuse.relu,
    relu_grad=reuse.relu_grad,
    hardtanh=lambda x, *, settings: torch.clamp(x, *settings),
    hardtanh_grad=lambda g, x, *, settings: aten.hardtanh_backward.default(g, x, *settings),
    leaky_relu=lambda x, *, settings: _nn.leaky_relu(x, *settings),
    leaky_relu_grad=_leaky_relu_grad,
    elu=lambda x, *, settings: _nn.elu(x, *settings),
    elu_grad=lambda g, x, *, settings: aten.elu_backward.default(g, *settings, False, x),
    gelu_grad=aten.gelu_backward.default,
    gelu_tanh=lambda x: _nn.gelu(x, approximate="tanh"),
    gelu_tanh_grad=lambda g, x: aten.gelu_backward.default(g, x, approximate="tanh"),
    silu=_nn.silu,
    silu_grad=aten.silu_backward.default,
    mish=_nn.mish,
    mish_grad=aten.mish_backward.default,
    softplus=lambda x, *, settings: _nn.softplus(x, *settings),
    softplus_grad=lambda g, x, *, settings: aten.softplus_backward.default(g, x, *settings),
    log_sigmoid=_nn.log_sigmoid,
    log_sigmoid_grad=lambda g, x: torch.neg(x).sigmoid_().mul_(g),
    hardswish=_nn.hardswish,
    hardswish_grad=_hardswish_grad,
    hardsigmoid=lambda x, *, settings: torch.add(x.new_full((), settings[1]), x, alpha=settings[0]).clamp_(0, 1),
    softsign=lambda x: torch.div(x, divisor := x.abs().add_(1), out=divisor),
    hardsigmoid_grad=lambda g, out, *, settings: aten.hardtanh_backward.default(g, out, 0, 1).mul_(settings[0]),
    hardshrink=lambda x, *, settings: torch.hardshrink(x, _below(settings[0], x)),
    hardshrink_grad=lambda g, x, *, settings: aten.hardshrink_backward.default(g, x, _below(settings[0], x)),
    softshrink=lambda x, *, settings: _nn.softshrink(x, *settings),
    softshrink_grad=lambda g, x, *, settings: aten.softshrink_backward.default(g, x, *settings),
    thresholded_relu=lambda x, *, settings: torch.threshold(x, *settings),
    thresholded_relu_grad=lambda g, x, *, settings: aten.threshold_backward.default(g, x, settings[0]),
)

TorchBackend.extras["clamp"] = torch.clamp
