"""Convolution on NumPy: one matrix product for each tile of unfolded patches. No patches are kept for backward."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy.channels import channel_sums
from paddle_backends.numpy.depthwise import Depthwise
from paddle_backends.numpy.layouts import BLAS_TYPES, allocate, from_order, has_channels_last, pixel_matrix
from paddle_backends.numpy.tiles import (
    Multiply,
    Tile,
    each_tile,
    each_tile_in_order,
    for_each_product,
    product,
    sliding,
    sum_over_tiles,
    tiles,
)
from paddle_backends.protocol import Array, Wanted
from paddle_backends.thresholds import SHORT_RUN, TILE_PLACES, TILE_VALUES
from paddle_backends.windows import Window


class Dense:
    """The three products of a convolution with weights [O, C / groups, *kernel]."""

    def __init__(self, x: Array, weight: Array, window: Window, groups: int) -> None:
        self.weight, self.window, self.groups, self.images = weight, window, groups, len(x)
        outputs, self.depth = weight.shape[:2]
        self.width = weight.size // outputs
        rank = len(window.kernel)
        kernel, places = range(3, 3 + rank), range(3 + rank, 3 + 2 * rank)
        if self.width == self.depth:
            self.channels_last = self.depth >= SHORT_RUN
        else:  # planar patches match the weights' own order, which pays when those are the larger
            self.channels_last = self.depth >= SHORT_RUN and 4 * len(x) * math.prod(window.counts) > outputs
        self.gives_channels_last = outputs // groups >= SHORT_RUN
        self.arrangement: Hashable = self.channels_last
        # The memory order of patches whose axes are [N, groups, C / groups, *kernel, *counts].
        self.order = (0, *places, 1, *kernel, 2) if self.channels_last else (1, 2, *kernel, 0, *places)
        self.tiles = tiles(len(x), window, max(TILE_PLACES, TILE_VALUES // max(self.width * groups, outputs)))

    def _filters(self) -> Array:
        """The weights as [groups, O / groups, width], each row in the order of a patch."""
        weight = self.weight.reshape(len(self.weight), self.depth, -1)
        ordered = weight.swapaxes(1, 2) if self.channels_last else weight
        return np.ascontiguousarray(ordered).reshape(self.groups, -1, self.width)

    def _as_matrices(self, patches: Array) -> Array:
        if self.channels_last:
            return patches.reshape(-1, self.groups, self.width).swapaxes(0, 1)
        return patches.reshape(self.groups, self.width, -1).swapaxes(1, 2)

    def _by_group(self, x: Array) -> Array:
        matrix = pixel_matrix(x)
        return matrix.reshape(len(matrix), self.groups, -1).swapaxes(0, 1)

    def _patches(self, x: Array, tile: Tile) -> Array:
        """[groups, places, width]"""
        if self.window.is_pointwise:
            return self._by_group(tile.of(x))
        view = sliding(x[tile.images], tile.window, self.channels_last)
        view = view.reshape(len(view), self.groups, self.depth, *view.shape[2:])
        return self._as_matrices(np.ascontiguousarray(view.transpose(self.order)))

    def arranged_filters(self) -> Array:
        return self._filters().swapaxes(1, 2)

    def correlate_tile(self, x: Array, filters: Array, tile: Tile, target: Array, multiply: Multiply) -> Array:
        multiply(self._patches(x, tile), filters, self._by_group(target))
        return target

    def correlate(self, x: Array, bias: Array | None) -> Array:
        out = allocate((self.images, len(self.weight), *self.window.counts), x.dtype, self.gives_channels_last)
        filters = self.arranged_filters()

        def fill(tile: Tile) -> None:
            target = self.correlate_tile(x, filters, tile, tile.of(out), product)
            if bias is not None:
                target += bias.reshape(-1, *[1] * (x.ndim - 2))

        each_tile(fill, self.tiles, for_each_product)
        return out

    def spread(self, g: Array) -> Array:
        """The transpose of `correlate`."""
        window, filters = self.window, self._filters()
        shape = (self.images, self.groups * self.depth, *window.size)
        out = allocate(shape, g.dtype, self.channels_last, np.empty if window.is_pointwise else np.zeros)

        def fill(tile: Tile) -> None:
            product(self._by_group(tile.of(g)), filters, self._by_group(tile.of(out)))

        def add(tile: Tile) -> None:
            target, source = out[tile.images], tile.of(g)
            target = total = target.reshape(len(target), self.groups, self.depth, *window.size)
            order = self.order
            if not self.channels_last and len(target) > 1:  # with the images innermost, the sums run over long rows
                order = (*range(1, len(order)), 0)
                source = source.transpose(*range(1, g.ndim), 0)[None]
                total = np.zeros((*target.shape[1:], len(target)), g.dtype).transpose(-1, *range(g.ndim))
            sizes = (*target.shape[:3], *window.kernel, *tile.window.counts)
            buffer = np.empty([sizes[axis] for axis in order], g.dtype)
            product(self._by_group(source), filters, self._as_matrices(buffer))
            patches = from_order(buffer, order)
            for tap, places, positions in tile.window.taps:
                part = total[(..., *positions)]
                part += patches[(..., *tap, *places)]
            if total is not target:
                target += total

        if window.is_pointwise:
            each_tile(fill, self.tiles, for_each_product)
        else:
            each_tile_in_order(add, self.tiles, for_each_product)
        return out

    def weight_gradient(self, x: Array, g: Array) -> Array:
        def share(tile: Tile) -> Array:
            out = np.empty((self.groups, len(self.weight) // self.groups, self.width), g.dtype)
            return product(self._by_group(tile.of(g)).swapaxes(1, 2), self._patches(x, tile), out)

        total = sum_over_tiles(share, self.tiles, for_each_product)
        if self.channels_last:
            total = np.ascontiguousarray(total.reshape(len(self.weight), -1, self.depth).swapaxes(1, 2))
        return total.reshape(self.weight.shape)


def route_for(x: Array, weight: Array, window: Window, groups: int) -> Dense | Depthwise | None:
    if x.dtype not in BLAS_TYPES or 0 in (x.size, weight.size, *window.counts, *window.size):
        return None
    if weight.shape[:2] == (groups, 1) and (groups >= SHORT_RUN or has_channels_last(x)):
        return Depthwise(len(x), weight, window)
    return Dense(x, weight, window, groups)


def _only_what_is_read(wanted: Sequence[bool], x: Array, route: Dense | Depthwise) -> Array:
    """`x` and the route's weights are each read only for the other's gradient. Gives `x` or None."""
    if not wanted[0]:
        route.weight = np.empty(route.weight.shape, "V0")  # a shape without memory
    return x if wanted[1] else None


@NumpyBackend.kernel
def conv(wanted: Wanted, x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Any:
    route = route_for(x, weight, window, groups)
    if route is None:
        return NotImplemented
    out = route.correlate(x, bias)
    if wanted is None:
        return out, None
    x = _only_what_is_read(wanted, x, route)
    return out, lambda g: (
        route.spread(g) if wanted[0] else None,
        route.weight_gradient(x, g) if wanted[1] else None,
        channel_sums(g) if wanted[2] else None,
    )


@NumpyBackend.kernel
def conv_transpose(wanted: Wanted, x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Any:
    route = route_for(x, weight, window, groups)
    if route is None:
        return NotImplemented
    out = route.spread(x)
    if bias is not None:
        out += bias.reshape(-1, *[1] * len(window.size))
    if wanted is None:
        return out, None
    x = _only_what_is_read(wanted, x, route)
    return out, lambda g: (
        route.correlate(g, None) if wanted[0] else None,
        route.weight_gradient(g, x) if wanted[1] else None,
        channel_sums(g) if wanted[2] else None,
    )
