"""Every case that has a static form, on the meta backend and through a Program."""

from contextlib import suppress

import numpy as np
import pytest

import paddle
from harness import cases
from harness.cases import describe, dtype_name, for_cases
from harness.checks import assert_matches, tensors_in
from harness.graphs import interpret, traced
from harness.programs import building, fetch
from paddle_adapter.core.dispatch import eagerly
from paddle_adapter.graph.programs.checked_dtypes import RefusedDtype


@pytest.fixture(autouse=True)
def eager_seeding(monkeypatch):
    monkeypatch.setitem(cases.SCOPE, "seeded", eagerly()(cases.seeded))


def assert_true_sizes(inferred, actual):
    assert [dtype_name(x) for x in inferred] == [dtype_name(x) for x in actual]
    for got, want in zip(inferred, actual):
        assert len(got.shape) == len(want.shape), f"inferred {got.shape} for {want.shape}"
        assert all(size in (-1, true) for size, true in zip(got.shape, want.shape)), f"{got.shape} for {want.shape}"


@for_cases(without=["eager"])
def test_infer_meta(case):
    inputs = [item.tensor() for item in case.program.inputs()]
    described = [paddle.static.MetaTensor(x.dtype, x.shape) for x in inputs]
    results = paddle.infer_meta(lambda *tensors: case.program(tensors), *described)
    inferred = [result for result in results if isinstance(result, paddle.static.MetaTensor)]
    assert_true_sizes(inferred, tensors_in(case.program(inputs)))


@for_cases(without=["eager", "random"])
def test_trace(case):
    try:
        graph = traced(case, hide_first_size=True)
    except (TypeError, ValueError) as error:
        if isinstance(error, RefusedDtype) or "not known until the program runs" in str(error):
            pytest.skip("a program refuses it")
        raise
    inputs = [item.tensor() for item in case.program.inputs()]
    if (actual := interpret(graph, inputs)) is None:
        pytest.skip("these sizes take another path than the usual ones")
    with np.errstate(invalid="ignore"):
        expected = tensors_in(case.program(inputs))
        assert_matches(list(map(describe, actual)), list(map(describe, expected)), case.tolerance)


def weighted_sum(results):
    """A real number that depends on the float results, each element in its own way."""
    floats = [x for x in results if x.dtype.kind in "fc"]
    terms = [(x * paddle.sin(x.detach() + 1)).sum().astype("float32") for x in floats]
    return sum(terms[1:], terms[0]) if terms else None


def outcome(case, inputs, items, differentiate):
    """The results, then the gradient of each input that varies."""
    leaves = [x for x, item in zip(inputs, items) if item.varies and "random" not in case.flags]
    leaves = [] if "nograd" in case.flags else leaves
    for leaf in leaves:
        leaf.stop_gradient = False
    results = [x for x in case.program([x.clone() for x in inputs]) if isinstance(x, paddle.Tensor | paddle.pir.Value)]
    total = weighted_sum(results) if leaves else None
    grads = [] if total is None else differentiate(total, leaves)
    return results + [paddle.zeros_like(leaf) if grad is None else grad for grad, leaf in zip(grads, leaves)]


@pytest.mark.parametrize("first_size", ["known", "unknown"])
@for_cases(without=["eager"])
def test_program(case, first_size):
    items = case.program.inputs()
    feed = {f"input{at}": item.tensor() for at, item in enumerate(items)}
    # A list of integers that a case spells out is often a shape, whose length is a rank.
    hidden = {
        name
        for (name, x), maker in zip(feed.items(), case.program.makers)
        if first_size == "unknown" and x.ndim and not (maker[0] == "t" and x.ndim == 1 and x.dtype.kind == "i")
    }
    with building() as program:
        inputs = [
            paddle.static.data(name, [-1, *x.shape[1:]] if name in hidden else x.shape, x.dtype)
            for name, x in feed.items()
        ]
        paddle.seed(0)
        try:
            values = outcome(case, inputs, items, paddle.static.gradients)
        except (TypeError, ValueError) as error:
            if isinstance(error, RefusedDtype):
                pytest.skip("Paddle refuses this dtype in a program")
            if hidden and "not known until the program runs" in str(error):
                pytest.skip("the number of results depends on the first size, so Paddle refuses it too")
            raise
    if hidden:  # after another size, the run is lowered with symbols
        with suppress(Exception):
            fetch(program, {name: paddle.concat([x, x]) if name in hidden else x for name, x in feed.items()}, values)
        paddle.seed(0)
    actual = fetch(program, feed, values, return_numpy=False)
    paddle.seed(0)
    expected = outcome(case, list(feed.values()), items, lambda y, xs: paddle.grad(y, xs, allow_unused=True))
    if all(feed[name].shape[0] > 1 for name in hidden):  # inference takes an unknown size to be neither 0 nor 1
        assert_true_sizes(values, expected)
    wanted = [describe(x) for x in expected]
    if "random" in case.flags:
        wanted = [[*description[:2], None] for description in wanted]
    with np.errstate(invalid="ignore"):
        assert_matches([describe(x) for x in actual], wanted, case.tolerance)
