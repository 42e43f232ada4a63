"""Non-maximum suppression of (left, top, right, bottom) boxes."""

from typing import NamedTuple

import numpy as np

from paddle_backends.extras import extra, on_host
from paddle_backends.protocol import Array, Backend

_BLOCK = 128


class Greedy(NamedTuple):
    """A box goes if a kept one overlaps it by over `threshold`. Each kept box multiplies one over 0.5 by `eta`."""

    threshold: float
    pixel: int = 0
    """1 if a box includes the pixels at its right and bottom coordinates."""
    eta: float = 1.0


class Decay(NamedTuple):
    """Overlaps lower a box's score, linearly if `sigma` is None. The box goes unless that stays over `threshold`."""

    threshold: float
    pixel: int
    sigma: float | None


class Quota(NamedTuple):
    """Which scores compete, and how many at most (negative for all) for each class and for each image."""

    threshold: float
    background: int
    per_class: int
    per_image: int


def _measured(boxes: np.ndarray, pixel: int) -> np.ndarray:
    """Five rows: the coordinates and the area."""
    width, height = boxes[:, 2] - boxes[:, 0], boxes[:, 3] - boxes[:, 1]
    return np.stack([*boxes.T, (width + pixel) * (height + pixel) * (np.minimum(width, height) >= 0)])


def _overlaps(first: np.ndarray, second: np.ndarray, pixel: int) -> np.ndarray:
    """The intersection over union of each measured box of `first` with each of `second`; NaN for two empty ones."""
    first, sides = first[..., None], []
    for axis in (0, 1):
        side = np.minimum(first[axis + 2], second[axis + 2])
        side -= np.maximum(first[axis], second[axis])
        sides.append((side + pixel) * (side >= 0) if pixel else np.maximum(side, 0, out=side))
    shared = np.multiply(*sides, out=sides[0])
    union = np.add(first[4], second[4], out=sides[1])
    union -= shared
    shared /= union
    return shared


def _greedy(boxes: np.ndarray, groups: np.ndarray | None, rule: Greedy, limit: int) -> np.ndarray:
    """The first `limit` survivors, where earlier boxes suppress later ones of their group."""
    threshold, limit = rule.threshold, len(boxes) if limit < 0 else limit
    if groups is not None and len(groups) and rule.eta < 1 and threshold > 0.5:  # each group has its own threshold
        members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
        return np.sort(np.concatenate([at[_greedy(boxes[at], None, rule, limit)] for at in members]))[:limit]
    measured, kept, done = _measured(boxes, rule.pixel), np.empty(0, np.int64), 0

    def clashes(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        close = _overlaps(measured.take(first, 1), measured.take(second, 1), rule.pixel) > threshold
        return close if groups is None else close & (groups[first, None] == groups[second])

    while done < len(boxes) and len(kept) < limit:
        adapts = rule.eta < 1 and threshold > 0.5
        block = np.arange(done, done := min(done + (1 if adapts else _BLOCK), len(boxes)))
        rivals = kept if groups is None else kept[groups[kept] >= groups[block].min()]
        for first in range(0, len(rivals), 4 * _BLOCK):
            block = block[~clashes(block, rivals[first : first + 4 * _BLOCK]).any(1)]
        within, alive = np.triu(clashes(block, block), 1), np.ones(len(block), bool)
        for row in np.flatnonzero(within.any(1)).tolist():
            if alive[row]:
                alive[within[row]] = False
        kept = np.concatenate([kept, block[alive]])
        if adapts and len(block):
            threshold *= rule.eta
    return kept[:limit]


def _survivors(boxes: np.ndarray, groups: np.ndarray | None = None, *, rule: Greedy, limit: int) -> np.ndarray:
    if groups is None or 0 <= limit <= 8 * _BLOCK:
        return _greedy(boxes, groups, rule, limit)
    order = np.argsort(groups, kind="stable")  # then a block meets only the boxes of its own groups
    return np.sort(order[_greedy(boxes[order], groups[order], rule, -1)])[: None if limit < 0 else limit]


@extra
def surviving_boxes(b: Backend, boxes: Array, groups: Array | None, rule: Greedy, limit: int) -> Array:
    """The positions of the first `limit` (if negative, all) boxes that no earlier one of their group suppresses."""
    return on_host(b, _survivors, boxes, *([] if groups is None else [groups]), rule=rule, limit=limit)


def _best_first(scores: np.ndarray, limit: int) -> np.ndarray:
    """The positions of the `limit` highest scores, the earlier first among equals."""
    if not 0 < limit < len(scores) // 2:
        return np.argsort(-scores, kind="stable")[: None if limit < 0 else limit]
    contenders = np.flatnonzero(~(scores < -np.partition(-scores, limit - 1)[limit - 1]))
    return contenders[np.argsort(-scores[contenders], kind="stable")[:limit]]


def _decayed(boxes: np.ndarray, rule: Decay) -> np.ndarray:
    measured = _measured(boxes, rule.pixel)
    overlaps = np.triu(np.fmax(_overlaps(measured, measured, rule.pixel), 0), 1)
    own = overlaps.max(0)[:, None]  # a box that is itself suppressed suppresses less
    if rule.sigma is None:
        return np.fmin.reduce((1 - overlaps) / (1 - own), 0, initial=1)
    return np.exp(((own * own - overlaps * overlaps) * rule.sigma).min(0, initial=0))


def _detect(boxes: np.ndarray, scores: np.ndarray, quota: Quota, rule: Greedy | Decay) -> tuple[np.ndarray, ...]:
    """The class, box number and score of each detection in one image, best first, from arrays by class and box."""
    passes = scores > quota.threshold
    if 0 <= quota.background < len(scores):
        passes[quota.background] = False
    if quota.per_class >= 0:
        for label in np.flatnonzero(np.count_nonzero(passes, 1) > quota.per_class):
            passes[label] = False
            passes[label, _best_first(np.fmax(scores[label], -np.inf), quota.per_class)] = True
    labels, numbers = np.divmod(np.flatnonzero(passes), max(scores.shape[1], 1))
    values = scores[labels, numbers]
    if isinstance(rule, Greedy):
        # The best few usually fill the quota, and then the others need no sorting.
        for count in (16 * quota.per_image, -1):
            order = _best_first(values, count)
            kept = order[
                _survivors(boxes[labels[order], numbers[order]], labels[order], rule=rule, limit=quota.per_image)
            ]
            if len(kept) == quota.per_image or len(order) == len(values):
                break
    else:
        for members in np.split(np.arange(len(labels)), np.flatnonzero(np.diff(labels)) + 1):
            if len(members) > 1:
                members = members[_best_first(values[members], -1)]
                values[members] *= _decayed(boxes[labels[members], numbers[members]], rule)
        kept = _best_first(values, quota.per_image)
        kept = kept[values[kept] > rule.threshold]
    return labels[kept], numbers[kept], values[kept]


def _detections(
    boxes: np.ndarray, scores: np.ndarray, per_image: np.ndarray | None = None, *, quota: Quota, rule: Greedy | Decay
) -> tuple[np.ndarray, ...]:
    if per_image is None:
        images = [(np.broadcast_to(own, (scores.shape[1], *own.shape)), table) for own, table in zip(boxes, scores)]
    elif per_image.sum() != len(boxes) or (per_image < 0).any():
        raise ValueError(f"(InvalidArgument) The counts {per_image.tolist()} do not add up to the {len(boxes)} boxes")
    else:
        ends = per_image.cumsum()[:-1]
        images = [(own.swapaxes(0, 1), table.T) for own, table in zip(np.split(boxes, ends), np.split(scores, ends))]
    rows, positions, first = [np.empty((0, 6), boxes.dtype)], [np.empty(0, np.int64)], 0
    for own, table in images:
        labels, numbers, values = _detect(own, table, quota, rule)
        if isinstance(rule, Greedy):
            order = np.lexsort((labels,) if per_image is None else (numbers, labels))
            labels, numbers, values = labels[order], numbers[order], values[order]
        rows.append(np.column_stack([labels.astype(boxes.dtype), values, own[labels, numbers]]))
        positions.append(first + numbers if per_image is None else (first + numbers) * len(table) + labels)
        first += table.shape[1]
    counts = np.array([len(part) for part in rows[1:]], np.int32)
    return np.concatenate(rows), np.concatenate(positions).astype(np.int32)[:, None], counts


@extra
def detections(
    b: Backend, boxes: Array, scores: Array, per_image: Array | None, quota: Quota, rule: Greedy | Decay
) -> tuple[Array, ...]:
    """Rows of (class, score, box), their positions among the boxes, and their number in each image.

    Boxes are [image, box, 4] with scores [image, class, box], or with `per_image`, [box, class, 4] and [box, class].
    """
    return on_host(b, _detections, boxes, scores, *([] if per_image is None else [per_image]), quota=quota, rule=rule)


def _proposals(
    boxes: np.ndarray, scores: np.ndarray, usable: np.ndarray, rule: Greedy, limit: int
) -> tuple[np.ndarray, ...]:
    parts = [np.empty((0, 5), boxes.dtype)]
    for rows, allowed in zip(np.concatenate([boxes, scores[..., None]], -1), usable):
        rows = rows[allowed] if allowed.any() else np.zeros((1, 5), boxes.dtype)
        parts.append(rows[_greedy(rows[:, :4], None, rule, limit)] if rule.threshold > 0 else rows)
    joined = np.concatenate(parts)
    return joined[:, :4].copy(), joined[:, 4:].copy(), np.array([len(part) for part in parts[1:]], np.int32)


@extra
def proposals(b: Backend, boxes: Array, scores: Array, usable: Array, rule: Greedy, limit: int) -> tuple[Array, ...]:
    """The survivors among each image's usable boxes, their scores and their counts. An image with none gets zeros."""
    return on_host(b, _proposals, boxes, scores, usable, rule=rule, limit=limit)
