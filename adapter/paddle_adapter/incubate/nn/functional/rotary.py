"""Rotary position embedding."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, arange_on, as_type, invalid, op, reshaped, widen

__all__ = ["fused_rotary_position_embedding"]


def _default_angles(x: Tensor, length: int, base: float) -> Tensor:
    """[length, features], in which neighbours share an angle."""
    b, dtype, features = x._backend, widen(x[..., :0]).dtype, x._shape[-1]
    rates = base ** (ops.floor(arange_on(b, features, dtype) / 2) * (-2 / features))
    return ops.outer(arange_on(b, length, dtype), rates)


def _at_positions(table: Tensor, position_ids: Tensor | None, length: int, features: int) -> Tensor:
    """A table of sines or cosines as [batch or 1, length, 1, features]."""
    shape = table._shape
    if not (table.ndim == 2 or (table.ndim == 4 and not shape[2] != 1)) or shape[-1] != features:
        raise invalid(f"sin and cos must be [length, {features}] or [1, length, 1, {features}], not {list(shape)}")
    table = widen(ops.unsqueeze(table, [0, 2]) if table.ndim == 2 else table)
    if position_ids is not None:
        return ops.index_select(ops.squeeze(table, 0), ops.flatten(position_ids)).unflatten(0, position_ids._shape)
    if table._shape[1] < length:
        raise invalid(f"sin and cos have {table._shape[1]} positions, but the sequence has {length}")
    return table[:, :length]


def _quarter_turn(x: Tensor, neighbours: bool) -> Tensor:
    """`(-second, first)` for each pair of features: neighbours, or else one from each half."""
    if neighbours:
        return reshaped(ops.stack([-x[..., 1::2], x[..., ::2]], -1), x._shape)
    first, second = ops.split(x, 2, -1)
    return ops.concat([-second, first], -1)


@op
def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor | None, ...]:
    """Each of `q`, `k` and `v`, [batch, length, heads, features], with pairs of features turned by their position."""
    if q.ndim != 4 or q._shape[3] % 2 != 0:
        raise invalid(f"A rotary embedding needs four axes and an even number of features, not {list(q._shape)}")
    length, features = q._shape[0 if time_major else 1], q._shape[3]
    if sin is None or cos is None:
        if sin is not cos or position_ids is not None or not use_neox_rotary_style:
            raise AssertionError("Give both sin and cos, or else none of sin, cos, position_ids and the style")
        angles = _default_angles(q, length, rotary_emb_base)
        sin, cos = ops.sin(angles), ops.cos(angles)
    sines, cosines = (_at_positions(table, position_ids, length, features) for table in (sin, cos))
    if time_major:
        sines, cosines = ops.transpose(sines, [1, 0, 2, 3]), ops.transpose(cosines, [1, 0, 2, 3])

    def turned(x: Tensor) -> Tensor:
        wide = widen(x)
        return as_type(wide * cosines + _quarter_turn(wide, use_neox_rotary_style) * sines, x.dtype)

    return tuple([None if x is None else turned(x) for x in (q, k, v)])
