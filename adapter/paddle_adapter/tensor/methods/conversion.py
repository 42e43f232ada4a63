"""A tensor as Python values, or as another library's array."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from paddle_adapter.core import Tensor, invalid, out_of_range, to_host, wrong_type
from paddle_adapter.core.dtypes import bfloat16
from paddle_adapter.tensor.attribute import tolist
from paddle_adapter.tensor.creation.exchange import moved, to_native
from paddle_backends import load_backend
from paddle_backends.unknown import NeedsValue

_PYTHON_TYPES: dict[str, Any] = {"b": bool, "i": int, "f": float, "c": complex}


class NotAScalar(AssertionError, ValueError, TypeError):
    """Paddle raises the first, and NumPy and PyTorch code catches the others."""


def _only_value(x: Any, wanted: str) -> Any:
    b = x._backend
    if not b.holds_data:
        raise NeedsValue
    if not x._array.ndim and (kind := x.dtype.kind) != "s":
        return _PYTHON_TYPES[kind](x._array)
    array = b.to_host(x._array)
    if array.size != 1:
        raise NotAScalar(f"Only a tensor of one element converts to {wanted}, but this has shape {list(array.shape)}")
    return array.item()


class ConversionMethods:
    to_native, tolist = to_native, tolist

    def to_backend(self: Any, name: str) -> Tensor:
        """This tensor on the named backend, with its history, sharing memory where it can."""
        return moved(self, load_backend(name))

    def numpy(self: Any, force: bool = False) -> np.ndarray:
        """A copy as a NumPy array; bfloat16 comes as uint16 bits. It never refuses, so `force` changes nothing."""
        b = self._backend
        array = b.host_copy(b.to_host(self._array))
        return array.view(np.uint16) if self.dtype is bfloat16 else array

    def __array__(self: Any, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise ValueError("NumPy gets a copy of a Tensor; numpy.from_dlpack shares its memory")
        if dtype is None or (self.dtype is bfloat16 and dtype == np.uint16):
            return self.numpy()
        return to_host(self).astype(dtype, "C")

    def __dlpack__(self: Any, **options: Any) -> Any:
        if not self.stop_gradient:
            raise BufferError("Cannot export a tensor that needs gradients; detach() it first")
        return to_native(self).__dlpack__(**options)

    def __dlpack_device__(self: Any) -> tuple[int, int]:
        return self._array.__dlpack_device__()

    def item(self: Any, *args: int) -> Any:
        """One element as a Python number: the only one, that at a flat position, or that at an index per axis."""
        if not args and not self._array.ndim:
            return _only_value(self, "a number")
        array = self._backend.to_host(self._array)
        try:
            return array.item(*args)
        except IndexError:
            raise out_of_range(f"item got the position {list(args)}, outside the shape {list(array.shape)}") from None
        except TypeError:
            raise wrong_type(f"The position of item must be integers, not {list(args)}") from None
        except ValueError:
            raise invalid(
                f"item got {len(args)} indices for the shape {list(array.shape)}; it needs one element, "
                "one flat position, or an index for each axis"
            ) from None

    def __bool__(self) -> bool:
        """As in Paddle, only a positive value is true. PP-YOLOE+ drops a branch whose learnt weight is negative."""
        value = _only_value(self, "bool")
        if isinstance(value, complex):
            return (value.real, value.imag) > (0, 0)
        return bool(value > 0)

    def __float__(self) -> float:
        return float(_only_value(self, "float"))

    def __int__(self) -> int:
        return int(_only_value(self, "int"))

    def __complex__(self) -> complex:
        return complex(_only_value(self, "complex"))

    def __index__(self: Any) -> int:
        if self.dtype.kind not in "ibf":  # Paddle truncates floats, as in `range(paddle.ceil(n))`
            raise TypeError(f"Only a real tensor is an index, but this is {self.dtype.label}")
        return int(_only_value(self, "an index"))

    def __format__(self: Any, format_spec: str) -> str:
        if not self._backend.holds_data or (self.ndim and not format_spec):
            return str(self)
        if math.prod(self._shape) == 1:
            return format(self.item(), format_spec)
        raise TypeError(f"The format {format_spec!r} needs one element, but the shape is {list(self._shape)}")
