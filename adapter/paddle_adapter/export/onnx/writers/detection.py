"""Non-maximum suppression."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, fresh_size, smallest
from paddle_adapter.core.dtypes import float32, int64
from paddle_adapter.export.onnx.table import node, writes
from paddle_adapter.export.onnx.writers.reductions import top
from paddle_adapter.export.onnx.writers.slices import pad
from paddle_adapter.export.refusal import Refusal
from paddle_adapter.export.writing import Writing
from paddle_adapter.graph.trial import shape_only
from paddle_adapter.tensor.manipulation.positions import take_at
from paddle_adapter.vision.ops.suppression import Decay, Greedy, Quota

_ALL = 2**31 - 1


def _line(w: Writing, size: Any) -> Tensor:
    return w.write("arange", shape_only([size], int64))


def _order(w: Writing, keys: Tensor, descending: bool = False) -> Tensor:
    """Of a vector that may be empty, which TopK refuses; so one more key goes last, and is dropped."""
    count, last = keys._shape[0], math.inf if keys.dtype.kind == "f" else 2**62
    padded = ops.concat([keys, w.vector([-last if descending else last], keys.dtype)])
    return node(
        w, "Slice", shape_only([count], int64), top(w, padded, count + 1, 0, descending)[1], starts=[0], ends=[-1]
    )


def _suppressed(w: Writing, boxes: Tensor, scores: Tensor, rule: Greedy, least: Any, limit: Any) -> list[Tensor]:
    """The survivors' places on the three axes of `scores`, best first within the first two."""
    if rule.eta < 1 and rule.threshold > 0.5:
        raise Refusal("ONNX has no suppression with an adaptive threshold")
    low, high = ops.split(as_type(boxes, float32), 2, -1)
    corners = ops.concat([low, ops.where(high < low, low, high + rule.pixel)], -1)  # ONNX would swap the ends
    numbers = w.vector([_ALL if limit < 0 else limit]), *[w.vector([x], float32) for x in (rule.threshold, least)]
    found = node(w, "NonMaxSuppression", shape_only([-1, 3], int64), corners, as_type(scores, float32), *numbers)
    return [node(w, "Gather", shape_only(found._shape[:1], int64), found, w.scalar(at), axis=1) for at in range(3)]


def _rows(w: Writing, index: Tensor, *tables: Tensor) -> list[Tensor]:
    return [node(w, "Gather", shape_only([*index._shape, *x._shape[1:]], x.dtype), x, index) for x in tables]


@writes("survivors")
def _survivors(w: Writing, out: Tensor, boxes: Tensor, groups: Tensor | None, rule: Greedy, limit: Any) -> Tensor:
    count = boxes._shape[0]
    scores = ops.unsqueeze(as_type(count - _line(w, count), float32), 0)
    if groups is not None:
        kinds = node(w, "Unique", shape_only([-1], int64), groups := as_type(groups, int64))
        scores = scores * as_type(ops.unsqueeze(kinds, 1) == groups, float32)
    kept = _suppressed(w, ops.unsqueeze(boxes, 0), ops.unsqueeze(scores, 0), rule, 0, limit)[2]
    if groups is None:
        return kept
    (kept,) = _rows(w, _order(w, kept), kept)
    return kept if limit < 0 else node(w, "Slice", out, kept, starts=[0], ends=[limit])


def _competing(w: Writing, scores: Tensor, quota: Quota, class_axis: int) -> Tensor:
    """Scores with -inf for the background, and for what the quota of a class leaves out."""
    if quota.background >= 0:
        labels = w.write("arange", shape_only([scores._shape[class_axis], *[1] * (2 - class_axis)], int64))
        scores = ops.where(labels == quota.background, -math.inf, scores)
    if quota.per_class < 0:
        return scores
    best, places = top(w, scores, smallest(quota.per_class, scores._shape[2]), 2, True)
    return node(w, "ScatterElements", scores, w.write("full", scores, value=-math.inf), places, best, axis=2)


def _decayed(w: Writing, boxes: Tensor, scores: Tensor, quota: Quota, rule: Decay) -> list[Tensor]:
    """The image, class, box and lowered score of each survivor."""
    passing = ops.count_nonzero(scores > quota.threshold, 2)
    most = ops.reshape(ops.clip(ops.max(passing), 1), [1])
    shape = [*scores._shape[:2], fresh_size()]
    best, numbers = node(
        w, "TopK", (shape_only(shape, scores.dtype), shape_only(shape, int64)), scores, most, axis=2, largest=1
    )
    own = take_at(boxes, w.write("arange", shape_only([shape[0], 1, 1], int64)), numbers)
    left, upper, right, lower = [ops.unsqueeze(side, -1) for side in ops.unbind(own, -1)]

    def shared(low: Tensor, high: Tensor) -> Tensor:
        length = ops.minimum(high, ops.swapaxes(high, 2, 3)) - ops.maximum(low, ops.swapaxes(low, 2, 3))
        return ops.where(length < 0, 0.0, length + rule.pixel)

    area = ops.where((right < left) | (lower < upper), 0.0, (right - left + rule.pixel) * (lower - upper + rule.pixel))
    both, ranks = shared(left, right) * shared(upper, lower), _line(w, shape[2])
    overlaps = ops.where(
        (ops.unsqueeze(ranks, 1) > ranks) & (both > 0), both / (area + ops.swapaxes(area, 2, 3) - both), 0.0
    )
    worst = ops.unsqueeze(ops.amax(overlaps, 3), 2)
    parts = (1 - overlaps) / (1 - worst) if rule.sigma is None else ops.exp((worst**2 - overlaps**2) * rule.sigma)
    lowered = best * ops.amin(ops.where(parts < 1, parts, 1.0), 3)
    places = ops.unbind(ops.nonzero((best > quota.threshold) & (lowered > rule.threshold)), 1)
    return [*places[:2], take_at(numbers, *places), take_at(lowered, *places)]


@writes("detections")
def _detections(w: Writing, outs: Any, boxes: Tensor, scores: Tensor, counts: Any, quota: Quota, rule: Any) -> Any:
    if counts is not None:  # each class has boxes of its own, so classes take the place of images
        image_count, (box_count, class_count) = counts._shape[0], scores._shape
        ends, places = ops.unsqueeze(ops.cumsum(counts := as_type(counts, int64)), 1), _line(w, box_count)
        inside = (places < ends) & (places >= ends - ops.unsqueeze(counts, 1))
        table = _competing(w, ops.where(inside, ops.unsqueeze(ops.t(scores), 1), -math.inf), quota, 0)
        labels, images, numbers = _suppressed(
            w, ops.swapaxes(boxes, 0, 1), table, rule, quota.threshold, quota.per_image
        )
        values = take_at(scores, numbers, labels)
    else:
        (image_count, class_count, box_count), table = scores._shape, _competing(w, scores, quota, 1)
        if isinstance(rule, Decay):
            images, labels, numbers, values = _decayed(w, boxes, table, quota, rule)
        else:
            images, labels, numbers = _suppressed(w, boxes, table, rule, quota.threshold, quota.per_image)
            values = take_at(scores, images, labels, numbers)
    found = _rows(w, _order(w, values, descending=True), images, labels, numbers, values)
    found = _rows(w, _order(w, found[0]), *found)
    totals = ops.count_nonzero(ops.unsqueeze(_line(w, image_count), 1) == found[0], 1)
    if quota.per_image >= 0:
        ranks = _line(w, values._shape[0]) - take_at(ops.cumsum(totals) - totals, found[0])
        found = _rows(w, ops.nonzero(ranks < quota.per_image)[:, 0], *found)
        totals = ops.clip(totals, None, quota.per_image)
    if isinstance(rule, Greedy):
        keys = found[0] * class_count + found[1]
        found = _rows(w, _order(w, keys if counts is None else keys * box_count + found[2]), *found)
    images, labels, numbers, values = found
    corners = take_at(boxes, images, numbers) if counts is None else take_at(boxes, numbers, labels)
    rows = ops.concat([ops.stack([as_type(labels, values.dtype), values], 1), corners], 1)
    return (
        rows,
        ops.unsqueeze(images * box_count + numbers if counts is None else numbers * class_count + labels, 1),
        totals,
    )


@writes("proposals")
def _proposals(w: Writing, outs: Any, boxes: Tensor, scores: Tensor, usable: Tensor, rule: Greedy, limit: int) -> Any:
    """An image with no usable box gets one of zeros, which is the last candidate here."""
    image_count, count = scores._shape
    rows = pad(w, ops.concat([boxes, ops.unsqueeze(scores, -1)], -1), [(0, 0), (0, 1), (0, 0)])
    usable = ops.concat([usable, ~ops.any(usable, 1, keepdim=True)], 1)
    ranks = as_type(usable, float32) * as_type(count + 1 - _line(w, count + 1), float32)
    rule, limit = (rule, limit) if rule.threshold > 0 else (Greedy(1), -1)
    images, _, numbers = _suppressed(w, rows[..., :4], ops.unsqueeze(ranks, 1), rule, 0, limit)
    kept = take_at(rows, images, numbers)
    return kept[:, :4], kept[:, 4:], ops.count_nonzero(ops.unsqueeze(_line(w, image_count), 1) == images, 1)
