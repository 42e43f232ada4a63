"""The simple, LSTM and GRU recurrences, on weight tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import paddle_adapter.tensor as ops
from paddle_adapter.core import (
    Array,
    Tensor,
    any_true,
    arange_on,
    as_type,
    certainly,
    check_kind,
    differ,
    full_on,
    fused,
    invalid,
    op,
    relaid,
    reshaped,
    widen,
)
from paddle_adapter.nn.functional.activation import relu, sigmoid
from paddle_adapter.nn.functional.dropout import dropout as drop

GATES = {"RNN_TANH": 1, "RNN_RELU": 1, "GRU": 3, "LSTM": 4}
Weights: TypeAlias = Sequence[Any]
"""A cell's `weight_ih`, `weight_hh`, `bias_ih`, `bias_hh` and `weight_ho`. The last three may be None."""
States: TypeAlias = Sequence[Tensor]
"""The hidden state, and for an LSTM the cell state too."""


def _affine(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    out = ops.matmul(x, weight, transpose_y=True)
    return out if bias is None else out + bias


def _advance(mode: str, from_input: Tensor, states: States, weights: Weights) -> States:
    from_state = _affine(states[0], weights[1], weights[3])
    if mode == "GRU":
        (x_reset, x_update, x_new), (h_reset, h_update, h_new) = (ops.split(x, 3, -1) for x in (from_input, from_state))
        candidate = ops.tanh(x_new + sigmoid(x_reset + h_reset) * h_new)
        return (candidate + sigmoid(x_update + h_update) * (states[0] - candidate),)
    total = from_input + from_state
    if mode != "LSTM":
        return (relu(total) if mode == "RNN_RELU" else ops.tanh(total),)
    admit, forget, candidate, emit = ops.split(total, 4, -1)
    cell = sigmoid(forget) * states[1] + sigmoid(admit) * ops.tanh(candidate)
    hidden = sigmoid(emit) * ops.tanh(cell)
    return hidden if weights[4] is None else ops.matmul(hidden, weights[4]), cell


def _like_scanned(x: Array, active: Array | None, h: Array, c: Array | None, *weights: Array, mode: str) -> Any:
    return h.like((x.shape[0], *h.shape)), *[state.like() for state in (h, c) if state is not None]


@fused("recurrence", like=_like_scanned)
def _scan(
    x: Tensor,
    active: Tensor | None,
    h: Tensor,
    c: Tensor | None,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None,
    b_hh: Tensor | None,
    w_ho: Tensor | None,
    *,
    mode: str,
) -> tuple[Tensor, ...]:
    """Every hidden state over `x` [steps, batch, features], then the final states.

    Where `active` [steps, batch, 1] is False, the states stay as they were.
    """
    weights, from_inputs = (w_ih, w_hh, b_ih, b_hh, w_ho), _affine(x, w_ih, b_ih)
    states: States = (h,) if c is None else (h, c)
    if x._shape[0] == 0:  # all steps at once have the right shapes
        steps = _advance(mode, from_inputs, states, weights)
        return steps[0], *[state + ops.sum(step, 0) for state, step in zip(states, steps)]
    history = []
    for time, from_input in enumerate(ops.unbind(from_inputs)):
        advanced = _advance(mode, from_input, states, weights)
        states = advanced if active is None else [ops.where(active[time], *pair) for pair in zip(advanced, states)]
        history.append(states[0])
    return ops.stack(history), *states


def _checked(mode: str, x: Tensor, states: States | None, weights: Weights) -> tuple[States, Weights]:
    """The states (by default zeros) and the weights, widened, for an input [..., batch, features]."""
    check_kind(mode, x, "f")
    (rows, features), width = weights[0]._shape, weights[1]._shape[1]
    shapes = [(x._shape[-2], width), (x._shape[-2], rows // 4)][: 1 + (mode == "LSTM")]
    if rows != GATES[mode] * width if weights[4] is None else differ(weights[4]._shape, (rows // 4, width)):
        shown = [list(weight._shape) for weight in weights if weight is not None]
        raise invalid(f"{mode} has weights of the shapes {shown}, which do not fit each other")
    if x._shape[-1] != features:
        raise invalid(f"{mode} has weights for {features} input features, but got {x._shape[-1]}")
    if states is None:
        states = [full_on(x._backend, shape, 0, x.dtype) for shape in shapes]
    elif len(states) != len(shapes) or any(map(differ, [state._shape for state in states], shapes)):
        given = [list(state._shape) for state in states]
        raise invalid(f"{mode} needs states of the shapes {[*map(list, shapes)]} in each layer, but got {given}")
    for other in (*states, *weights):
        if other is not None and other.dtype is not x.dtype:
            raise invalid(f"{mode} got a {x.dtype.label} input, but {other.dtype.label} weights or states")
    if x.dtype.is_half:
        return [*map(widen, states)], [None if weight is None else widen(weight) for weight in weights]
    return states, weights


def _run(
    mode: str, x: Tensor, states: States | None, weights: Weights, active: Tensor | None = None, reverse: bool = False
) -> Sequence[Tensor]:
    """`_scan` with checks, in either direction."""
    dtype = x.dtype
    states, weights = _checked(mode, x, states, weights)
    if reverse:
        x, active = ops.flip(x, 0), None if active is None else ops.flip(active, 0)
    out, *final = _scan(widen(x), active, states[0], states[1] if mode == "LSTM" else None, *weights, mode=mode)
    results = (ops.flip(out, 0) if reverse else out, *final)
    return [as_type(result, dtype) for result in results] if dtype.is_half else results


def _swap_time(x: Tensor, time_major: bool) -> Tensor:
    if x.ndim != 3:
        axes = "steps, batch" if time_major else "batch, steps"
        raise invalid(f"A recurrent layer needs [{axes}, features], but got the shape {list(x._shape)}")
    return x if time_major else relaid(x, axes=(1, 0, 2))


@op
def active_steps(x: Tensor, sequence_length: Tensor) -> Tensor:
    """Booleans [steps, batch, 1] for `x` [steps, batch, ...], which are False for padding."""
    steps, batch = x._shape[:2]
    lengths = ops.flatten(sequence_length)
    count = lengths._shape[0]
    if lengths.dtype.kind not in "iuf" or (certainly(count != batch) and certainly(count != 1)):
        given = f"{sequence_length.dtype.label} {list(sequence_length._shape)}"
        raise invalid(f"sequence_length must hold one length, or one for each of {batch} sequences, not {given}")
    if any_true(lengths < 0):
        raise invalid("sequence_length holds a negative length")
    lengths = ops.ceil(lengths) if lengths.dtype.kind == "f" else lengths  # a part of a step counts, as in Paddle
    times = reshaped(arange_on(x._backend, steps), (steps, 1, 1))
    return times < ops.expand(as_type(lengths, times.dtype), [batch])[:, None]


@op
def recurrent_step(x: Tensor, states: States | None, weights: Weights, mode: str) -> States:
    """A cell's next states, for an input [batch, features]."""
    if x.ndim == 2 and not (states and differ(states[0]._shape[:-1], x._shape[:1])):
        return _run(mode, reshaped(x, (1, *x._shape)), states, weights)[1:]
    if states is None:
        raise invalid(f"Without states, a cell needs [batch, features], but got the shape {list(x._shape)}")
    return _advance(mode, _affine(x, weights[0], weights[2]), states, weights)  # they broadcast


@op
def cell_recurrence(
    x: Tensor,
    states: States | None,
    weights: Weights,
    mode: str,
    sequence_length: Tensor | None = None,
    time_major: bool = False,
    reverse: bool = False,
) -> tuple[Tensor, States]:
    """What a cell gives at every step, and its final states. Padding gives an output, but moves no state."""
    x = _swap_time(x, time_major)
    active = None if sequence_length is None else active_steps(x, sequence_length)
    out, *final = _run(mode, x, states, weights, active, reverse)
    if active is not None:
        frozen, wide = _checked(mode, x, states if reverse else final, weights)
        idle = _advance(mode, _affine(widen(x), wide[0], wide[2]), frozen, wide)[0]
        out = ops.where(active, out, as_type(idle, out.dtype))
    return _swap_time(out, time_major), final


@op
def stacked_recurrence(
    x: Tensor,
    states: States | None,
    weights: Sequence[Weights],
    mode: str,
    sequence_length: Tensor | None = None,
    time_major: bool = False,
    directions: int = 1,
    dropout: float = 0.0,
) -> tuple[Tensor, States]:
    """The last layer's outputs, which are zero for padding, and the final states.

    `weights` and the first axis of each state run over the layers, and within each over its `directions`.
    `dropout` acts between layers.
    """
    x = _swap_time(x, time_major)
    if states is not None and any([state.ndim != 3 or state._shape[0] != len(weights) for state in states]):
        given = [list(state._shape) for state in states]
        raise invalid(f"{mode} needs initial states of the shape [{len(weights)}, batch, size], but got {given}")
    active = None if sequence_length is None else active_steps(x, sequence_length)
    if active is not None:
        x = ops.where(active, x, 0)  # whatever the padding holds, it must not reach the gradients
    finals = []
    for first in range(0, len(weights), directions):
        x, outs = drop(x, dropout) if first and dropout else x, []
        for cell in range(first, first + directions):
            initial = None if states is None else [state[cell] for state in states]
            out, *final = _run(mode, x, initial, weights[cell], active, cell > first)
            outs.append(out)
            finals.append(final)
        x = ops.concat(outs, -1) if directions > 1 else outs[0]
    if active is not None:
        x = ops.where(active, x, 0)
    return _swap_time(x, time_major), [ops.stack(list(parts)) for parts in zip(*finals)]
