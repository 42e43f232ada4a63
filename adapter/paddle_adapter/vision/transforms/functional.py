"""The transforms as functions. They read their arguments, and leave the pixels to the module for the kind of image."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from PIL import Image

from paddle_adapter.core import Tensor, as_count, constant, current_backend, op, wrap
from paddle_adapter.core.blame import checked
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.vision.transforms import functional_array, functional_pil, functional_tensor, geometry

__all__ = [
    "adjust_brightness",
    "adjust_contrast",
    "adjust_hue",
    "adjust_saturation",
    "affine",
    "center_crop",
    "crop",
    "erase",
    "hflip",
    "normalize",
    "pad",
    "perspective",
    "resize",
    "rotate",
    "to_grayscale",
    "to_tensor",
    "vflip",
]

Picture: TypeAlias = Any
"""A PIL image, an ndarray [H, W] or [H, W, C], or a tensor [C, H, W] or [N, C, H, W]."""
_PADDING_MODES = ("constant", "edge", "reflect", "symmetric")


def _is_pil_image(img: object) -> bool:
    return isinstance(img, Image.Image)


def _is_tensor_image(img: object) -> bool:
    return isinstance(img, TensorData)


def _is_numpy_image(img: object) -> bool:
    return isinstance(img, np.ndarray) and img.ndim in (2, 3)


def _kind(img: Picture, interpolation: str = "nearest") -> Any:
    """The module for this kind of image, which must have this interpolation."""
    kind: Any = (
        functional_pil if _is_pil_image(img) else functional_array if _is_numpy_image(img) else functional_tensor
    )
    if kind is functional_tensor:
        if not _is_tensor_image(img):
            found = f"an ndarray of shape {img.shape}" if isinstance(img, np.ndarray) else type(img).__name__
            raise TypeError(f"An image is a PIL image, a tensor, or an ndarray of 2 or 3 axes, not {found}")
        if img.ndim not in (3, 4):
            raise RuntimeError(f"An image tensor is [C, H, W] or [N, C, H, W], not {list(img.shape)}")
    if not isinstance(interpolation, str):
        raise TypeError(f"The interpolation is a name such as 'bilinear', not {interpolation!r}")
    if interpolation.lower() not in kind.INTERPOLATIONS:
        raise ValueError(
            f"For this kind of image the interpolation is one of {kind.INTERPOLATIONS}, not {interpolation!r}"
        )
    return kind


def image_size(img: Picture) -> tuple[int, int]:
    """The width and the height."""
    kind = _kind(img)
    return img.size if kind is functional_pil else img.shape[1::-1] if kind is functional_array else img._shape[:-3:-1]


def _window(img: Picture, top: int, left: int, height: int, width: int) -> tuple[Any, ...]:
    """The index of a part of an ndarray or a tensor."""
    sides = slice(top, top + height), slice(left, left + width)
    return sides if _kind(img) is functional_array else (..., *sides)


def checked_sequence(values: Any, what: str, *lengths: int) -> tuple[Any, ...]:
    if not isinstance(values, list | tuple):
        raise TypeError(f"{what} must be a list or a tuple, not {type(values).__name__}")
    if len(values) not in lengths:
        raise ValueError(f"{what} must have {' or '.join(map(str, lengths))} values, unlike {values}")
    return tuple(values)


def _is_channels_first(data_format: str) -> bool:
    if data_format.upper() not in ("CHW", "HWC"):
        raise ValueError(f"The data_format is 'CHW' or 'HWC', not {data_format!r}")
    return data_format.upper() == "CHW"


@op
def _from_pixels(pixels: np.ndarray) -> Tensor:
    b = current_backend()
    if pixels.dtype != np.uint8:
        return constant(b, pixels.astype(np.int32) if pixels.dtype.name == "uint16" else pixels)
    values = pixels.astype(np.float32, "C")
    values /= 255
    return wrap(b, b.from_host(values))


@checked
def to_tensor(pic: Picture, data_format: str = "CHW") -> Tensor:
    """The image as a tensor. Bytes become float32 in [0, 1]."""
    channels_first = _is_channels_first(data_format)
    if _is_tensor_image(pic):
        return pic if channels_first else pic.moveaxis(-3, -1)
    is_bits = _kind(pic) is functional_pil and pic.mode == "1"
    pixels = np.atleast_3d(pic.convert("L") if is_bits else pic)
    return _from_pixels(pixels.transpose(2, 0, 1) if channels_first else pixels)


@checked
def normalize(img: Picture, mean: Any, std: Any, data_format: str = "CHW", to_rgb: bool = False) -> Any:
    """`(img - mean) / std` by channel. `to_rgb` first reverses the channels of anything but a tensor."""
    channels_first = _is_channels_first(data_format)
    if _is_tensor_image(img):
        return _kind(img).normalize(img, mean, std, channels_first)
    pixels = np.asarray(img)
    if pixels.ndim == 2:
        pixels = pixels[None] if channels_first else pixels[..., None]
    mean, std = [np.asarray(values, np.float32).reshape(-1, 1, 1) for values in (mean, std)]
    if not channels_first:  # a whole row of each, so that NumPy's inner loops are long
        mean, std = [values.reshape(1, -1).repeat(pixels.shape[-2], 0) for values in (mean, std)]
    axis = -3 if channels_first else -1
    if pixels.shape[axis] not in (1, mean.shape[axis]) and mean.shape[axis] != 1:
        raise ValueError(f"There are {mean.shape[axis]} means for a {data_format} image of shape {pixels.shape}")
    pixels = np.flip(pixels, axis) if to_rgb else pixels
    return (pixels.astype(np.result_type(pixels, mean), "C", copy=False) - mean) / std


@checked
def resize(img: Picture, size: Any, interpolation: str = "bilinear") -> Picture:
    """The image at `size` (height, width), or with its shorter side at that one number."""
    kind = _kind(img, interpolation)
    if isinstance(size, int | np.integer):
        width, height = image_size(img)
        if not (width > 0 and height > 0):
            raise NotImplementedError("Resizing the shorter side needs an image whose sides are known and not empty")
        shorter = min(width, height)
        if shorter == size:
            return img
        size = height * size // shorter, width * size // shorter
    if np.shape(size) != (2,):
        raise TypeError(f"The size is an integer or a (height, width), not {size!r}")
    tall, wide = (as_count(side, "A side of the size") for side in size)
    if min(tall, wide) < 1:
        raise ValueError(f"An image cannot be resized to {tall} by {wide}")
    return kind.resize(img, (wide, tall), interpolation.lower())


def padding_sides(padding: Any, fill: Any, padding_mode: str) -> tuple[int, ...]:
    """The checked (left, top, right, bottom)."""
    if not isinstance(fill, Real | str | list | tuple) or not isinstance(padding_mode, str):
        raise TypeError(
            f"Padding needs a colour to fill with and the name of a mode, not {fill!r} and {padding_mode!r}"
        )
    if padding_mode not in _PADDING_MODES:
        raise AssertionError(f"The padding_mode is one of {_PADDING_MODES}, not {padding_mode!r}")
    sides = (padding,) if isinstance(padding, Real) else checked_sequence(padding, "padding", 2, 4)
    return tuple(map(int, sides)) * (4 // len(sides))


@checked
def pad(img: Picture, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> Picture:
    """The image with a border of one width, of (x, y), or of (left, top, right, bottom)."""
    return _kind(img).pad(img, padding_sides(padding, fill, padding_mode), fill, padding_mode)


@checked
def crop(img: Picture, top: int, left: int, height: int, width: int) -> Picture:
    """A part of the image. One that starts outside it, and any of a PIL image, is filled out with zeros."""
    if _is_pil_image(img):
        if min(height, width) < 0:
            raise ValueError(f"A crop cannot have the height {height} and the width {width}")
        return img.crop((left, top, left + width, top + height))
    if isinstance(top + left, int) and min(top, left) < 0:
        wide, tall = image_size(img)
        img = pad(img, [max(side, 0) for side in (-left, -top, left + width - wide, top + height - tall)])
        top, left = max(top, 0), max(left, 0)
    return img[_window(img, top, left, height, width)]


def as_pair(size: Any) -> Any:
    return (int(size),) * 2 if isinstance(size, int | float | np.number) else size


@checked
def center_crop(img: Picture, output_size: Any) -> Picture:
    """The middle of the image, at `output_size` (height, width)."""
    (width, height), (tall, wide) = image_size(img), as_pair(output_size)
    if (tall > height or wide > width) and not _is_pil_image(img):
        img = pad(img, (0, 0, max(wide - width, 0), max(tall - height, 0)))
    return crop(img, round((height - tall) / 2), round((width - wide) / 2), tall, wide)


@checked
def hflip(img: Picture) -> Picture:
    """The image with left and right swapped."""
    return _kind(img).flip(img, True)


@checked
def vflip(img: Picture) -> Picture:
    """The image upside down."""
    return _kind(img).flip(img, False)


@checked
def erase(img: Picture, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False) -> Picture:
    """The image with `v` in the `h` rows from `i` and the `w` columns from `j`. A PIL image is always copied."""
    if _is_pil_image(img):
        return functional_pil.through_array(img, lambda pixels: erase(pixels, i, j, h, w, v))
    window, is_array = _window(img, i, j, h, w), _is_numpy_image(img)
    erased = img if inplace else img.copy() if is_array else img.clone()
    (np.atleast_3d(erased) if is_array and np.ndim(v) == 3 else erased)[window] = v
    return erased


@checked
def affine(
    img: Picture,
    angle: float,
    translate: Sequence[float],
    scale: float,
    shear: Any,
    interpolation: str = "nearest",
    fill: Any = 0,
    center: Sequence[float] | None = None,
) -> Picture:
    """The image sheared, turned clockwise and scaled about `center`, and then translated. Angles are in degrees."""
    kind = _kind(img, interpolation)
    if not isinstance(angle, Real):
        raise TypeError(f"The angle is a number, not {angle!r}")
    translate = checked_sequence(translate, "translate", 2)
    if scale <= 0:
        raise ValueError(f"The scale must be positive, unlike {scale}")
    shears = (shear, 0) if isinstance(shear, Real) else (checked_sequence(shear, "shear", 1, 2) * 2)[:2]
    size = image_size(img)
    pivot = np.divide(size, 2) if center is None else np.array(checked_sequence(center, "center", 2))
    matrix = geometry.affine((pivot - 0.5 * (kind is functional_array)).tolist(), angle, translate, scale, shears)
    return kind.warp(img, matrix, size, interpolation.lower(), fill)


@checked
def rotate(
    img: Picture,
    angle: float,
    interpolation: str = "nearest",
    expand: bool = False,
    center: Sequence[float] | None = None,
    fill: Any = 0,
) -> Picture:
    """The image turned anticlockwise by `angle` degrees about `center`. With `expand` it grows to lose nothing."""
    kind = _kind(img, interpolation)
    if kind is functional_pil:
        return kind.rotate(img, angle, interpolation, expand, center, fill)
    size = image_size(img)
    middle = size[0] / 2, size[1] / 2
    matrix = geometry.affine(middle if center is None else center, -float(angle))
    if expand:
        matrix, size = geometry.expanded(matrix, size, middle if kind is functional_tensor else (0, 0))
    return kind.warp(img, matrix, size, interpolation.lower(), fill)


@checked
def perspective(
    img: Picture,
    startpoints: Sequence[Sequence[float]],
    endpoints: Sequence[Sequence[float]],
    interpolation: str = "nearest",
    fill: Any = 0,
) -> Picture:
    """The image projected so that four (x, y) `startpoints` land on the `endpoints`."""
    kind = _kind(img, interpolation)
    return kind.warp(img, geometry.perspective(startpoints, endpoints), image_size(img), interpolation.lower(), fill)


@checked
def to_grayscale(img: Picture, num_output_channels: int = 1) -> Picture:
    """The luma of an RGB image, in 1 or 3 channels."""
    if num_output_channels not in (1, 3):
        raise ValueError(f"A grey image has 1 or 3 channels, not {num_output_channels}")
    return _kind(img).to_grayscale(img, num_output_channels)


@checked
def adjust_brightness(img: Picture, brightness_factor: float) -> Picture:
    """The image moved away from black: 0 gives black and 1 changes nothing."""
    return _kind(img).adjust_brightness(img, brightness_factor)


@checked
def adjust_contrast(img: Picture, contrast_factor: float) -> Picture:
    """The image moved away from its mean grey (for an ndarray, from 74): 0 gives that grey and 1 changes nothing."""
    return _kind(img).adjust_contrast(img, contrast_factor)


@checked
def adjust_saturation(img: Picture, saturation_factor: float) -> Picture:
    """The image moved away from its grey version: 0 gives that and 1 changes nothing."""
    return _kind(img).adjust_saturation(img, saturation_factor)


@checked
def adjust_hue(img: Picture, hue_factor: float) -> Picture:
    """The image with its hues shifted by this many turns, in [-0.5, 0.5]."""
    if not -0.5 <= hue_factor <= 0.5:
        error = AssertionError if _is_tensor_image(img) else ValueError
        raise error(f"The hue_factor lies in [-0.5, 0.5], unlike {hue_factor}")
    return _kind(img).adjust_hue(img, hue_factor)
