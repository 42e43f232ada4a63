"""Message passing and sampling on graphs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from paddle_adapter import geometric
from paddle_adapter.core import Tensor
from paddle_adapter.inference.operators.row import Row


def _segments(x: Tensor, ids: Tensor, *, pooltype: str) -> Tensor:
    how = {"SUM": "sum", "MEAN": "mean", "MIN": "min", "MAX": "max"}[pooltype]
    return getattr(geometric, f"segment_{how}")(x, ids)


def _messages(function: Callable[..., Tensor], form: str) -> Row:
    """PIR names the operations in capitals."""

    def send(*inputs: Tensor, **settings: Any) -> Tensor:
        return function(*inputs, **{key: how.lower() if "_op" in key else how for key, how in settings.items()})

    return Row(send, form)


def _sampler(function: Callable[..., tuple[Tensor, ...]], inputs: str) -> Row:
    def sample(*graph: Tensor, return_eids: bool, **settings: Any) -> Any:
        found = function(*graph, return_eids=return_eids, **settings)
        return found if return_eids else (*found, None)

    return Row(sample, f"row colptr {inputs} eids=eids; sample_size return_eids", 3)


_EDGES = "src_index dst_index"

ROWS = {
    "segment_pool": Row(_segments, "x segment_ids; pooltype"),
    "send_u_recv": _messages(geometric.send_u_recv, f"x {_EDGES} out_size=out_size:int; reduce_op"),
    "send_ue_recv": _messages(geometric.send_ue_recv, f"x y {_EDGES} out_size=out_size:int; message_op reduce_op"),
    "send_uv": _messages(geometric.send_uv, f"x y {_EDGES}; message_op"),
    "reindex_graph": Row(geometric.reindex_graph, "x neighbors count", 3),
    "graph_sample_neighbors": _sampler(geometric.sample_neighbors, "x"),
    "weighted_sample_neighbors": _sampler(geometric.weighted_sample_neighbors, "edge_weight input_nodes"),
}
