"""Losses on a distribution over classes."""

from __future__ import annotations

import math
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Tensor,
    all_below,
    arange_on,
    as_axis,
    as_int,
    as_type,
    check_kind,
    differ,
    fused,
    invalid,
    no_kernel,
    op,
    out_of_range,
    reshaped,
    summed,
    to_host,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.input import one_hot
from paddle_adapter.nn.functional.shared import (
    REDUCTIONS,
    check_reduction,
    check_single_process,
    reduced,
    with_last_axis,
)
from paddle_adapter.tensor.manipulation.positions import take_along, take_at
from paddle_adapter.tensor.softmax import normalised

__all__ = ["cross_entropy", "dice_loss", "margin_cross_entropy", "nll_loss", "softmax_with_cross_entropy"]


def checked_labels(
    labels: Tensor, classes: int, name: str, ignore_index: int | None = None, error: Any = invalid
) -> Tensor:
    """int64 labels that are all classes: 0 stands in for `ignore_index`."""
    labels = as_type(labels, int64)
    if ignore_index is not None:
        labels = labels * as_type(labels != ignore_index, int64)
    if not all_below(labels, classes):
        wrong = to_host(labels[(labels < 0) | (labels >= classes)])[0]
        raise error(f"{name} got the label {wrong}, but there are {classes} classes")
    return labels


def at_labels(rows: Tensor, labels: Tensor) -> Tensor:
    """`rows[n, labels[n]]` for each `n`."""
    return take_at(rows, arange_on(rows._backend, rows._shape[0]), labels)


def _label_shape(shape: tuple[int, ...], given: tuple[int, ...], axis: int, name: str) -> tuple[int, ...]:
    """The shape of the scores without `axis`. Hard labels have it, or keep that axis at length 1."""
    others = (*shape[:axis], *shape[axis + 1 :])
    if differ(given, (*shape[:axis], 1, *shape[axis + 1 :]) if len(given) == len(shape) else others):
        raise invalid(
            f"{name} needs labels of shape {list(others)} for scores of shape {list(shape)} with the classes on "
            f"axis {axis}, but got {list(given)}. Probabilities as labels need cross_entropy's soft_label=True."
        )
    return others


def _as_rows(scores: Tensor, label: Tensor, axis: int, name: str) -> tuple[Tensor, Tensor]:
    """The scores as [N, classes], and their hard labels as [N]."""
    shape, given = scores._array.shape, label._array.shape
    if axis == 1 and len(shape) == 2 and given == (shape[0],):
        return scores, label
    count = math.prod(_label_shape(shape, given, axis, name))
    last = scores if axis == len(shape) - 1 else ops.moveaxis(scores, axis, -1)
    return reshaped(last, (count, shape[axis])), reshaped(label, (count,))


def _picked_losses(log_probs: Tensor, labels: Tensor, ignore_index: int, name: str, error: Any) -> Tensor:
    """Of [N, classes, ...] and [N, ...]."""
    classes = checked_labels(labels, log_probs._shape[1], name, ignore_index, error)
    picked = take_along(log_probs, ops.unsqueeze(classes, 1), axis=1)
    return ops.where(labels == ignore_index, 0, -reshaped(picked, labels._shape))


def _like_losses(logits: Array, labels: Array, *, ignore_index: int, scale: float | None = 1.0) -> Array:
    return logits.like(logits.shape[:1] if scale is None else ())


@fused("cross_entropy", reads_result=False, like=_like_losses)
def _cross_entropy(logits: Tensor, labels: Tensor, *, ignore_index: int, scale: float | None) -> Tensor:
    """Of float32 or float64 [N, classes] and int64 [N]: the loss of each row, or their sum times `scale`."""
    losses = _picked_losses(normalised(logits, 1, log=True), labels, ignore_index, "cross_entropy", out_of_range)
    return losses if scale is None else summed(losses, axes=(0,)) * scale


@fused("mean_cross_entropy", like=_like_losses)
def _mean_cross_entropy(logits: Tensor, labels: Tensor, *, ignore_index: int) -> Tensor:
    """The mean over the labels that are not ignored."""
    count = int(labels._backend.xp.count_nonzero(labels._array != ignore_index))
    return _cross_entropy(logits, labels, ignore_index=ignore_index, scale=1 / (count or 1))


def _row_weights(weight: Tensor | None, rows: Tensor, labels: Tensor, ignore_index: int, name: str) -> Tensor:
    """How much each row counts: 0 if it is ignored, or else 1 or the weight of its class."""
    counted = as_type(labels != ignore_index, rows.dtype)
    if weight is None:
        return counted
    _check_weight(weight, rows._shape[1], name)
    classes = checked_labels(labels, rows._shape[1], name, ignore_index)
    return counted * as_type(take_at(ops.flatten(weight), classes), rows.dtype)


def _check_weight(weight: Tensor, classes: int, name: str) -> None:
    if math.prod(weight._shape) != classes:
        raise invalid(f"{name} has {classes} classes, but a weight of shape {list(weight._shape)}")


def _weighted_mean(losses: Tensor, weights: Tensor) -> Tensor:
    total = ops.sum(weights)
    return ops.sum(losses) / ops.where(total == 0, 1, total)


def _log_probabilities(scores: Tensor, axis: int, use_softmax: bool) -> Tensor:
    if use_softmax:
        return normalised(scores, axis, log=True)
    is_zero = scores == 0
    return ops.where(is_zero, -1e20, ops.log(ops.where(is_zero, 1, scores)))


def _soft_cross_entropy(
    log_probs: Tensor, targets: Tensor, weight: Tensor | None, axis: int, smoothing: float
) -> tuple[Tensor, Tensor | None]:
    """The losses, with `axis` kept at length 1, and the weights that they carry."""
    shape = log_probs._shape
    if differ(shape, targets._shape):
        raise invalid(f"cross_entropy needs soft labels of shape {list(shape)}, but got {list(targets._shape)}")
    targets = as_type(targets, log_probs.dtype)
    if smoothing:
        targets = targets * (1 - smoothing) + smoothing / shape[axis]
    # A masked class has the log probability -inf, which a target of 0 must cancel.
    losses = -summed(targets * ops.clip(log_probs, -1e30), axes=(axis,), keepdim=True)
    if weight is None:
        return losses, None
    _check_weight(weight, shape[axis], "cross_entropy")
    by_class = reshaped(as_type(weight, targets.dtype), (shape[axis], *[1] * (len(shape) - axis - 1)))
    weights = summed(targets * by_class, axes=(axis,), keepdim=True)
    return losses * weights, weights


@op
def cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    soft_label: bool = False,
    axis: int = -1,
    use_softmax: bool = True,
    label_smoothing: float = 0.0,
    name: str | None = None,
) -> Tensor:
    """The cross entropy of logits, or without `use_softmax` probabilities, whose classes lie along `axis`.

    As in Paddle, the mean counts ignored rows when `ignore_index` is negative and there is no `weight`. `label` holds
    class numbers, with the class axis absent or of length 1; or with `soft_label`, a probability for each class.
    `weight` has a factor for each class. `reduction` is "mean", "sum" or "none".

    >>> logits = paddle.zeros([2, 2])
    >>> paddle.nn.functional.cross_entropy(logits, paddle.to_tensor([0, 1])).item()
    0.6931...
    >>> paddle.nn.functional.cross_entropy(logits, paddle.to_tensor([0, -100])).item()
    0.3465...
    """
    dtype, shape = input.dtype, input._array.shape
    if dtype.is_half:
        settings = ignore_index, reduction, soft_label, axis, use_softmax, label_smoothing
        return as_type(cross_entropy(widen(input), label, weight, *settings), dtype)
    if dtype.kind != "f":
        raise no_kernel("cross_entropy", dtype)
    if reduction not in REDUCTIONS:
        check_reduction(reduction, "cross_entropy")
    if not shape:
        raise invalid("cross_entropy needs an axis of classes, but the input is 0-D")
    axis = len(shape) - 1 if axis == -1 else as_axis(axis, len(shape), "cross_entropy")
    if not 0 <= label_smoothing <= 1:
        raise invalid(f"cross_entropy needs a label_smoothing between 0 and 1, but got {label_smoothing}")
    ignore_index = as_int(ignore_index, "ignore_index")
    if soft_label and ignore_index > 0:
        raise invalid(f"cross_entropy cannot use ignore_index={ignore_index} with soft labels")

    if (soft_label and not label_smoothing) or (label_smoothing and not differ(shape, label._shape)):
        log_probs = _log_probabilities(input, axis, use_softmax)
        losses, weights = _soft_cross_entropy(log_probs, label, weight, axis, label_smoothing)
    else:
        rows, labels = _as_rows(input, label, axis, "cross_entropy")
        labels, weights = labels if labels.dtype is int64 else as_type(labels, int64), None
        is_plain = use_softmax and not label_smoothing and 0 not in shape
        if is_plain and weight is None and reduction != "none":
            if reduction == "mean" and ignore_index >= 0:
                return _mean_cross_entropy(rows, labels, ignore_index=ignore_index)
            scale = 1 / labels._array.shape[0] if reduction == "mean" else 1.0
            return _cross_entropy(rows, labels, ignore_index=ignore_index, scale=scale)
        if is_plain:
            losses = _cross_entropy(rows, labels, ignore_index=ignore_index, scale=None)
        else:
            log_probs = _log_probabilities(rows, 1, use_softmax)
            losses = _picked_losses(log_probs, labels, ignore_index, "cross_entropy", out_of_range)
        if weight is not None or ignore_index >= 0 or label_smoothing:
            weights = _row_weights(weight, rows, labels, ignore_index, "cross_entropy")
            if label_smoothing:
                counted = as_type(labels != ignore_index, dtype)
                losses = losses * (1 - label_smoothing) - ops.mean(log_probs, 1) * label_smoothing
                average = 1 if weight is None else as_type(ops.mean(weight), dtype)
                weights = weights * (1 - label_smoothing) + counted * average * label_smoothing
            losses = losses * weights
            weights = None if weight is None and ignore_index < 0 else weights
        losses = reshaped(losses, (*shape[:axis], 1, *shape[axis + 1 :]) if label_smoothing else label._shape)
    if reduction == "mean" and weights is not None and 0 not in shape:
        return _weighted_mean(losses, weights)
    return reduced(losses, reduction, "cross_entropy")


@op
def softmax_with_cross_entropy(
    logits: Tensor,
    label: Tensor,
    soft_label: bool = False,
    ignore_index: int = -100,
    numeric_stable_mode: bool = True,
    return_softmax: bool = False,
    axis: int = -1,
) -> Tensor | tuple[Tensor, Tensor]:
    """The unreduced `cross_entropy`, with `axis` kept at length 1. It is always computed the stable way."""
    if label.ndim == logits.ndim - 1:
        label = ops.unsqueeze(label, axis)
    losses = cross_entropy(logits, label, None, -100 if soft_label else ignore_index, "none", soft_label, axis)
    return (losses, normalised(logits, axis)) if return_softmax else losses


@fused("nll_loss", reads_result=False, read_for={"log_probs": ["weight"]})
def _nll(log_probs: Tensor, labels: Tensor, weight: Tensor | None, *, ignore_index: int, reduction: str) -> Tensor:
    """Of float32 or float64 [N, classes, ...] and int64 [N, ...]."""
    losses = _picked_losses(log_probs, labels, ignore_index, "nll_loss", invalid)
    weights = _row_weights(weight, log_probs, labels, ignore_index, "nll_loss")
    losses = losses if weight is None else losses * weights
    return _weighted_mean(losses, weights) if reduction == "mean" else reduced(losses, reduction, "nll_loss")


@op
def nll_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log probability of each label, with the classes on axis 1. The mean leaves out ignored rows."""
    check_kind("nll_loss", input, "f")
    if input.ndim < 2:
        raise invalid(f"nll_loss needs 2 or more dimensions, but got the shape {list(input._shape)}")
    shape, labels, ignore_index = input._shape, as_type(label, int64), as_int(ignore_index, "ignore_index")
    if labels._shape != (shape[0], *shape[2:]):
        labels = reshaped(labels, _label_shape(shape, label._shape, 1, "nll_loss"))
    return as_type(_nll(widen(input), labels, weight, ignore_index=ignore_index, reduction=reduction), input.dtype)


@op
def margin_cross_entropy(
    logits: Tensor,
    label: Tensor,
    margin1: float = 1.0,
    margin2: float = 0.5,
    margin3: float = 0.0,
    scale: float = 64.0,
    group: Any = None,
    return_softmax: bool = False,
    reduction: str | None = "mean",
) -> Tensor | tuple[Tensor, Tensor]:
    """The ArcFace family: the cosine of each label becomes `cos(margin1 * angle + margin2) - margin3`."""
    check_single_process(group, "margin_cross_entropy")
    rows, labels = _as_rows(widen(logits), label, logits.ndim - 1, "margin_cross_entropy")
    labels = checked_labels(labels, rows._shape[1], "margin_cross_entropy")
    cosines = at_labels(rows, labels)
    if (margin1, margin2) != (1, 0):
        cosines = ops.cos(ops.acos(ops.clip(cosines, -1, 1)) * margin1 + margin2)
    is_label = arange_on(rows._backend, rows._shape[1]) == with_last_axis(labels)
    scores = reshaped(ops.where(is_label, with_last_axis(cosines - margin3), rows) * scale, logits._shape)
    losses = cross_entropy(scores, reshaped(labels, (*logits._shape[:-1], 1)), reduction=reduction or "none")
    losses = as_type(losses, logits.dtype)
    return (losses, as_type(normalised(scores, -1), logits.dtype)) if return_softmax else losses


@op
def dice_loss(input: Tensor, label: Tensor, epsilon: float = 1e-5, name: str | None = None) -> Tensor:
    """The mean over the batch of 1 minus the Dice overlap of probabilities [N, ..., C] and labels [N, ..., 1]."""
    if input.ndim < 2 or differ(label._shape, (*input._shape[:-1], 1)):
        raise AssertionError(
            f"dice_loss takes [N, ..., C] and [N, ..., 1], not {list(input._shape)} and {list(label._shape)}"
        )
    probabilities, axes = widen(input), tuple(range(1, input.ndim))
    truth = as_type(one_hot(ops.squeeze(label, -1), input._shape[-1]), probabilities.dtype)
    overlap, size = summed(probabilities * truth, axes=axes), summed(probabilities + truth, axes=axes)
    return as_type(ops.mean(1 - 2 * overlap / (size + epsilon)), input.dtype)
