"""Measures of a classifier's predictions, for one batch."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter import metric
from paddle_adapter.core import Tensor, as_type, certainly, invalid, op, unsupported
from paddle_adapter.core.dtypes import float64, int64
from paddle_adapter.tensor.manipulation.positions import add_at_zeros


def accuracy(
    input: Tensor, label: Tensor, k: int = 1, correct: Tensor | None = None, total: Tensor | None = None
) -> Tensor:
    """The share of rows whose label is among their `k` highest scores. `correct` and `total` get the counts."""
    return metric.accuracy(input, label, k, correct, total)


@op
def auc(
    input: Tensor,
    label: Tensor,
    curve: str = "ROC",
    num_thresholds: int = 2**12 - 1,
    topk: int = 1,
    slide_steps: int = 1,
    ins_tag_weight: Tensor | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """The area under the ROC curve of the last column, and the positives and negatives at each threshold.

    A batch whose `ins_tag_weight` starts with 0 counts for nothing.
    """
    if input.ndim != 2 or label.ndim not in (1, 2) or certainly(input._shape[0] != label._shape[0]):
        shapes = f"{list(input._shape)} and {list(label._shape)}"
        raise invalid(f"auc needs scores [N, classes] and labels [N] or [N, 1], but got {shapes}")
    if curve != "ROC":
        raise unsupported(f"auc computes only the ROC curve, not {curve!r}")
    bins = as_type(ops.clip(input[:, -1].detach(), 0, 1) * num_thresholds, int64)
    labels = ops.reshape(label, [-1])
    counted = 1 if ins_tag_weight is None else as_type(ops.reshape(ins_tag_weight, [-1])[0] != 0, int64)
    positives, negatives = (
        add_at_zeros(as_type(chosen, int64) * counted, bins, shape=(num_thresholds + 1,))
        for chosen in (labels > 0, labels == 0)
    )
    good, bad = as_type(positives, float64), as_type(negatives, float64)
    ordered_pairs = ops.sum(good * (ops.cumsum(bad) - bad / 2))
    return ordered_pairs / ops.clip(ops.sum(good) * ops.sum(bad), min=1), positives[None], negatives[None]
