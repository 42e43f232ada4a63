"""Inference with fixed weights on NumPy: they are laid out once, and a residual and an activation work in place."""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from paddle_backends.blocks import blocks
from paddle_backends.numpy.activation import clamp, hardswish, relu, silu
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.conv import Dense, route_for
from paddle_backends.numpy.layouts import memory_order
from paddle_backends.numpy.threads import for_each
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK, PASS_BLOCK
from paddle_backends.windows import Window

_ACTIVATIONS: dict[str, Callable[..., object]] = {
    "none": lambda x, out: None,
    "relu": relu,
    "relu6": partial(clamp, low=0, high=6),
    "hardswish": hardswish,
    "swish": silu,
}


@NumpyBackend.kernel
def frozen_conv(
    wanted: Wanted,
    x: Array,
    weight: Array,
    bias: Array | None,
    residual: Array | None,
    *,
    window: Window,
    groups: int,
    activation: str,
    settings: tuple[Any, ...],
    kept: SimpleNamespace,
) -> Any:
    route, activate = route_for(x, weight, window, groups), _ACTIVATIONS.get(activation)
    if route is None or activate is None or wanted:
        return NotImplemented
    if residual is not None and (residual.shape, residual.dtype) != ((len(x), len(weight), *window.counts), x.dtype):
        return NotImplemented
    if isinstance(route, Dense) and route.channels_last:
        if not hasattr(kept, "weight"):
            kept.weight = np.ascontiguousarray(weight.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)
        route.weight = kept.weight
    out = route.correlate(x, bias)
    order = memory_order(out.shape, out.strides)
    dense, other = out.transpose(order), None if residual is None else residual.transpose(order)

    def finish(block: Any) -> None:
        part = dense[block]
        if other is not None:
            part += other[block]
        activate(part, out=part)

    if out.size >= PASS_BLOCK:
        for_each(finish, blocks(dense.shape, BLOCK))
    else:
        finish(...)
    return out, None
