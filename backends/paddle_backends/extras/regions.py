"""The pixels that each bin of a region of interest reads, as bags (see `bags`)."""

from typing import NamedTuple

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend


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
    return np.concatenate([[0], counts.cumsum()])


def _ranges(firsts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The ranges of these first values and lengths, end to end."""
    starts = _starts(counts)
    return np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], counts)


def _rounded(x: np.ndarray) -> np.ndarray:
    return np.trunc(x + np.copysign(0.5, x))


def _covered(low: np.ndarray, high: np.ndarray, count: int, length: int, bins: Bins) -> _Taps:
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
    counts = last - first
    weights = np.repeat(1 / np.maximum(counts, 1).astype(low.dtype), counts.ravel())
    return _Taps(counts, _ranges(first.ravel(), counts.ravel()), weights)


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


def _region_bags(
    boxes: np.ndarray, per_image: np.ndarray, shape: tuple[int, ...], bins: Bins
) -> tuple[np.ndarray, ...]:
    if per_image.sum() != len(boxes) or (per_image < 0).any():
        raise ValueError(f"(InvalidArgument) The counts {per_image.tolist()} do not add up to the {len(boxes)} boxes")
    if not np.isfinite(boxes).all():
        raise ValueError("(InvalidArgument) A box has a coordinate that is NaN or infinite")
    (height, width), (tall, wide) = shape[2:], bins.size
    along = _sampled if bins.kind == "align" else _covered
    rows = along(boxes[:, 1:2], boxes[:, 3:4], tall, height, bins)
    columns = along(boxes[:, 0:1], boxes[:, 2:3], wide, width, bins)
    planes = np.repeat(np.arange(len(per_image)), per_image)[:, None, None]
    if bins.kind == "sensitive":
        planes = planes * (tall * wide) + np.arange(tall * wide).reshape(tall, wide)

    def by_bin(values: np.ndarray) -> np.ndarray:
        return np.broadcast_to(values, (len(boxes), tall, wide)).ravel()

    # Each bin reads some lines, and the same columns in each.
    lines, across = by_bin(rows.counts[:, :, None]), by_bin(columns.counts[:, None])
    row_taps = _ranges(by_bin(_starts(rows.counts)[:-1].reshape(-1, tall, 1)), lines)
    lengths = np.repeat(across, lines)
    column_taps = _ranges(np.repeat(by_bin(_starts(columns.counts)[:-1].reshape(-1, 1, wide)), lines), lengths)
    origins = (np.repeat(by_bin(planes), lines) * height + rows.pixels[row_taps]) * width
    weights = np.repeat(rows.weights[row_taps], lengths) * columns.weights[column_taps]
    return weights, np.repeat(origins, lengths) + columns.pixels[column_taps], _starts(lines * across)


@extra
def region_bags(b: Backend, boxes: Array, per_image: Array, shape: tuple[int, ...], bins: Bins) -> tuple[Array, ...]:
    """The weights, index and starts of a bag for each bin, over the pixels of maps of this NCHW `shape`."""
    return on_host(b, _region_bags, boxes, per_image, shape=shape, bins=bins)
