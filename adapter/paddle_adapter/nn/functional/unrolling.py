"""Running any cell over a sequence."""

from __future__ import annotations

from functools import partial
from typing import Any

import paddle_adapter.tensor as ops
from paddle_adapter.core import Tensor, invalid, unsupported
from paddle_adapter.core.nests import flatten, map_structure, pack_sequence_as
from paddle_adapter.nn.functional.recurrence import active_steps

__all__ = ["birnn", "rnn"]


def swap_batch_and_time(x: Tensor) -> Tensor:
    return ops.transpose(x, [1, 0, *range(2, x.ndim)])


def choose_rows(flags: Tensor, chosen: Tensor, others: Tensor) -> Tensor:
    """`chosen` where `flags`, which covers its leading axes, is True."""
    return ops.where(flags[(..., *[None] * (chosen.ndim - flags.ndim))], chosen, others)


def stack_steps(steps: list[Any], axis: int) -> Any:
    """One structure of tensors from one for each step."""
    return map_structure(lambda *leaves: ops.stack(list(leaves), axis), *steps)


def rnn(
    cell: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Tensor | None = None,
    time_major: bool = False,
    is_reverse: bool = False,
    **kwargs: Any,
) -> tuple[Any, Any]:
    """The outputs of `cell(step, states, **kwargs)` at every step, and its final states.

    Inputs, outputs and states may be nested. Past its `sequence_length`, a sequence keeps its states.
    """
    if not kwargs and getattr(cell, "_is_plain", False):
        return cell._over_sequence(inputs, initial_states, sequence_length, time_major, is_reverse)
    sequences = [x if time_major else swap_batch_and_time(x) for x in flatten(inputs)]
    count = sequences[0].shape[0]
    if count < 0:
        raise unsupported("In static mode, a custom cell needs a known number of steps")
    if count == 0 or any(x.shape[0] != count for x in sequences):
        raise invalid(f"rnn needs inputs of one length, 1 or more, but got {[x.shape[0] for x in sequences]}")
    states = initial_states
    if states is None:
        states = cell.get_initial_states(batch_ref=inputs, batch_dim_idx=int(time_major))
    active = None if sequence_length is None else active_steps(sequences[0], sequence_length)
    steps, outputs = list(zip(*map(ops.unbind, sequences))), [None] * count
    for time in reversed(range(count)) if is_reverse else range(count):
        outputs[time], advanced = cell(pack_sequence_as(inputs, steps[time]), states, **kwargs)
        if active is not None:
            advanced = map_structure(partial(choose_rows, active[time, :, 0]), advanced, states)
        states = advanced
    return stack_steps(outputs, 0 if time_major else 1), states


def birnn(
    cell_fw: Any,
    cell_bw: Any,
    inputs: Any,
    initial_states: Any = None,
    sequence_length: Tensor | None = None,
    time_major: bool = False,
    **kwargs: Any,
) -> tuple[Any, tuple[Any, Any]]:
    """`rnn` in both directions: the outputs joined along their last axis, and the pair of final states."""
    if initial_states is not None and len(initial_states) != 2:
        raise AssertionError(f"birnn needs initial states for 2 directions, not {len(initial_states)}")
    first, second = (None, None) if initial_states is None else initial_states
    forth, first = rnn(cell_fw, inputs, first, sequence_length, time_major, False, **kwargs)
    back, second = rnn(cell_bw, inputs, second, sequence_length, time_major, True, **kwargs)
    return map_structure(lambda *halves: ops.concat(list(halves), -1), forth, back), (first, second)
