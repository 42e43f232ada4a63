"""Losses with parameters, which reach one of many classes through a tree."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["AdaptiveLogSoftmaxWithLoss", "HSigmoidLoss"]


class HSigmoidLoss(Layer):
    """Applies `functional.hsigmoid_loss`. With `is_custom`, `num_classes` counts the inner nodes of the tree."""

    def __init__(
        self,
        feature_size: int,
        num_classes: int,
        weight_attr: Any = None,
        bias_attr: Any = None,
        is_custom: bool = False,
        is_sparse: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if num_classes < 2 and not is_custom:
            raise invalid(f"HSigmoidLoss needs 2 or more classes, but got {num_classes}")
        self._num_classes, self._weight_attr, self._bias_attr = num_classes, weight_attr, bias_attr
        nodes = num_classes if is_custom else num_classes - 1
        self.weight = self.create_parameter([nodes, feature_size], weight_attr)
        self.bias = self.create_parameter([nodes, 1], bias_attr, is_bias=True)

    def forward(
        self, input: Tensor, label: Tensor, path_table: Tensor | None = None, path_code: Tensor | None = None
    ) -> Tensor:
        return F.hsigmoid_loss(input, label, self._num_classes, self.weight, self.bias, path_table, path_code)


class AdaptiveLogSoftmaxWithLoss(Layer):
    """A softmax whose rarer classes, in the clusters that `cutoffs` marks, get ever fewer features."""

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        weight_attr: Any = None,
        bias_attr: Any = None,
        div_value: float = 4.0,
        head_bias: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if not len(cutoffs) or any(low >= high or low % 1 for low, high in pairwise([0, *cutoffs, n_classes])):
            raise invalid(f"cutoffs must be rising integers between 1 and {n_classes - 1}, but are {list(cutoffs)}")
        self.in_features, self.n_classes, self.div_value = in_features, n_classes, div_value
        self.cutoffs = [*map(int, cutoffs), n_classes]
        self.shortlist_size, self.n_clusters = self.cutoffs[0], len(cutoffs)
        self.head_size = self.shortlist_size + self.n_clusters
        self.head_weight = self.create_parameter([in_features, self.head_size], weight_attr)
        self.head_bias = self.create_parameter([self.head_size], bias_attr, is_bias=True) if head_bias else None
        for cluster, (start, stop) in enumerate(pairwise(self.cutoffs)):
            hidden = int(in_features // div_value ** (cluster + 1))
            for step, shape in enumerate(([in_features, hidden], [hidden, stop - start])):
                self.add_parameter(f"tail_{cluster}_{step}", self.create_parameter(shape, weight_attr))

    @property
    def tail_weights(self) -> list[list[Tensor]]:
        """The two projections of each cluster."""
        return [[getattr(self, f"tail_{cluster}_{step}") for step in (0, 1)] for cluster in range(self.n_clusters)]

    def forward(self, input: Tensor, label: Tensor) -> tuple[Tensor, Tensor]:
        return F.adaptive_log_softmax_with_loss(
            input, label, self.head_weight, self.tail_weights, self.cutoffs, self.head_bias
        )

    def log_prob(self, input: Tensor) -> Tensor:
        """The log probability of every class."""
        head = F.log_softmax(F.linear(input, self.head_weight, self.head_bias))
        tails = [
            F.log_softmax(F.linear(F.linear(input, project), expand)) + head[..., at : at + 1]
            for at, (project, expand) in enumerate(self.tail_weights, self.shortlist_size)
        ]
        return ops.concat([head[..., : self.shortlist_size], *tails], -1)

    def predict(self, input: Tensor) -> Tensor:
        """The likeliest class."""
        return ops.argmax(self.log_prob(input), -1)
