"""Transforms that keep or erase a random rectangle."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, constant
from paddle_adapter.tensor import randn
from paddle_adapter.vision.transforms import functional as F
from paddle_adapter.vision.transforms.functional import Picture
from paddle_adapter.vision.transforms.transforms.base import Keys, RandomTransform, ordered, share

__all__ = ["RandomCrop", "RandomErasing", "RandomResizedCrop"]

_ATTEMPTS = 10


def _random_sides(area: int, scale: Sequence[float], ratio: Sequence[float]) -> tuple[int, int]:
    """Two sides whose product is a random share of `area`, and whose quotient is log-uniform."""
    product, quotient = (
        area * np.random.uniform(scale[0], scale[1]),
        math.exp(np.random.uniform(*np.log(ratio).tolist())),
    )
    return round(math.sqrt(product * quotient)), round(math.sqrt(product / quotient))


class RandomCrop(RandomTransform):
    """Keeps a random part of (height, width), after any padding."""

    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.padding, self.pad_if_needed = F.as_pair(size), padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    def _vary(self, img: Picture) -> Picture:
        if self.padding is not None:
            img = F.pad(img, self.padding, self.fill, self.padding_mode)
        (width, height), (tall, wide) = F.image_size(img), self.size
        if wide > width or tall > height:
            if not self.pad_if_needed:
                raise ValueError(f"{tall} by {wide} does not fit in {height} by {width}; set pad_if_needed=True")
            img = F.pad(img, (max(wide - width, 0), max(tall - height, 0)), self.fill, self.padding_mode)
            width, height = F.image_size(img)
        if (width, height) == (wide, tall):
            return F.crop(img, 0, 0, tall, wide)
        return F.crop(img, random.randint(0, height - tall), random.randint(0, width - wide), tall, wide)


class RandomResizedCrop(RandomTransform):
    """Resizes a part with a random share `scale` of the area and a random `ratio` of width to height."""

    def __init__(
        self,
        size: Any,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3.0 / 4, 4.0 / 3),
        interpolation: str = "bilinear",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.interpolation = F.as_pair(size), interpolation
        self.scale, self.ratio = ordered(scale, "scale"), ordered(ratio, "ratio")

    def _part(self, width: int, height: int) -> tuple[int, int, int, int]:
        for _ in range(_ATTEMPTS):
            wide, tall = _random_sides(width * height, self.scale, self.ratio)
            if 0 < wide <= width and 0 < tall <= height:
                return random.randint(0, height - tall), random.randint(0, width - wide), tall, wide
        wide, tall = min(width, round(height * self.ratio[1])), min(height, round(width / self.ratio[0]))
        return (height - tall) // 2, (width - wide) // 2, tall, wide

    def _vary(self, img: Picture) -> Picture:
        return F.resize(F.crop(img, *self._part(*F.image_size(img))), self.size, self.interpolation)


class RandomErasing(RandomTransform):
    """With probability `prob`, fills a random rectangle with `value`, or with noise if that is "random"."""

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: Any = 0,
        inplace: bool = False,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.prob, self.scale, self.ratio = share(prob, "prob"), ordered(scale, "scale"), ordered(ratio, "ratio")
        share(scale[1], "scale")
        if not isinstance(value, Real | str | list | tuple):
            raise AssertionError(f"value is a number, one for each channel, or 'random', not {value!r}")
        if isinstance(value, str) and value != "random":
            raise ValueError(f"The only word for value is 'random', not {value!r}")
        self.value: Any = value
        self.inplace = inplace

    def _patch(self, img: Picture, tall: int, wide: int) -> Any:
        is_tensor = isinstance(img, Tensor)
        channels = img._shape[-3] if is_tensor else np.atleast_3d(img).shape[2]
        if isinstance(self.value, str):
            if is_tensor:
                return randn([channels, tall, wide]).astype(img.dtype)
            noise = np.random.normal(size=(tall, wide, channels)) * 255
            return noise if np.asarray(img).dtype.kind == "f" else noise.astype(np.int64)
        values = np.reshape(self.value, (1, 1, -1))
        if values.size not in (1, channels):
            raise ValueError(f"There are {values.size} values to erase an image of {channels} channels with")
        return constant(img._backend, values.T, img.dtype) if is_tensor else values

    def _vary(self, img: Picture) -> Picture:
        width, height = F.image_size(img)
        for _ in range(_ATTEMPTS if random.random() < self.prob else 0):
            tall, wide = _random_sides(width * height, self.scale, self.ratio)
            if tall < height and wide < width:
                patch = self._patch(img, tall, wide)
                top, left = np.random.randint(height - tall + 1), np.random.randint(width - wide + 1)
                return F.erase(img, top, left, tall, wide, patch, self.inplace)
        return img
