"""Transforms that draw nothing."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor
from paddle_adapter.vision.transforms import functional as F
from paddle_adapter.vision.transforms.functional import Picture
from paddle_adapter.vision.transforms.transforms.base import BaseTransform, Keys

__all__ = ["CenterCrop", "Grayscale", "Normalize", "Pad", "Resize", "ToTensor", "Transpose"]


class ToTensor(BaseTransform):
    """Makes a tensor; bytes become float32 in [0, 1]."""

    def __init__(self, data_format: str = "CHW", keys: Keys = None) -> None:
        super().__init__(keys)
        self.data_format = data_format

    def _apply_image(self, img: Picture) -> Tensor:
        return F.to_tensor(img, self.data_format)


class Transpose(BaseTransform):
    """Permutes the axes, by default from HWC to CHW. A PIL image becomes an ndarray."""

    def __init__(self, order: Sequence[int] = (2, 0, 1), keys: Keys = None) -> None:
        super().__init__(keys)
        self.order = order

    def _apply_image(self, img: Picture) -> Picture:
        return (img if F._is_tensor_image(img) else np.atleast_3d(img)).transpose(self.order)


class Normalize(BaseTransform):
    """Subtracts a mean from each channel and divides by a deviation. One number stands for three channels."""

    def __init__(
        self, mean: Any = 0.0, std: Any = 1.0, data_format: str = "CHW", to_rgb: bool = False, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.mean, self.std = [[value] * 3 if isinstance(value, Real) else value for value in (mean, std)]
        self.data_format, self.to_rgb = data_format, to_rgb

    def _apply_image(self, img: Picture) -> Picture:
        return F.normalize(img, self.mean, self.std, self.data_format, self.to_rgb)


class Resize(BaseTransform):
    """Resizes to (height, width), or the shorter side to one number."""

    def __init__(self, size: Any, interpolation: str = "bilinear", keys: Keys = None) -> None:
        super().__init__(keys)
        if not isinstance(size, int | np.integer) and np.shape(size) != (2,):
            raise AssertionError(f"Resize needs an integer or a (height, width), not {size!r}")
        self.size, self.interpolation = size, interpolation

    def _apply_image(self, img: Picture) -> Picture:
        return F.resize(img, self.size, self.interpolation)


class CenterCrop(BaseTransform):
    """Keeps the middle, at (height, width)."""

    def __init__(self, size: Any, keys: Keys = None) -> None:
        super().__init__(keys)
        self.size = F.as_pair(size)

    def _apply_image(self, img: Picture) -> Picture:
        return F.center_crop(img, self.size)


class Pad(BaseTransform):
    """Adds a border of one width, of (x, y), or of (left, top, right, bottom)."""

    def __init__(self, padding: Any, fill: Any = 0, padding_mode: str = "constant", keys: Keys = None) -> None:
        super().__init__(keys)
        F.padding_sides(padding, fill, padding_mode)
        self.padding, self.fill, self.padding_mode = padding, fill, padding_mode

    def _apply_image(self, img: Picture) -> Picture:
        return F.pad(img, self.padding, self.fill, self.padding_mode)


class Grayscale(BaseTransform):
    """Keeps the luma, in 1 or 3 channels."""

    def __init__(self, num_output_channels: int = 1, keys: Keys = None) -> None:
        super().__init__(keys)
        self.num_output_channels = num_output_channels

    def _apply_image(self, img: Picture) -> Picture:
        return F.to_grayscale(img, self.num_output_channels)
