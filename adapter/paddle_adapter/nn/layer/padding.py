"""Padding as layers."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import IntsLike, Tensor
from paddle_adapter.core.tensor import TensorData
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.aliases import keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = [
    "CircularPad1D", "CircularPad1d", "CircularPad2D", "CircularPad2d", "CircularPad3D", "CircularPad3d",
    "ConstantPad1D", "ConstantPad1d", "ConstantPad2D", "ConstantPad2d", "ConstantPad3D", "ConstantPad3d", "Pad1D",
    "Pad2D", "Pad3D", "ReflectionPad1D", "ReflectionPad1d", "ReflectionPad2D", "ReflectionPad2d", "ReflectionPad3D",
    "ReflectionPad3d", "ReplicationPad1D", "ReplicationPad1d", "ReplicationPad2D", "ReplicationPad2d",
    "ReplicationPad3D", "ReplicationPad3d", "ZeroPad1D", "ZeroPad1d", "ZeroPad2D", "ZeroPad2d", "ZeroPad3D",
    "ZeroPad3d",
]  # fmt: skip


class _Pad(Layer):
    def __init__(self, axes: int, padding: Any, mode: str, value: float, data_format: str, name: str | None) -> None:
        super().__init__()
        self.padding: Any = padding if isinstance(padding, TensorData | list | tuple) else [padding] * (2 * axes)
        self._mode, self.value, self._data_format, self._name = mode, value, data_format, name

    @keywords(input="x")
    def forward(self, x: Tensor) -> Tensor:
        return F.pad(x, self.padding, self._mode, self.value, self._data_format)

    def extra_repr(self) -> str:
        return self._describe(
            padding=self.padding, mode=self._mode, value=self.value, data_format=self._data_format, name=self._name
        )


class Pad1D(_Pad):
    """Pads sequences: `padding` is (left, right), or one size for all."""

    def __init__(
        self,
        padding: IntsLike,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCL",
        name: str | None = None,
    ) -> None:
        super().__init__(1, padding, mode, value, data_format, name)


class ConstantPad1D(Pad1D):
    """Pads with one value."""

    def __init__(self, padding: IntsLike, value: float, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ZeroPad1D(Pad1D):
    """Pads with zeros."""

    def __init__(self, padding: IntsLike, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ReflectionPad1D(Pad1D):
    """Pads with the mirror image, without repeating the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReplicationPad1D(Pad1D):
    """Pads with copies of the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class CircularPad1D(Pad1D):
    """Pads with values from the other side."""

    def __init__(self, padding: IntsLike, data_format: str = "NCL", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


class Pad2D(_Pad):
    """Pads images: `padding` is (left, right, top, bottom), or one size for all.

    `mode` is "constant", which fills with `value`, or "reflect", "replicate" or "circular".

    >>> paddle.nn.Pad2D([1, 0, 0, 0], mode="reflect")(paddle.to_tensor([[[[1.0, 2.0]]]])).tolist()
    [[[[2.0, 1.0, 2.0]]]]
    """

    def __init__(
        self,
        padding: IntsLike,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(2, padding, mode, value, data_format, name)


class ConstantPad2D(Pad2D):
    """Pads with one value."""

    def __init__(self, padding: IntsLike, value: float, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ZeroPad2D(Pad2D):
    """Pads with zeros."""

    def __init__(self, padding: IntsLike, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ReflectionPad2D(Pad2D):
    """Pads with the mirror image, without repeating the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReplicationPad2D(Pad2D):
    """Pads with copies of the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class CircularPad2D(Pad2D):
    """Pads with values from the other side."""

    def __init__(self, padding: IntsLike, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


class Pad3D(_Pad):
    """Pads volumes: `padding` is (left, right, top, bottom, front, back), or one size for all."""

    def __init__(
        self,
        padding: IntsLike,
        mode: str = "constant",
        value: float = 0.0,
        data_format: str = "NCDHW",
        name: str | None = None,
    ) -> None:
        super().__init__(3, padding, mode, value, data_format, name)


class ConstantPad3D(Pad3D):
    """Pads with one value."""

    def __init__(self, padding: IntsLike, value: float, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", value, data_format, name)


class ZeroPad3D(Pad3D):
    """Pads with zeros."""

    def __init__(self, padding: IntsLike, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "constant", 0.0, data_format, name)


class ReflectionPad3D(Pad3D):
    """Pads with the mirror image, without repeating the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "reflect", 0.0, data_format, name)


class ReplicationPad3D(Pad3D):
    """Pads with copies of the edge."""

    def __init__(self, padding: IntsLike, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "replicate", 0.0, data_format, name)


class CircularPad3D(Pad3D):
    """Pads with values from the other side."""

    def __init__(self, padding: IntsLike, data_format: str = "NCDHW", name: str | None = None) -> None:
        super().__init__(padding, "circular", 0.0, data_format, name)


ConstantPad1d, ConstantPad2d, ConstantPad3d = ConstantPad1D, ConstantPad2D, ConstantPad3D
ZeroPad1d, ZeroPad2d, ZeroPad3d = ZeroPad1D, ZeroPad2D, ZeroPad3D
ReflectionPad1d, ReflectionPad2d, ReflectionPad3d = ReflectionPad1D, ReflectionPad2D, ReflectionPad3D
ReplicationPad1d, ReplicationPad2d, ReplicationPad3d = ReplicationPad1D, ReplicationPad2D, ReplicationPad3D
CircularPad1d, CircularPad2d, CircularPad3d = CircularPad1D, CircularPad2D, CircularPad3D
