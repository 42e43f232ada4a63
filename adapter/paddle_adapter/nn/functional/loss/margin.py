"""Losses that ask for a margin between scores or distances."""

from __future__ import annotations

from collections.abc import Callable

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, any_true, arange_on, as_factor, as_type, full_on, invalid, op
from paddle_adapter.core.blame import checked
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.curves import relu
from paddle_adapter.nn.functional.distance import pairwise_distance
from paddle_adapter.nn.functional.loss.classification import at_labels, checked_labels, cross_entropy
from paddle_adapter.nn.functional.shared import check_same_shape, reduced, with_last_axis
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, take_at

__all__ = [
    "cosine_embedding_loss", "hinge_embedding_loss", "margin_ranking_loss", "multi_label_margin_loss",
    "multi_margin_loss", "npair_loss", "triplet_margin_loss", "triplet_margin_with_distance_loss",
]  # fmt: skip


def _by_sign(label: Tensor, for_similar: Tensor, for_dissimilar: Tensor) -> Tensor:
    return ops.where(label == 1, for_similar, ops.where(label == -1, for_dissimilar, 0))


@op
def margin_ranking_loss(
    input: Tensor, other: Tensor, label: Tensor, margin: float = 0.0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`max(0, margin - label * (input - other))`, for labels of 1 and -1."""
    return reduced(relu((other - input) * label + as_factor(margin, "margin")), reduction, "margin_ranking_loss")


@op
def hinge_embedding_loss(
    input: Tensor, label: Tensor, margin: float = 1.0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The distance `input` where the label is 1, and `max(0, margin - input)` where it is -1."""
    hinges = relu(as_factor(margin, "margin") - input)
    return reduced(_by_sign(label, input, hinges), reduction, "hinge_embedding_loss")


@op
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, label: Tensor, margin: float = 0, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`1 - cos` where the label is 1, and `max(0, cos - margin)` where it is -1."""
    check_same_shape("cosine_embedding_loss", input1, input2)
    if label.ndim != 1 or input1.ndim > 2:
        raise invalid(f"cosine_embedding_loss takes [N, D] and [N], not {list(input1._shape)} and {list(label._shape)}")
    first, second = (ops.sqrt(ops.sum(x * x, -1) + 1e-11) for x in (input1, input2))
    cosines = ops.sum(input1 * input2, -1) / (first * second)
    hinges = relu(cosines - as_factor(margin, "margin"))
    return reduced(_by_sign(label, 1 - cosines, hinges), reduction, "cosine_embedding_loss")


@op
def _triplet_hinge(near: Tensor, far: Tensor, margin: float, reduction: str) -> Tensor:
    if margin < 0:
        raise invalid(f"A triplet loss needs a margin of 0 or more, but got {margin}")
    if any_true((near < 0) | (far < 0)):
        raise invalid("The distance function of a triplet loss gave a negative distance")
    return reduced(ops.clip(near - far + margin, 0), reduction, "a triplet loss")


@checked
def triplet_margin_with_distance_loss(
    input: Tensor,
    positive: Tensor,
    negative: Tensor,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, d(input, positive) - d(input, negative) + margin)`; with `swap`, `positive` may be the nearer."""
    # Not an op, since the distance function may hold parameters that a program must see.
    check_same_shape("A triplet loss", input, positive, negative)
    distance = pairwise_distance if distance_function is None else distance_function
    near, far = distance(input, positive), distance(input, negative)
    return _triplet_hinge(near, ops.minimum(far, distance(positive, negative)) if swap else far, margin, reduction)


@op
def triplet_margin_loss(
    input: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    epsilon: float = 1e-6,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The triplet loss under the p-norm distance."""
    return triplet_margin_with_distance_loss(
        input, positive, negative, lambda x, y: pairwise_distance(x, y, p, epsilon), margin, swap, reduction
    )


@op
def multi_margin_loss(
    input: Tensor,
    label: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, margin - input[label] + input[c]) ** p`, summed over the other classes and divided by all."""
    labels = ops.flatten(label)
    if input.ndim != 2 or labels._shape[0] != input._shape[0]:
        raise invalid(f"multi_margin_loss takes [N, C] and [N], not {list(input._shape)} and {list(label._shape)}")
    classes = input._shape[1]
    if weight is not None and weight._shape[0] != classes:
        raise invalid(f"multi_margin_loss has {classes} classes, but a weight of shape {list(weight._shape)}")
    labels = checked_labels(labels, classes, "multi_margin_loss")
    hinges = relu(input + with_last_axis(margin - at_labels(input, labels))) ** p
    losses = ops.mean(ops.where(arange_on(input._backend, classes) == with_last_axis(labels), 0, hinges), 1)
    losses = losses if weight is None else losses * take_at(ops.flatten(weight), labels)
    return reduced(losses, reduction, "multi_margin_loss")


@op
def multi_label_margin_loss(input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None) -> Tensor:
    """The hinge between each class that a row of `label` lists, up to its first -1, and each that it does not."""
    if input.ndim != 2 or label.ndim != 2:
        raise invalid(f"multi_label_margin_loss takes matrices, not {list(input._shape)} and {list(label._shape)}")
    b, (count, classes) = input._backend, input._shape
    targets = checked_labels(label, classes, "multi_label_margin_loss", -1)
    rows, columns = ops.nonzero(ops.cumsum(as_type(label == -1, int64), 1) == 0).unbind(1)
    targets = take_at(targets, rows, columns)
    is_target = add_at_zeros(full_on(b, rows._shape, 1, int64), rows, targets, shape=(count, classes)) > 0
    hinges = relu(take_at(input, rows) + with_last_axis(1 - take_at(input, rows, targets)))
    totals = add_at_zeros(ops.sum(ops.where(take_at(is_target, rows), 0, hinges), 1), rows, shape=(count,))
    return reduced(totals / classes, reduction, "multi_label_margin_loss")


@op
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: float = 0.002) -> Tensor:
    """The cross entropy of all anchor-positive similarities against equal labels, with an L2 penalty."""
    if 0 in anchor._shape or 0 in positive._shape:
        raise invalid(f"npair_loss needs embeddings, but got {list(anchor._shape)} and {list(positive._shape)}")
    labels = ops.flatten(labels)
    matches = as_type(with_last_axis(labels) == labels, anchor.dtype)
    similarities = ops.matmul(anchor, positive, transpose_y=True)
    entropy = cross_entropy(similarities, matches / ops.sum(matches, 1, keepdim=True), soft_label=True)
    return entropy + (ops.mean(ops.sum(anchor * anchor, 1)) + ops.mean(ops.sum(positive * positive, 1))) * (l2_reg / 4)
