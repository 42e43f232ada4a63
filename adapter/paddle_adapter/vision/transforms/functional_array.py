"""The transforms on ndarrays [H, W] or [H, W, C]. Sizes are (width, height).

Filters and colour formulas are those of tensors. The loops are NumPy's own, since gathering bytes before they become
floats is several times faster than the same work on a tensor.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np

from paddle_adapter.core import to_host, wrap
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.nn.functional.filters import resizing, taps
from paddle_adapter.vision.transforms import colours, geometry
from paddle_backends import load_backend

INTERPOLATIONS = ("nearest", "bilinear", "area", "bicubic", "lanczos")
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_CONTRAST_PIVOT = 74


def _stored(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """Temporary floats in `dtype`, rounded and saturated."""
    if dtype.kind in "iu":
        values += 0.5
        values = values if dtype.kind == "u" else np.floor(values)
        values.clip(np.iinfo(dtype).min, np.iinfo(dtype).max, out=values)
    return values.astype(dtype, copy=False)


@lru_cache(256)
def _table(length: int, count: int, interpolation: str, shrinks: bool) -> tuple[np.ndarray, np.ndarray]:
    """The pixels and weights that resize one axis, both [taps, count]."""
    step, numbers = 1 / (count / length), np.arange(count)
    starts = numbers * step
    if interpolation != "area":
        pixels, weights = [part.T for part in resizing(length, count, None, interpolation, "centres", False).table]
    elif shrinks:
        pixels = starts.astype(np.int64) + np.arange(math.ceil(step) + 1)[:, None]
        weights = (np.minimum(pixels + 1, starts + step) - np.maximum(pixels, starts)).clip(0) / step
    else:  # once either axis grows, Paddle blends two pixels on both
        first = np.floor(starts)
        pixels, weights = taps(first + (numbers + 1 - (first + 1) * (count / length)).clip(0) % 1, "bilinear")
    return pixels.clip(0, length - 1).copy(), weights.astype(np.float32, "C")


def _mixed(img: np.ndarray, pixels: np.ndarray, weights: np.ndarray, axis: int) -> np.ndarray:
    total = img.take(pixels[0], axis) * weights[0]
    for at, weight in zip(pixels[1:], weights[1:]):
        total += img.take(at, axis) * weight
    return total


def resize(img: np.ndarray, size: tuple[int, int], interpolation: str) -> np.ndarray:
    (height, width, *channels), (wide, tall) = img.shape, size
    if interpolation == "nearest":
        rows, columns = [
            (np.arange(n) * (1 / (n / old))).astype(np.int64) for n, old in ((tall, height), (wide, width))
        ]
        return img.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    shrinks, depth = tall <= height and wide <= width, math.prod(channels)
    pixels, weights = _table(height, tall, interpolation, shrinks)
    lines = _mixed(img.reshape(height, -1), pixels, weights[..., None], 0)
    pixels, weights = _table(width, wide, interpolation, shrinks)
    # With the channels folded into the rows, NumPy's inner loops are long.
    pixels = (pixels[..., None] * depth + np.arange(depth)).reshape(len(pixels), -1)
    return _stored(_mixed(lines, pixels, weights.repeat(depth, 1), 1), img.dtype).reshape(tall, wide, *channels)


def pad(img: np.ndarray, sides: tuple[int, ...], fill: Any, mode: Any) -> np.ndarray:
    (left, top, right, bottom), (height, width, *channels) = sides, img.shape
    if min(sides) < 0:
        raise ValueError(f"An array cannot be padded by the negative sizes in {list(sides)}")
    if mode != "constant":
        return np.pad(img, [(top, bottom), (left, right), *[(0, 0)] * len(channels)], mode)
    line = np.empty((left + width + right, *channels), img.dtype)
    colour = np.array(fill, np.float64, ndmin=1)
    if len(colour) > 1:  # channels without a value get 0
        colour = np.append(colour, np.zeros(math.prod(channels)))[: math.prod(channels)]
    line[:] = _stored(colour, img.dtype)
    padded = line[None].repeat(top + height + bottom, 0)
    padded[top : top + height, left : left + width] = img
    return padded


def flip(img: np.ndarray, horizontally: bool) -> np.ndarray:
    if not horizontally:
        return img[::-1].copy()
    flipped = np.empty(img.shape, img.dtype)
    for target, source in zip(np.atleast_3d(flipped).T, np.atleast_3d(img).T):  # several times faster than at once
        target[:] = source[::-1]
    return flipped


def warp(img: np.ndarray, matrix: np.ndarray, size: tuple[int, int], interpolation: str, fill: Any) -> np.ndarray:
    """Here whole coordinates are the centres of pixels, not their corners."""
    height, width, *channels = img.shape
    table = pad(img, (1, 1, 1, 1), 0 if fill is None else fill, "constant").reshape(-1, *channels)
    x, y = geometry.sources(geometry.shift(1, 1) @ matrix, size)
    if interpolation == "nearest":
        places = np.rint(y, out=y).clip(0, height + 1, out=y) * (width + 2)
        places += np.rint(x, out=x).clip(0, width + 1, out=x)
        return table.take(places.astype(np.int64), 0)
    (rows, down), (columns, across) = [taps(points, interpolation, np.float32) for points in (y, x)]
    places = (rows.clip(0, height + 1) * (width + 2))[:, None] + columns.clip(0, width + 1)
    places, weights = [each.reshape(-1, *x.shape) for each in (places, down[:, None] * across)]
    planes = [_mixed(plane.copy(), places, weights, 0) for plane in table.reshape(len(table), -1).T]
    return np.stack([_stored(plane, img.dtype) for plane in planes], -1).reshape(*x.shape, *channels)


def _is_grey(img: np.ndarray) -> bool:
    return img.ndim == 2 or img.shape[2] == 1


def to_grayscale(img: np.ndarray, channels: int) -> np.ndarray:
    grey = img if _is_grey(img) else _stored(img[..., :3] @ _LUMA, img.dtype)
    return np.dstack([grey] * channels)


def _scaled(img: np.ndarray, factor: float, pivot: int | None = None) -> np.ndarray:
    is_bytes = img.dtype == np.uint8
    values = colours.blend(np.arange(256.0) if is_bytes else img, float(factor), pivot).clip(0, 255).astype(img.dtype)
    if not is_bytes:
        return values
    return np.frombuffer(bytearray(img.tobytes()).translate(values.tobytes()), np.uint8).reshape(img.shape)


def adjust_brightness(img: np.ndarray, factor: float) -> np.ndarray:
    return _scaled(img, factor)


def adjust_contrast(img: np.ndarray, factor: float) -> np.ndarray:
    return _scaled(img, factor, _CONTRAST_PIVOT)


def adjust_saturation(img: np.ndarray, factor: float) -> np.ndarray:
    """The channels are blue, green and red."""
    if _is_grey(img):
        return img
    mixing = np.eye(img.shape[2], dtype=np.float32)
    mixing[:3, :3] = colours.blend(mixing[:3, :3], factor, _LUMA[::-1, None])
    values = img.reshape(-1, len(mixing)).astype(np.float32) @ mixing
    return values.clip(0, 255, out=values).astype(img.dtype).reshape(img.shape)


@eagerly()
def adjust_hue(img: np.ndarray, turn: float) -> np.ndarray:
    """The channels are blue, green and red. For bytes, hue and saturation have 8 bits on the way, as in Paddle."""
    if _is_grey(img):
        return img
    planes = wrap(load_backend("numpy"), img[..., 2::-1].transpose(2, 0, 1).astype(np.float32, "C"))
    hue, saturation, value = colours.to_hsv(planes)
    if img.dtype == np.uint8:
        hue = colours.fraction(((hue * 256 + 0.5).floor() + int(turn * 255)) / 256) * (256 / 255)
        saturation, turn = (saturation * 255).round() / 255, 0
    turned = _stored(to_host(colours.from_hsv(hue + turn, saturation, value)), img.dtype)
    return np.dstack([*turned[::-1], img[..., 3:]])
