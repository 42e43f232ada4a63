"""What transforms have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import Any, TypeAlias

from paddle_adapter.core import Tensor, op
from paddle_adapter.core.blame import checked_class
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.vision.transforms.functional import Picture

__all__ = ["BaseTransform", "Compose"]

Keys: TypeAlias = Sequence[str] | None


def share(value: float, what: str) -> float:
    if not 0 <= value <= 1:
        raise AssertionError(f"{what} lies in [0, 1], unlike {value}")
    return value


def ordered(bounds: Sequence[float], what: str) -> Sequence[float]:
    if not (isinstance(bounds, list | tuple) and len(bounds) == 2 and 0 <= bounds[0] <= bounds[1]):
        raise AssertionError(f"{what} is a range (low, high) of positive numbers, unlike {bounds!r}")
    return bounds


@checked_class("__call__")
class Compose:
    """Transforms, applied one after the other."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms = transforms

    def __call__(self, data: Any) -> Any:
        for transform in self.transforms:
            try:
                data = transform(data)
            except Exception as error:
                error.add_note(f"in the transform {transform!r}")
                raise
        return data

    def __repr__(self) -> str:
        return "\n".join([f"{type(self).__name__}(", *[f"    {transform}" for transform in self.transforms], ")"])


@checked_class("__call__")
class BaseTransform:
    """Passes each input to the method `_apply_<key>` for its key, after `_get_params` has set `params` for them all."""

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]

    def __init__(self, keys: Keys = None) -> None:
        self.keys = ("image",) if keys is None else keys
        if not isinstance(self.keys, Sequence):
            raise ValueError(f"keys is a sequence of names such as 'image', not {keys!r}")
        for key in self.keys:
            if self._get_apply(key) is None:
                self._lacks(key)
        self.params: Any = None

    def __call__(self, inputs: Any) -> Any:
        given = inputs if isinstance(inputs, tuple) else (inputs,)
        self.params = self._get_params(given)
        results = (*[self._get_apply(key)(one) for key, one in zip(self.keys, given)], *given[len(self.keys) :])
        return results[0] if len(results) == 1 else results

    def _get_params(self, inputs: tuple[Any, ...]) -> Any:
        return None

    def _get_apply(self, key: str) -> Any:
        return getattr(self, f"_apply_{key}", None)

    def _lacks(self, key: str) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not define _apply_{key}")

    def _apply_image(self, img: Picture, /) -> Any:
        return self._lacks("image")

    def _apply_boxes(self, boxes: Any) -> Any:
        return self._lacks("boxes")

    def _apply_mask(self, mask: Any) -> Any:
        return self._lacks("mask")

    def _apply_coords(self, coords: Any) -> Any:
        return self._lacks("coords")


@op
def _drawn_on_each_run(img: Picture, vary: Callable[[Tensor], Tensor]) -> Tensor:
    return vary(img.clone()).clone()


class RandomTransform(BaseTransform):
    """Draws from Python's and NumPy's global generators in Paddle's order, so that equal seeds give equal images."""

    def _vary(self, img: Picture) -> Picture:
        raise NotImplementedError

    def _apply_image(self, img: Picture) -> Picture:
        return (
            _drawn_on_each_run(img, self._vary) if isinstance(img, TensorData) and is_recording() else self._vary(img)
        )
