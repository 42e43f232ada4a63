"""The filters that resampling weighs pixels with, and the tables that resize one axis by them."""

from __future__ import annotations

import math

import numpy as np

from paddle_backends.windows import AxisMap, Table, cached_if_short

_REACH = {"bicubic": 2, "lanczos": 4}
"""How many pixels a filter takes on each side. The other modes use the triangle, which takes one."""


def _filter(distance: np.ndarray, mode: str, sharpness: float) -> np.ndarray:
    """The triangle, Keys's cubic, or Lanczos's windowed sinc."""
    d = np.abs(distance)
    if mode == "lanczos":
        return np.sinc(d) * np.sinc(d / _REACH[mode])
    if mode != "bicubic":
        return (1 - d).clip(0)
    near, far = ((sharpness + 2) * d - (sharpness + 3)) * d * d + 1, (((d - 5) * d + 8) * d - 4) * sharpness
    return np.where(d <= 1, near, np.where(d < 2, far, 0))


def taps(points: np.ndarray, mode: str, dtype: type = np.float64) -> Table:
    """The pixels around each point and their weights, along a new first axis."""
    reach = _REACH.get(mode, 1)
    positions = np.add.outer(np.arange(1 - reach, reach + 1), np.floor(points).astype(np.int64))
    weights = _filter((positions - points).astype(dtype, copy=False), mode, -0.75)
    return positions, weights / weights.sum(0) if mode == "lanczos" else weights


def _smoothing(size: int, count: int, step: float, mode: str) -> Table:
    """The filter stretched over a whole step, as Pillow resizes."""
    stretch = max(step, 1)
    reach, centres = _REACH.get(mode, 1) * stretch, (np.arange(count)[:, None] + 0.5) * step
    positions = np.floor(centres - reach + 0.5).astype(np.int64) + np.arange(math.ceil(2 * reach))
    weights = _filter((positions + 0.5 - centres) / stretch, mode, -0.5) * (positions >= 0) * (positions < size)
    return positions.clip(0, size - 1), weights / weights.sum(1, keepdims=True)


@cached_if_short
def resizing(size: int, count: int, scale: float | None, mode: str, anchor: str, antialias: bool) -> AxisMap:
    """`anchor` is what lines up: the pixels' "centres", the "corners" pixels, or the "first" pixel."""

    def build() -> Table:
        step = (size - 1) / max(count - 1, 1) * (count > 1) if anchor == "corners" else 1 / (scale or count / size)
        if mode == "nearest":  # in float32, which decides the pixel where the product is whole
            single = np.float32(1) / np.float32(scale) if scale else np.float32(size) / np.float32(count)
            positions = (np.arange(count, dtype=np.float32) * single).astype(np.int64)
            return positions.clip(0, size - 1)[:, None], np.ones((count, 1))
        if antialias:
            return _smoothing(size, count, step, mode)
        positions, weights = taps(np.arange(count) * step + ((step - 1) / 2 if anchor == "centres" else 0), mode)
        return positions.T.clip(0, size - 1).copy(), weights.T.copy()

    return AxisMap(size, count, build)
