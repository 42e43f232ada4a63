"""Multi-head attention as a layer."""

from __future__ import annotations

from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import DTypeLike, Tensor, as_dtype, full_on, invalid, op, reshaped
from paddle_adapter.nn.functional.attention import attend, swap_heads
from paddle_adapter.nn.layer.common import Linear
from paddle_adapter.nn.layer.layers import Layer


def check_positive(**sizes: int) -> None:
    for name, size in sizes.items():
        if size <= 0:
            raise AssertionError(f"{name} must be positive, not {size}")


def _convert_attention_mask(attn_mask: Tensor | None, dtype: DTypeLike) -> Tensor | None:
    """The mask as a term for the scores. Booleans and integers become 0 where they are 1, and -1e9 where 0.

    >>> from paddle.nn.layer.transformer import _convert_attention_mask
    >>> _convert_attention_mask(paddle.to_tensor([True, False]), "float32").tolist()
    [0.0, -1000000000.0]
    """
    if attn_mask is None or attn_mask.dtype is as_dtype(dtype):
        return attn_mask
    converted = ops.cast(attn_mask, dtype)
    return converted if attn_mask.dtype.kind == "f" else (converted - 1.0) * 1e9


@op
def _split_heads(x: Tensor, heads: int) -> Tensor:
    shape = x._shape
    if len(shape) != 3:
        raise invalid(f"MultiHeadAttention needs [batch, length, features], but got {len(shape)} dimensions")
    return swap_heads(reshaped(x, (shape[0], shape[1], heads, shape[2] // heads)))


@op
def _merge_heads(x: Tensor) -> Tensor:
    batch, heads, length, width = x._shape
    return reshaped(swap_heads(x), (batch, length, heads * width))


@op
def _no_positions(like: Tensor, heads: int, width: int) -> Tensor:
    return full_on(like._backend, (like._shape[0], heads, 0, width), 0, like.dtype)


class MultiHeadAttention(Layer):
    """Attention in `num_heads` projections of [batch, length, features].

    A call takes `(query, key, value, attn_mask, cache)`. `key` and `value` each default to `query`. A boolean mask is
    True for the keys to see, the opposite of PyTorch's layer; a float one is added to the scores. It broadcasts to
    [batch, heads, queries, keys]. The result is one tensor, unless there is `need_weights` or a cache.

    >>> attention, causal = paddle.nn.MultiHeadAttention(8, num_heads=2), paddle.ones([3, 3], "bool").tril()
    >>> attention(paddle.ones([4, 3, 8]), attn_mask=causal).shape
    paddle.Size([4, 3, 8])
    """

    class Cache(NamedTuple):
        """The keys and values so far, which each call extends."""

        k: Tensor
        v: Tensor

    class StaticCache(NamedTuple):
        """Keys and values that are computed once, and stand in for those of each call."""

        k: Tensor
        v: Tensor

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        kdim: int | None = None,
        vdim: int | None = None,
        need_weights: bool = False,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        check_positive(embed_dim=embed_dim, num_heads=num_heads)
        if embed_dim % num_heads:
            raise AssertionError(f"embed_dim {embed_dim} does not divide into {num_heads} heads")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = (embed_dim if width is None else width for width in (kdim, vdim))
        self.dropout, self.need_weights = dropout, need_weights
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (
            Linear(width, embed_dim, weight_attr, bias_attr) for width in (embed_dim, self.kdim, self.vdim, embed_dim)
        )

    def _prepare_qkv(self, query: Tensor, key: Tensor, value: Tensor, cache: Any = None) -> tuple[Any, ...]:
        q = _split_heads(self.q_proj(query), self.num_heads)
        if isinstance(cache, self.StaticCache):
            return q, *cache, cache
        k, v = self.compute_kv(key, value)
        if cache is None:
            return q, k, v
        if not isinstance(cache, self.Cache):
            raise TypeError(f"cache must be a Cache or a StaticCache from gen_cache, not {type(cache).__name__}")
        cache = self.Cache(ops.concat([cache.k, k], 2), ops.concat([cache.v, v], 2))
        return q, *cache, cache

    def compute_kv(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """The projected keys and values, as [batch, heads, length, head_dim]."""
        return _split_heads(self.k_proj(key), self.num_heads), _split_heads(self.v_proj(value), self.num_heads)

    def gen_cache(self, key: Tensor, value: Any = None, type: Any = Cache) -> Any:
        """A StaticCache of the projections; or a Cache that holds `key` and `value`, and is empty without `value`."""
        if type is MultiHeadAttention.StaticCache:
            return self.StaticCache(*self.compute_kv(key, value))
        if value is None:
            key, value = (_no_positions(key, self.num_heads, self.head_dim) for _ in "kv")
        return self.Cache(key, value)

    def forward(
        self,
        query: Tensor,
        key: Tensor | None = None,
        value: Tensor | None = None,
        attn_mask: Tensor | None = None,
        cache: Any = None,
    ) -> Any:
        """The result; then the weights if `need_weights`, and the new cache if one was given."""
        q, k, v, *caches = self._prepare_qkv(
            query, query if key is None else key, query if value is None else value, cache
        )
        mask, dropout = _convert_attention_mask(attn_mask, q.dtype), self.dropout if self.training else 0.0
        heads, weights = attend(q, k, v, mask, dropout, False, None, self.need_weights)
        out = self.out_proj(_merge_heads(heads))
        if self.need_weights:
            return out, weights, *caches
        return (out, *caches) if caches else out
