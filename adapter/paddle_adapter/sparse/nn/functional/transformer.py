"""Attention at the positions of a sparse mask."""

from __future__ import annotations

import numpy as np

from paddle_adapter.core import Tensor, as_type, differ, invalid, reshaped, to_host
from paddle_adapter.nn.functional.bags import bag_sums
from paddle_adapter.sparse.calls import sparse, sparse_op, widened
from paddle_adapter.sparse.nn.functional.activation import softmax_along
from paddle_adapter.sparse.products import as_table, dots_at

__all__ = ["attention"]


def _allowed(what: str, mask: Tensor, shape: tuple[int, int]) -> np.ndarray:
    if differ(mask._shape, shape):
        raise invalid(f"attention needs a {what} of shape {list(shape)}, but got {list(mask._shape)}")
    return to_host(mask) != 0


@sparse_op
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_mask: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`softmax(query @ key.mT / sqrt(D)) @ value` for `[B, H, L, D]`, at the positions of a CSR mask `[B * H, L, L]`.

    A 0 in `key_padding_mask` `[B, L]` or `attn_mask` `[L, L]` removes a position. A query with none left gives zeros.
    """
    pattern = sparse("attention", sparse_mask, "CSR")._pattern
    if query.ndim != 4 or differ(query._shape, key._shape) or differ(query._shape[:3], value._shape[:-1]):
        shapes = [list(x._shape) for x in (query, key, value)]
        raise invalid(f"attention needs a query, key and value of one shape [B, H, L, D], but got {shapes}")
    batch, heads, length, width = query._shape
    if pattern.sizes != (needed := (batch * heads, length, length)):
        raise invalid(f"attention needs a sparse_mask of shape {list(needed)}, but got {list(pattern.sizes)}")
    if key_padding_mask is not None or attn_mask is not None:
        (matrices, queries, keys), is_kept = pattern.coordinates, np.ones(len(pattern), bool)
        if key_padding_mask is not None:
            is_kept &= _allowed("key_padding_mask", key_padding_mask, (batch, length))[matrices // heads, keys]
        if attn_mask is not None:
            is_kept &= _allowed("attn_mask", attn_mask, (length, length))[queries, keys]
        pattern = pattern.at(pattern.sizes, pattern.coordinates.compress(is_kept, 1))
    dtype, (query, key, value) = widened("attention", query, key, value)
    weights = softmax_along(pattern, dots_at(pattern, query, key) * max(width, 1) ** -0.5, 2)
    out = bag_sums(as_table(value), weights, pattern.rows.columns, pattern.rows.starts)
    return as_type(reshaped(out, value._shape), dtype)
