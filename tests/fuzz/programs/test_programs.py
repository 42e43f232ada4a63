"""A few seconds of the random programs, on this backend."""

import re
from importlib.util import find_spec

import pytest

import paddle
from fuzz.programs.checking import drawn, is_wrong, outcome, shrunk
from fuzz.programs.running import Refusal
from harness.old_numpy import needs_numpy_2

pytestmark = [pytest.mark.needs("strided_views"), needs_numpy_2]


def is_justified(program, refusal):
    if find_spec("torch"):
        from fuzz.programs.verdicts import torch_goes_on

        return not torch_goes_on(program, refusal)
    return not program.static and re.search("modified by an inplace operation|a second time", refusal.error)


@pytest.mark.parametrize("first", range(0, 600, 200))
def test_programs_agree_with_their_forms_without_mutation(first):
    refused = 0
    for seed in range(first, first + 200):
        program, expected = drawn(seed)
        found = outcome(program, expected)
        assert not is_wrong(program, found), "\n".join(map(str, shrunk(program, is_wrong)))
        if isinstance(found, Refusal):
            refused += 1
            assert is_justified(program, found), f"{program}\n{found}"
    assert refused < 40


def test_a_lost_write_is_found_and_shrunk(monkeypatch):
    monkeypatch.setattr(paddle.Tensor, "mT", property(lambda x: x.swapaxes(-1, -2).clone()))
    programs = (drawn(seed) for seed in range(2000))
    failing = next(program for program, expected in programs if is_wrong(program, outcome(program, expected)))
    short, difference = shrunk(failing, is_wrong)
    assert ".mT" in str(short) and len(short.steps) <= 6 and " is " in difference
