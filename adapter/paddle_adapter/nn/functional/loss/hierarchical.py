"""Losses that reach one of many classes through a tree."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Tensor,
    all_below,
    arange_on,
    as_int,
    as_ints,
    as_type,
    check_kind,
    differ,
    invalid,
    op,
    out_of_range,
    reshaped,
    widen,
)
from paddle_adapter.core.dtypes import int64
from paddle_adapter.nn.functional.activation import log_sigmoid, log_softmax
from paddle_adapter.nn.functional.bags import bag_dots
from paddle_adapter.nn.functional.linear import linear
from paddle_adapter.nn.functional.loss.classification import at_labels, checked_labels
from paddle_adapter.nn.functional.shared import check_same_shape, with_last_axis
from paddle_adapter.tensor.manipulation.positions import add_at, take_at

__all__ = ["adaptive_log_softmax_with_loss", "hsigmoid_loss"]


def _dots_with_nodes(x: Tensor, weight: Tensor, nodes: Tensor) -> Tensor:
    """`x[n] @ weight[nodes[n, k]]` for each `n` and `k`."""
    check_kind("hsigmoid_loss", x, "f")
    if nodes.ndim != 2 or nodes._shape[0] != x._shape[0] or differ(weight._shape[1:], x._shape[1:]):
        shapes = ", ".join(str(list(one._shape)) for one in (x, weight, nodes))
        raise invalid(f"hsigmoid_loss needs an input [N, D], a weight [nodes, D] and paths [N, turns], not {shapes}")
    if not all_below(nodes, weight._shape[0]):
        raise out_of_range(f"hsigmoid_loss got the node {ops.max(nodes).item()}, but {weight._shape[0]} rows of weight")
    rows, starts = widen(x), arange_on(x._backend, x._shape[0] + 1) * nodes._shape[1]
    dots = bag_dots(rows, as_type(weight, rows.dtype), ops.flatten(nodes), starts)
    return as_type(reshaped(dots, nodes._shape), x.dtype)


@op
def hsigmoid_loss(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None = None,
    path_table: Tensor | None = None,
    path_code: Tensor | None = None,
    is_sparse: bool = False,
    name: str | None = None,
) -> Tensor:
    """The logistic losses of the turns on each label's path, in a complete binary tree or a given one: [N, 1].

    As in Paddle, a path shorter than the longest adds `log(2)` for each turn that it lacks.
    """
    num_classes = as_int(num_classes, "num_classes")
    if num_classes < 2 or input.ndim != 2:
        raise invalid(f"hsigmoid_loss needs 2 or more classes and a matrix, not {num_classes} and {list(input._shape)}")
    if weight.ndim != 2:
        raise invalid(f"The weight of hsigmoid_loss must be a matrix, not of shape {list(weight._shape)}")
    if path_table is None and path_code is None:
        leaves = with_last_axis(checked_labels(ops.flatten(label), num_classes, "hsigmoid_loss") + num_classes)
        ancestors = leaves >> arange_on(input._backend, (num_classes - 1).bit_length())
        nodes, turns = (ancestors >> 1) - 1, ancestors & 1
        on_path = nodes >= 0
    elif path_table is None or path_code is None:
        raise invalid("hsigmoid_loss needs both path_table and path_code, or neither")
    else:
        check_same_shape("hsigmoid_loss", path_table, path_code)
        nodes, turns = as_type(path_table, int64), path_code
        on_path = ops.cumsum(as_type(nodes < 0, int64), 1) == 0
    nodes = nodes * as_type(on_path, int64)
    logits = _dots_with_nodes(input, weight, nodes)
    logits = ops.clip(logits if bias is None else logits + take_at(ops.flatten(bias), nodes), -40, 40)
    losses = -log_sigmoid(ops.where(turns != 0, logits, -logits))
    return ops.sum(ops.where(on_path, losses, math.log(2)), 1, keepdim=True)


@op
def adaptive_log_softmax_with_loss(
    input: Tensor,
    label: Tensor,
    head_weight: Tensor,
    tail_weights: Sequence[Sequence[Tensor]],
    cutoffs: Sequence[int],
    head_bias: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The log probability of each label, and minus their mean. Rare classes lie in clusters behind the head."""
    if label.ndim > 1 or input.ndim != label.ndim + 1 or (label.ndim and input._shape[0] != label._shape[0]):
        raise invalid(
            f"Adaptive softmax takes [N, D] and [N], or [D] and []; not {list(input._shape)} and {list(label._shape)}"
        )
    cutoffs = as_ints(cutoffs, "A cutoff")
    rows = input if label.ndim else ops.unsqueeze(input, 0)
    in_head = labels = checked_labels(ops.flatten(label), cutoffs[-1], "adaptive_log_softmax_with_loss")
    in_tails = []
    for cluster, (start, stop) in enumerate(pairwise(cutoffs)):
        inside = (labels >= start) & (labels < stop)
        in_head = ops.where(inside, cutoffs[0] + cluster, in_head)
        members, (project, expand) = ops.flatten(ops.nonzero(inside)), tail_weights[cluster]
        log_probs = log_softmax(linear(linear(take_at(rows, members), project), expand))
        in_tails.append((at_labels(log_probs, take_at(labels, members) - start), members))
    out = at_labels(log_softmax(linear(rows, head_weight, head_bias)), in_head)
    for values, members in in_tails:
        out = add_at(out, values, members)
    return reshaped(out, label._shape), -ops.mean(out)
