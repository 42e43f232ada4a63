"""Drawing a program, comparing its run with the oracle's, and shrinking one that fails."""

import random

import numpy as np

import paddle
from fuzz.programs.oracle import Oracle, Unfit
from fuzz.programs.running import Refusal, observed
from fuzz.programs.steps import EAGER, ON_VIEWS, STATIC, Program, ending, proposal

TOLERANCES = {"float32": 3e-3, "float64": 1e-9}


def _fits(oracle, step):
    try:
        oracle.run(step)
    except Unfit:
        return False
    return True


def drawn(seed):
    """A program, and what it should give."""
    rng = random.Random(seed)
    (mix,) = rng.choices([STATIC, EAGER, ON_VIEWS], [2, 7, 7])
    static, dtype, length, steps = mix is STATIC, rng.choice(list(TOLERANCES)), rng.randint(5, 16), []
    oracle = Oracle(static, dtype)
    with paddle.use_backend("numpy"):
        while len(steps) < length:
            if _fits(oracle, step := proposal(rng, oracle.shapes, mix)):
                steps.append(step)
        steps += [step for step in ending(rng, oracle.shapes, static) if _fits(oracle, step)]
        return Program(tuple(steps), static, dtype), oracle.observed()


def expected_of(program):
    """None if a step does not fit."""
    oracle = Oracle(program.static, program.dtype)
    with paddle.use_backend("numpy"):
        return oracle.observed() if all(_fits(oracle, step) for step in program.steps) else None


def outcome(program, expected):
    """None if the run agrees, a `Refusal`, or text that names the first difference."""
    actual = observed(program.lines(), program.static, program.dtype)
    if isinstance(actual, Refusal):
        return actual
    for name, wanted in expected.items():
        got, wanted = actual[name].astype("float64"), wanted.astype("float64")
        limit = TOLERANCES[program.dtype] * max(np.abs(wanted).max(), 1)
        if got.shape != wanted.shape or not np.abs(got - wanted).max() <= limit:
            return f"{name} is {got.round(4).tolist()}, not {wanted.round(4).tolist()}"
    return None


def shrunk(program, fails):
    """The program without each step that `fails(program, outcome)` can do without, and its outcome."""
    for position in reversed(range(len(program.steps))):
        shorter = program.without(position)
        if shorter.steps and (expected := expected_of(shorter)) and fails(shorter, outcome(shorter, expected)):
            return shrunk(shorter, fails)
    return program, outcome(program, expected_of(program))


def is_wrong(_, found):
    return isinstance(found, str)
