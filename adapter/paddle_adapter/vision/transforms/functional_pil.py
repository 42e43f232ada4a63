"""The transforms on PIL images. Sizes are (width, height)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image, ImageEnhance, ImageOps

from paddle_adapter.vision.transforms import functional_array as arrays

INTERPOLATIONS = ("nearest", "bilinear", "bicubic", "box", "lanczos", "hamming")


def _colour(img: Image.Image, fill: Any) -> Any:
    """A number is the grey of that value; alpha stays opaque."""
    if isinstance(fill, str):
        return fill
    if isinstance(fill, list | tuple):
        return tuple(map(int, fill))
    colours = len([band for band in img.getbands() if band != "A"])
    return fill if fill is None or img.mode == "F" else (int(fill),) * colours if colours > 1 else int(fill)


def through_array(img: Image.Image, change: Callable[[np.ndarray], np.ndarray]) -> Image.Image:
    """The result of `change` on the pixels, with the mode and palette of `img`."""
    pixels = change(np.asarray(img))
    result = img.crop((0, 0, pixels.shape[1], pixels.shape[0]))
    result.frombytes((np.packbits(pixels, 1) if img.mode == "1" else pixels).tobytes())
    return result


def resize(img: Image.Image, size: tuple[int, int], interpolation: str) -> Image.Image:
    return img.resize(size, Image.Resampling[interpolation.upper()])


def pad(img: Image.Image, sides: tuple[int, ...], fill: Any, mode: str) -> Image.Image:
    if mode != "constant":
        return through_array(img, lambda pixels: arrays.pad(pixels, sides, 0, mode))
    # Padding with 0 is transparent.
    return ImageOps.expand(img, sides, 0 if fill == 0 else _colour(img, fill))


def flip(img: Image.Image, horizontally: bool) -> Image.Image:
    return (ImageOps.mirror if horizontally else ImageOps.flip)(img)


def warp(img: Image.Image, matrix: np.ndarray, size: tuple[int, int], interpolation: str, fill: Any) -> Image.Image:
    method = Image.Transform.PERSPECTIVE if matrix[2, :2].any() else Image.Transform.AFFINE
    resampling = Image.Resampling[interpolation.upper()]
    return img.transform(size, method, matrix.ravel()[:8].tolist(), resampling, fillcolor=_colour(img, fill or None))


def rotate(img: Image.Image, angle: float, interpolation: str, expand: bool, center: Any, fill: Any) -> Image.Image:
    return img.rotate(angle, Image.Resampling[interpolation.upper()], expand, center, fillcolor=_colour(img, fill))


def to_grayscale(img: Image.Image, channels: int) -> Image.Image:
    grey = img.convert("L")
    return grey if channels == 1 else grey.convert("RGB")


def adjust_brightness(img: Image.Image, factor: float) -> Image.Image:
    return ImageEnhance.Brightness(img).enhance(factor)


def adjust_contrast(img: Image.Image, factor: float) -> Image.Image:
    return ImageEnhance.Contrast(img).enhance(factor)


def adjust_saturation(img: Image.Image, factor: float) -> Image.Image:
    return ImageEnhance.Color(img).enhance(factor)


def adjust_hue(img: Image.Image, turn: float) -> Image.Image:
    if Image.getmodebase(img.mode) == "L":
        return img
    unchanged, steps = list(range(256)), int(turn * 255) % 256
    turned = img.convert("HSV").point(unchanged[steps:] + unchanged[:steps] + 2 * unchanged).convert(img.mode)
    if img.mode == "RGBA":
        turned.putalpha(img.getchannel("A"))
    return turned
