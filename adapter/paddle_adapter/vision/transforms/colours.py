"""The colour formulas that tensors and ndarrays share."""

from __future__ import annotations

from typing import Any

from paddle_adapter import tensor as T
from paddle_adapter.core import Tensor, as_type


def blend(values: Any, factor: float, other: Any = None) -> Any:
    """`values` moved away from `other`, or from black: a factor of 0 gives that, and 1 changes nothing."""
    return values * factor if other is None else values * factor + other * (1 - factor)


def fraction(x: Tensor) -> Tensor:
    return x - T.floor(x)


def to_hsv(img: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The hue in turns, give or take a whole one, the saturation, and the value."""
    red, green, blue = T.unbind(img, -3)
    value = T.maximum(T.maximum(red, green), blue)
    chroma = value - T.minimum(T.minimum(red, green), blue)
    others = T.where(value == green, blue - red + 2 * chroma, red - green + 4 * chroma)
    grey = as_type(chroma == 0, img.dtype)
    return T.where(value == red, green - blue, others) / (6 * chroma + grey), chroma / (value + grey), value


def from_hsv(hue: Tensor, saturation: Tensor, value: Tensor) -> Tensor:
    chroma = value * saturation
    # Each channel is full within a sixth of a turn of its own hue, and fades over the next sixth.
    lacks = [T.clip(2 - 6 * T.abs(fraction(hue - own / 3) - 0.5), 0, 1) for own in range(3)]
    return T.stack([value - chroma * lack for lack in lacks], -3)
