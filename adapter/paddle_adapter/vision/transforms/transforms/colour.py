"""Random changes of colour."""

from __future__ import annotations

import math
import random
from typing import Any

import numpy as np

from paddle_adapter.vision.transforms import functional as F
from paddle_adapter.vision.transforms.functional import Picture
from paddle_adapter.vision.transforms.transforms.base import Keys, RandomTransform

__all__ = ["BrightnessTransform", "ColorJitter", "ContrastTransform", "HueTransform", "SaturationTransform"]


def _check_input(
    value: Any, name: str, center: float = 1, bound: Any = (0, math.inf), clip_first_on_zero: bool = True
) -> Any:
    """The range of a random factor, or None if it is always `center`."""
    if isinstance(value, int | float | np.number):
        value = [max(center - value, 0) if clip_first_on_zero else center - value, center + value]
    elif not isinstance(value, list | tuple) or len(value) != 2:
        raise TypeError(f"{name} needs a number or a (low, high), not {value!r}")
    if not bound[0] <= value[0] <= value[1] <= bound[1]:
        raise ValueError(f"{name} needs a rising range within [{bound[0]}, {bound[1]}], but got {value}")
    return None if value[0] == value[1] == center else value


class _Adjustment(RandomTransform):
    """`value` is the range of the factor, or how far it may stray from the one that changes nothing."""

    _adjust: Any
    _neutral, _limits = 1, (0.0, math.inf)

    def __init__(self, value: Any, keys: Keys = None) -> None:
        super().__init__(keys)
        self.value = _check_input(value, type(self).__name__, self._neutral, self._limits, self._limits[0] == 0)

    def _vary(self, img: Picture) -> Picture:
        return img if self.value is None else self._adjust(img, random.uniform(*self.value))


class BrightnessTransform(_Adjustment):
    """Scales the brightness by a random factor."""

    _adjust = staticmethod(F.adjust_brightness)


class ContrastTransform(_Adjustment):
    """Scales the contrast by a random factor."""

    _adjust = staticmethod(F.adjust_contrast)


class SaturationTransform(_Adjustment):
    """Scales the saturation by a random factor."""

    _adjust = staticmethod(F.adjust_saturation)


class HueTransform(_Adjustment):
    """Shifts the hues by a random part of a turn."""

    _adjust = staticmethod(F.adjust_hue)
    _neutral, _limits = 0, (-0.5, 0.5)


class ColorJitter(RandomTransform):
    """Changes brightness, contrast, saturation and hue, in a random order."""

    def __init__(
        self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0, keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.brightness, self.contrast, self.saturation, self.hue = brightness, contrast, saturation, hue

    def _vary(self, img: Picture) -> Picture:
        kinds = BrightnessTransform, ContrastTransform, SaturationTransform, HueTransform
        values = self.brightness, self.contrast, self.saturation, self.hue
        steps = [kind(value) for kind, value in zip(kinds, values) if value is not None]
        random.shuffle(steps)
        for step in steps:
            img = step._vary(img)
        return img
