"""3x3 convolution with fixed weights by Winograd's minimal filtering, channels last.

A square of `side` x `side` results takes `(side + 2) ** 2` products for each pair of channels, in place of 9 for each
result. Each transform is a matrix product too, along one axis at a time.
"""

from collections.abc import Hashable
from functools import cache

import numpy as np

from paddle_backends.numpy.tiles import Multiply, Tile, taps_of_rows, tiles
from paddle_backends.protocol import Array
from paddle_backends.thresholds import WINOGRAD_CHANNELS, WINOGRAD_SQUARES, WINOGRAD_TILE_VALUES
from paddle_backends.windows import Window

_POINTS = {2: (0, 1, -1), 4: (0, 0.75, -0.75, 1.5, -1.5)}
"""Where the polynomials are evaluated, besides infinity. These give half the rounding error of the usual 1 and 2."""


@cache
def _transforms(side: int, dtype: np.dtype) -> list[Array]:
    """For inputs, filters and results. Correlating is the transpose of multiplying polynomials by interpolation."""
    points = np.array(_POINTS[side], np.float64)

    def evaluation(terms: int) -> Array:
        return np.vstack([np.vander(points, terms, increasing=True), np.eye(terms)[-1]])

    matrices = np.linalg.inv(evaluation(side + 2)).T, evaluation(3), evaluation(side).T
    return [np.ascontiguousarray(matrix, dtype) for matrix in matrices]


def side_for(images: int, weight: Array, window: Window, groups: int) -> int:
    """The side of the quickest squares, or 0 if the plain product is quicker."""
    if groups > 1 or (window.kernel, window.stride, window.dilation) != ((3, 3), (1, 1), (1, 1)):
        return 0
    height, width = window.counts
    sides = [side for side in _POINTS if side <= min(height, width) and min(weight.shape[:2]) >= WINOGRAD_CHANNELS]
    return max([side for side in sides if images * -(-height // side) * -(-width // side) >= WINOGRAD_SQUARES] or [0])


class NotFinite(Exception):
    """A NaN or infinity has reached its whole square, so the plain product must serve."""


class Winograd:
    gives_channels_last = True

    def __init__(self, images: int, weight: Array, window: Window, side: int) -> None:
        self.weight, self.side, span = weight, side, side + 2
        self.arrangement: Hashable = "squares", side
        self.of_inputs, self.of_filters, self.of_results = _transforms(side, weight.dtype)
        counts = tuple([-(-count // side) for count in window.counts])
        squares = Window(window.size, (span, span), (side, side), (1, 1), window.before, counts)
        in_tile = max(2 * WINOGRAD_SQUARES, WINOGRAD_TILE_VALUES // (span * span * max(weight.shape[:2])))
        self.tiles = [
            [tile._replace(rows=slice(tile.rows.start * side, tile.rows.stop * side)) for tile in group]
            for group in tiles(images, squares, in_tile)
        ]

    def arranged_filters(self) -> Array:
        """[span * span, C, O]"""
        outputs, channels = self.weight.shape[:2]
        taps = self.weight.reshape(outputs, -1).T.copy().reshape(channels, 9, outputs)
        filters = np.empty(((self.side + 2) ** 2, channels, outputs), taps.dtype)
        np.matmul(np.kron(self.of_filters, self.of_filters), taps, out=filters.swapaxes(0, 1))
        return filters

    def _transformed(self, x: Array, squares: Window) -> Array:
        """[span * span, squares, C]"""
        span, columns = self.side + 2, taps_of_rows(x, squares)
        across = (self.of_inputs @ columns.reshape(span, -1)).reshape(span * len(x), columns.shape[2], -1)
        (image, row, item), shape = across.strides, (len(across), squares.counts[0], span, across.shape[2])
        bands = np.ndarray(shape, x.dtype, across, 0, (image, self.side * row, row, item))
        out = np.empty((span, *shape[:2], shape[3]), x.dtype)
        np.matmul(self.of_inputs, bands, out=out.transpose(1, 2, 0, 3))
        return out.reshape(span * span, -1, x.shape[1])

    def correlate_tile(self, x: Array, filters: Array, tile: Tile, target: Array, multiply: Multiply) -> Array:
        side, span, (down, across) = self.side, self.side + 2, tile.window.counts
        images, outputs, height, width = target.shape
        inputs = self._transformed(x[tile.images], tile.window)
        products = multiply(inputs, filters, np.empty((*inputs.shape[:2], outputs), x.dtype))
        squares = self.of_results @ (self.of_results @ products.reshape(span, -1)).reshape(side, span, -1)
        if not np.isfinite(squares[-1, -1]).all():
            raise NotFinite
        squares = squares.reshape(side, side, images, down, across, outputs).transpose(2, 3, 0, 4, 1, 5)
        return squares.reshape(images, down * side, -1, outputs)[:, :height, :width].transpose(0, 3, 1, 2)
