"""A custom cell and a custom decoder, which run on real Paddle and here."""

import paddle
from harness.cases import seeded


class Accumulator(paddle.nn.RNNCellBase):
    """Nested inputs, outputs and states, and a keyword argument."""

    input_size = 2
    state_shape = ((2,), (2, 2))

    def forward(self, inputs, states, gain=1.0):
        x = sum(paddle.utils.flatten(inputs))
        total = paddle.tanh(states[0] + gain * x)
        return {"total": total, "double": 2 * x}, (total, states[1] + total.unsqueeze(1))


def leaves(nest):
    return paddle.utils.flatten(nest)


class Countdown(paddle.nn.decode.Decoder):
    """Takes `by` from each number until it is negative."""

    def initialize(self, inits):
        return inits, inits, (inits < 0)[:, 0]

    def step(self, time, inputs, states, by=1.0):
        return states + time.astype(states.dtype), states - by, inputs, (states < by)[:, 0]


def beam_search(cell, end_token=1, beam_size=3):
    embed, score = seeded(paddle.nn.Embedding(5, 3)), seeded(paddle.nn.Linear(4, 5))
    return paddle.nn.BeamSearchDecoder(seeded(cell), 0, end_token, beam_size, embed, lambda h: 4 * score(h))
