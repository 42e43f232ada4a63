"""Pooling to a given size."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from paddle_adapter.core import IntLike, Tensor, as_number, certainly, check_kind, fused, invalid, op
from paddle_adapter.core.generator import generator
from paddle_adapter.nn.functional.pooling.boxes import (
    average_of_windows,
    averaging,
    check_not_empty,
    like_pooled,
    max_of_boxes,
    max_of_windows,
)
from paddle_adapter.nn.functional.sliding import (
    Sizes,
    channels_back,
    channels_first,
    is_channels_last,
    map_spatial,
    per_axis,
)
from paddle_backends.windows import Bins, Ints, Table, Window, cached_if_short

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool2d",
    "adaptive_max_pool3d",
    "fractional_max_pool2d",
    "fractional_max_pool3d",
]

OutputSize: TypeAlias = int | Sequence["IntLike | None"] | Tensor
_MASK_ALIAS = {"return_indices": "return_mask"}


@cached_if_short
def _even_bins(size: int, count: int) -> Bins:
    def build() -> Table:
        edges = np.arange(count + 1) * size
        return edges[:-1] // max(count, 1), -(-edges[1:] // max(count, 1))

    return Bins(size, count, build)


@lru_cache(1024)
def _tiling(size: Ints, counts: Ints) -> Window | None:
    """The window with the same boxes, if the counts divide the sizes."""
    if not all([certainly(count > 0) and certainly(length % count == 0) for length, count in zip(size, counts)]):
        return None
    kernel = tuple([length // count for length, count in zip(size, counts)])
    return Window(size, kernel, kernel, (1,) * len(size), (0,) * len(size), counts)


def _prepare(name: str, rank: int, x: Tensor, output_size: Any, last: bool = False) -> tuple[Tensor, Ints, Ints]:
    x = channels_first(name, x, rank, last)
    check_kind(name, x, "f")
    check_not_empty(name, x)
    size = (*x._shape[2:],)
    if isinstance(output_size, (list, tuple)) and len(output_size) == rank:
        output_size = [length if count is None else count for length, count in zip(size, output_size)]
    return x, size, per_axis(name, "output_size", output_size, rank, 0)


@fused("adaptive_avg_pool", like=like_pooled)
def _even_averages(x: Tensor, *, counts: Ints) -> Tensor:
    size = (*x._shape[2:],)
    if window := _tiling(size, counts):  # a trace with unknown sizes could not tell
        return average_of_windows(x, window, "inside")
    return map_spatial(x, [averaging(bins, "inside") for bins in map(_even_bins, size, counts)])


@fused("adaptive_max_pool", differentiable=1, like=like_pooled)
def _even_maxima(x: Tensor, *, counts: Ints, with_mask: bool) -> Any:
    size = (*x._shape[2:],)
    if window := _tiling(size, counts):
        return max_of_windows(x, window, with_mask)
    return max_of_boxes(x, bins=list(map(_even_bins, size, counts)), with_mask=with_mask)


def adaptive_average(name: str, rank: int, x: Tensor, output_size: OutputSize, last: bool) -> Tensor:
    x, size, counts = _prepare(name, rank, x, output_size, last)
    window = _tiling(size, counts)
    return channels_back(average_of_windows(x, window, "inside") if window else _even_averages(x, counts=counts), last)


def _adaptive_max(name: str, rank: int, x: Tensor, output_size: OutputSize, return_mask: bool) -> Any:
    x, _, counts = _prepare(name, rank, x, output_size)
    return _even_maxima(x, counts=counts, with_mask=bool(return_mask))


@cached_if_short
def _fractional_bins(size: int, count: int, kernel: int, u: float) -> Bins:
    """Graham's pseudo-random bins, in float32 as Paddle has them. A kernel of 0 makes them disjoint."""

    def build() -> Table:
        single = np.float32
        ratio, shift = single(size - kernel) / single(max(count - (kernel > 0), 1)), single(u)
        if not kernel:
            whole = size // count
            shift *= min(single(whole + 2) / ratio - 1, single(size + 1 - whole) / ratio - single(count - 1))
        edges = ((np.arange(count + 1, dtype=single) + shift) * ratio).astype(np.int64) - int(shift * ratio)
        return edges[:-1], edges[:-1] + kernel if kernel else edges[1:]

    return Bins(size, count, build)


@fused("fractional_max_pool", differentiable=1, draws=True, like=like_pooled)
def _fractional_maxima(x: Tensor, *, counts: Ints, kernel: Ints, u: float | None, with_mask: bool) -> Any:
    u = generator().random() if u is None else u
    bins = [_fractional_bins(length, count, k, u) for length, count, k in zip(x._shape[2:], counts, kernel)]
    return max_of_boxes(x, bins=bins, with_mask=with_mask)


def _fractional_max(
    name: str,
    rank: int,
    x: Tensor,
    output_size: OutputSize,
    kernel_size: Sizes | None,
    u: float | None,
    return_mask: bool,
) -> Any:
    x, size, counts = _prepare(name, rank, x, output_size)
    kernel = per_axis(name, "kernel_size", 0 if kernel_size is None else kernel_size, rank, 0)
    if any([count < 1 or count + max(k - 1, 0) > length for length, count, k in zip(size, counts, kernel)]):
        raise invalid(f"{name} cannot fit {list(counts)} boxes of kernel_size={kernel_size} into the size {list(size)}")
    u = None if u is None else as_number(u, "random_u")
    if u is not None and (u <= 0 or u >= 1):
        raise invalid(f"{name} needs random_u strictly between 0 and 1, but got {u}")
    return _fractional_maxima(x, counts=counts, kernel=kernel, u=u, with_mask=bool(return_mask))


@op
def adaptive_avg_pool1d(x: Tensor, output_size: OutputSize, name: str | None = None) -> Tensor:
    """The means of `output_size` even boxes of a sequence; a size of None keeps that axis."""
    return adaptive_average("adaptive_avg_pool1d", 1, x, output_size, False)


@op
def adaptive_avg_pool2d(
    x: Tensor, output_size: OutputSize, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """The means of `output_size` even boxes of an image; a size of None keeps that axis.

    Boxes overlap where the sizes do not divide.

    >>> paddle.nn.functional.adaptive_avg_pool2d(paddle.to_tensor([[[[1.0, 2.0, 3.0]]]]), [1, 2]).tolist()
    [[[[1.5, 2.5]]]]
    """
    last = is_channels_last("adaptive_avg_pool2d", data_format, 2)
    return adaptive_average("adaptive_avg_pool2d", 2, x, output_size, last)


@op
def adaptive_avg_pool3d(
    x: Tensor, output_size: OutputSize, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """The means of `output_size` even boxes of a volume; a size of None keeps that axis."""
    last = is_channels_last("adaptive_avg_pool3d", data_format, 3)
    return adaptive_average("adaptive_avg_pool3d", 3, x, output_size, last)


@op(aliases=_MASK_ALIAS)
def adaptive_max_pool1d(x: Tensor, output_size: OutputSize, return_mask: bool = False, name: str | None = None) -> Any:
    """The maxima of `output_size` even boxes of a sequence; with `return_mask`, also their flat positions."""
    return _adaptive_max("adaptive_max_pool1d", 1, x, output_size, return_mask)


@op(aliases=_MASK_ALIAS)
def adaptive_max_pool2d(x: Tensor, output_size: OutputSize, return_mask: bool = False, name: str | None = None) -> Any:
    """The maxima of `output_size` even boxes of an image; with `return_mask`, also their flat positions."""
    return _adaptive_max("adaptive_max_pool2d", 2, x, output_size, return_mask)


@op(aliases=_MASK_ALIAS)
def adaptive_max_pool3d(x: Tensor, output_size: OutputSize, return_mask: bool = False, name: str | None = None) -> Any:
    """The maxima of `output_size` even boxes of a volume; with `return_mask`, also their flat positions."""
    return _adaptive_max("adaptive_max_pool3d", 3, x, output_size, return_mask)


@op
def fractional_max_pool2d(
    x: Tensor,
    output_size: OutputSize,
    kernel_size: Sizes | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Any:
    """The maxima of `output_size` boxes of an image, placed by `random_u` or else at random."""
    return _fractional_max("fractional_max_pool2d", 2, x, output_size, kernel_size, random_u, return_mask)


@op
def fractional_max_pool3d(
    x: Tensor,
    output_size: OutputSize,
    kernel_size: Sizes | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Any:
    """The maxima of `output_size` boxes of a volume, placed by `random_u` or else at random."""
    return _fractional_max("fractional_max_pool3d", 3, x, output_size, kernel_size, random_u, return_mask)
