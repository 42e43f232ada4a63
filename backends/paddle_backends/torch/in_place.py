"""The elementwise ops that torch runs in place: those so cheap that a second array doubles their time."""

from collections.abc import Callable

import torch

_SAME_NAMES = "abs add ceil floor multiply negative reciprocal relu round rsqrt sigmoid sqrt square"

IN_PLACE: dict[str, Callable[..., object]] = {name: getattr(torch.Tensor, f"{name}_") for name in _SAME_NAMES.split()}
IN_PLACE.update(
    affine=lambda x, *, factor, bias: torch.add(x.new_full((), bias), x, alpha=factor, out=x),
    between=lambda x, *, low, high: x.clamp_(low, high),
    bitwise_invert=torch.Tensor.bitwise_not_,
    hardtanh=lambda x, *, settings: x.clamp_(*settings),
    leaky_relu=lambda x, *, settings: torch.nn.functional.leaky_relu_(x, *settings),
)
