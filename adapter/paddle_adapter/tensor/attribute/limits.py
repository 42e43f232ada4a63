"""The default dtype, the limits of dtypes, and constants."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import DTypeLike, as_dtype, invalid
from paddle_adapter.core.dtypes import change_default_dtype, default_dtype, real_dtype
from paddle_adapter.core.host import host_dtype

__all__ = ["e", "finfo", "get_default_dtype", "iinfo", "inf", "nan", "newaxis", "pi", "set_default_dtype"]

e, inf, nan, pi = math.e, math.inf, math.nan, math.pi
newaxis = None


def get_default_dtype() -> str:
    """The name of the dtype that Python floats and new float tensors take.

    It is a string, so it does not equal `paddle.float32`.

    >>> paddle.get_default_dtype()
    'float32'
    """
    return default_dtype().label


def set_default_dtype(d: DTypeLike) -> None:
    """Choose the dtype that Python floats and new float tensors take, in the whole process.

    It must be a float dtype. New layers take it too; tensors and layers that exist keep theirs.

    >>> paddle.set_default_dtype("float64")
    >>> print(paddle.to_tensor(0.5).dtype, paddle.nn.Linear(1, 1).weight.dtype)
    paddle.float64 paddle.float64
    >>> paddle.set_default_dtype("float32")
    """
    dtype = as_dtype(d)
    if d is None or dtype.kind != "f":
        raise TypeError(f"(InvalidType) The default dtype is float16, bfloat16, float32 or float64, not {d!r}")
    change_default_dtype(dtype)


class iinfo:
    """The range of an integer dtype."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.dtype = as_dtype(dtype).label
        if "int" not in self.dtype:
            raise invalid(f"iinfo needs an integer dtype, not {self.dtype}")
        limits = np.iinfo(self.dtype)
        self.min, self.max, self.bits = limits.min, limits.max, limits.bits

    def __repr__(self) -> str:
        return f"paddle.iinfo(min={self.min}, max={self.max}, bits={self.bits}, dtype={self.dtype})"


class finfo:
    """The range and precision of a float dtype, or of the parts of a complex one.

    `min` is the most negative value; the smallest normal positive one is `tiny`. `eps` is the gap above 1.

    >>> half = paddle.finfo(paddle.float16)
    >>> half.min, half.eps
    (-65504.0, 0.0009765625)
    """

    def __init__(self, dtype: DTypeLike | None = None, *, type: DTypeLike | None = None) -> None:
        real = real_dtype(as_dtype(type if dtype is None else dtype))
        self.dtype = real.label
        if "float" not in self.dtype:
            raise invalid(f"finfo needs a float or complex dtype, not {self.dtype}")
        host = host_dtype(real)
        library: Any = np
        if host.isbuiltin == 2:
            import ml_dtypes as library
        limits = library.finfo(host)
        self.min, self.max, self.eps, self.bits = float(limits.min), float(limits.max), float(limits.eps), limits.bits
        self.tiny = self.smallest_normal = float(limits.smallest_normal)
        self.resolution = 10.0**-limits.precision

    def __repr__(self) -> str:
        names = ("min", "max", "eps", "resolution", "smallest_normal", "tiny", "bits")
        return f"paddle.finfo({', '.join(f'{name}={getattr(self, name):g}' for name in names)}, dtype={self.dtype})"
