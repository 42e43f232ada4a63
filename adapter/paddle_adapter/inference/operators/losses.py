"""Losses and metrics."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.incubate import identity_loss
from paddle_adapter.inference.operators.row import Row
from paddle_adapter.nn import functional as F


def _cross_entropy(x: Tensor, label: Tensor, *, use_softmax: bool, **settings: Any) -> Any:
    if not use_softmax:
        return x, F.cross_entropy(x, label, reduction="none", use_softmax=False, **settings)
    loss, softmax = F.softmax_with_cross_entropy(x, label, return_softmax=True, **settings)
    return softmax, loss


def _with_logits(x: Tensor, label: Tensor, pos_weight: Tensor | None, *, normalize: bool, ignore_index: int) -> Tensor:
    """`pos_weight` is already mixed with the labels, as 1 + label * (weight - 1)."""
    counted, miss = ops.trunc(label) != ignore_index, -F.log_sigmoid(x)
    loss = ops.where(counted, (1 - label) * x + (miss if pos_weight is None else miss * pos_weight), 0)
    return loss / ops.clip(ops.sum(counted, dtype=x.dtype), 1) if normalize else loss


def _check_one_rank(nranks: int) -> None:
    if nranks > 1:
        raise unsupported(f"The model shards its classes over {nranks} ranks; export it from one")


def _margin(logits: Tensor, label: Tensor, *, nranks: int, **margins: float) -> Any:
    _check_one_rank(nranks)
    loss, softmax = F.margin_cross_entropy(logits, label, **margins, group=False, return_softmax=True, reduction=None)
    return softmax, loss


def _class_centres(label: Tensor, *, num_classes: int, num_samples: int, nranks: int) -> Any:
    _check_one_rank(nranks)
    return F.class_center_sample(label, num_classes, num_samples, group=False)


def _ctc(x: Tensor, label: Tensor, lengths: Tensor, label_lengths: Tensor, **settings: Any) -> Tensor:
    return ops.unsqueeze(F.ctc_loss(x, label, lengths, label_lengths, reduction="none", **settings), -1)


def _accuracy(_: Tensor, best: Tensor, label: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    hits = ops.any(best == ops.reshape(label, [-1, 1]), 1)
    correct, total = ops.sum(hits, dtype="int32"), ops.cast(ops.numel(hits), "int32")
    return ops.cast(correct, "float32") / ops.cast(ops.clip(total, 1), "float32"), correct, total


ROWS = {
    "label_smooth": Row(F.label_smooth, "label prior_dist; epsilon"),
    "cross_entropy_with_softmax": Row(_cross_entropy, "input label; soft_label use_softmax ignore_index axis", 2),
    "bce_loss": Row(partial(F.binary_cross_entropy, reduction="none"), "input label"),
    "sigmoid_cross_entropy_with_logits": Row(_with_logits, "x label pos_weight; normalize ignore_index"),
    "huber_loss": Row(partial(F.smooth_l1_loss, reduction="none"), "input label; delta"),
    "kldiv_loss": Row(F.kl_div, "x label; reduction log_target"),
    "log_loss": Row(F.log_loss, "input label; epsilon"),
    "nll_loss": Row(F.nll_loss, "input label weight; ignore_index reduction"),
    "identity_loss": Row(identity_loss, "x; reduction"),
    "hsigmoid_loss": Row(F.hsigmoid_loss, "x label weight=w bias=bias path_table=path path_code=code; num_classes"),
    "margin_cross_entropy": Row(_margin, "logits label; nranks margin1 margin2 margin3 scale", 2),
    "class_center_sample": Row(_class_centres, "label; num_classes num_samples nranks", 2),
    "warpctc": Row(_ctc, "logits label logits_length labels_length; blank norm_by_times"),
    "warprnnt": Row(
        partial(F.rnnt_loss, reduction="none"), "input label input_lengths label_lengths; blank fastemit_lambda"
    ),
    "accuracy": Row(_accuracy, "x indices label", 3),
}
