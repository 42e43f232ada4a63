"""Convolution with one filter for each channel. It has no matrix product, so it runs as `einsum`, channels last."""

from collections.abc import Hashable

import numpy as np

from paddle_backends.numpy.layouts import allocate, channels_to_end
from paddle_backends.numpy.tiles import (
    Tile,
    each_tile,
    each_tile_in_order,
    sliding,
    sum_over_tiles,
    taps_of_rows,
    tiles,
)
from paddle_backends.protocol import Array
from paddle_backends.thresholds import DEPTHWISE_CHANNELS, DEPTHWISE_RUN, DEPTHWISE_TILE
from paddle_backends.windows import Window


def _pixels_in_run(width: int, channels: int) -> int:
    """A divisor of `width` that comes near the best length, or else all of it."""
    most = max(DEPTHWISE_RUN // channels, 1)
    return next((pixels for pixels in range(min(most, width), most // 8, -1) if width % pixels == 0), width)


class Depthwise:
    """The three products of a convolution with weights [C, 1, *kernel]."""

    gives_channels_last = True

    def __init__(self, images: int, weight: Array, window: Window) -> None:
        self.images, self.weight, self.window = images, weight, window
        self.tiles = tiles(images, window, DEPTHWISE_TILE // (len(weight) * window.stride[-1]))
        rank = len(window.kernel)
        # The pixels of a row and their channels are taken as long runs of memory.
        is_worth = rank > 1 and (window.stride[-1] == 1 or len(weight) < DEPTHWISE_CHANNELS)
        self.run = _pixels_in_run(window.counts[-1], len(weight)) if is_worth else 1
        self.arrangement: Hashable = self.run
        self.filter_axes = "ijk"[:rank] + "q"
        self.out_axes = "n" + "dhw"[:rank] + "q"
        self.patch_axes = self.out_axes[:-1] + self.filter_axes

    def _filters(self) -> Array:
        return np.ascontiguousarray(np.moveaxis(self.weight[:, 0], 0, -1))

    def _runs(self, x: Array) -> Array:
        x = np.ascontiguousarray(channels_to_end(x))
        return x.reshape(*x.shape[:-2], -1, self.run * x.shape[-1])

    def _patches(self, x: Array, tile: Tile) -> Array:
        """[N, *counts, *kernel, C], with the pixels of a run joined in the last axis."""
        window, rank, x = tile.window, x.ndim - 2, x[tile.images]
        if self.run == 1 or window.stride[-1] == 1:
            view = sliding(x, window, True).transpose(0, *range(2 + rank, 2 + 2 * rank), *range(2, 2 + rank), 1)
        else:  # a stride would break the runs
            rows = taps_of_rows(x, window)
            taps, (image, row, *places, item) = rows.strides[: rank - 1], rows.strides[rank - 1 :]
            strides = (image, row * window.stride[0], *places, row * window.dilation[0], *taps, item)
            view = np.ndarray((len(x), *window.counts, *window.kernel, x.shape[1]), x.dtype, rows, 0, strides)
        shape, strides = (
            list(view.shape),
            (*view.strides[:rank], view.strides[rank] * self.run, *view.strides[rank + 1 : -1], x.itemsize),
        )
        shape[rank], shape[-1] = shape[rank] // self.run, shape[-1] * self.run
        return np.lib.stride_tricks.as_strided(view, shape, strides)

    def arranged_filters(self) -> Array:
        return np.tile(self._filters(), self.run)

    def correlate_tile(self, x: Array, filters: Array, tile: Tile, target: Array, multiply: object = None) -> Array:
        formula = f"{self.patch_axes},{self.filter_axes}->{self.out_axes}"
        np.einsum(formula, self._patches(x, tile), filters, out=self._runs(target))
        return target

    def correlate(self, x: Array, bias: Array | None) -> Array:
        out = allocate((self.images, len(self.weight), *self.window.counts), x.dtype, True)
        filters, shift = self.arranged_filters(), None if bias is None else np.tile(bias, self.run)

        def fill(tile: Tile) -> None:
            target = self._runs(self.correlate_tile(x, filters, tile, tile.of(out)))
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
