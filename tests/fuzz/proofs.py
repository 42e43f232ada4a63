"""Differences that an experiment on the case itself explains, whatever its op. `evidence.py` runs them."""

from fuzz.rule import Rule, both, inputs, shows, within_a_percent


def _gradients_fit(verdict):
    leaves = [item for item in inputs(verdict) if item.varies]
    found = [(dtype, values.shape) for dtype, values in verdict.ours.gradients]
    return found == [(item.dtype, item.values.shape) for item in leaves]


RULES = [
    Rule(
        "Paddle's gradient is wrong",
        "The results agree; finite differences confirm our gradient in float64, and the narrower one matches that.",
        "paddle gradient",
        holds=shows("slope confirmed", "first exact"),
    ),
    Rule(
        "the same, at inputs beyond finite differences",
        "They show it for the same call without its extremes. With them, our backends and float64 agree.",
        "paddle gradient",
        holds=shows("wrong at ordinary inputs", "first exact"),
    ),
    Rule(
        "a corner",
        "There is no derivative at a tie or a kink. Our slope lies between those of the two sides.",
        "paddle gradient",
        holds=shows("between the slopes", "first exact"),
    ),
    Rule(
        "Paddle's gradient does not fit its input",
        "Ours has the input's shape and dtype.",
        "paddle gradient (shape|dtype)",
        holds=_gradients_fit,
    ),
    Rule(
        "Paddle loses precision or range",
        "In float64 we agree, and ours is the result that matches it.",
        "paddle (value|gradient)",
        holds=shows("same in float64", "first exact"),
    ),
    Rule(
        "rounding",
        "In float64 they agree, and otherwise they are within 1% of each other.",
        "(backends|paddle) (value|gradient)",
        holds=both(shows("same in float64"), within_a_percent),
    ),
    Rule(
        "ill-conditioned",
        "Wherever the two differ, rounding the inputs moves the exact result about as far.",
        "(backends|paddle) (value|gradient)",
        holds=shows("unstable"),
    ),
    Rule(
        "random draws",
        "Our result changes with the seed, and Paddle has another stream.",
        "paddle (value|gradient)",
        holds=shows("random"),
    ),
]
