"""Attention over a sparse pattern."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    DataType,
    Tensor,
    any_true,
    arange_on,
    as_type,
    broadcast,
    full_on,
    invalid,
    op,
    reshaped,
)
from paddle_adapter.nn.functional.attention import attend

__all__ = ["sparse_attention"]


def _pattern(offsets: Tensor, columns: Tensor, length: int) -> Tensor:
    """Booleans [batch, heads, length, length] from their compressed rows."""
    b, leading = columns._backend, columns._shape[:2]
    entries = broadcast(arange_on(b, columns._shape[2]), shape=columns._shape)
    rows = ops.searchsorted(offsets[..., 1:], entries, right=True)
    used = rows < length  # a head with fewer entries than the others leaves the rest unused
    if any_true(used & ((columns < 0) | (columns >= length))) or any_true(offsets[..., 1:] < offsets[..., :-1]):
        raise invalid(f"sparse_attention needs offsets that never fall, and columns in [0, {length})")
    spots = rows * length + ops.where(used, columns, 0)
    marks = ops.put_along_axis(full_on(b, (*leading, (length + 1) * length), 0, DataType.UINT8), spots, 1, 2)
    return reshaped(marks, (*leading, length + 1, length))[:, :, :-1] != 0


@op
def sparse_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_csr_offset: Tensor,
    sparse_csr_columns: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention on [batch, heads, length, features], in which each query sees the keys of its compressed row.

    A zero in `key_padding_mask` [batch, length] or in `attn_mask` [length, length] hides a key too.
    """
    offsets, columns = as_type(sparse_csr_offset, DataType.INT64), as_type(sparse_csr_columns, DataType.INT64)
    if (query.ndim, offsets.ndim, columns.ndim) != (4, 3, 3) or offsets._shape[2] != query._shape[2] + 1:
        raise invalid(
            "sparse_attention takes a query [B, H, L, D], offsets [B, H, L + 1] and columns [B, H, entries], "
            f"not {list(query._shape)}, {list(offsets._shape)} and {list(columns._shape)}"
        )
    seen = _pattern(offsets, columns, query._shape[2])
    if key_padding_mask is not None:
        seen = seen & ops.unsqueeze(key_padding_mask != 0, [1, 2])
    if attn_mask is not None:
        seen = seen & (attn_mask != 0)
    return attend(query, key, value, seen)[0]
