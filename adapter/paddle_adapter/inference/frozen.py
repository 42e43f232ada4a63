"""A convolution or linear map whose weights never change, together with what follows it.

A backend's kernel may keep the weights, rearranged once, in `kept`.
"""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace

from paddle_adapter.core import Tensor, fused
from paddle_adapter.nn import functional as F
from paddle_backends.windows import Ints

ACTIVATIONS: dict[str, Callable[..., Tensor]] = {
    "none": lambda x: x,
    **{name: getattr(F, name) for name in ("relu", "relu6", "leaky_relu", "hardswish", "swish", "sigmoid", "gelu")},
}


@fused("frozen_conv", reads_result=False)
def frozen_conv(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    residual: Tensor | None,
    *,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    groups: int,
    activation: str,
    settings: tuple[float, ...],
    kept: SimpleNamespace,
) -> Tensor:
    out = F.conv2d(x, weight, bias, stride, padding, dilation, groups)
    return ACTIVATIONS[activation](out if residual is None else out + residual, *settings)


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
    return ACTIVATIONS[activation](F.linear(x, weight, bias), *settings)
