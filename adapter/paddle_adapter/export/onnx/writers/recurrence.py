"""Recurrent layers, and other scans over steps."""

from __future__ import annotations

from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, as_type, certainly
from paddle_adapter.core.dtypes import float32, int64
from paddle_adapter.core.primitive import PRIMITIVES
from paddle_adapter.export.onnx.table import frozen, node, writes
from paddle_adapter.export.onnx.writers.layout import expand
from paddle_adapter.export.writing import Writing, like_of
from paddle_adapter.graph.trial import shape_only

_LAYERS: dict[str, tuple[str, list[int], dict[str, Any]]] = {
    "RNN_TANH": ("RNN", [0], {}),
    "RNN_RELU": ("RNN", [0], {"activations": ["Relu"]}),
    "GRU": ("GRU", [1, 0, 2], {"linear_before_reset": 1}),
    "LSTM": ("LSTM", [0, 3, 1, 2], {}),
}
"""For each mode: the op, our gates in its order, and its settings."""


def _scanned(w: Writing, outs: Any, x: Tensor, active: Any, states: list[Tensor], weights: Any, mode: str) -> Any:
    """Step by step, for what ONNX's layers lack: masks, projections and float64."""
    series = [x] if active is None else [x, active]

    def step(*given: Tensor) -> list[Tensor]:
        h, c = (*given[: len(states)], None)[:2]
        now, is_active = (*[ops.unsqueeze(one, 0) for one in given[len(states) :]], None)[:2]
        _, *following = PRIMITIVES["recurrence"].portable(now, is_active, h, c, *weights, mode=mode)  # type: ignore[attr-defined]
        return [*following, following[0]]

    body = w.block(step, [*map(like_of, states), *[like_of(one, one._shape[1:]) for one in series]])
    *final, history = node(w, "Scan", [*outs[1:], outs[0]], *states, *series, body=body, num_scan_inputs=len(series))
    return history, *final


@writes("recurrence")
def _recurrence(w: Writing, outs: Any, x: Tensor, active: Any, h: Tensor, c: Any, *weights: Any, mode: str) -> Any:
    states, width = [h] if c is None else [h, c], h._shape[1]
    if certainly(x._shape[0] <= 1) or certainly(x._shape[1] == 0):
        return NotImplemented
    if active is not None or weights[4] is not None or x.dtype is not float32:
        return _scanned(w, outs, x, active, states, weights, mode)
    type, order, settings = _LAYERS[mode]

    def reordered(gates: Tensor | None) -> Tensor:
        if gates is None:
            return ops.zeros([1, len(order) * width], x.dtype)
        parts = ops.split(frozen(w, gates), len(order))
        return ops.unsqueeze(ops.concat([parts[at] for at in order]), 0)

    w_ih, w_hh, *biases = map(reordered, weights[:4])
    initial = [ops.unsqueeze(state, 0) for state in states]
    likes = [like_of(x, [x._shape[0], 1, *h._shape]), *initial]
    inputs = x, w_ih, w_hh, ops.concat(biases, 1), None, *initial
    history, *final = node(w, type, likes, *inputs, hidden_size=width, **settings)
    return ops.squeeze(history, 1), *[ops.squeeze(state, 0) for state in final]


@writes("traced")
def _traced(w: Writing, out: Tensor, ids: Tensor, parents: Tensor) -> Tensor:
    """Beam search's `gather_tree`: from the last step back, each beam follows its parent."""
    beams = expand(w, w.write("arange", shape_only(ids._shape[2:], int64)), ids._shape[1:])

    def step(beams: Tensor, *rows: Tensor) -> list[Tensor]:
        return [node(w, "GatherElements", row, row, beams, axis=1) for row in rows]

    body = w.block(step, [like_of(beams), like_of(beams), like_of(ids, beams._shape)])
    settings = {"num_scan_inputs": 2, "scan_input_directions": [1, 1], "scan_output_directions": [1]}
    return node(w, "Scan", [beams, out], beams, as_type(parents, int64), ids, body=body, **settings)[1]
