"""The transducer loss on NumPy. For each count of labels, one scan covers every step of the lattice."""

from typing import Any

import numpy as np

from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.protocol import Array, Wanted

_LARGEST = 1e4  # differences of running sums would lose digits beside larger terms


@NumpyBackend.kernel
def rnnt_loss(wanted: Wanted, blanks: Array, emits: Array, input_lengths: Array, label_lengths: Array) -> Any:
    batch, steps, width = blanks.shape
    if not blanks.size or not (np.abs(blanks).max() < _LARGEST and np.abs(emits).max() < _LARGEST):
        return NotImplemented
    # The lattice is [labels, batch, steps + 1]. `waits` is the log probability of blanks alone up to each step.
    waits, exits = np.zeros((width, batch, steps + 1)), np.full((width, batch, steps + 1), -np.inf)
    np.add.accumulate(blanks.transpose(2, 0, 1), 2, np.float64, waits[..., 1:])
    np.copyto(exits[..., :-1], emits.transpose(2, 0, 1), where=np.arange(steps) < input_lengths[:, None])
    # Both recursions leave `waits` out, so that a blank costs nothing and a label costs its `climbs`.
    climbs, ends = exits[:-1] + waits[:-1] - waits[1:], (label_lengths, np.arange(batch), input_lengths)
    forward = np.zeros_like(waits)
    for count, climb in enumerate(climbs):
        np.logaddexp.accumulate(forward[count] + climb, 1, None, forward[count + 1])

    def pullback(g: Array) -> tuple[Array | None, ...]:
        backward = np.full_like(waits, -np.inf)
        backward[ends] = -forward[ends]  # so that paths count as shares of the likelihood
        for count in reversed(range(width)):
            leaving = backward[count]
            if count < width - 1:
                leaving = np.maximum(leaving, climbs[count] + backward[count + 1])  # an end has no climb
            np.logaddexp.accumulate(leaving[:, ::-1], 1, None, backward[count][:, ::-1])
        shares = np.zeros((2, width, batch, steps))
        np.exp(forward[..., :-1] + backward[..., 1:], shares[0])
        np.exp((forward[:-1] + climbs + backward[1:])[..., :-1], shares[1, :-1])
        return *(shares * -g[:, None]).transpose(0, 2, 3, 1).astype(blanks.dtype, "C"), None, None

    return (-forward[ends] - waits[ends]).astype(blanks.dtype), pullback
