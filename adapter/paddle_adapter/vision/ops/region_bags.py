"""The pixels that each bin of a region of interest reads, as bags (see `paddle_backends.extras.bags`)."""

from typing import NamedTuple

import numpy as np

from paddle_adapter.core import Array, Backend, invalid
from paddle_backends.extras import extra, on_host
from paddle_backends.index_width import repeat_each


class Bins(NamedTuple):
    kind: str
    """"align", "max", or "sensitive", in which each bin reads a plane of its own."""
    size: tuple[int, ...]
    scale: float
    samples: int = -1
    aligned: bool = False


class _Taps(NamedTuple):
    """Along one axis: how many pixels each bin of each region reads, then all of those pixels and their weights."""

    counts: np.ndarray
    pixels: np.ndarray
    weights: np.ndarray


def _starts(counts: np.ndarray) -> np.ndarray:
    starts = np.zeros(counts.size + 1, np.int64)
    counts.cumsum(out=starts[1:])
    return starts


def _ranges(firsts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The ranges of these first values and lengths, end to end."""
    starts = _starts(counts)
    ranges = repeat_each(firsts - starts[:-1], counts)
    ranges += np.arange(len(ranges))
    return ranges


def _rounded(x: np.ndarray) -> np.ndarray:
    return np.trunc(x + np.copysign(0.5, x))


def _covered(low: np.ndarray, high: np.ndarray, count: int, length: int, bins: Bins) -> tuple[np.ndarray, np.ndarray]:
    """Along one axis: the first pixel of each bin of each region, and how many follow."""
    steps = np.arange(count + 1, dtype=low.dtype)
    if bins.kind == "max":
        low, high = _rounded(low * bins.scale), _rounded(high * bins.scale)
        edges = steps * (np.maximum(high - low + 1, 1) / count)
        first, last = np.floor(edges) + low, np.ceil(edges) + low
    else:
        low, high = _rounded(low) * bins.scale, (_rounded(high) + 1) * bins.scale
        edges = steps * (np.maximum(high - low, 0.1) / count) + low
        first, last = np.floor(edges), np.ceil(edges)
    first, last = first[:, :-1].clip(0, length).astype(np.int64), last[:, 1:].clip(0, length).astype(np.int64)
    return first, last - first


def _sampled(low: np.ndarray, high: np.ndarray, count: int, length: int, bins: Bins) -> _Taps:
    low, high = [edge[..., None] * bins.scale - 0.5 * bins.aligned for edge in (low, high)]
    size = (high - low if bins.aligned else np.maximum(high - low, 1)) / count
    samples = np.full_like(size, bins.samples) if bins.samples > 0 else np.ceil(size)
    most, step = int(samples.max(initial=1)), size / np.maximum(samples, 1)
    starts = low + np.arange(count, dtype=low.dtype)[:, None] * size
    numbers = np.arange(most if bins.samples > 0 else min(most, 2 * length + 6), dtype=low.dtype)
    if len(numbers) < most:  # samples lie over half a pixel apart, so only these few can meet the map
        numbers = numbers + np.floor((-2 - starts) / np.maximum(step, 0.5)).clip(0)
    points = starts + (numbers + 0.5) * step
    shares = ((numbers < samples) & (points >= -1) & (points <= length)) / np.maximum(samples, 1)
    points = points.clip(0, length - 1)
    below = np.floor(points)
    weights = np.stack([shares * (1 + below - points), shares * (points - below)]).ravel()
    keys = below.astype(np.int64) + np.arange(len(low) * count).reshape(-1, count, 1) * length
    used = weights != 0
    keys, slots = np.unique(np.stack([keys, keys + 1]).ravel()[used], return_inverse=True)
    counts = np.bincount(keys // length, minlength=len(low) * count).reshape(-1, count)
    return _Taps(counts, keys % length, np.bincount(slots, weights[used]).astype(low.dtype))


def _by_bin(values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    out = np.empty(shape, values.dtype)
    out[...] = values
    return out.ravel()


def _covered_bags(boxes: np.ndarray, planes: np.ndarray, height: int, width: int, bins: Bins) -> tuple[np.ndarray, ...]:
    """Each bin reads a rectangle, all with one weight."""
    shape = (len(boxes), *bins.size)
    top, lines = _covered(boxes[:, 1:2], boxes[:, 3:4], shape[1], height, bins)
    left, across = _covered(boxes[:, 0:1], boxes[:, 2:3], shape[2], width, bins)
    corners = ((planes * height + top[:, :, None]) * width + left[:, None]).ravel()
    lines, across = _by_bin(lines[:, :, None], shape), _by_bin(across[:, None], shape)
    sizes = lines * across
    firsts = repeat_each(corners - _starts(lines)[:-1] * width, lines)
    firsts += np.arange(0, len(firsts) * width, width)
    weights = repeat_each(1 / np.maximum(sizes, 1).astype(boxes.dtype), sizes)
    return weights, _ranges(firsts, repeat_each(across, lines)), _starts(sizes)


def _sampled_bags(boxes: np.ndarray, planes: np.ndarray, height: int, width: int, bins: Bins) -> tuple[np.ndarray, ...]:
    """Each bin reads some lines, and the same columns in each."""
    _, tall, wide = shape = (len(boxes), *bins.size)
    rows = _sampled(boxes[:, 1:2], boxes[:, 3:4], tall, height, bins)
    columns = _sampled(boxes[:, 0:1], boxes[:, 2:3], wide, width, bins)
    lines, across = _by_bin(rows.counts[:, :, None], shape), _by_bin(columns.counts[:, None], shape)
    row_taps = _ranges(_by_bin(_starts(rows.counts)[:-1].reshape(-1, tall, 1), shape), lines)
    lengths = repeat_each(across, lines)
    column_taps = _ranges(
        repeat_each(_by_bin(_starts(columns.counts)[:-1].reshape(-1, 1, wide), shape), lines), lengths
    )
    origins = (repeat_each(_by_bin(planes, shape), lines) * height + rows.pixels[row_taps]) * width
    weights = repeat_each(rows.weights[row_taps], lengths) * columns.weights[column_taps]
    return weights, repeat_each(origins, lengths) + columns.pixels[column_taps], _starts(lines * across)


def _region_bags(
    boxes: np.ndarray, per_image: np.ndarray, shape: tuple[int, ...], bins: Bins
) -> tuple[np.ndarray, ...]:
    if per_image.sum() != len(boxes) or (per_image < 0).any():
        raise invalid(f"The counts {per_image.tolist()} do not add up to the {len(boxes)} boxes")
    if not np.isfinite(boxes).all():
        raise invalid("A box has a coordinate that is NaN or infinite")
    planes, (tall, wide) = repeat_each(np.arange(len(per_image)), per_image)[:, None, None], bins.size
    if bins.kind == "sensitive":
        planes = planes * (tall * wide) + np.arange(tall * wide).reshape(tall, wide)
    return (_sampled_bags if bins.kind == "align" else _covered_bags)(boxes, planes, shape[2], shape[3], bins)


@extra
def region_bags(b: Backend, boxes: Array, per_image: Array, shape: tuple[int, ...], bins: Bins) -> tuple[Array, ...]:
    """The weights, index and starts of a bag for each bin, over the pixels of maps of this NCHW `shape`."""
    return on_host(b, _region_bags, boxes, per_image, shape=shape, bins=bins)
