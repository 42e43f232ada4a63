"""The standard's `fft` on shapes and dtypes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from paddle_backends.meta.array import MetaArray, result_dtype
from paddle_backends.unknown import certainly


def _transforms(kind: str) -> tuple[Callable[..., MetaArray], Callable[..., MetaArray]]:
    """A transform over one axis and over several. `kind` says which side is real, if any."""

    def over_axes(
        x: MetaArray, /, *, s: Sequence[int] | None = None, axes: Sequence[int] | None = None, norm: Any = None
    ) -> MetaArray:
        shape = list(x.shape)
        axes = range(-len(x.shape if s is None else s), 0) if axes is None else axes
        if kind == "real result":
            shape[axes[-1]] = 2 * (shape[axes[-1]] - 1)
        for axis, size in zip(axes, s or ()):
            shape[axis] = shape[axis] if certainly(size == -1) else size
        if kind == "real input":
            shape[axes[-1]] = shape[axes[-1]] // 2 + 1
        return x.like(shape, result_dtype(np.real, x) if kind == "real result" else (x * 1j).dtype)

    def over_axis(x: MetaArray, /, *, n: int | None = None, axis: int = -1, norm: Any = None) -> MetaArray:
        return over_axes(x, s=None if n is None else (n,), axes=(axis,))

    return over_axis, over_axes


fft, fftn = ifft, ifftn = _transforms("complex")
rfft, rfftn = _transforms("real input")
irfft, irfftn = _transforms("real result")
hfft, ihfft = irfft, rfft


def fftfreq(n: int, /, *, dtype: Any = None, **_: Any) -> MetaArray:
    return MetaArray((n,), dtype)


def rfftfreq(n: int, /, *, dtype: Any = None, **_: Any) -> MetaArray:
    return MetaArray((n // 2 + 1,), dtype)


def fftshift(x: MetaArray, /, *, axes: Any = None) -> MetaArray:
    return x.like()


ifftshift = fftshift
