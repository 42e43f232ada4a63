"""What convolution, pooling and resizing share: their arguments, and the primitives that read neighbourhoods.

All of them compute on [N, C, *size]; a channels-last input is viewed that way first.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from paddle_adapter.core import (
    Array,
    Backend,
    Tensor,
    as_ints,
    asserted,
    certainly,
    invalid,
    largest,
    primitive,
    relaid,
)
from paddle_backends.extras import windows
from paddle_backends.windows import AxisMap, Ints, Window

Sizes: TypeAlias = int | Sequence[int]
Padding: TypeAlias = str | int | Sequence[int] | Sequence[Sequence[int]]
Pads: TypeAlias = tuple[Ints, Ints] | str
"""The padding before and after each axis, or "SAME"."""

FORMATS = {1: ("NCL", "NLC"), 2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def is_channels_last(op: str, data_format: str, rank: int) -> bool:
    first, last = FORMATS[rank]
    if data_format != first and data_format != last:
        raise invalid(f"{op} needs the data_format {first!r} or {last!r}, not {data_format!r}")
    return data_format == last


def channels_first(op: str, x: Tensor, rank: int, last: bool) -> Tensor:
    """`x`, which must have `rank` spatial axes, as [N, C, *size]."""
    if x._array.ndim != rank + 2:
        raise asserted(f"{op} needs a {rank + 2}-D input, but got the shape {list(x._shape)}")
    return relaid(x, axes=(0, rank + 1, *range(1, rank + 1))) if last else x


def channels_back(x: Tensor, last: bool) -> Tensor:
    return relaid(x, axes=(0, *range(2, x.ndim), 1)) if last else x


def per_axis(op: str, what: str, value: Any, rank: int, least: int = 1) -> Ints:
    """One integer for each spatial axis, from one for all or a sequence."""
    if type(value) is int and least <= value < 2**31:
        return (value,) * rank
    sizes = as_ints(value, what)
    if not isinstance(value, (list, tuple)) and len(sizes) == 1:
        sizes *= rank
    if len(sizes) != rank:
        raise asserted(f"{op} needs {what} as one integer or {rank} of them, but got {list(sizes)}")
    for size in sizes:
        if size < least:
            raise invalid(f"{op} needs {what} of at least {least}, but got {list(sizes)}")
        if certainly(size >= 2**31):
            raise invalid(f"{op} needs {what} below 2**31, but got {list(sizes)}")
    return sizes


def read_padding(op: str, padding: Any, rank: int, last: bool) -> Pads:
    """From "SAME", "VALID", one size, a size or two for each spatial axis, or a pair for every axis."""
    if type(padding) is int and 0 <= padding < 2**31:
        return ((padding,) * rank,) * 2
    if isinstance(padding, str):
        if padding.upper() not in ("SAME", "VALID"):
            raise invalid(f"{op} knows the paddings 'SAME' and 'VALID', but not {padding!r}")
        return "SAME" if padding.upper() == "SAME" else ((0,) * rank,) * 2
    if isinstance(padding, (list, tuple)):
        if len(padding) == rank + 2 and isinstance(padding[0], (list, tuple)):
            if any(padding[0]) or any(padding[-1 if last else 1]):
                raise invalid(f"{op} cannot pad the batch or channel axis, but got the padding {padding}")
            padding = [pad for pair in (padding[1:-1] if last else padding[2:]) for pad in pair]
        if len(padding) == 2 * rank:
            pads = per_axis(op, "padding", padding, 2 * rank, 0)
            return pads[::2], pads[1::2]
    pads = per_axis(op, "padding", padding, rank, 0)
    return pads, pads


def explicit(pads: Pads, size: Ints, kernel: Ints, stride: Ints, dilation: Ints) -> tuple[Ints, Ints, Ints]:
    """The padding before and after, and the dilation, which Paddle defines as 1 under "SAME"."""
    if not isinstance(pads, str):
        return *pads, dilation
    totals = [largest((-(-length // s) - 1) * s + k - length, 0) for length, k, s in zip(size, kernel, stride)]
    return tuple([total // 2 for total in totals]), tuple([total - total // 2 for total in totals]), (1,) * len(size)


@lru_cache(4096)
def window_over(
    op: str, size: Ints, kernel: Ints, stride: Ints, dilation: Ints, pads: Pads, ceil_mode: bool = False
) -> Window:
    before, after, dilation = explicit(pads, size, kernel, stride, dilation)
    counts = []
    for length, k, s, d, start, end in zip(size, kernel, stride, dilation, before, after):
        room = length + start + end - (k - 1) * d - 1 + (s - 1 if ceil_mode else 0)
        # Paddle rounds toward zero, so a window that overhangs by less than a stride has one place.
        counts.append(largest(room, 0) // s - largest(-room, 0) // s + 1)
        if counts[-1] < 0:
            raise invalid(f"{op} has a kernel of {list(kernel)}, which does not fit an input of size {list(size)}")
    return Window(size, kernel, stride, dilation, before, tuple(counts))


@primitive(lambda g, window: overlap_add(g, window=window))
def patches(b: Backend, x: Array, *, window: Window) -> Array:
    return windows.patches(b, x, window)


@primitive(lambda g, window: patches(g, window=window), wide=True)
def overlap_add(b: Backend, x: Array, *, window: Window) -> Array:
    return windows.overlap_add(b, x, window)


mapped: Callable[..., Tensor] = primitive(
    lambda g, maps: mapped(g, maps=[(axis, mapping.transposed) for axis, mapping in maps[::-1]]),
    wide=True,
    inputs=["x"],
)(windows.map_axes)


def map_spatial(x: Tensor, maps: Sequence[AxisMap]) -> Tensor:
    """Map every spatial axis. The innermost is the dearest, so it goes while the array is smallest."""
    ordered = list(enumerate(maps, 2))
    return mapped(x, maps=ordered[::-1] if certainly(maps[0].count > maps[0].size) else ordered)
