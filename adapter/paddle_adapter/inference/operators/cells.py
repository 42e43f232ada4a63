"""The recurrent cells that take inputs already multiplied by their weights. The rows of an input are one sequence."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor
from paddle_adapter.inference.operators.row import Row, unchanged
from paddle_adapter.nn import functional as F

_CURVES: dict[str, Callable[[Tensor], Tensor]] = {
    "identity": unchanged,
    "sigmoid": F.sigmoid,
    "tanh": ops.tanh,
    "relu": F.relu,
}


def _scanned(step: Callable[..., Any], x: Tensor, starts: list[Tensor | None], size: int, backwards: bool) -> Any:
    """The history of each state."""
    states, order = [ops.zeros([1, size], x.dtype) if start is None else start for start in starts], 1 - 2 * backwards
    history = []
    for row in ops.split(x, x._shape[0])[::order]:
        history.append(states := step(row, *states))
    return tuple([ops.concat(list(steps)) for steps in zip(*history[::order])])


def _lstm(
    x: Tensor, *inputs: Any, use_peepholes: bool, is_reverse: bool, gates: str, cell: str, candidate: str
) -> tuple[Tensor, Tensor]:
    """The columns hold the candidate and the input, forget and output gates. Peepholes follow the biases."""
    *starts, weight, bias = inputs
    size, gate, bias = weight._shape[0], _CURVES[gates], ops.reshape(bias, [-1])
    peeps = ops.split(bias[4 * size :], 3) if use_peepholes else [0.0] * 3

    def step(row: Tensor, hidden: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        new, write, keep, show = ops.split(row + hidden @ weight, 4, 1)
        memory = _CURVES[candidate](new) * gate(write + memory * peeps[0]) + memory * gate(keep + memory * peeps[1])
        return gate(show + memory * peeps[2]) * _CURVES[cell](memory), memory

    return _scanned(step, x + bias[: 4 * size], starts, size, is_reverse)


def _gru_step(x: Tensor, hidden: Tensor, weight: Tensor, gates: str, candidate: str, origin_mode: bool) -> Any:
    """The weight's memory holds a matrix for the update and reset gates, and then one for the candidate."""
    size, flat = weight._shape[0], ops.reshape(weight, [-1])
    for_gates, for_candidate = [ops.reshape(part, [size, -1]) for part in ops.split(flat, [2 * size * size, -1])]
    update, reset = ops.split(_CURVES[gates](x[:, : 2 * size] + hidden @ for_gates), 2, 1)
    new = _CURVES[candidate](x[:, 2 * size :] + (reset * hidden) @ for_candidate)
    out = ops.lerp(new, hidden, update) if origin_mode else ops.lerp(hidden, new, update)
    return ops.concat([update, reset, new], 1), reset * hidden, out


def _gru_unit(x: Tensor, hidden: Tensor, weight: Tensor, bias: Any, *, gates: int, candidate: int, **mode: bool) -> Any:
    names = list(_CURVES)
    return _gru_step(x if bias is None else x + bias, hidden, weight, names[gates], names[candidate], **mode)


def _gru(x: Tensor, start: Tensor | None, weight: Tensor, bias: Any, *, is_reverse: bool, **settings: Any) -> Any:
    """The first three results serve only Paddle's backward kernel."""

    def step(row: Tensor, hidden: Tensor) -> tuple[Tensor]:
        return _gru_step(row, hidden, weight, **settings)[2:]

    return None, None, None, *_scanned(step, x if bias is None else x + bias, [start], weight._shape[0], is_reverse)


_GRU = "weight bias; candidate=activation gates=gate_activation origin_mode"

ROWS = {
    "lstm": Row(
        _lstm,
        "input h0 c0 weight bias;"
        "use_peepholes is_reverse gates=gate_activation cell=cell_activation candidate=candidate_activation",
        2,
    ),
    "gru": Row(_gru, f"input h0 {_GRU} is_reverse", 4),
    "gru_unit": Row(_gru_unit, f"input hidden_prev {_GRU}", 3),
}
