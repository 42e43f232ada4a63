"""Convolution and its transpose, in one, two and three dimensions."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    IntsLike,
    Tensor,
    as_int,
    as_type,
    certainly,
    check_kind,
    fused,
    invalid,
    op,
    reshaped,
    widen,
)
from paddle_adapter.nn.functional.sliding import (
    Padding,
    Pads,
    Sizes,
    channels_back,
    channels_first,
    explicit,
    is_channels_last,
    overlap_add,
    patches,
    per_axis,
    read_padding,
    window_over,
)
from paddle_backends.windows import Ints, Window

__all__ = ["conv1d", "conv1d_transpose", "conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose"]


def _widened(function: Any, x: Tensor, weight: Tensor, bias: Tensor | None, **attrs: Any) -> Tensor:
    return as_type(function(widen(x), widen(weight), None if bias is None else widen(bias), **attrs), x.dtype)


def _filters(weight: Tensor, groups: int) -> Tensor:
    return reshaped(weight, (groups, weight._shape[0] // groups, math.prod(weight._shape[1:])))


def _plus_bias(x: Tensor, bias: Tensor | None) -> Tensor:
    return x if bias is None else x + reshaped(bias, (x._shape[1], *[1] * (x.ndim - 2)))


def _like_convolved(x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Array:
    return x.like((x.shape[0], weight.shape[0], *window.counts))


def _like_spread(x: Array, weight: Array, bias: Array | None, *, window: Window, groups: int) -> Array:
    return x.like((x.shape[0], groups * weight.shape[1], *window.size))


@fused("conv", reads_result=False, read_for={"x": ["weight"], "weight": ["x"], "bias": []}, like=_like_convolved)
def _convolve(x: Tensor, weight: Tensor, bias: Tensor | None, *, window: Window, groups: int) -> Tensor:
    if x.dtype.is_half:
        return _widened(_convolve, x, weight, bias, window=window, groups=groups)
    images, filters = x._shape[0], _filters(weight, groups)
    columns = reshaped(patches(x, window=window), (images, groups, filters._shape[2], math.prod(window.counts)))
    return _plus_bias(reshaped(ops.matmul(filters, columns), (images, weight._shape[0], *window.counts)), bias)


@fused("conv_transpose", reads_result=False, read_for={"x": ["weight"], "weight": ["x"], "bias": []}, like=_like_spread)
def _spread(x: Tensor, weight: Tensor, bias: Tensor | None, *, window: Window, groups: int) -> Tensor:
    if x.dtype.is_half:
        return _widened(_spread, x, weight, bias, window=window, groups=groups)
    images, filters = x._shape[0], _filters(weight, groups)
    pixels = reshaped(x, (images, groups, filters._shape[1], math.prod(window.counts)))
    columns = ops.matmul(filters, pixels, transpose_x=True)
    columns = reshaped(columns, (images, groups * weight._shape[1], *window.kernel, *window.counts))
    return _plus_bias(overlap_add(columns, window=window), bias)


def check_filters(name: str, x: Tensor, weight: Tensor, groups: int, transposed: bool) -> None:
    check_kind(name, x, "f")
    shape = weight._shape
    if weight.dtype is not x.dtype:
        raise invalid(f"{name} got an input of {x.dtype} but a weight of {weight.dtype}")
    if len(shape) != x.ndim or 0 in shape[2:]:
        raise invalid(f"{name} needs a {x.ndim}-D weight with a kernel of at least 1, but got the shape {list(shape)}")
    if groups < 1 or shape[0] % groups != 0:
        raise invalid(f"{name} cannot divide the first axis of a weight of shape {list(shape)} into {groups} groups")
    channels = shape[0] if transposed else shape[1] * groups
    if x._shape[1] != channels:
        raise invalid(
            f"{name} got an input with {x._shape[1]} channels, but a weight of shape {list(shape)} "
            f"with groups={groups} needs {channels}"
        )


def _read_bias(name: str, bias: Tensor | None, channels: int, x: Tensor) -> Tensor | None:
    if bias is None:
        return None
    if not certainly((count := math.prod(bias._shape)) == channels):
        if certainly(count != channels) and certainly(count != 1):
            raise invalid(f"{name} has {channels} output channels, but got a bias of shape {list(bias._shape)}")
        bias = ops.expand(reshaped(bias, (count,)), [channels])
    return as_type(bias if bias.ndim == 1 else reshaped(bias, (channels,)), x.dtype)


def _conv(
    name: str,
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sizes,
    padding: Padding,
    dilation: Sizes,
    groups: int,
    data_format: str,
) -> Tensor:
    last, groups = is_channels_last(name, data_format, rank), as_int(groups, "groups")
    x = channels_first(name, x, rank, last)
    check_filters(name, x, weight, groups, False)
    steps, gaps = per_axis(name, "stride", stride, rank), per_axis(name, "dilation", dilation, rank)
    shape = weight._shape
    window = window_over(name, (*x._shape[2:],), (*shape[2:],), steps, gaps, read_padding(name, padding, rank, last))
    return channels_back(_convolve(x, weight, _read_bias(name, bias, shape[0], x), window=window, groups=groups), last)


@lru_cache(1024)
def _window_onto(
    name: str, counts: Ints, kernel: Ints, stride: Ints, dilation: Ints, pads: Pads, extra: Ints, asked: Ints | None
) -> Window:
    """The window of the convolution whose transpose this is."""
    before, after, dilation = explicit(pads, counts, kernel, stride, dilation)
    axes = zip(counts, kernel, stride, dilation, before, after)
    least = [(count - 1) * s + (k - 1) * d + 1 - start - end for count, k, s, d, start, end in axes]
    if any([more >= max(s, d) for more, s, d in zip(extra, stride, dilation)]):
        raise invalid(f"{name} needs output_padding below the stride or the dilation, but got {list(extra)}")
    if asked and any([size < low or size >= low + s for size, low, s in zip(asked, least, stride)]):
        raise invalid(f"{name} needs output_size from {least} to less than a stride more, but got {list(asked)}")
    size = asked or tuple([low + more for low, more in zip(least, extra)])
    if any([length < 0 for length in size]):
        raise invalid(f"{name} has more padding than output, which leaves the size {list(size)}")
    return Window(size, kernel, stride, dilation, before, counts)


def _conv_transpose(
    name: str,
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sizes,
    padding: Padding,
    output_padding: Sizes,
    dilation: Sizes,
    groups: int,
    output_size: IntsLike | None,
    data_format: str,
) -> Tensor:
    last, groups = is_channels_last(name, data_format, rank), as_int(groups, "groups")
    x = channels_first(name, x, rank, last)
    check_filters(name, x, weight, groups, True)
    extra = per_axis(name, "output_padding", output_padding, rank, 0)
    if output_size is not None and any(extra):
        raise invalid(f"{name} takes output_size or output_padding, but not both")
    window = _window_onto(
        name,
        (*x._shape[2:],),
        (*weight._shape[2:],),
        per_axis(name, "stride", stride, rank),
        per_axis(name, "dilation", dilation, rank),
        read_padding(name, padding, rank, last),
        extra,
        None if output_size is None else per_axis(name, "output_size", output_size, rank, 0),
    )
    bias = _read_bias(name, bias, weight._shape[1] * groups, x)
    return channels_back(_spread(x, weight, bias, window=window, groups=groups), last)


@op
def conv1d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """Cross-correlation with `weight`, which is [outputs, inputs / groups, length].

    `x` is [batch, channels, length]. `padding` is one number, (before, after), "SAME" or "VALID". The kernel is not
    flipped.

    >>> paddle.nn.functional.conv1d(paddle.to_tensor([[[1.0, 2.0, 4.0]]]), paddle.to_tensor([[[-1.0, 1.0]]])).tolist()
    [[[1.0, 2.0]]]
    """
    return _conv("conv1d", 1, x, weight, bias, stride, padding, dilation, groups, data_format)


@op
def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlation with `weight`, which is [outputs, inputs / groups, height, width].

    `padding` is one number, one for each axis, (top, bottom, left, right), "SAME" or "VALID". "SAME" gives the size
    `ceil(size / stride)` and, as in Paddle, sets `dilation` to 1. `weight` keeps its layout under "NHWC".

    >>> paddle.nn.functional.conv2d(paddle.ones([1, 1, 2, 3]), paddle.ones([1, 1, 2, 2])).tolist()
    [[[[4.0, 4.0]]]]
    """
    return _conv("conv2d", 2, x, weight, bias, stride, padding, dilation, groups, data_format)


@op
def conv3d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlation with `weight`, which is [outputs, inputs / groups, depth, height, width]."""
    return _conv("conv3d", 3, x, weight, bias, stride, padding, dilation, groups, data_format)


@op
def conv1d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv1d`; `weight` is [inputs, outputs / groups, length]."""
    return _conv_transpose(
        "conv1d_transpose",
        1,
        x,
        weight,
        bias,
        stride,
        padding,
        output_padding,
        dilation,
        groups,
        output_size,
        data_format,
    )


@op
def conv2d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    output_padding: Sizes = 0,
    dilation: Sizes = 1,
    groups: int = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv2d`; `weight` is [inputs, outputs / groups, height, width]."""
    return _conv_transpose(
        "conv2d_transpose",
        2,
        x,
        weight,
        bias,
        stride,
        padding,
        output_padding,
        dilation,
        groups,
        output_size,
        data_format,
    )


@op
def conv3d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Padding = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv3d`; `weight` is [inputs, outputs / groups, depth, height, width]."""
    return _conv_transpose(
        "conv3d_transpose",
        3,
        x,
        weight,
        bias,
        stride,
        padding,
        output_padding,
        dilation,
        groups,
        output_size,
        data_format,
    )
