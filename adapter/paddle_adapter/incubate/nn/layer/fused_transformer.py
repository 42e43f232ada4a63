"""The blocks of a transformer, with the parameter names of Paddle's fused ones."""

from __future__ import annotations

from typing import Any

from paddle_adapter.core import Tensor, unsupported
from paddle_adapter.incubate.nn import functional
from paddle_adapter.nn import Layer
from paddle_adapter.nn.initializer import Constant
from paddle_adapter.nn.layer.transformer import _convert_attention_mask, _convert_param_attr_to_list

__all__ = [
    "FusedBiasDropoutResidualLayerNorm",
    "FusedFeedForward",
    "FusedMultiHeadAttention",
    "FusedTransformerEncoderLayer",
]


class _Block(Layer):
    def __init__(self, name: str | None, nranks: int = 1, ring_id: int = -1) -> None:
        super().__init__()
        if nranks != 1 or ring_id != -1:
            raise unsupported(f"{type(self).__name__} cannot be split over processes; leave out nranks and ring_id")
        self.name, self._dtype = name, self._helper.get_default_dtype()

    def _affine(self, shape: list[int], weight_attr: Any, bias_shape: list[int], bias_attr: Any) -> tuple[Any, Any]:
        return self.create_parameter(shape, weight_attr), self.create_parameter(bias_shape, bias_attr, is_bias=True)

    def _norm(self, used: bool, width: int, scale_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
        if not used:
            return None, None
        scale = self.create_parameter([width], scale_attr, default_initializer=Constant(1.0))
        return scale, self.create_parameter([width], bias_attr, is_bias=True)


class FusedBiasDropoutResidualLayerNorm(_Block):
    """`layer_norm(dropout(x + linear_bias) + residual)`."""

    def __init__(
        self,
        embed_dim: int,
        dropout_rate: float = 0.5,
        weight_attr: Any = None,
        bias_attr: Any = None,
        epsilon: float = 1e-05,
        name: str | None = None,
    ) -> None:
        super().__init__(name)
        self.embed_dim, self.dropout_rate, self._epsilon = embed_dim, dropout_rate, epsilon
        self.linear_bias = self.create_parameter([embed_dim], bias_attr, is_bias=True)
        self.ln_scale, self.ln_bias = self._norm(True, embed_dim, weight_attr, bias_attr)

    def forward(self, x: Tensor, residual: Tensor) -> Tensor:
        return functional.fused_bias_dropout_residual_layer_norm(
            x, residual, self.linear_bias, self.ln_scale, self.ln_bias, self.dropout_rate, self._epsilon, self.training
        )


class FusedMultiHeadAttention(_Block):
    """Self-attention with its projections, residual and norm."""

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout_rate: float = 0.5,
        attn_dropout_rate: float = 0.5,
        kdim: int | None = None,
        vdim: int | None = None,
        normalize_before: bool = False,
        need_weights: bool = False,
        qkv_weight_attr: Any = None,
        qkv_bias_attr: Any = None,
        linear_weight_attr: Any = None,
        linear_bias_attr: Any = None,
        pre_ln_scale_attr: Any = None,
        pre_ln_bias_attr: Any = None,
        ln_scale_attr: Any = None,
        ln_bias_attr: Any = None,
        epsilon: float = 1e-05,
        nranks: int = 1,
        ring_id: int = -1,
        transpose_qkv_wb: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(name, nranks, ring_id)
        if num_heads < 1 or embed_dim % num_heads:
            raise AssertionError(f"{num_heads} heads cannot share {embed_dim} features evenly")
        if need_weights or {kdim, vdim} - {None, embed_dim}:
            raise unsupported("FusedMultiHeadAttention has no need_weights, kdim or vdim; use nn.MultiHeadAttention")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout_rate, self.attn_dropout_rate, self._epsilon = dropout_rate, attn_dropout_rate, epsilon
        self.normalize_before, self.transpose_qkv_wb = normalize_before, transpose_qkv_wb
        outputs = [3 * embed_dim] if transpose_qkv_wb else [3, num_heads, self.head_dim]
        shape = [embed_dim, *outputs] if transpose_qkv_wb else [*outputs, embed_dim]
        self.qkv_weight, self.qkv_bias = self._affine(shape, qkv_weight_attr, outputs, qkv_bias_attr)
        self.linear_weight, self.linear_bias = self._affine(
            [embed_dim] * 2, linear_weight_attr, [embed_dim], linear_bias_attr
        )
        self.pre_ln_scale, self.pre_ln_bias = self._norm(
            normalize_before, embed_dim, pre_ln_scale_attr, pre_ln_bias_attr
        )
        self.ln_scale, self.ln_bias = self._norm(not normalize_before, embed_dim, ln_scale_attr, ln_bias_attr)

    def forward(
        self,
        query: Tensor,
        key: Tensor | None = None,
        value: Tensor | None = None,
        attn_mask: Tensor | None = None,
        cache: Tensor | None = None,
    ) -> Any:
        if any(other is not None and other is not query for other in (key, value)):
            raise unsupported("FusedMultiHeadAttention attends within `query` alone; use nn.MultiHeadAttention")
        norms = (self.pre_ln_scale, self.pre_ln_bias, self.ln_scale, self.ln_bias, self._epsilon)
        return functional.fused_multi_head_attention(
            query,
            self.qkv_weight,
            self.linear_weight,
            self.normalize_before,
            *norms,
            self.qkv_bias,
            self.linear_bias,
            cache,
            _convert_attention_mask(attn_mask, query.dtype),
            self.dropout_rate,
            self.attn_dropout_rate,
            self._epsilon,
            self.training,
            num_heads=self.num_heads,
            transpose_qkv_wb=self.transpose_qkv_wb,
        )


class FusedFeedForward(_Block):
    """Two linear maps with an activation, a residual and a norm."""

    def __init__(
        self,
        d_model: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        epsilon: float = 1e-05,
        activation: str = "relu",
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        linear1_weight_attr: Any = None,
        linear1_bias_attr: Any = None,
        linear2_weight_attr: Any = None,
        linear2_bias_attr: Any = None,
        ln1_scale_attr: Any = None,
        ln1_bias_attr: Any = None,
        ln2_scale_attr: Any = None,
        ln2_bias_attr: Any = None,
        nranks: int = 1,
        ring_id: int = -1,
        name: str | None = None,
    ) -> None:
        super().__init__(name, nranks, ring_id)
        inner_rate, hidden = dropout_rate if act_dropout_rate is None else act_dropout_rate, dim_feedforward
        self._settings = (inner_rate, dropout_rate, activation, epsilon, epsilon, normalize_before)
        self._linear1_weight, self._linear1_bias = self._affine(
            [d_model, hidden], linear1_weight_attr, [hidden], linear1_bias_attr
        )
        self._linear2_weight, self._linear2_bias = self._affine(
            [hidden, d_model], linear2_weight_attr, [d_model], linear2_bias_attr
        )
        self._ln1_scale, self._ln1_bias = self._norm(normalize_before, d_model, ln1_scale_attr, ln1_bias_attr)
        self._ln2_scale, self._ln2_bias = self._norm(not normalize_before, d_model, ln2_scale_attr, ln2_bias_attr)

    def forward(self, src: Tensor, cache: object = None) -> Tensor:
        maps = (self._linear1_weight, self._linear2_weight, self._linear1_bias, self._linear2_bias)
        norms = (self._ln1_scale, self._ln1_bias, self._ln2_scale, self._ln2_bias)
        arguments: list[Any] = [*maps, *norms, *self._settings, self.training]
        return functional.fused_feedforward(src, *arguments)


class FusedTransformerEncoderLayer(Layer):
    """`FusedMultiHeadAttention`, then `FusedFeedForward`. Each attribute may be a pair, one for each."""

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        activation: str = "relu",
        attn_dropout_rate: float | None = None,
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        config = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        super().__init__()
        self._config, self.normalize_before = config, normalize_before
        first, second = zip(_convert_param_attr_to_list(weight_attr, 2), _convert_param_attr_to_list(bias_attr, 2))
        attn_rate = dropout_rate if attn_dropout_rate is None else attn_dropout_rate
        self.fused_attn = FusedMultiHeadAttention(
            d_model, nhead, dropout_rate, attn_rate, None, None, normalize_before, False, *first * 4
        )
        self.ffn = FusedFeedForward(
            d_model, dim_feedforward, dropout_rate, 1e-05, activation, act_dropout_rate, normalize_before, *second * 2
        )

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Tensor | None = None) -> Any:
        attended = self.fused_attn(src, attn_mask=src_mask, cache=cache)
        return self.ffn(attended) if cache is None else (self.ffn(attended[0]), attended[1])
