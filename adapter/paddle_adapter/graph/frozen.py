"""A convolution or linear map whose weights never change, together with what follows it.

A backend's kernel may keep the weights, rearranged once, in `kept`.
"""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from paddle_adapter.core import Tensor, as_int, fused
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.functional.conv import check_filters
from paddle_adapter.nn.functional.sliding import channels_first, per_axis, read_padding, window_over
from paddle_backends.windows import Ints, Window

ACTIVATIONS: dict[str, Callable[..., Tensor]] = {
    "none": lambda x: x,
    **{name: getattr(F, name) for name in ("relu", "relu6", "leaky_relu", "hardswish", "swish", "sigmoid", "gelu")},
}


@fused("frozen_conv", reads_result=False)
def _conv(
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
    if residual is None:
        out = F.conv2d(x, weight, bias, window.stride, window.before, window.dilation, groups)
    else:  # a kernel that declined the whole may still take the convolution
        alone: dict[str, Any] = {"window": window, "groups": groups, "activation": "none", "settings": (), "kept": kept}
        out = _conv(x, weight, bias, None, **alone) + residual
    return ACTIVATIONS[activation](out, *settings)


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
    """Its arguments are checked once for each shape of input in a row."""
    last: Any = getattr(kept, "last", (None, None))
    checked, window = last
    if checked != (x._shape, x.dtype):
        check_filters("conv2d", channels_first("conv2d", x, 2, False), weight, as_int(groups, "groups"), False)
        steps, gaps = per_axis("conv2d", "stride", stride, 2), per_axis("conv2d", "dilation", dilation, 2)
        pads = read_padding("conv2d", padding, 2, False)
        window = window_over("conv2d", (*x._shape[2:],), (*weight._shape[2:],), steps, gaps, pads)
        kept.last = (x._shape, x.dtype), window
    return _conv(
        x, weight, bias, residual, window=window, groups=groups, activation=activation, settings=settings, kept=kept
    )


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
