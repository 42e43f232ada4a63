"""Sending messages along edges, and reducing them at the nodes where they arrive."""

from __future__ import annotations

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    IntLike,
    Tensor,
    as_int,
    check_kind,
    invalid,
    op,
    reshaped,
)
from paddle_adapter.geometric.pooling import POOLS, node_index, pooled, pooled_neighbours
from paddle_adapter.tensor.manipulation.positions import take_slices

__all__ = ["send_u_recv", "send_ue_recv", "send_uv"]

_MESSAGES = {"add": ops.add, "sub": ops.subtract, "mul": ops.multiply, "div": ops.divide}


def _rows(name: str, x: Tensor) -> int:
    check_kind(name, x, "fi")
    if not x.ndim:
        raise invalid(f"{name} needs a row for each node or edge, not a 0-D tensor")
    return x._shape[0]


def _edges(name: str, src_index: Tensor, senders: int, dst_index: Tensor, receivers: int) -> tuple[Tensor, Tensor]:
    sources, targets = node_index(name, src_index, senders), node_index(name, dst_index, receivers)
    if sources._shape[0] != targets._shape[0]:
        raise invalid(f"{name} got {sources._shape[0]} sources but {targets._shape[0]} destinations")
    return sources, targets


def _receivers(name: str, x: Tensor, reduce_op: str, out_size: IntLike | None) -> int:
    if reduce_op not in POOLS:
        raise invalid(f"The reduce_op of {name} is one of {list(POOLS)}, not {reduce_op!r}")
    rows = _rows(name, x)
    size = 0 if out_size is None else as_int(out_size, "out_size")
    return rows if size <= 0 else size


def _messages(name: str, x: Tensor, y: Tensor, message_op: str) -> Tensor:
    """One for each edge. Features broadcast from the right, and a vector counts as one feature."""
    if message_op not in _MESSAGES:
        raise invalid(f"The message_op of {name} is one of {list(_MESSAGES)}, not {message_op!r}")
    rank = max(x.ndim, y.ndim, 2)
    x, y = [t if t.ndim == rank else reshaped(t, (t._shape[0], *[1] * (rank - t.ndim), *t._shape[1:])) for t in (x, y)]
    return _MESSAGES[message_op](x, y)


@op
def send_u_recv(
    x: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    reduce_op: str = "sum",
    out_size: IntLike | None = None,
    name: str | None = None,
) -> Tensor:
    """For each node, the reduced rows of `x` at the sources of its edges. A positive `out_size` counts the nodes."""
    size = _receivers("send_u_recv", x, reduce_op, out_size)
    sources, targets = _edges("send_u_recv", src_index, x._shape[0], dst_index, size)
    return pooled_neighbours(x, sources, targets, size, reduce_op)


@op
def send_ue_recv(
    x: Tensor,
    y: Tensor,
    src_index: Tensor,
    dst_index: Tensor,
    message_op: str = "add",
    reduce_op: str = "sum",
    out_size: IntLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`send_u_recv`, where each message is first combined with its edge's row of `y`."""
    size = _receivers("send_ue_recv", x, reduce_op, out_size)
    sources, targets = _edges("send_ue_recv", src_index, x._shape[0], dst_index, size)
    if _rows("send_ue_recv", y) != sources._shape[0]:
        raise invalid(f"send_ue_recv got {sources._shape[0]} edges, but features for {y._shape[0]}")
    return pooled(_messages("send_ue_recv", take_slices(x, sources, axis=0), y, message_op), targets, size, reduce_op)


@op
def send_uv(
    x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = "add", name: str | None = None
) -> Tensor:
    """For each edge, the row of `x` at its source combined with the row of `y` at its destination."""
    sources, targets = _edges("send_uv", src_index, _rows("send_uv", x), dst_index, _rows("send_uv", y))
    return _messages("send_uv", take_slices(x, sources, axis=0), take_slices(y, targets, axis=0), message_op)
