"""The layers of tensor and sequence parallelism at degree 1, where each holds its whole weight."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor
from paddle_adapter.core.dtypes import default_dtype
from paddle_adapter.distributed.fleet import topology
from paddle_adapter.distributed.fleet.mp_ops import _c_softmax_with_cross_entropy, check_alone
from paddle_adapter.distributed.groups import Group, get_rank
from paddle_adapter.nn import Layer
from paddle_adapter.nn import functional as F


class _Unsplit(Layer):
    world_size, rank, is_mp = 1, 0, False

    def __init__(self, mp_group: Group | None, name: str | None) -> None:
        super().__init__(dtype=default_dtype())
        hybrid = topology._HYBRID_PARALLEL_GROUP
        group = mp_group or (hybrid.get_model_parallel_group() if hybrid else Group(0, -1, [get_rank()]))
        check_alone(type(self).__name__, group)
        self.model_parallel_group, self._name = group, name


class _Linear(_Unsplit):
    linear = staticmethod(F.linear)

    def _create(self, in_features: int, out_features: int, weight_attr: Any, has_bias: bool | None) -> None:
        self.in_features, self.out_features, self._weight_attr = in_features, out_features, weight_attr
        self.input_size_per_partition, self.output_size_per_partition = in_features, out_features
        self.weight = self.create_parameter([in_features, out_features], weight_attr, self._dtype)
        self.bias = self.create_parameter([out_features], None, self._dtype, is_bias=True) if has_bias else None

    def forward(self, x: Tensor) -> Tensor:
        return F.linear(x, self.weight, self.bias)


class ColumnParallelLinear(_Linear):
    """A linear layer, without a bias by default.

    Paddle splits its outputs over the ranks of `mp_group`. Here that group must have one rank, which holds the whole
    weight, so `gather_output` changes nothing.

    >>> layer = paddle.distributed.fleet.meta_parallel.ColumnParallelLinear(4, 6)
    >>> layer.weight.shape, layer.bias
    (paddle.Size([4, 6]), None)
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        has_bias: bool | None = None,
        gather_output: bool = True,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        self.gather_output, self.fuse_matmul_bias = gather_output, fuse_matmul_bias
        self._create(in_features, out_features, weight_attr, has_bias)


class RowParallelLinear(_Linear):
    """A linear layer.

    Paddle splits its inputs over the ranks of `mp_group`. Here that group must have one rank, which holds the whole
    weight, so `input_is_parallel` changes nothing.

    >>> paddle.distributed.fleet.meta_parallel.RowParallelLinear(4, 6)(paddle.ones([2, 4])).shape
    paddle.Size([2, 6])
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        weight_attr: Any = None,
        has_bias: bool = True,
        input_is_parallel: bool = False,
        fuse_matmul_bias: bool = False,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        self.input_is_parallel, self.fuse_matmul_bias = input_is_parallel, fuse_matmul_bias
        self._create(in_features, out_features, weight_attr, has_bias)


class ColumnSequenceParallelLinear(ColumnParallelLinear): ...


class RowSequenceParallelLinear(RowParallelLinear): ...


class VocabParallelEmbedding(_Unsplit):
    """An embedding.

    Paddle splits its rows over the ranks of `mp_group`. Here that group must have one rank, which holds them all.

    >>> paddle.distributed.fleet.meta_parallel.VocabParallelEmbedding(10, 4)(paddle.to_tensor([[1, 2]])).shape
    paddle.Size([1, 2, 4])
    """

    vocab_start_index = 0

    def __init__(
        self,
        num_embeddings: int,
        embedding_dim: int,
        weight_attr: Any = None,
        mp_group: Group | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(mp_group, name)
        self.num_embeddings = self.origin_num_embeddings = num_embeddings
        self._size, self._weight_attr = [num_embeddings, embedding_dim], weight_attr
        self.weight = self.create_parameter(self._size, weight_attr, self._dtype)

    def forward(self, x: Tensor) -> Tensor:
        return F.embedding(x, self.weight)


class ParallelCrossEntropy(_Unsplit):
    """The unreduced cross entropy of logits, with the class axis kept at length 1.

    Paddle splits the classes over the ranks of `mp_group`. Here that group must have one rank.

    >>> loss = paddle.distributed.fleet.meta_parallel.ParallelCrossEntropy()
    >>> loss(paddle.zeros([1, 2]), paddle.to_tensor([[1]])).tolist()
    [[0.6931...]]
    """

    def __init__(self, mp_group: Group | None = None, name: str | None = None, ignore_index: int = -100) -> None:
        super().__init__(mp_group, name)
        self.name, self.ignore_index = name, ignore_index

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return _c_softmax_with_cross_entropy(input, label, self.model_parallel_group, ignore_index=self.ignore_index)
