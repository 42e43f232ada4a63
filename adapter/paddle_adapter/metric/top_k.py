"""Whether labels are among the best scores."""

from __future__ import annotations

from paddle_adapter.core import Tensor, as_int, as_type, full_on, invalid, op, replace, reshaped
from paddle_adapter.core.dtypes import float32, int32, int64
from paddle_adapter.tensor import argmax, topk


@op
def top_hits(scores: Tensor, label: Tensor, k: int) -> Tensor:
    """For each sample, 1 at the rank that its label has among the `k` best classes. A label may be one-hot."""
    if scores.ndim == 0:
        raise invalid("Accuracy needs scores with an axis of classes, but got a 0-D tensor")
    if label.ndim == scores.ndim and label._shape[-1] != 1:
        label = argmax(label, axis=-1, keepdim=True)
    elif label.ndim == scores.ndim - 1:
        label = reshaped(label, (*label._shape, 1))
    if label.ndim != scores.ndim or any([a != b for a, b in zip(label._shape[:-1], scores._shape)]):
        raise invalid(f"Scores of shape {list(scores._shape)} do not match labels of shape {list(label._shape)}")
    classes = scores._shape[-1]
    return as_type(topk(scores, classes if classes < k else k)[1] == as_type(label, int64), float32)


@op
def accuracy(
    input: Tensor,
    label: Tensor,
    k: int = 1,
    correct: Tensor | None = None,
    total: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The share of rows whose label is among their `k` best scores. The counts go to `correct` and `total`."""
    k = as_int(k, "The k of accuracy")
    if input.ndim != 2 or k < 1 or k > input._shape[1]:
        raise invalid(f"accuracy needs scores of shape [N, C] and k in [1, C], but got {list(input._shape)} and {k}")
    rows = top_hits(input, label, k).sum(axis=1)
    if correct is not None:
        replace(correct, as_type(rows, int32).sum(dtype=int32))
    if total is not None:
        replace(total, full_on(input._backend, (), input._shape[0], int32))
    return rows.sum() if input._shape[0] == 0 else rows.mean()
