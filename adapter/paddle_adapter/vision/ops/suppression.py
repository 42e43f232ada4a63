"""Non-maximum suppression of (left, top, right, bottom) boxes."""

from typing import NamedTuple

import numpy as np

from paddle_adapter.core import Array, Backend, invalid
from paddle_backends.extras import extra, on_host

_BLOCK = 256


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


class _Boxes:
    """Boxes, prepared for finding the pairs in one group whose intersection over union exceeds `least`."""

    def __init__(self, boxes: np.ndarray, groups: np.ndarray | None, pixel: int, least: float) -> None:
        corners = boxes.T.copy()
        sides = corners[2:] - corners[:2]
        area = (sides[0] + pixel) * (sides[1] + pixel) * (sides.min(0) >= 0)
        self.measures, self.groups, self.pixel = np.concatenate([corners, area[None]]), groups, pixel
        # Such boxes still meet when each side loses that share, which four comparisons can tell.
        margins = (sides + pixel) * (0.49 * least) if least >= 0 else -np.inf
        self.cores = np.concatenate([corners[:2] + margins, corners[2:] + pixel - margins])

    def overlaps(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, ...]:
        """The likely pairs, as places in `first` and in `second` (the earlier box), and their overlaps."""
        own, other = self.cores.take(first, 1)[..., None], self.cores.take(second, 1)
        near = own[0] <= other[2]
        near &= own[1] <= other[3]
        near &= own[2] >= other[0]
        near &= own[3] >= other[1]
        rows, columns = np.divmod(np.flatnonzero(near), max(len(second), 1))
        first, second = first[rows], second[columns]
        apply = (
            first > second if self.groups is None else (first > second) & (self.groups[first] == self.groups[second])
        )
        own, other = self.measures.take(first[apply], 1), self.measures.take(second[apply], 1)
        sides = np.minimum(own[2:4], other[2:4]) - np.maximum(own[:2], other[:2])
        shared = ((sides + self.pixel) * (sides >= 0)).prod(0)
        return rows[apply], columns[apply], shared / (own[4] + other[4] - shared)

    def unsuppressed(self, block: np.ndarray, rivals: np.ndarray, threshold: float) -> np.ndarray:
        """Those of `block` that no rival overlaps by over `threshold`. A long block meets the best few rivals first."""
        done, step = 0, 1 if len(block) > _BLOCK else 8 * _BLOCK
        while done < len(rivals) and len(block):
            later, _, overlaps = self.overlaps(block, rivals[done : done + step])
            block, done = np.delete(block, later[overlaps > threshold]), done + step
            step = min(4 * step, 8 * _BLOCK**2 // max(len(block), _BLOCK))
        return block


def _greedy(boxes: np.ndarray, groups: np.ndarray | None, rule: Greedy, limit: int) -> np.ndarray:
    """The first `limit` survivors, where earlier boxes suppress later ones of their group."""
    threshold, limit = float(rule.threshold), len(boxes) if limit < 0 else limit
    if groups is not None and len(groups) and rule.eta < 1 and threshold > 0.5:  # each group has its own threshold
        members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
        return np.sort(np.concatenate([at[_greedy(boxes[at], None, rule, limit)] for at in members]))[:limit]
    prepared = _Boxes(boxes, groups, rule.pixel, threshold if rule.eta >= 1 else min(threshold, 0.5 * float(rule.eta)))
    kept, done, span = np.empty(0, np.int64), 0, _BLOCK
    while done < len(boxes) and len(kept) < limit:
        adapts = rule.eta < 1 and threshold > 0.5
        block = np.arange(done, done := min(done + (1 if adapts else span), len(boxes)))
        rivals = kept if groups is None else kept[groups[kept] >= groups[block].min()]
        block = prepared.unsuppressed(block, rivals, threshold)
        if len(block) > _BLOCK:
            block, done, span = block[:_BLOCK], block[_BLOCK], _BLOCK
        elif len(block) < _BLOCK // 8 and not adapts:  # few get through, so more can be sifted at once
            span = min(2 * span, 32 * _BLOCK)
        later, earlier, overlaps = prepared.overlaps(block, block)
        clash, alive = overlaps > threshold, np.ones(len(block), bool)
        later, earlier = later[clash], earlier[clash]
        while len(later):  # each round settles at least one more box, and usually most
            before, alive = alive, np.ones(len(block), bool)
            alive[later[before[earlier]]] = False
            if (alive == before).all():
                break
        kept = np.concatenate([kept, block[alive]])
        if adapts and len(block):
            threshold *= float(rule.eta)
    return kept[:limit]


def _survivors(boxes: np.ndarray, groups: np.ndarray | None = None, *, rule: Greedy, limit: int) -> np.ndarray:
    if groups is None or 0 <= limit <= 4 * _BLOCK:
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


def _decay(boxes: np.ndarray, groups: np.ndarray, rule: Decay) -> np.ndarray:
    """What the earlier boxes of its group multiply each box's score by."""
    prepared, factors, most = (
        _Boxes(boxes, groups, rule.pixel, 0),
        np.ones_like(boxes[:, 0]),
        np.zeros_like(boxes[:, 0]),
    )
    order = np.argsort(groups, kind="stable")
    for first in range(0, len(boxes), _BLOCK):
        block = order[first : first + _BLOCK]
        rivals = order[np.searchsorted(groups, groups[block[0]], sorter=order) : first + _BLOCK]
        later, earlier, overlaps = prepared.overlaps(block, rivals)
        np.fmax.at(most, block[later], overlaps)
        own = most[rivals[earlier]]  # a box that is itself suppressed suppresses less
        parts = (1 - overlaps) / (1 - own) if rule.sigma is None else np.exp((own**2 - overlaps**2) * rule.sigma)
        np.fmin.at(factors, block[later], parts)
    return factors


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
    # Boxes affect only worse ones. So the best few usually fill the quota, and the others need no look.
    for count in (2 * quota.per_image, 16 * quota.per_image, -1):
        order = _best_first(values, count)
        groups, best = labels[order], values[order]
        if isinstance(rule, Greedy):
            kept = _survivors(boxes[groups, numbers[order]], groups, rule=rule, limit=quota.per_image)
        else:
            best *= _decay(boxes[groups, numbers[order]], groups, rule)
            kept = _best_first(best, quota.per_image)
            kept = kept[best[kept] > rule.threshold]
        if len(order) == len(values) or (len(kept) == quota.per_image and (best[kept] >= values[order[-1:]]).all()):
            break
    return groups[kept], numbers[order[kept]], best[kept]


def _detections(
    boxes: np.ndarray, scores: np.ndarray, per_image: np.ndarray | None = None, *, quota: Quota, rule: Greedy | Decay
) -> tuple[np.ndarray, ...]:
    if per_image is None:
        images = [(np.broadcast_to(own, (scores.shape[1], *own.shape)), table) for own, table in zip(boxes, scores)]
    elif per_image.sum() != len(boxes) or (per_image < 0).any():
        raise invalid(f"The counts {per_image.tolist()} do not add up to the {len(boxes)} boxes")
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
