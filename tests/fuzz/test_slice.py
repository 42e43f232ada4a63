"""A few seconds of the fuzzer, without real Paddle: this backend against NumPy on contiguous inputs."""

from dataclasses import replace

import pytest

import paddle
from fuzz.__main__ import report
from fuzz.bad_arguments import IMPOSSIBLE, spoilt
from fuzz.calls import calls
from fuzz.explained import classified, is_unexplained
from fuzz.mutations import mutant
from fuzz.trials import run
from fuzz.verdicts import judge

pytestmark = [pytest.mark.needs("half_types", "strided_views"), pytest.mark.filterwarnings("ignore")]


def on_numpy(trials):
    with paddle.use_backend("numpy"):
        return [run(trial.contiguous()) for trial in trials]


RUNNERS = {"numpy": on_numpy, "current": lambda trials: list(map(run, trials))}


def check(mutants):
    verdicts = judge(mutants, RUNNERS)
    assert not [report(verdict) for verdict in verdicts if is_unexplained(verdict)]
    return [verdict.kind for verdict in verdicts]


def test_mutated_inputs():
    kinds = check([mutant(call, seed=0) for call in calls() if call.seed % 3 == 0])
    assert kinds.count("backends agree") > 500


def test_bad_arguments():
    mutants = spoilt([call for call in calls() if call.seed % 20 == 0])
    kinds = check([item for item in mutants if str(IMPOSSIBLE) not in str(item)])  # those need a child's limits
    assert kinds.count("backends refuse") > 500


def test_a_wrong_result_goes_unexplained():
    def wrong(trials):
        return [replace(found, results=[(name, -1 - x) for name, x in found.results]) for found in on_numpy(trials)]

    chosen = [mutant(call, seed=0) for call in calls(("elementary",)) if call.text.startswith("paddle.sin(")]
    groups = {classified(verdict) for verdict in judge(chosen, {"numpy": on_numpy, "wrong": wrong})}
    assert groups == {("unexplained", "backends value")}
