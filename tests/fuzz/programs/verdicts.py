"""Whether a program agrees with the oracle, and who else refuses one that we refuse."""

from dataclasses import dataclass

import paddle
from fuzz.programs.checking import drawn, is_wrong, outcome
from fuzz.programs.in_torch import torch_refusal
from fuzz.programs.running import Refusal
from fuzz.programs.steps import Program

AGREE, TORCH, PADDLE = "Agree", "Refused; PyTorch refuses too", "Refused; Paddle refuses too"
ALONE, WRONG = "Refused here alone", "Wrong"


@dataclass
class Verdict:
    kind: str
    backend: str
    seed: int
    program: Program
    found: Refusal | str | None


def torch_goes_on(program, found):
    if not isinstance(found, Refusal):
        return False
    theirs = None if program.static else torch_refusal(program)
    return theirs is None or theirs.line > found.line


def judged(backends, seed):
    """For each backend: a verdict, the program, and what came of it. A refusal that PyTorch lacks counts as `ALONE`."""
    (program, expected), verdicts = drawn(seed), []
    for backend in backends:
        with paddle.use_backend(backend):
            found = outcome(program, expected)
        verdict = WRONG if is_wrong(program, found) else ALONE if torch_goes_on(program, found) else TORCH
        verdicts.append(Verdict(verdict if found else AGREE, backend, seed, program, found))
    return verdicts
