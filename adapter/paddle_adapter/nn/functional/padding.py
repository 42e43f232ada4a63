"""Padding."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Tensor,
    arange_on,
    as_ints,
    as_number,
    certainly,
    copy,
    fused,
    invalid,
    is_known,
    largest,
    op,
    smallest,
)
from paddle_adapter.tensor.manipulation.positions import take_slices
from paddle_adapter.tensor.manipulation.slices import padded

__all__ = ["pad", "zeropad2d"]

Widths: TypeAlias = tuple[tuple[int, int], ...]
"""For each axis, how much to add before and after."""

_INNER_MODES = ("reflect", "replicate", "circular")
_FORMATS = {3: ("NCL", "NLC"), 4: ("NCHW", "NHWC"), 5: ("NCDHW", "NDHWC")}


def _inside(positions: Tensor, size: int, mode: str) -> Tensor:
    """Where each position beyond the ends of an axis takes its value from."""
    if mode == "reflect":
        return size - 1 - ops.abs(size - 1 - ops.abs(positions))
    return positions % size if mode == "circular" else ops.maximum(ops.minimum(positions, size - 1), 0)


@fused(
    "pad_from_inside",
    reads_result=False,
    read_for={"x": []},
    like=lambda x, widths, mode: x.like(map(operator.add, x.shape, map(sum, widths))),
)
def _pad_from_inside(x: Tensor, *, widths: Widths, mode: str) -> Tensor:
    for axis, (before, after) in enumerate(widths):
        if not certainly(before + after == 0):
            size = x._shape[axis]
            steps = arange_on(x._backend, before) - before, arange_on(x._backend, after) + size
            ends = [_inside(positions, size, mode) for positions in steps]
            x = ops.concat([take_slices(x, ends[0], axis=axis), x, take_slices(x, ends[1], axis=axis)], axis)
    return x


@lru_cache(maxsize=256)
def _widths(sizes: tuple[int, ...], rank: int, mode: str, data_format: str | None, from_left: bool) -> Widths:
    """Empty if there is certainly nothing to add."""
    if is_known(*sizes) and not any(sizes):
        return ()
    if len(sizes) % 2 or len(sizes) > 2 * rank:
        raise invalid(f"pad takes a pair of sizes for each of at most {rank} axes, but got {list(sizes)}")
    pairs = tuple(zip(sizes[::2], sizes[1::2]))
    if mode == "constant" and len(pairs) == rank and from_left:
        return pairs
    ends_with_channels = False
    if data_format is not None and rank in _FORMATS and (len(pairs) == rank - 2 or mode != "constant"):
        if data_format.upper() not in _FORMATS[rank]:
            raise AssertionError(f"With {rank} dimensions, pad takes {_FORMATS[rank]}, not {data_format!r}")
        ends_with_channels = data_format[-1] in "Cc" and len(pairs) < rank
    return (((0, 0),) * rank + pairs[::-1] + ((0, 0),) * ends_with_channels)[-rank:]


@op
def pad(
    x: Tensor,
    pad: Sequence[int] | Tensor,
    mode: str = "constant",
    value: float = 0.0,
    data_format: str | None = None,
    pad_from_left_axis: bool = True,
    name: str | None = None,
) -> Tensor:
    """Extend axes with `value`, or by the mode "reflect", "replicate" or "circular". Negative sizes crop.

    `pad` holds (before, after) pairs from the last spatial axis backwards. Constant pairs for every axis start at the
    first one instead, unless `pad_from_left_axis` is False.

    >>> image = paddle.ones([1, 1, 1, 1])
    >>> paddle.nn.functional.pad(image, [1, 2, 0, 0]).tolist()  # left, right, top, bottom
    [[[[0.0, 1.0, 0.0, 0.0]]]]
    >>> paddle.nn.functional.pad(paddle.ones([1, 1]), [1, 2, 0, 0]).shape  # a pair for every axis
    paddle.Size([4, 1])
    """
    if mode != "constant" and mode not in _INNER_MODES:
        raise AssertionError(f"The mode of pad is constant, {', '.join(_INNER_MODES)}; not {mode!r}")
    sizes, shape = as_ints(pad, "The sizes of pad"), x._array.shape
    widths = _widths(sizes, len(shape), mode, data_format, pad_from_left_axis)
    if not widths:
        return copy(x)
    if mode == "constant":
        return padded(x, widths, as_number(value, "The value of pad"))
    for size, pair in zip(shape, widths):
        most = largest(*pair)
        if (most > 0) * (size <= (most if mode == "reflect" else 0)):
            raise invalid(f"An axis of size {size} is too short to {mode} by {most} in pad")
    if certainly(smallest(*sizes) >= 0):
        return _pad_from_inside(x, widths=widths, mode=mode)
    grown = _pad_from_inside(x, widths=tuple([(largest(a, 0), largest(b, 0)) for a, b in widths]), mode=mode)
    return padded(grown, [(smallest(a, 0), smallest(b, 0)) for a, b in widths])


@op
def zeropad2d(x: Tensor, padding: Sequence[int] | Tensor, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Add zeros to images: `padding` is (left, right, top, bottom)."""
    return pad(x, padding, "constant", 0, data_format, False)
