"""The CTC loss on NumPy, with its gradient from the forward and backward recursions."""

from typing import Any

import numpy as np

from paddle_backends.numpy import softmax
from paddle_backends.numpy.backend import NumpyBackend
from paddle_backends.numpy_versions import combine_at
from paddle_backends.protocol import Array, Wanted
from paddle_backends.ranges import LARGEST_SCORE

_NEVER = -1e30  # the log of an impossible event; -inf would give NaN in differences


def _arrivals(emissions: Array, states: Array, first_steps: Array, first_states: Array) -> Array:
    """The log probability of reaching each state at each step, before its emission: [steps, batch, states]."""
    skips = np.full(states.shape, _NEVER)
    skips[:, 2:][states[:, 2:] != states[:, :-2]] = 0
    arrivals = np.empty(emissions.shape)
    previous = np.full((len(states), states.shape[1] + 2), _NEVER)
    for step, emission in enumerate(emissions):
        (starting,) = np.nonzero(first_steps == step)
        previous[starting] = _NEVER
        previous[starting, first_states[starting] + 2] = 0
        stay, advance, skip = previous[:, 2:], previous[:, 1:-1], previous[:, :-2] + skips
        peak = np.maximum(np.maximum(stay, advance), skip)
        # The floor keeps exp on its quick path, and is far below float64's precision.
        total = sum(np.exp(np.maximum(way - peak, -50)) for way in (stay, advance, skip))
        np.add(np.add(np.log(total), peak, arrivals[step]), emission, stay)
    return arrivals


@NumpyBackend.kernel
def ctc_loss(
    wanted: Wanted, logits: Array, labels: Array, input_lengths: Array, label_lengths: Array, *, blank: int
) -> Any:
    (steps, batch, classes), dtype = logits.shape, logits.dtype
    if logits.min(initial=0) < -LARGEST_SCORE:  # a masked class on every path would swamp float32
        logits = logits.astype(np.float64)
    log_probs, through_softmax = softmax.log_softmax(wanted, logits, axis=2)
    rows, last_states, origin = np.arange(batch), 2 * label_lengths, np.zeros(batch, np.int64)
    states = np.full((batch, 2 * labels.shape[1] + 1), blank)
    states[:, 1::2] = labels
    spots = (np.arange(steps * batch) * classes).reshape(steps, batch, 1) + states
    emissions = np.maximum(log_probs.take(spots), _NEVER)
    forward = _arrivals(emissions, states, origin, origin) + emissions
    final = forward[input_lengths - 1, rows]
    likelihood = np.logaddexp(final[rows, last_states], np.where(last_states, final[rows, last_states - 1], _NEVER))
    possible = (likelihood > _NEVER / 2) & (input_lengths > 0) | np.isnan(likelihood)

    def pullback(g: Array) -> list[Array | None]:
        backward = _arrivals(
            emissions[::-1, :, ::-1], states[:, ::-1], steps - input_lengths, states.shape[1] - 1 - last_states
        )[::-1, :, ::-1]
        live = (np.arange(steps)[:, None] < input_lengths) & possible
        visits = np.exp(np.clip(forward + backward - likelihood[:, None], -80, 1))
        visits *= (live * -g / visits.sum(2))[..., None]  # each step's add up to 1, but for the likelihood's rounding
        grad = np.zeros(logits.shape, logits.dtype)
        combine_at(np.add, grad.ravel(), spots.ravel(), visits.astype(logits.dtype).ravel())
        return [through_softmax(grad)[0].astype(dtype, copy=False), None, None, None]

    return np.where(possible, -likelihood, 0).astype(dtype), pullback
