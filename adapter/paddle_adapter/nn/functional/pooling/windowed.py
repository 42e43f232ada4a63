"""Pooling with a window that slides."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_number, as_type, check_kind, elementwise, invalid, op, widen
from paddle_adapter.nn.functional.pooling.boxes import average_of_windows, check_not_empty, max_of_windows
from paddle_adapter.nn.functional.sliding import (
    Padding,
    Sizes,
    channels_back,
    channels_first,
    is_channels_last,
    per_axis,
    read_padding,
    window_over,
)
from paddle_backends.windows import Window

__all__ = ["avg_pool1d", "avg_pool2d", "avg_pool3d", "lp_pool1d", "lp_pool2d", "max_pool1d", "max_pool2d", "max_pool3d"]


def _prepare(
    name: str,
    rank: int,
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Padding,
    ceil_mode: bool,
    data_format: str,
) -> tuple[Tensor, Window, bool]:
    last = is_channels_last(name, data_format, rank)
    x = channels_first(name, x, rank, last)
    check_kind(name, x, "f")
    check_not_empty(name, x)
    if ceil_mode and isinstance(padding, str) and padding.upper() == "VALID":
        raise invalid(f"{name} cannot combine ceil_mode with the padding 'VALID'")
    kernel = per_axis(name, "kernel_size", kernel_size, rank)
    steps = kernel if stride is None else per_axis(name, "stride", stride, rank)
    pads = read_padding(name, padding, rank, last)
    return x, window_over(name, (*x._array.shape[2:],), kernel, steps, (1,) * rank, pads, bool(ceil_mode)), last


def _max(x: Tensor, window: Window, last: bool, return_mask: bool) -> Any:
    if not return_mask:
        return channels_back(max_of_windows(x, window, False), last)
    return tuple([channels_back(part, last) for part in max_of_windows(x, window, True)])


def _average(x: Tensor, window: Window, last: bool, exclusive: bool, divisor_override: float | None) -> Tensor:
    out = average_of_windows(x, window, "inside" if exclusive else "padded")
    if divisor_override is not None:
        if (divisor_override := as_number(divisor_override, "divisor_override")) == 0:
            raise invalid("divisor_override must not be 0")
        out = out * (math.prod(window.kernel) / divisor_override)
    return channels_back(out, last)


_raised = elementwise(
    "raised_for_pooling",
    lambda b, x, *, power: x**power,
    # An element that no window reads may have no power, and so no slope.
    lambda g, x, power: g * power * ops.where((g == 0) & (x <= 0), 1.0, x) ** (power - 1),
    kinds="f",
)


def _power_sum(
    name: str,
    rank: int,
    x: Tensor,
    norm_type: float,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Padding,
    ceil_mode: bool,
    data_format: str,
) -> Tensor:
    if isinstance(padding, bool):  # PyTorch has ceil_mode in this position
        ceil_mode = padding or ceil_mode
        padding = 0
    power = float(as_number(norm_type, "norm_type"))
    if power == 0:
        raise invalid(f"{name} needs a norm_type other than 0")
    x, window, last = _prepare(name, rank, x, kernel_size, stride, padding, ceil_mode, data_format)
    if math.isinf(power):
        return _max(x, window, last, False) if power > 0 else -_max(-x, window, last, False)
    powers = widen(x) ** power if power.is_integer() and power > 0 else _raised(widen(x), power=power)
    total = average_of_windows(powers, window, "one")
    if power > 1:  # the root has no slope at 0, which windows reach after a ReLU
        zero = total == 0
        root = ops.where(zero, 0.0, ops.where(zero, 1.0, total) ** (1 / power))
    else:
        root = total ** (1 / power)
    return channels_back(as_type(root, x.dtype), last)


@op
def max_pool1d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Any:
    """The maximum of each window over a sequence; with `return_mask`, also its flat position."""
    return _max(*_prepare("max_pool1d", 1, x, kernel_size, stride, padding, ceil_mode, "NCL"), return_mask)


@op
def max_pool2d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Any:
    """The maximum of each window over an image; with `return_mask`, also its flat position.

    `stride` defaults to `kernel_size`, and `ceil_mode` keeps a last, partial window.

    >>> image = paddle.to_tensor([[[[1.0, 2.0], [4.0, 3.0]]]])
    >>> largest, position = paddle.nn.functional.max_pool2d(image, 2, return_mask=True)
    >>> largest.item(), position.item()
    (4.0, 2)
    """
    return _max(*_prepare("max_pool2d", 2, x, kernel_size, stride, padding, ceil_mode, data_format), return_mask)


@op
def max_pool3d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Any:
    """The maximum of each window over a volume; with `return_mask`, also its flat position."""
    return _max(*_prepare("max_pool3d", 3, x, kernel_size, stride, padding, ceil_mode, data_format), return_mask)


@op
def avg_pool1d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    exclusive: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Tensor:
    """The mean of each window over a sequence; `exclusive` leaves padding out of the count."""
    prepared = _prepare("avg_pool1d", 1, x, kernel_size, stride, padding, ceil_mode, "NCL")
    return _average(*prepared, exclusive, None)


@op
def avg_pool2d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window over an image; `exclusive` leaves padding out of the count.

    That is the default, unlike in PyTorch. `stride` defaults to `kernel_size`, and `ceil_mode` keeps a last, partial
    window.

    >>> paddle.nn.functional.avg_pool2d(paddle.ones([1, 1, 1, 1]), 2, padding=1).tolist()
    [[[[1.0]]]]
    """
    prepared = _prepare("avg_pool2d", 2, x, kernel_size, stride, padding, ceil_mode, data_format)
    return _average(*prepared, exclusive, divisor_override)


@op
def avg_pool3d(
    x: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window over a volume; `exclusive` leaves padding out of the count."""
    prepared = _prepare("avg_pool3d", 3, x, kernel_size, stride, padding, ceil_mode, data_format)
    return _average(*prepared, exclusive, divisor_override)


@op
def lp_pool1d(
    x: Tensor,
    norm_type: float,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    ceil_mode: bool = False,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** norm_type) ** (1 / norm_type)` of each window over a sequence."""
    return _power_sum("lp_pool1d", 1, x, norm_type, kernel_size, stride, padding, ceil_mode, data_format)


@op
def lp_pool2d(
    x: Tensor,
    norm_type: float,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** norm_type) ** (1 / norm_type)` of each window over an image."""
    return _power_sum("lp_pool2d", 2, x, norm_type, kernel_size, stride, padding, ceil_mode, data_format)
