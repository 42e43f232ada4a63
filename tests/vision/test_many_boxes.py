"""Suppression sifts long lists of boxes in blocks, which grow while few boxes get through."""

import numpy as np
import pytest

import paddle


def one_by_one(boxes, groups, threshold):
    areas, alive, kept = (boxes[:, 2:] - boxes[:, :2]).prod(1), np.ones(len(boxes), bool), []
    while alive.any():
        kept.append(best := alive.argmax())
        sides = np.minimum(boxes[:, 2:], boxes[best, 2:]) - np.maximum(boxes[:, :2], boxes[best, :2])
        shared = sides.clip(0).prod(1)
        alive &= (shared / (areas + areas[best] - shared) <= threshold) | (groups != groups[best])
    return kept


@pytest.mark.parametrize("classes", [1, 3])
def test_a_crowd_followed_by_scattered_boxes(classes):
    rng = np.random.default_rng(0)
    corners = np.vstack([rng.random((9000, 2)), rng.random((1500, 2)) * 60, rng.random((3000, 2)) * 2])
    boxes, groups = np.hstack([corners, corners + 0.5 + rng.random(corners.shape)]), rng.integers(0, classes, 13_500)
    by_class = (None, paddle.to_tensor(groups), [0, 1, 2]) if classes > 1 else ()
    assert paddle.vision.ops.nms(paddle.to_tensor(boxes), 0.2, *by_class).tolist() == one_by_one(boxes, groups, 0.2)
