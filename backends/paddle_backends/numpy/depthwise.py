"""Convolution with one filter for each channel. It has no matrix product, so it runs as `einsum`, channels last."""

import numpy as np

from paddle_backends.numpy.layouts import allocate, channels_to_end
from paddle_backends.numpy.tiles import Tile, each_tile, each_tile_in_order, sliding, sum_over_tiles, tiles
from paddle_backends.protocol import Array
from paddle_backends.thresholds import BLOCK
from paddle_backends.windows import Window


class Depthwise:
    """The three products of a convolution with weights [C, 1, *kernel]."""

    def __init__(self, images: int, weight: Array, window: Window) -> None:
        self.images, self.weight, self.window = images, weight, window
        self.tiles = tiles(images, window, BLOCK // len(weight))
        # With a stride of 1, a row of pixels and their channels is one long run of memory.
        self.run = window.counts[-1] if window.stride[-1] == 1 and len(window.kernel) > 1 else 1
        rank = len(window.kernel)
        self.filter_axes = "ijk"[:rank] + "q"
        self.out_axes = "n" + "dhw"[:rank] + "q"
        self.patch_axes = self.out_axes[:-1] + self.filter_axes

    def _filters(self) -> Array:
        return np.ascontiguousarray(np.moveaxis(self.weight[:, 0], 0, -1))

    def _runs(self, x: Array) -> Array:
        x = np.ascontiguousarray(channels_to_end(x))
        return x.reshape(*x.shape[:-2], -1, self.run * x.shape[-1])

    def _patches(self, x: Array, tile: Tile) -> Array:
        rank, view = len(self.window.kernel), sliding(x[tile.images], tile.window, True)
        view = view.transpose(0, *range(2 + rank, 2 + 2 * rank), *range(2, 2 + rank), 1)
        shape = list(view.shape)
        shape[rank], shape[-1] = shape[rank] // self.run, shape[-1] * self.run
        return np.lib.stride_tricks.as_strided(view, shape, (*view.strides[:-1], view.itemsize))

    def correlate(self, x: Array, bias: Array | None) -> Array:
        out = allocate((self.images, len(self.weight), *self.window.counts), x.dtype, True)
        filters, shift = np.tile(self._filters(), self.run), None if bias is None else np.tile(bias, self.run)
        formula = f"{self.patch_axes},{self.filter_axes}->{self.out_axes}"

        def fill(tile: Tile) -> None:
            target = self._runs(tile.of(out))
            np.einsum(formula, self._patches(x, tile), filters, out=target)
            if shift is not None:
                target += shift

        each_tile(fill, self.tiles)
        return out

    def spread(self, g: Array) -> Array:
        """The transpose of `correlate`."""
        window = self.window
        if set(window.stride) == {1} and np.isfinite(self.weight).all():  # this pads `g`, and 0 times infinity is NaN
            before = tuple([(k - 1) * d - pad for k, d, pad in zip(window.kernel, window.dilation, window.before)])
            back = Window(window.counts, window.kernel, window.stride, window.dilation, before, window.size)
            return Depthwise(self.images, np.flip(self.weight, tuple(range(2, g.ndim))), back).correlate(g, None)
        out = allocate((self.images, len(self.weight), *window.size), g.dtype, True, np.zeros)
        filters = self._filters()

        def add(tile: Tile) -> None:
            source, target = np.ascontiguousarray(channels_to_end(tile.of(g))), channels_to_end(out[tile.images])
            for tap, places, positions in tile.window.taps:
                part = target[(slice(None), *positions)]
                part += source[(slice(None), *places)] * filters[tap]

        each_tile_in_order(add, self.tiles)
        return out

    def weight_gradient(self, x: Array, g: Array) -> Array:
        formula = f"{self.patch_axes},{self.out_axes}->{self.filter_axes}"
        total = sum_over_tiles(
            lambda tile: np.einsum(formula, self._patches(x, tile), self._runs(tile.of(g))), self.tiles
        )
        return total.reshape(-1, self.run, len(self.weight)).sum(1).T.copy().reshape(self.weight.shape)
