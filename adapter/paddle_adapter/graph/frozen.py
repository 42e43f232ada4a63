"""A convolution or linear map whose weights never change, together with what follows it.

A backend's kernel may keep the weights, rearranged once, in `kept`.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from paddle_adapter.core import Tensor, fused
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_adapter.nn import functional as F
from paddle_backends.windows import Window

_ACTIVATIONS = {
    "relu": ("relu", ()),
    "hardswish": ("hardswish", ()),
    "silu": ("swish", ()),
    "sigmoid": ("sigmoid", ()),
    "gelu": ("gelu", (False,)),
    "gelu_tanh": ("gelu", (True,)),
}


def activation_of(primitive: str, attributes: dict[str, Any]) -> tuple[str, tuple[Any, ...]] | None:
    """For a primitive that can follow a frozen one: the function that does the same, and its settings."""
    if primitive == "leaky_relu":
        return primitive, attributes["settings"]
    if primitive == "hardtanh" and attributes["settings"] == (0, 6):
        return "relu6", ()
    return _ACTIVATIONS.get(primitive)


def _activated(x: Tensor, activation: str, settings: tuple[float, ...]) -> Tensor:
    return x if activation == "none" else getattr(F, activation)(x, *settings)


@fused("frozen_conv", reads_result=False)
def frozen_conv(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    residual: Tensor | None,
    *,
    window: Window,
    groups: int,
    activation: str,
    settings: tuple[float, ...],
    kept: SimpleNamespace,
) -> Tensor:
    if residual is None and activation == "none":
        out = PRIMITIVES["conv"].call(x, weight, bias, window=window, groups=groups)
    else:  # a kernel that declined the whole may still take the convolution
        alone: dict[str, Any] = {"window": window, "groups": groups, "activation": "none", "settings": (), "kept": kept}
        out = frozen_conv(x, weight, bias, None, **alone)
    return _activated(out if residual is None else out + residual, activation, settings)


@fused("frozen_linear", reads_result=False)
def frozen_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    *,
    activation: str,
    settings: tuple[float, ...],
    kept: SimpleNamespace,
) -> Tensor:
    if activation == "none":
        return F.linear(x, weight, bias)
    return _activated(frozen_linear(x, weight, bias, activation="none", settings=(), kept=kept), activation, settings)
