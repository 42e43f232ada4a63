"""The Transformer, and the encoders and decoders that it is made of."""

from __future__ import annotations

import copy
import math
from typing import Any, ClassVar

import paddle_adapter.tensor as ops
from paddle_adapter.core import IntLike, Tensor, invalid
from paddle_adapter.core.early_checks import check_repeats
from paddle_adapter.nn import functional as F
from paddle_adapter.nn.layer.attention import MultiHeadAttention, _convert_attention_mask, check_positive
from paddle_adapter.nn.layer.common import Linear
from paddle_adapter.nn.layer.container import LayerList
from paddle_adapter.nn.layer.dropout import Dropout
from paddle_adapter.nn.layer.layers import Layer
from paddle_adapter.nn.layer.norm import LayerNorm
from paddle_adapter.nn.parameter import ParamAttr

__all__ = [
    "MultiHeadAttention",
    "Transformer",
    "TransformerDecoder",
    "TransformerDecoderLayer",
    "TransformerEncoder",
    "TransformerEncoderLayer",
]


def _convert_param_attr_to_list(param_attr: Any, n: int) -> list[Any]:
    """A ParamAttr, or False, for each of `n` sublayers. The copies of a single named one are numbered."""
    if isinstance(param_attr, list | tuple):
        if len(param_attr) != n:
            raise AssertionError(f"A list of parameter attributes must have {n} items here, not {len(param_attr)}")
        return [attr is not False and ParamAttr._to_attr(None if attr is True else attr) for attr in param_attr]
    attrs = [copy.deepcopy(attr) for attr in _convert_param_attr_to_list([param_attr] * n, n)]
    for number, attr in enumerate(attrs):
        if attr and attr.name:
            attr.name += f"_{number}"
    return attrs


def _through(dropout: Layer, x: Tensor) -> Tensor:
    """`dropout(x)` for a temporary, without the copy that evaluation makes, unless a hook would see it."""
    is_idle = type(dropout) is Dropout and not dropout.training and dropout.mode == "upscale_in_train"
    return x if is_idle and not (dropout._forward_pre_hooks or dropout._forward_post_hooks) else dropout(x)


class _Block(Layer):
    """Attention layers and then a feed-forward network, each with a residual connection and a norm."""

    _attentions: ClassVar[tuple[str, ...]]

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        arguments = {name: value for name, value in locals().items() if name not in ("self", "__class__")}
        super().__init__()
        check_positive(d_model=d_model, nhead=nhead, dim_feedforward=dim_feedforward)
        if not hasattr(F, activation):
            raise invalid(f"The activation must name a function of paddle.nn.functional, not {activation!r}")
        self._config, self.normalize_before, self.activation = arguments, normalize_before, getattr(F, activation)
        count = len(self._attentions) + 1
        attrs = list(zip(*[_convert_param_attr_to_list(attr, count) for attr in (weight_attr, bias_attr)]))
        rate = dropout if attn_dropout is None else attn_dropout
        for name, (weight, bias) in zip(self._attentions, attrs):
            setattr(self, name, MultiHeadAttention(d_model, nhead, rate, weight_attr=weight, bias_attr=bias))
        self.linear1 = Linear(d_model, dim_feedforward, *attrs[-1])
        self.dropout = Dropout(dropout if act_dropout is None else act_dropout)
        self.linear2 = Linear(dim_feedforward, d_model, *attrs[-1])
        for number in range(1, count + 1):
            setattr(self, f"norm{number}", LayerNorm(d_model, layer_norm_eps))
        for number in range(1, count + 1):
            setattr(self, f"dropout{number}", Dropout(dropout))

    def _attend(
        self, attention: Layer, norm: Layer, dropout: Layer, x: Tensor, memory: Any, mask: Any, cache: Any
    ) -> tuple[Tensor, Any]:
        query = norm(x) if self.normalize_before else x
        memory = query if memory is None else memory
        if cache is None:
            change = attention(query, memory, memory, mask)
        else:
            change, cache = attention(query, memory, memory, mask, cache)
        x = x + _through(dropout, change)
        return x if self.normalize_before else norm(x), cache

    def _feed_forward(self, norm: Layer, dropout: Layer, x: Tensor) -> Tensor:
        hidden = self.activation(self.linear1(norm(x) if self.normalize_before else x))
        x = x + _through(dropout, self.linear2(_through(self.dropout, hidden)))
        return x if self.normalize_before else norm(x)


class TransformerEncoderLayer(_Block):
    """Self-attention and a feed-forward network, with norms after them, or before if `normalize_before`.

    A call takes `(src, src_mask, cache)`, with `src` as [batch, length, d_model] and a mask as for
    `MultiHeadAttention`. `dim_feedforward` is the hidden width, and `activation` names a function of `nn.functional`.
    `attn_dropout` and `act_dropout` default to `dropout`.

    >>> layer = paddle.nn.TransformerEncoderLayer(d_model=8, nhead=2, dim_feedforward=16)
    >>> layer(paddle.ones([1, 3, 8])).shape
    paddle.Size([1, 3, 8])
    """

    _attentions = ("self_attn",)

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Any = None) -> Any:
        mask = _convert_attention_mask(src_mask, src.dtype)
        x, extended = self._attend(self.self_attn, self.norm1, self.dropout1, src, None, mask, cache)
        x = self._feed_forward(self.norm2, self.dropout2, x)
        return x if cache is None else (x, extended)

    def gen_cache(self, src: Tensor) -> MultiHeadAttention.Cache:
        """An empty cache for the batch of `src`."""
        return self.self_attn.gen_cache(src, type=self.self_attn.Cache)


class TransformerDecoderLayer(_Block):
    """Self-attention, attention to an encoder's output, and a feed-forward network.

    A call takes `(tgt, memory, tgt_mask, memory_mask, cache)`, with sequences as [batch, length, d_model]. It is causal
    only if `tgt_mask` makes it so. The arguments are those of `TransformerEncoderLayer`.

    >>> layer = paddle.nn.TransformerDecoderLayer(d_model=8, nhead=2, dim_feedforward=16)
    >>> layer(paddle.ones([1, 3, 8]), paddle.ones([1, 5, 8])).shape
    paddle.Size([1, 3, 8])
    """

    _attentions = ("self_attn", "cross_attn")

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Any = None,
    ) -> Any:
        tgt_mask, memory_mask = (_convert_attention_mask(mask, tgt.dtype) for mask in (tgt_mask, memory_mask))
        own, fixed = (None, None) if cache is None else cache
        x, own = self._attend(self.self_attn, self.norm1, self.dropout1, tgt, None, tgt_mask, own)
        x, fixed = self._attend(self.cross_attn, self.norm2, self.dropout2, x, memory, memory_mask, fixed)
        x = self._feed_forward(self.norm3, self.dropout3, x)
        return x if cache is None else (x, (own, fixed))

    def gen_cache(self, memory: Tensor) -> tuple[MultiHeadAttention.Cache, MultiHeadAttention.StaticCache]:
        """An empty cache for the self-attention, and the keys and values of `memory`."""
        own = self.self_attn.gen_cache(memory, type=self.self_attn.Cache)
        return own, self.cross_attn.gen_cache(memory, memory, type=self.cross_attn.StaticCache)


class _Stack(Layer):
    """A block, then freshly initialised ones like it, then an optional norm."""

    def __init__(self, first: Layer, num_layers: int, norm: Layer | None) -> None:
        super().__init__()
        check_repeats(num_layers, "num_layers")
        self.layers = LayerList([type(first)(**first._config) if depth else first for depth in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _through_layers(self, x: Tensor, others: tuple[Tensor, ...], cache: Any, **masks: Tensor | None) -> Any:
        masks = {name: _convert_attention_mask(mask, x.dtype) for name, mask in masks.items()}
        extended = []
        for depth, layer in enumerate(self.layers):
            if cache is None:
                x = layer(x, *others, **masks)
            else:
                x, own = layer(x, *others, **masks, cache=cache[depth])
                extended.append(own)
        x = x if self.norm is None else self.norm(x)
        return x if cache is None else (x, extended)


class TransformerEncoder(_Stack):
    """`num_layers` encoder layers, each with weights of its own, and then `norm`.

    The first is `encoder_layer` itself, and the rest are initialised afresh. A call takes `(src, src_mask, cache)`.

    >>> encoder = paddle.nn.TransformerEncoder(paddle.nn.TransformerEncoderLayer(8, 2, 16), num_layers=2)
    >>> encoder(paddle.ones([1, 3, 8])).shape
    paddle.Size([1, 3, 8])
    """

    def __init__(self, encoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(encoder_layer, num_layers, norm)

    def forward(self, src: Tensor, src_mask: Tensor | None = None, cache: Any = None) -> Any:
        return self._through_layers(src, (), cache, src_mask=src_mask)

    def gen_cache(self, src: Tensor) -> list[Any]:
        """An empty cache for each layer."""
        return [layer.gen_cache(src) for layer in self.layers]


class TransformerDecoder(_Stack):
    """`num_layers` decoder layers, each with weights of its own, and then `norm`.

    The first is `decoder_layer` itself, and the rest are initialised afresh. A call takes
    `(tgt, memory, tgt_mask, memory_mask, cache)`. It is causal only if `tgt_mask` makes it so.

    >>> decoder = paddle.nn.TransformerDecoder(paddle.nn.TransformerDecoderLayer(8, 2, 16), num_layers=2)
    >>> decoder(paddle.ones([1, 3, 8]), paddle.ones([1, 5, 8])).shape
    paddle.Size([1, 3, 8])
    """

    def __init__(self, decoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(decoder_layer, num_layers, norm)

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Any = None,
    ) -> Any:
        return self._through_layers(tgt, (memory,), cache, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def gen_cache(self, memory: Tensor, do_zip: bool = False) -> list[Any]:
        """Each layer's pair of caches, or with `do_zip` all the first ones and all the second ones."""
        pairs = [layer.gen_cache(memory) for layer in self.layers]
        return list(zip(*pairs)) if do_zip else pairs


def _for_both_stacks(attr: Any) -> tuple[Any, Any]:
    """The attribute for an encoder layer and for a decoder layer. A list runs from self-attention to feed-forward."""
    if not isinstance(attr, list | tuple):
        return attr, attr
    if not 1 <= len(attr) <= 3:
        raise AssertionError(f"A Transformer takes a list of 1 to 3 parameter attributes, not {len(attr)}")
    return [attr[0], attr[-1]], [attr[0], attr[(len(attr) - 1) // 2], attr[-1]]


class Transformer(Layer):
    """An encoder of the source sequence, and a decoder that attends to its output."""

    def __init__(
        self,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
        custom_encoder: Layer | None = None,
        custom_decoder: Layer | None = None,
    ) -> None:
        super().__init__()
        check_positive(d_model=d_model, nhead=nhead, dim_feedforward=dim_feedforward)
        shared = (d_model, nhead, dim_feedforward, dropout, activation, attn_dropout, act_dropout, normalize_before)
        for_encoder, for_decoder = zip(_for_both_stacks(weight_attr), _for_both_stacks(bias_attr))
        encoder, decoder = custom_encoder, custom_decoder
        if encoder is None:
            first: Layer = TransformerEncoderLayer(*shared, *for_encoder)
            encoder = TransformerEncoder(first, num_encoder_layers, LayerNorm(d_model))
        if decoder is None:
            first = TransformerDecoderLayer(*shared, *for_decoder)
            decoder = TransformerDecoder(first, num_decoder_layers, LayerNorm(d_model))
        self.encoder, self.decoder, self.d_model, self.nhead = encoder, decoder, d_model, nhead

    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Tensor | None = None,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
    ) -> Tensor:
        memory = self.encoder(src, src_mask=_convert_attention_mask(src_mask, src.dtype))
        tgt_mask, memory_mask = (_convert_attention_mask(mask, tgt.dtype) for mask in (tgt_mask, memory_mask))
        return self.decoder(tgt, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def generate_square_subsequent_mask(self, length: IntLike) -> Tensor:
        """The mask, of 0 and -inf, that hides later positions from each."""
        return ops.triu(ops.full([length, length], -math.inf), 1)
