"""Moving the values of images between their channels, pixels, patches and frames."""

from __future__ import annotations

import math

import paddle_adapter.tensor as ops
from paddle_adapter.core import Array, Backend, Tensor, as_int, invalid, op, primitive, reshaped
from paddle_adapter.core.basic import inverse_order
from paddle_adapter.nn.functional.sliding import (
    Sizes,
    channels_back,
    channels_first,
    is_channels_last,
    overlap_add,
    patches,
    per_axis,
    window_over,
)
from paddle_adapter.tensor.manipulation.slices import padded
from paddle_backends.extras import layout
from paddle_backends.windows import Ints, Window

__all__ = ["channel_shuffle", "fold", "pixel_shuffle", "pixel_unshuffle", "temporal_shift", "unfold"]

FOLD_ALIASES = {
    "output_size": "output_sizes",
    "kernel_size": "kernel_sizes",
    "stride": "strides",
    "padding": "paddings",
    "dilation": "dilations",
}


def _read(name: str, x: Tensor, data_format: str, what: str, factor: int) -> tuple[Ints, bool, int]:
    """The sizes N, C, H and W, whether the channels are last, and a positive factor."""
    last, factor = is_channels_last(name, data_format, 2), as_int(factor, what)
    if factor < 1:
        raise invalid(f"{name} needs a positive {what}, but got {factor}")
    images, *others = channels_first(name, x, 2, False)._shape
    return (images, others[2], *others[:2]) if last else x._shape, last, factor


def _check_divides(name: str, what: str, size: int, divisor: int) -> None:
    if size % divisor != 0:
        raise invalid(f"{name} needs {what} to be a multiple of {divisor}, but got {size}")


def _unshuffled(g: Tensor, x_shape: Ints, split: Ints, axes: Ints) -> Tensor:
    return _shuffled(g, tuple([split[axis] for axis in axes]), inverse_order(axes), x_shape)


@primitive(_unshuffled, shielded=False)
def _reordered(b: Backend, x: Array, *, split: Ints, axes: Ints, shape: Ints) -> Array:
    parts = layout.permute(b, layout.reshape(b, x, split), axes)
    return layout.reshape(b, layout.expanded_copy(b, parts, parts.shape), shape)


def _shuffled(x: Tensor, split: Ints, axes: Ints, shape: Ints) -> Tensor:
    return _reordered(x, split=split, axes=axes, shape=shape)


@op
def pixel_shuffle(x: Tensor, upscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Spread each `upscale_factor ** 2` channels over a square of pixels."""
    (n, channels, h, w), last, r = _read("pixel_shuffle", x, data_format, "upscale_factor", upscale_factor)
    _check_divides("pixel_shuffle", "the number of channels", channels, r * r)
    c = channels // (r * r)
    if last:
        return _shuffled(x, (n, h, w, c, r, r), (0, 1, 4, 2, 5, 3), (n, h * r, w * r, c))
    return _shuffled(x, (n, c, r, r, h, w), (0, 1, 4, 2, 5, 3), (n, c, h * r, w * r))


@op
def pixel_unshuffle(x: Tensor, downscale_factor: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Gather each square of pixels into `downscale_factor ** 2` channels."""
    (n, c, height, width), last, r = _read("pixel_unshuffle", x, data_format, "downscale_factor", downscale_factor)
    _check_divides("pixel_unshuffle", "the height", height, r)
    _check_divides("pixel_unshuffle", "the width", width, r)
    h, w = height // r, width // r
    if last:
        return _shuffled(x, (n, h, r, w, r, c), (0, 1, 3, 5, 2, 4), (n, h, w, c * r * r))
    return _shuffled(x, (n, c, h, r, w, r), (0, 1, 3, 5, 2, 4), (n, c * r * r, h, w))


@op
def channel_shuffle(x: Tensor, groups: int, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """Interleave the groups of channels."""
    (n, c, h, w), last, groups = _read("channel_shuffle", x, data_format, "groups", groups)
    _check_divides("channel_shuffle", "the number of channels", c, groups)
    if last:
        return _shuffled(x, (n, h, w, groups, c // groups), (0, 1, 2, 4, 3), x._shape)
    return _shuffled(x, (n, groups, c // groups, h, w), (0, 2, 1, 3, 4), x._shape)


@op
def temporal_shift(
    x: Tensor, seg_num: int, shift_ratio: float = 0.25, name: str | None = None, data_format: str = "NCHW"
) -> Tensor:
    """In clips of `seg_num` frames, take a share of the channels from the frame before, and one from the next."""
    (n, c, h, w), last, frames = _read("temporal_shift", x, data_format, "seg_num", seg_num)
    _check_divides("temporal_shift", "the number of frames", n, frames)
    if not 0 < shift_ratio <= 0.5:
        raise invalid(f"temporal_shift needs a shift_ratio above 0 and at most 0.5, but got {shift_ratio}")
    clips = reshaped(channels_first("temporal_shift", x, 2, last), (n // frames, frames, c, h, w))
    first, second, still = math.floor(c * shift_ratio), math.floor(c * 2 * shift_ratio), [(0, 0)] * 3
    earlier = padded(clips[:, :-1, :first], [(0, 0), (1, 0), *still], 0)
    later = padded(clips[:, 1:, first:second], [(0, 0), (0, 1), *still], 0)
    return channels_back(reshaped(ops.concat([earlier, later, clips[:, :, second:]], 2), (n, c, h, w)), last)


def _patch_window(name: str, size: Ints, kernel: Sizes, strides: Sizes, paddings: Sizes, dilations: Sizes) -> Window:
    """Four paddings are top, left, bottom and right."""
    four = isinstance(paddings, list | tuple) and len(paddings) == 4
    pads = per_axis(name, "paddings", paddings, 4 if four else 2, 0)
    kernel, steps = per_axis(name, "kernel_sizes", kernel, 2), per_axis(name, "strides", strides, 2)
    window = window_over(name, size, kernel, steps, per_axis(name, "dilations", dilations, 2), (pads[:2], pads[-2:]))
    if 0 in window.counts:
        raise invalid(f"{name} has a kernel of {list(kernel)}, which does not fit an image of size {list(size)}")
    return window


@op
def unfold(
    x: Tensor,
    kernel_sizes: Sizes,
    strides: Sizes = 1,
    paddings: Sizes = 0,
    dilations: Sizes = 1,
    name: str | None = None,
) -> Tensor:
    """Every patch of the images as a column: [N, C * kernel area, places]."""
    images, channels, *size = channels_first("unfold", x, 2, False)._shape
    window = _patch_window("unfold", tuple(size), kernel_sizes, strides, paddings, dilations)
    return reshaped(patches(x, window=window), (images, channels * math.prod(window.kernel), math.prod(window.counts)))


@op(aliases=FOLD_ALIASES)
def fold(
    x: Tensor,
    output_sizes: Sizes,
    kernel_sizes: Sizes,
    strides: Sizes = 1,
    paddings: Sizes = 0,
    dilations: Sizes = 1,
    name: str | None = None,
) -> Tensor:
    """Images from columns laid out as `unfold` gives them; overlaps add up."""
    images, depth, places = channels_first("fold", x, 1, False)._shape
    size = per_axis("fold", "output_sizes", output_sizes, 2)
    window = _patch_window("fold", size, kernel_sizes, strides, paddings, dilations)
    area = math.prod(window.kernel)
    _check_divides("fold", "the length of a column", depth, area)
    if places != math.prod(window.counts):
        raise invalid(f"fold got {places} columns, but its settings give {list(window.counts)} places")
    return overlap_add(reshaped(x, (images, depth // area, *window.kernel, *window.counts)), window=window)
