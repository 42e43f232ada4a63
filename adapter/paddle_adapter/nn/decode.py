"""Decoding a sequence step by step, and beam search."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import paddle_adapter.tensor as ops
from paddle_adapter.core import DataType, Tensor, invalid, unsupported, widen
from paddle_adapter.core.blame import checked, checked_class
from paddle_adapter.core.dispatch import converter, is_recording
from paddle_adapter.core.nests import flatten, map_structure, pack_sequence_as
from paddle_adapter.nn.functional.activation import log_softmax
from paddle_adapter.nn.functional.beams import gather_tree
from paddle_adapter.nn.functional.unrolling import choose_rows, swap_batch_and_time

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
        return ops.unflatten(x, 0, [-1, self.beam_size])

    def _merge_batch_beams(self, x: Tensor) -> Tensor:
        return ops.flatten(x, 0, 1)

    def _expand_to_beam_size(self, x: Tensor) -> Tensor:
        return ops.repeat_interleave(ops.unsqueeze(x, 1), self.beam_size, 1)

    def _gather(self, x: Tensor, indices: Tensor, batch_size: int | Tensor | None = None) -> Tensor:
        return x[ops.cumsum(ops.ones_like(indices[:, :1]), 0) - 1, indices]

    def _embedded(self, tokens: Tensor) -> Any:
        return tokens if self.embedding_fn is None else self.embedding_fn(tokens)

    def initialize(self, initial_cell_states: Any) -> tuple[Any, StateWrapper, Tensor]:
        first = flatten(initial_cell_states)[0]
        self.batch_size = first.shape[0]
        filled = partial(ops.full_like, self._expand_to_beam_size(first[(slice(None), *[0] * (first.ndim - 1))]))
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
        only_the_end = gains.new_full([size], _IMPOSSIBLE)
        only_the_end[self.end_token] = 0
        totals = ops.where(beam_state.finished[..., None], only_the_end, gains) + beam_state.log_probs[..., None]
        scores, choices = ops.topk(ops.flatten(totals, 1), self.beam_size)
        parents, tokens = choices // size, choices % size
        cell_states, finished, lengths = map_structure(
            lambda x: self._gather(x, parents),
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


def _decode(decoder: Decoder, inits: Any, max_step_num: Any, impute_finished: bool, kwargs: Any) -> tuple[Any, ...]:
    inputs, states, finished = decoder.initialize(inits)
    lengths, time = ops.zeros_like(finished, DataType.INT64), finished.new_zeros([1], dtype=DataType.INT64)
    if not is_recording() and ops.all(finished):
        raise invalid("dynamic_decode has nothing to decode: every sequence is finished before the first step")
    output = None
    steps: list[list[Tensor]] = []
    for _ in range(sys.maxsize):
        output, advanced, inputs, ended = decoder.step(time, inputs, states, **kwargs)
        steps = steps or [[] for _ in flatten(output)]
        for items, item in zip(steps, flatten(output)):
            items.append(item)
        if decoder.tracks_own_finished:
            finished, lengths = ended, getattr(advanced, "lengths", lengths)
        else:
            finished = finished | ended
            lengths = lengths + ops.cast(~finished, DataType.INT64)
            if impute_finished:
                advanced = map_structure(partial(choose_rows, ~finished), advanced, states)
        states, time = advanced, time + 1
        if ops.all(finished) or (max_step_num is not None and time > max_step_num):
            break
    return pack_sequence_as(output, [ops.stack(items) for items in steps]), states, lengths


vars(_decode)["_is_plain_python"] = True  # so `to_static` converts it, as it does users' functions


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
    convert = converter.get() if is_recording() else None
    if is_recording() and convert is None:
        raise unsupported("dynamic_decode stops on the values that it computes, so it needs dynamic mode or to_static")
    decode = convert(_decode, None) if convert else _decode
    outputs, states, lengths = decode(decoder, inits, max_step_num, impute_finished, kwargs)
    with suppress(NotImplementedError):
        finalize = convert(decoder.finalize, None) if convert else decoder.finalize
        outputs, states = finalize(outputs, states, lengths)
    if not output_time_major:
        outputs = map_structure(swap_batch_and_time, outputs)
    return (outputs, states, lengths) if return_length else (outputs, states)
