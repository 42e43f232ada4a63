"""A few seconds of the fuzzer, without real Paddle: this backend against NumPy on contiguous inputs."""

from dataclasses import replace

import pytest

import paddle
from fuzz.__main__ import report
from fuzz.bad_arguments import IMPOSSIBLE, spoilt
from fuzz.calls import calls
from fuzz.explained import classified, is_unexplained
from fuzz.mutations import mutant
from fuzz.thresholds import lowered
from fuzz.trials import run
from fuzz.verdicts import judge

pytestmark = [pytest.mark.needs("half_types", "strided_views"), pytest.mark.filterwarnings("ignore")]


def on_numpy(trials):
    with paddle.use_backend("numpy"):
        return [run(trial.plain()) for trial in trials]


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


@pytest.mark.parametrize(("wrong_one", "group"), [("paddle", "proved"), ("ours", "unexplained")])
def test_finite_differences_tell_whose_gradient_is_wrong(wrong_one, group):
    def wrong(trials):
        return [replace(one, gradients=[(name, x + 1) for name, x in one.gradients]) for one in on_numpy(trials)]

    ours, theirs = (on_numpy, wrong) if wrong_one == "paddle" else (wrong, on_numpy)
    call = next(call for call in calls(("elementary",)) if call.text.startswith("paddle.sin(f("))
    verdicts = judge([mutant(call, seed) for seed in range(40)], {"one": ours, "two": ours, "paddle": theirs})
    assert {classified(verdict)[0] for verdict in verdicts if verdict.kind == "paddle gradient"} == {group}
    alone = judge([verdict.mutant for verdict in verdicts], {"one": ours, "two": ours})
    assert ("slope refuted" in [verdict.kind for verdict in alone]) == (wrong_one == "ours")


def test_lowered_thresholds_send_a_small_input_down_a_large_route(monkeypatch):
    from paddle_backends.numpy import elementwise

    sizes, blocks = [], elementwise.even_blocks
    monkeypatch.setattr(elementwise, "even_blocks", lambda shape, limit: sizes.append(shape) or blocks(shape, limit))
    with paddle.use_backend("numpy"):
        x = paddle.ones([7, 9], "float16")
        x.atan2(x)
        with lowered(1):
            x.atan2(x)
        x.atan2(x)
    assert len(sizes) == 1
