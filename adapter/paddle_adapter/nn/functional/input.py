"""Turning ids and lengths into vectors."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Backend,
    DTypeLike,
    IntLike,
    Tensor,
    all_below,
    arange_on,
    as_count,
    as_dtype,
    as_int,
    as_type,
    fresh_size,
    full_on,
    fused,
    invalid,
    op,
    primitive,
    to_host,
    unsupported,
    wrong_type,
)
from paddle_adapter.core.dtypes import float32, int32, int64
from paddle_adapter.core.generator import generator
from paddle_adapter.core.primitive import is_traced
from paddle_adapter.core.tape import grad_enabled
from paddle_adapter.nn.functional.shared import check_single_process, scale_gradient, with_last_axis
from paddle_adapter.tensor.manipulation.positions import add_at_zeros, take_at
from paddle_backends.extras import indexing
from paddle_backends.index_width import gives_indices
from paddle_backends.unknown import NeedsValue

__all__ = ["class_center_sample", "embedding", "embedding_renorm_", "label_smooth", "one_hot", "sequence_mask"]

_LARGE_TABLE = 1 << 18


def _checked_ids(ids: Tensor, count: int, name: str) -> Tensor:
    ids = as_type(ids, int64)
    if not all_below(ids, count):
        raise invalid(f"{name} takes ids in [0, {count}), but got {to_host(ids[(ids < 0) | (ids >= count)])[0]}")
    return ids


_one_hot_rows = primitive(inputs=["ids"], shielded=False)(indexing.one_hot_rows)


@op
def one_hot(x: Tensor, num_classes: IntLike = -1, name: str | None = None) -> Tensor:
    """float32 rows of `num_classes` (by default, enough) that are 1 at each id and 0 elsewhere.

    >>> paddle.nn.functional.one_hot(paddle.to_tensor([2, 0]), 3).tolist()
    [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
    """
    if x.dtype.kind != "i":
        raise wrong_type(f"one_hot takes integer ids, not {x.dtype.label}")
    count = as_count(num_classes, "The num_classes of one_hot")
    if count == -1:
        count = as_int(ops.max(x), "The largest id") + 1
    if count < 0:
        raise invalid(f"one_hot needs num_classes of 0 or more, or -1, but got {count}")
    return _one_hot_rows(_checked_ids(x, count, "one_hot"), count)


def _rows_of(weight: Tensor, ids: Tensor, *, padding_idx: int) -> Tensor:
    rows = take_at(weight, _checked_ids(ids, weight._shape[0], "embedding"))
    return rows if padding_idx < 0 else ops.where(with_last_axis(ids == padding_idx), False, rows)


_look_up = fused(
    "embedding",
    like=lambda weight, ids, **_: weight.like((*ids.shape, weight.shape[1])),
    reads_result=False,
    read_for={"weight": []},
)(_rows_of)


@gives_indices
def _distinct(ids: np.ndarray, count: int) -> np.ndarray:
    """The ids that occur, in order."""
    if count > 256 * len(ids):
        return np.unique(ids)
    occurs = np.zeros(count, bool)
    occurs[ids] = True
    return occurs.nonzero()[0]


@primitive(like=lambda ids, count: ids.like((fresh_size(),)))
def _distinct_ids(b: Backend, ids: Array, *, count: int) -> Array:
    return b.from_host(_distinct(b.to_host(ids).ravel(), count))


@op
def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: float, norm_type: float = 2.0) -> Tensor:
    """Shrink, in place, the rows of `weight` that `x` names and whose norm is above `max_norm`."""
    b, ids = weight._backend, _checked_ids(x, weight._shape[0], "embedding")
    ids = _distinct_ids(ids, count=weight._shape[0])
    rows = take_at(weight.detach(), ids)
    norms = ops.norm(rows, norm_type, -1, True)
    shrunk = rows * ops.where(norms > max_norm, max_norm / (norms + 1e-7), 1.0)
    indexing.put_at(b, weight._array, (ids._array,), shrunk._array)
    return weight


@op
def embedding(
    x: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    sparse: bool = False,
    scale_grad_by_freq: bool = False,
    name: str | None = None,
) -> Tensor:
    """The row of `weight` for each id, or zeros for `padding_idx`. The gradient is dense even if `sparse`.

    `padding_idx` gives zeros whatever its row holds, unlike in PyTorch. An id that is negative or too large raises.

    >>> table = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
    >>> paddle.nn.functional.embedding(paddle.to_tensor([1, 0]), table, padding_idx=0).tolist()
    [[3.0, 4.0], [0.0, 0.0]]
    """
    shape = weight._array.shape
    if len(shape) != 2:
        raise invalid(f"The weight of embedding must be a matrix, but has the shape {list(shape)}")
    if x.dtype is not int64 and x.dtype is not int32:
        if x.dtype.kind != "i":
            raise unsupported(f"embedding takes integer ids, not {x.dtype.label}")
        x = as_type(x, int64)
    if padding_idx is not None and (as_int(padding_idx, "padding_idx") < -shape[0] or padding_idx >= shape[0]):
        raise invalid(f"The padding_idx of embedding is {padding_idx}, but there are {shape[0]} rows")
    if sparse:  # an optimizer in lazy mode then leaves the other rows alone
        if is_traced(weight._backend) and not weight.stop_gradient and grad_enabled():
            raise NeedsValue("only the real weight can be marked")
        vars(weight)["_has_sparse_gradient"] = True
    if max_norm:
        embedding_renorm_(x, weight, max_norm, norm_type)
    # A kernel's gradient costs the whole table, which a decoder would pay at each step.
    is_tracked = not weight.stop_gradient and grad_enabled()
    is_few = is_tracked and shape[0] * shape[1] > _LARGE_TABLE and (shape[0] > 64 * math.prod(x._shape)) is True
    look_up = _rows_of if is_few else _look_up
    out = look_up(weight, x, padding_idx=-1 if padding_idx is None else int(padding_idx) % shape[0])
    if not scale_grad_by_freq:
        return out
    ids = as_type(x, int64)
    uses = take_at(add_at_zeros(full_on(x._backend, x._shape, 1, float32), ids, shape=shape[:1]), ids)
    return scale_gradient(out, with_last_axis(1 / uses))


@op
def sequence_mask(
    x: Tensor, maxlen: IntLike | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> Tensor:
    """For each length in `x`, a row of `maxlen` (by default, the largest) that opens with that many ones."""
    width = -1 if maxlen is None else as_count(maxlen, "The maxlen of sequence_mask")
    if width < 0:
        width = 0 if 0 in x._shape else as_int(as_type(ops.max(x), int64), "The largest length")
    lengths = x if x.dtype.kind == "f" else as_type(x, int64)
    return as_type(arange_on(x._backend, width, lengths.dtype) < with_last_axis(lengths), as_dtype(dtype))


@op
def label_smooth(
    label: Tensor, prior_dist: Tensor | None = None, epsilon: float = 0.1, name: str | None = None
) -> Tensor:
    """`(1 - epsilon) * label + epsilon * prior_dist`; the prior is uniform over the last axis by default."""
    if not 0 <= epsilon <= 1:
        raise invalid(f"label_smooth needs an epsilon between 0 and 1, but got {epsilon}")
    if prior_dist is not None:
        return label * (1 - epsilon) + ops.flatten(prior_dist) * epsilon
    return ops.scale(label if label.dtype.kind in "fc" else label * 1.0, 1 - epsilon, epsilon / label._shape[-1])


@primitive(draws=True, like=lambda labels, **_: (labels.like(), labels.like((fresh_size(),))))
def _sampled_classes(b: Backend, labels: Array, *, num_classes: int, num_samples: int) -> tuple[Array, Array]:
    ids = b.to_host(labels)
    present, numbers = _distinct(ids, num_classes), np.empty(num_classes, np.int64)
    numbers[present] = np.arange(len(present))
    absent = np.delete(np.arange(num_classes), present)
    drawn = generator().choice(absent, max(num_samples - len(present), 0), replace=False)
    return b.from_host(numbers.take(ids)), b.from_host(np.concatenate([present, drawn]))


@op
def class_center_sample(label: Tensor, num_classes: int, num_samples: int, group: Any = None) -> tuple[Tensor, Tensor]:
    """The labels renumbered, and their classes in order, topped up to `num_samples` with random others."""
    check_single_process(group, "class_center_sample")
    if label.ndim != 1 or label._shape[0] == 0:
        raise invalid(f"class_center_sample needs a vector of labels, but got the shape {list(label._shape)}")
    if (num_samples := as_int(num_samples, "num_samples")) > num_classes:
        raise invalid(f"class_center_sample cannot draw {num_samples} of {num_classes} classes")
    ids = _checked_ids(label, num_classes, "class_center_sample")
    renumbered, classes = _sampled_classes(ids, num_classes=num_classes, num_samples=num_samples)
    return as_type(renumbered, label.dtype), as_type(classes, label.dtype)
