"""Distances and similarities as layers."""

from __future__ import annotations

from paddle_adapter.core import Tensor
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.aliases import attribute, keywords
from paddle_adapter.nn.layer.layers import Layer

__all__ = ["CosineSimilarity", "PairwiseDistance"]


class CosineSimilarity(Layer):
    """Applies `functional.cosine_similarity`."""

    dim = attribute("_axis")

    @keywords(dim="axis")
    def __init__(self, axis: int = 1, eps: float = 1e-8) -> None:
        super().__init__()
        self._axis, self._eps = axis, eps

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        return F.cosine_similarity(x1, x2, self._axis, self._eps)

    def extra_repr(self) -> str:
        return self._describe(axis=self._axis, eps=self._eps)


class PairwiseDistance(Layer):
    """Applies `functional.pairwise_distance`."""

    eps, norm = attribute("epsilon"), attribute("p")

    @keywords(eps="epsilon")
    def __init__(self, p: float = 2.0, epsilon: float = 1e-6, keepdim: bool = False, name: str | None = None) -> None:
        super().__init__()
        self.p, self.epsilon, self.keepdim, self.name = p, epsilon, keepdim, name

    @keywords(x1="x", x2="y")
    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return F.pairwise_distance(x, y, self.p, self.epsilon, self.keepdim)

    def extra_repr(self) -> str:
        return self._describe(p=self.p, epsilon=self.epsilon, keepdim=self.keepdim, name=self.name)
