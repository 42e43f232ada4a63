"""Random flips and warps."""

from __future__ import annotations

import random
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, full_on
from paddle_adapter.vision.transforms import functional as F
from paddle_adapter.vision.transforms.functional import Picture
from paddle_adapter.vision.transforms.transforms.base import Keys, RandomTransform, share
from paddle_backends.unknown import fresh_size

__all__ = ["RandomAffine", "RandomHorizontalFlip", "RandomPerspective", "RandomRotation", "RandomVerticalFlip"]


def _angles(value: Any, what: str, *lengths: int) -> tuple[float, ...]:
    if not isinstance(value, int | float | np.number):
        return F.checked_sequence(value, what, *lengths)
    if value < 0:
        raise ValueError(f"As one number, {what} cannot be negative, as {value} is")
    return -float(value), float(value)


def _smoothing(interpolation: str) -> str:
    if interpolation not in ("nearest", "bilinear", "bicubic"):
        raise AssertionError(f"The interpolation is 'nearest', 'bilinear' or 'bicubic', not {interpolation!r}")
    return interpolation


class _RandomFlip(RandomTransform):
    _flip: Any

    def __init__(self, prob: float = 0.5, keys: Keys = None) -> None:
        super().__init__(keys)
        self.prob = share(prob, "prob")

    def _vary(self, img: Picture) -> Picture:
        return self._flip(img) if random.random() < self.prob else img


class RandomHorizontalFlip(_RandomFlip):
    """Swaps left and right with probability `prob`."""

    _flip = staticmethod(F.hflip)


class RandomVerticalFlip(_RandomFlip):
    """Swaps top and bottom with probability `prob`."""

    _flip = staticmethod(F.vflip)


class RandomRotation(RandomTransform):
    """Turns anticlockwise by an angle in the range `degrees`, or either way by up to that one number."""

    def __init__(
        self,
        degrees: Any,
        interpolation: str = "nearest",
        expand: bool = False,
        center: Sequence[float] | None = None,
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees = _angles(degrees, "degrees", 2)
        self.interpolation, self.expand, self.center, self.fill = interpolation, expand, center, fill

    def _vary(self, img: Picture) -> Picture:
        out = F.rotate(img, random.uniform(*self.degrees), self.interpolation, self.expand, self.center, self.fill)
        if self.expand and isinstance(out, Tensor) and not out._backend.holds_data:  # each run draws another size
            return full_on(out._backend, (*out._shape[:-2], fresh_size(), fresh_size()), 0, out.dtype)
        return out


class RandomAffine(RandomTransform):
    """Turns, scales and shears within these ranges, and translates by up to these shares of the width and height."""

    def __init__(
        self,
        degrees: Any,
        translate: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        shear: Any = None,
        interpolation: str = "nearest",
        fill: Any = 0,
        center: Sequence[float] | None = None,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.interpolation = _angles(degrees, "degrees", 2), _smoothing(interpolation)
        self.translate, self.scale, self.center = [
            None if pair is None else F.checked_sequence(pair, what, 2)
            for pair, what in ((translate, "translate"), (scale, "scale"), (center, "center"))
        ]
        if not all([0 <= part <= 1 for part in translate or ()]) or min(scale or [1]) <= 0:
            raise ValueError(f"translate lies in [0, 1] and scale is positive, unlike {translate} and {scale}")
        if not isinstance(fill, Real | Sequence | None):
            raise TypeError(f"fill is a number or one for each channel, not {fill!r}")
        self.shear, self.fill = None if shear is None else _angles(shear, "shear", 2, 4), fill or 0

    def _vary(self, img: Picture) -> Picture:
        angle = random.uniform(*self.degrees)
        reaches = [part * side for part, side in zip(self.translate or (), F.image_size(img))]
        moves = [int(random.uniform(-reach, reach)) for reach in reaches] or [0, 0]
        scale = random.uniform(*self.scale) if self.scale else 1.0
        ranges = self.shear or ()
        shears = [*map(random.uniform, ranges[::2], ranges[1::2]), 0.0, 0.0][:2]
        return F.affine(img, angle, moves, scale, shears, self.interpolation, self.fill, self.center)


class RandomPerspective(RandomTransform):
    """With probability `prob`, moves each corner inwards by up to `distortion_scale` of the way to the middle."""

    def __init__(
        self,
        prob: float = 0.5,
        distortion_scale: float = 0.5,
        interpolation: str = "nearest",
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.prob, self.distortion_scale = share(prob, "prob"), share(distortion_scale, "distortion_scale")
        self.interpolation, self.fill = _smoothing(interpolation), fill

    def get_params(self, width: int, height: int, distortion_scale: float) -> tuple[list[list[int]], list[list[int]]]:
        """The corners, clockwise from the top left, and random places for them."""

        def near(end: int, side: int) -> int:
            reach = int(distortion_scale * (side // 2)) + 1
            return int(random.uniform(side - reach, side) if end else random.uniform(0, reach))

        ends = (0, 0), (1, 0), (1, 1), (0, 1)
        corners = [[x * (width - 1), y * (height - 1)] for x, y in ends]
        return corners, [[near(x, width), near(y, height)] for x, y in ends]

    def _vary(self, img: Picture) -> Picture:
        if random.random() >= self.prob:
            return img
        points = self.get_params(*F.image_size(img), self.distortion_scale)
        return F.perspective(img, *points, self.interpolation, self.fill)
