"""Losses that sum over every alignment of a sequence with its labels."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Tensor,
    all_below,
    arange_on,
    as_int,
    as_type,
    certainly,
    check_kind,
    differ,
    full_on,
    fused,
    invalid,
    op,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.activation import log_softmax
from paddle_adapter.nn.functional.loss.classification import at_labels, checked_labels
from paddle_adapter.nn.functional.padding import pad
from paddle_adapter.nn.functional.shared import reduced, scale_gradient, with_last_axis
from paddle_adapter.tensor.manipulation.positions import take_at

__all__ = ["ctc_loss", "rnnt_loss"]

_NEVER = -1e30  # the log of an impossible event; -inf would give NaN in gradients


def _shifted(x: Tensor, by: int, fill: float = _NEVER) -> Tensor:
    """Each row moved right."""
    return pad(x, [by, -by], value=fill)


def _lengths(lengths: Tensor, batch: int, least: int, most: int, what: str) -> Tensor:
    lengths = as_type(ops.flatten(lengths), int64)
    if lengths._shape[0] != batch:
        raise invalid(f"The {what} has {lengths._shape[0]} entries for a batch of {batch}")
    if not all_below(lengths - least if least else lengths, most + 1 - least):
        raise invalid(f"The {what} must lie in [{least}, {most}], but is {lengths.tolist()}")
    return lengths


def _used_labels(labels: Tensor, lengths: Tensor, classes: int, blank: int, name: str) -> Tensor:
    """The labels, with blanks for whatever pads them."""
    if blank < 0 or blank >= classes:
        raise invalid(f"The blank of {name} is {blank}, but there are {classes} classes")
    is_used = arange_on(labels._backend, labels._shape[1]) < with_last_axis(lengths)
    return checked_labels(ops.where(is_used, as_type(labels, int64), blank), classes, name)


def _from_the_first_state(like: Tensor, states: int) -> Tensor:
    return pad(full_on(like._backend, (like._shape[1], 1), 0, like.dtype), [0, states - 1], value=_NEVER)


@fused("ctc_loss", reads_result=False, like=lambda logits, *_, **__: logits.like(logits.shape[1:2]))
def _ctc_losses(logits: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor, *, blank: int) -> Tensor:
    """The loss of each sequence, or 0 if it is too short for its labels."""
    b, (steps, batch, _), count = logits._backend, logits._shape, 2 * labels._shape[1] + 1
    paired = reshaped(ops.stack([labels, full_on(b, labels._shape, blank, int64)], 2), (batch, count - 1))
    states, rows = pad(paired, [1, 0], value=blank), arange_on(b, batch)
    cannot_skip = states == _shifted(states, 2, blank)
    times = reshaped(arange_on(b, steps), (steps, 1, 1))
    log_probs = log_softmax(logits, -1, "float64")  # a masked class on every path would swamp float32
    emissions = ops.clip(take_at(log_probs, times, with_last_axis(rows), states), _NEVER)
    history = [_from_the_first_state(log_probs, count)]
    for emission in ops.unbind(emissions):
        ways = [history[-1], _shifted(history[-1], 1), ops.where(cannot_skip, _NEVER, _shifted(history[-1], 2))]
        history.append(ops.clip(ops.logsumexp(ops.stack(ways), 0) + emission, _NEVER))
    final = take_at(ops.stack(history), input_lengths, rows)
    likelihood = at_labels(ops.logsumexp(ops.stack([final, _shifted(final, 1)]), 0), 2 * label_lengths)
    return as_type(ops.where(likelihood < _NEVER / 2, 0, -likelihood), logits.dtype)


@op(aliases={"targets": "labels", "target_lengths": "label_lengths"})
def ctc_loss(
    log_probs: Tensor,
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    reduction: str = "mean",
    norm_by_times: bool = False,
    zero_infinity: bool = False,
) -> Tensor:
    """The CTC loss of logits [steps, batch, classes]; the mean first divides each by its number of labels.

    As on Paddle's CPU, a sequence too short for its labels has the loss 0, with or without `zero_infinity`.
    `norm_by_times` divides only the gradient by the number of steps.
    """
    check_kind("ctc_loss", log_probs, "f")
    shape = log_probs._shape
    if len(shape) != 3 or 0 in shape or labels.ndim != 2 or labels._shape[0] != shape[1]:
        raise invalid(f"ctc_loss takes [T, N, C] and [N, labels], not {list(shape)} and {list(labels._shape)}")
    input_lengths = _lengths(input_lengths, shape[1], 0, shape[0], "input_lengths of ctc_loss")
    label_lengths = _lengths(label_lengths, shape[1], 0, labels._shape[1], "label_lengths of ctc_loss")
    blank = as_int(blank, "The blank of ctc_loss")
    labels = _used_labels(labels, label_lengths, shape[2], blank, "ctc_loss")
    longest = as_int(ops.max(input_lengths), "The longest input")
    used = log_probs[: longest or 1] if certainly(2 * longest < shape[0]) else log_probs
    losses = _ctc_losses(widen(used), labels, input_lengths, label_lengths, blank=blank)
    if norm_by_times:
        losses = scale_gradient(losses, 1 / as_type(ops.clip(input_lengths, 1), losses.dtype))
    if reduction == "mean":
        losses = losses / as_type(ops.clip(label_lengths, 1), losses.dtype)
    return as_type(reduced(losses, reduction, "ctc_loss"), log_probs.dtype)


@fused("rnnt_loss", reads_result=False, like=lambda blanks, *_: blanks.like(blanks.shape[:1]))
def _rnnt_losses(blanks: Tensor, emits: Tensor, input_lengths: Tensor, label_lengths: Tensor) -> Tensor:
    """From the log probabilities [batch, steps, labels + 1] of a blank and of the next label."""
    b, (batch, steps, width) = blanks._backend, blanks._shape
    # Each diagonal of the lattice depends only on the one before, so it is one step of the loop.
    rows, columns = arange_on(b, batch), arange_on(b, width)
    times = reshaped(arange_on(b, steps + width - 1), (steps + width - 1, 1, 1)) - columns
    outside, spots = (times < 0) | (times >= steps), (with_last_axis(rows), ops.clip(times, 0, steps - 1), columns)
    blanks, emits = (ops.where(outside, _NEVER, ops.clip(take_at(x, *spots), _NEVER)) for x in (blanks, emits))
    reached, after_blank = _from_the_first_state(blanks, width), []
    for blank, emit in zip(ops.unbind(blanks), ops.unbind(emits)):
        after_blank.append(reached + blank)
        reached = ops.logsumexp(ops.stack([after_blank[-1], _shifted(reached + emit, 1)]), 0)
    return -take_at(ops.stack(after_blank), input_lengths + label_lengths - 1, rows, label_lengths)


@op
def rnnt_loss(
    input: Tensor,
    label: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    fastemit_lambda: float = 0.001,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The transducer loss of log probabilities [batch, steps, labels + 1, classes].

    FastEmit leaves the loss alone, and multiplies the gradient of the labels by `1 + fastemit_lambda`.
    """
    check_kind("rnnt_loss", input, "f")
    shape, b = input._shape, input._backend
    if len(shape) != 4 or differ(label._shape, (shape[0], shape[2] - 1)):
        raise invalid(f"rnnt_loss takes [N, T, U + 1, C] and [N, U], not {list(shape)} and {list(label._shape)}")
    input_lengths = _lengths(input_lengths, shape[0], 1, shape[1], "input_lengths of rnnt_loss")
    label_lengths = _lengths(label_lengths, shape[0], 0, shape[2] - 1, "label_lengths of rnnt_loss")
    blank = as_int(blank, "The blank of rnnt_loss")
    labels = pad(_used_labels(label, label_lengths, shape[3], blank, "rnnt_loss"), [0, 1], value=blank)
    classes = ops.unsqueeze(ops.stack([full_on(b, labels._shape, blank, int64), labels]), 2)
    grid = [reshaped(arange_on(b, shape[axis]), (shape[axis], *[1] * (2 - axis))) for axis in range(3)]
    blanks, emits = ops.unbind(widen(take_at(input, *grid, classes)))
    emits = scale_gradient(emits, full_on(b, (), 1 + fastemit_lambda, emits.dtype))
    losses = _rnnt_losses(blanks, emits, input_lengths, label_lengths)
    return as_type(reduced(losses, reduction, "rnnt_loss"), input.dtype)
