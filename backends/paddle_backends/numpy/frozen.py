"""Inference with fixed weights on NumPy. They are laid out once, and each tile is finished while it is in the cache.

Our threads share the tiles. A layer of one tile leaves its product to BLAS's threads, which start in a few microseconds
where ours take a hundred.
"""

from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from paddle_backends.blas import free_blas_threads, may_use_blas_threads
from paddle_backends.blocks import blocks
from paddle_backends.numpy import winograd
from paddle_backends.numpy.activation import clamp, gelu, hardswish, relu, sigmoid, silu
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.conv import Dense, route_for
from paddle_backends.numpy.depthwise import Depthwise
from paddle_backends.numpy.layouts import BLAS_TYPES, allocate
from paddle_backends.numpy.tiles import Multiply, Tile, for_each_product, product
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import BLOCK
from paddle_backends.windows import Window

_ARRANGEMENTS_KEPT = 3
_ACTIVATIONS: dict[tuple[Any, ...], Callable[..., Array] | None] = {
    ("none",): None,
    ("relu",): relu,
    ("relu6",): partial(clamp, low=0, high=6),
    ("hardswish",): hardswish,
    ("swish",): silu,
    ("sigmoid",): sigmoid,
    ("gelu", False): gelu,
}


class _Plan(NamedTuple):
    """How a layer runs on inputs of one shape."""

    key: tuple[Any, ...]
    route: Dense | Depthwise | winograd.Winograd
    filters: Array
    tiles: list[Tile]


def _plan(x: Array, weight: Array, window: Window, groups: int, kept: SimpleNamespace) -> _Plan | None:
    """Only the latest is kept, and the latest few arrangements of the weights, since sizes may vary without end."""
    key, plan = (x.shape, window), getattr(kept, "plan", None)
    if plan is not None and plan.key == key:
        return plan
    route: Dense | Depthwise | winograd.Winograd | None = route_for(x, weight, window, groups)
    if route is None:
        return None
    if side := winograd.side_for(len(x), weight, window, groups):
        route = winograd.Winograd(len(x), weight, window, side)
    known, name = getattr(kept, "filters", {}), (type(route), route.arrangement)
    filters = known[name] if name in known else np.ascontiguousarray(route.arranged_filters())
    kept.filters = dict([*known.items(), (name, filters)][-_ARRANGEMENTS_KEPT:]) if name not in known else known
    kept.plan = plan = _Plan(key, route, filters, [tile for group in route.tiles for tile in group])
    return plan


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
    shape = (len(x), len(weight), *window.counts)
    if wanted or (residual is not None and (residual.shape, residual.dtype) != (shape, x.dtype)):
        return NotImplemented
    if (plan := _plan(x, weight, window, groups, kept)) is None or (activation, *settings) not in _ACTIVATIONS:
        return NotImplemented
    route, activate = plan.route, _ACTIVATIONS[(activation, *settings)]
    out = allocate(shape, x.dtype, route.gives_channels_last)
    if bias is not None:  # as a whole row, or NumPy would start a loop for each pixel
        bias = bias[None].repeat(shape[3], 0).T[:, None] if route.gives_channels_last else bias[:, None, None]

    def fill(tile: Tile, multiply: Multiply = product) -> None:
        target = tile.of(out)
        values = route.correlate_tile(x, plan.filters, tile, target, multiply)
        if bias is not None:
            values = np.add(values, bias, target)
        if residual is not None:
            values = np.add(values, tile.of(residual), target)
        if activate:
            activate(values, out=target)
        elif values is not target:
            target[...] = values

    try:
        if len(plan.tiles) > 1 or not may_use_blas_threads():
            for_each_product(fill, plan.tiles)
        else:
            with free_blas_threads():
                fill(plan.tiles[0], np.matmul)
    except winograd.NotFinite:
        return NotImplemented
    return out, None


@NumpyBackend.kernel
def frozen_linear(
    wanted: Wanted,
    x: Array,
    weight: Array,
    bias: Array | None,
    *,
    activation: str,
    settings: tuple[Any, ...],
    kept: SimpleNamespace,
) -> Any:
    if wanted or x.dtype not in BLAS_TYPES or x.dtype != weight.dtype or (activation, *settings) not in _ACTIVATIONS:
        return NotImplemented
    if not (x.size and weight.size) or x.shape[-1:] != weight.shape[:1] or not may_use_blas_threads():
        return NotImplemented
    with free_blas_threads():
        out = np.ascontiguousarray(x).reshape(-1, len(weight)) @ weight
    activate = _ACTIVATIONS[(activation, *settings)]
    for rows in blocks(out.shape[:1], BLOCK // out.shape[1]):
        part = out[rows]
        if bias is not None:
            part += bias
        if activate:
            activate(part, out=part)
    return out.reshape(*x.shape[:-1], -1), None
