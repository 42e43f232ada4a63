"""The transforms on tensors [C, H, W] or [N, C, H, W]. Sizes are (width, height)."""

from __future__ import annotations

from typing import Any

import numpy as np

from paddle_adapter import tensor as T
from paddle_adapter.core import Tensor, arange_on, as_type, certainly, constant, full_on, op, widen
from paddle_adapter.core.dtypes import float32, uint8
from paddle_adapter.nn import functional as F
from paddle_adapter.vision.transforms.colours import blend, from_hsv, to_hsv
from paddle_adapter.vision.transforms.geometry import shift

INTERPOLATIONS = ("nearest", "bilinear", "area", "bicubic")
_LUMA = [0.2989, 0.587, 0.114]


def _floats(img: Tensor) -> Tensor:
    return img if img.dtype.kind == "f" else as_type(img, float32)


def _batched(img: Tensor) -> Tensor:
    return img if img.ndim == 4 else img[None]


def _like(img: Tensor, result: Tensor) -> Tensor:
    """`result` with the rank and dtype of `img`, rounded and saturated."""
    if result.dtype is not img.dtype:
        result = T.clip(result, 0, 255) if img.dtype is uint8 else result
        result = as_type(result if img.dtype.kind == "f" else T.round(result), img.dtype)
    return result if result.ndim == img.ndim else result[0]


def _by_channel(values: Any, like: Tensor) -> Tensor:
    found = values if isinstance(values, Tensor) else constant(like._backend, values, like.dtype)
    return T.reshape(as_type(found, like.dtype), [-1, 1, 1])


@op
def resize(img: Tensor, size: tuple[int, int], interpolation: str) -> Tensor:
    return _like(img, F.interpolate(_batched(_floats(img)), size[::-1], mode=interpolation))


@op
def pad(img: Tensor, sides: tuple[int, ...], fill: Any, mode: str) -> Tensor:
    if mode == "symmetric":
        raise ValueError("A tensor cannot be padded in the mode 'symmetric'")
    left, top, right, bottom = sides
    mode = "replicate" if mode == "edge" else mode
    if mode == "constant" and isinstance(fill, list | tuple):
        planes = zip(T.split(img, img._shape[-3], -3), fill, strict=True)
        return T.concat([pad(plane, sides, value, mode) for plane, value in planes], -3)
    return _like(img, F.pad(_batched(img), [left, right, top, bottom], mode, fill if mode == "constant" else 0, "NCHW"))


def flip(img: Tensor, horizontally: bool) -> Tensor:
    return T.flip(img, -1 if horizontally else -2)


@op
def warp(img: Tensor, matrix: np.ndarray, size: tuple[int, int], interpolation: str, fill: Any) -> Tensor:
    batch = _batched(widen(_floats(img)))
    b, (_, _, height, width) = img._backend, batch._shape
    # Rounding decides between two pixels equally near, so precision and origin are Paddle's: the middle, unless
    # the warp is a projection.
    origin = 0 if matrix[2, :2].any() else 0.5
    matrix = shift(-width * origin, -height * origin) @ matrix @ shift(size[0] * origin, size[1] * origin)
    terms = constant(b, matrix, batch.dtype) / constant(b, [[width / 2], [height / 2], [1]], batch.dtype)
    columns, rows = [arange_on(b, count, batch.dtype) + (0.5 - count * origin) for count in size]
    x, y, depth = [row[0] * columns + row[1] * rows[:, None] + row[2] for row in terms]
    grid = T.stack([x / depth + (2 * origin - 1), y / depth + (2 * origin - 1)], -1)[None]
    # One grid serves every image, so the images become channels, and a last channel of ones finds the outside.
    planes = T.concat([T.flatten(batch, 0, 1), full_on(b, (1, height, width), 1, batch.dtype)])
    sampled = F.grid_sample(planes[None], grid, interpolation, "zeros", False)[0]
    warped, covered = T.unflatten(sampled[:-1], 0, batch._shape[:2]), sampled[-1]
    return _like(img, warped if fill is None else warped * covered + _by_channel(fill, batch) * (1 - covered))


@op
def normalize(img: Tensor, mean: Any, std: Any, channels_first: bool) -> Tensor:
    img = _floats(img)
    mean, std = [
        _by_channel(values, img) if channels_first else _by_channel(values, img)[:, 0, 0] for values in (mean, std)
    ]
    return (img - mean) / std


def _is_grey(img: Tensor) -> bool:
    if certainly(img._shape[-3] != 1) and certainly(img._shape[-3] != 3):
        raise ValueError(f"An image tensor has 1 or 3 channels, on its third last axis, unlike {list(img._shape)}")
    return certainly(img._shape[-3] == 1)


def _luma(img: Tensor) -> Tensor:
    img = _floats(img)
    return img if _is_grey(img) else T.sum(img * _by_channel(_LUMA, img), -3, keepdim=True)


@op
def to_grayscale(img: Tensor, channels: int) -> Tensor:
    return T.concat([_like(img, _luma(img))] * channels, -3)


def _blend(img: Tensor, factor: float, other: Tensor | None = None) -> Tensor:
    if factor < 0:
        raise AssertionError(f"The factor of a colour adjustment cannot be negative, as {factor} is")
    mixed = blend(_floats(img), factor, other)
    return as_type(T.clip(mixed, 0, 1 if img.dtype.kind == "f" else 255), img.dtype)


@op
def adjust_brightness(img: Tensor, factor: float) -> Tensor:
    return _blend(img, factor)


@op
def adjust_contrast(img: Tensor, factor: float) -> Tensor:
    return _blend(img, factor, T.mean(_luma(img), [-3, -2, -1], keepdim=True))


@op
def adjust_saturation(img: Tensor, factor: float) -> Tensor:
    return img if _is_grey(img) else _blend(img, factor, _luma(img))


@op
def adjust_hue(img: Tensor, turn: float) -> Tensor:
    if _is_grey(img):
        return img
    hue, saturation, value = to_hsv(_floats(img))
    return _like(img, from_hsv(hue + turn, saturation, value))
