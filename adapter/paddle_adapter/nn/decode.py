"""Decoding a sequence step by step, and beam search."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, arange_on, as_int, constant, full_on, invalid, unsupported, widen
from paddle_adapter.core.blame import checked, checked_class
from paddle_adapter.core.dispatch import is_recording
from paddle_adapter.core.nests import flatten, map_structure
from paddle_adapter.nn.functional.activation import log_softmax
from paddle_adapter.nn.functional.beams import gather_tree
from paddle_adapter.nn.functional.unrolling import choose_rows, stack_steps, swap_batch_and_time

__all__ = ["BeamSearchDecoder", "dynamic_decode"]

_IMPOSSIBLE = -1e9


@checked_class("initialize", "step")
class Decoder:
    """What `dynamic_decode` drives."""

    def initialize(self, inits: Any) -> tuple[Any, Any, Tensor]:
        """The first inputs, the first states, and which sequences are finished already."""
        raise NotImplementedError(f"{type(self).__name__} must define initialize")

    def step(self, time: Tensor, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Tensor]:
        """This step's outputs, the next states, the next inputs, and which sequences are finished."""
        raise NotImplementedError(f"{type(self).__name__} must define step")

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Tensor) -> tuple[Any, Any]:
        """The outputs and states to return. A subclass may leave this out."""
        raise NotImplementedError(f"{type(self).__name__} does not define finalize")

    @property
    def tracks_own_finished(self) -> bool:
        """Whether `step` reorders the sequences, so that it alone knows which have finished."""
        return False


class BeamSearchDecoder(Decoder):
    """Follows the `beam_size` likeliest sequences of each batch item through `cell`.

    `embedding_fn` turns tokens into the cell's inputs, and `output_fn` turns its outputs into logits.
    """

    class OutputWrapper(NamedTuple):
        scores: Tensor
        predicted_ids: Tensor
        parent_ids: Tensor

    class StateWrapper(NamedTuple):
        cell_states: Any
        log_probs: Tensor
        finished: Tensor
        lengths: Tensor

    def __init__(
        self,
        cell: Any,
        start_token: int,
        end_token: int,
        beam_size: int,
        embedding_fn: Callable[..., Any] | None = None,
        output_fn: Callable[..., Any] | None = None,
    ) -> None:
        self.cell, self.embedding_fn, self.output_fn = cell, embedding_fn, output_fn
        self.start_token, self.end_token, self.beam_size = start_token, end_token, beam_size

    @staticmethod
    def tile_beam_merge_with_batch(x: Tensor, beam_size: int) -> Tensor:
        """[batch * beam_size, ...], with each item of `x` repeated for its beams."""
        return ops.repeat_interleave(x, beam_size, 0)

    def _split_batch_beams(self, x: Tensor) -> Tensor:
        return ops.unflatten(x, 0, [x.shape[0] // self.beam_size, self.beam_size])

    def _merge_batch_beams(self, x: Tensor) -> Tensor:
        return ops.flatten(x, 0, 1)

    def _expand_to_beam_size(self, x: Tensor) -> Tensor:
        return ops.repeat_interleave(ops.unsqueeze(x, 1), self.beam_size, 1)

    def _gather(self, x: Tensor, indices: Tensor, batch_size: int | Tensor) -> Tensor:
        return x[arange_on(x._backend, as_int(batch_size, "batch_size"))[:, None], indices]

    def _embedded(self, tokens: Tensor) -> Any:
        return tokens if self.embedding_fn is None else self.embedding_fn(tokens)

    def initialize(self, initial_cell_states: Any) -> tuple[Any, StateWrapper, Tensor]:
        first = flatten(initial_cell_states)[0]
        self.batch_size = first.shape[0]
        filled = partial(full_on, first._backend, (self.batch_size, self.beam_size))
        # The beams start alike, so only the first may be chosen.
        log_probs = filled(0, DataType.FLOAT64 if first.dtype is DataType.FLOAT64 else DataType.FLOAT32)
        log_probs[:, 1:] = _IMPOSSIBLE
        cell_states = map_structure(self._expand_to_beam_size, initial_cell_states)
        states = self.StateWrapper(cell_states, log_probs, filled(False, DataType.BOOL), filled(0, DataType.INT64))
        return self._embedded(filled(self.start_token, DataType.INT64)), states, states.finished

    def _beam_search_step(
        self, time: Tensor, logits: Tensor, next_cell_states: Any, beam_state: StateWrapper
    ) -> tuple[OutputWrapper, StateWrapper]:
        size = self.vocab_size = logits.shape[-1]
        if not 0 <= self.end_token < size:
            raise invalid(f"end_token {self.end_token} is not among the {size} tokens that the logits cover")
        gains = log_softmax(widen(logits))
        only_the_end = full_on(logits._backend, (size,), _IMPOSSIBLE, gains.dtype)
        only_the_end[self.end_token] = 0
        totals = ops.where(beam_state.finished[..., None], only_the_end, gains) + beam_state.log_probs[..., None]
        scores, choices = ops.topk(ops.flatten(totals, 1), self.beam_size)
        parents, tokens = choices // size, choices % size
        cell_states, finished, lengths = map_structure(
            lambda x: self._gather(x, parents, self.batch_size),
            (next_cell_states, beam_state.finished, beam_state.lengths),
        )
        lengths = lengths + ops.cast(~finished, lengths.dtype)
        states = self.StateWrapper(cell_states, scores, finished | (tokens == self.end_token), lengths)
        return self.OutputWrapper(scores, tokens, parents), states

    def step(self, time: Tensor, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Tensor]:
        merged = map_structure(self._merge_batch_beams, (inputs, states.cell_states))
        outputs, cell_states = map_structure(self._split_batch_beams, self.cell(*merged, **kwargs))
        logits = outputs if self.output_fn is None else self.output_fn(outputs)
        chosen, states = self._beam_search_step(time, logits, cell_states, states)
        return chosen, states, self._embedded(chosen.predicted_ids), states.finished

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Tensor) -> tuple[Tensor, Any]:
        return gather_tree(outputs.predicted_ids, outputs.parent_ids), final_states

    @property
    def tracks_own_finished(self) -> bool:
        return True


@checked
def dynamic_decode(
    decoder: Decoder,
    inits: Any = None,
    max_step_num: int | None = None,
    output_time_major: bool = False,
    impute_finished: bool = False,
    is_test: bool = False,
    return_length: bool = False,
    **kwargs: Any,
) -> tuple[Any, ...]:
    """The outputs and final states of `decoder`, run until all sequences finish or step `max_step_num` is done.

    `impute_finished` freezes a sequence's states from the step that finishes it. As in Paddle, the lengths
    leave that step out, unless the decoder counts them itself. `is_test` is only a hint about memory.
    """
    if is_recording():
        raise unsupported("dynamic_decode stops on the values that it computes, so it needs dynamic mode")
    inputs, states, finished = decoder.initialize(inits)
    lengths, steps = ops.zeros_like(finished, DataType.INT64), []
    if ops.all(finished):
        raise invalid("dynamic_decode has nothing to decode: every sequence is finished before the first step")
    for time in itertools.count():
        output, advanced, inputs, ended = decoder.step(constant(finished._backend, [time]), inputs, states, **kwargs)
        steps.append(output)
        if decoder.tracks_own_finished:
            finished, lengths = ended, getattr(advanced, "lengths", lengths)
        else:
            finished = finished | ended
            lengths = lengths + ops.cast(~finished, DataType.INT64)
            if impute_finished:
                advanced = map_structure(partial(choose_rows, ~finished), advanced, states)
        states = advanced
        if ops.all(finished) or (max_step_num is not None and time >= max_step_num):
            break
    outputs = stack_steps(steps, 0)
    with suppress(NotImplementedError):
        outputs, states = decoder.finalize(outputs, states, lengths)
    if not output_time_major:
        outputs = map_structure(swap_batch_and_time, outputs)
    return (outputs, states, lengths) if return_length else (outputs, states)
