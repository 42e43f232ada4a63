"""A few seconds of the routes' fuzzer, and proof that it notices the kinds of fault that it is for."""

import numpy as np
import pytest

import paddle
from fuzz.routes.__main__ import fuzz
from fuzz.routes.trials import cases
from paddle_backends.numpy import NumpyBackend

pytestmark = [
    pytest.mark.skipif(paddle.get_backend() not in ("numpy", "torch"), reason="the backend has no routes"),
    pytest.mark.filterwarnings("ignore"),
]


def test_routes_agree_with_the_portable_forms():
    faults, reached, _, calls = fuzz([paddle.get_backend()], range(5), cases())  # the last round uses no private name
    assert not faults, "\n".join(text for _, text in faults)
    assert all(calls.values())
    assert sum(map(bool, reached.values())) > 0.9 * len(reached)


def ignoring_strides(kernel, wanted, x, weight, bias):
    return kernel(wanted, x, np.lib.stride_tricks.as_strided(weight, strides=(weight.strides[0], 0)), bias)


def misreading_a_strided_gradient(kernel, wanted, x, weight, bias):
    out, pullback = kernel(wanted, x, weight, bias)
    return out, lambda g: pullback(g if g.flags.c_contiguous else g[::-1])


def summing_in_a_half_type(kernel, wanted, x, weight, bias):
    out, pullback = kernel(wanted, *[array.astype("float32") for array in (x, weight, bias)])
    return out.astype(x.dtype), lambda g: (*pullback(g.astype("float32"))[:2], np.add.accumulate(g)[-1])


def holding_its_input(kernel, wanted, x, weight, bias):
    out, pullback = kernel(wanted, x, weight, bias)
    return out, lambda g, x=x: pullback(g)


@pytest.mark.parametrize(
    "planted", [ignoring_strides, misreading_a_strided_gradient, summing_in_a_half_type, holding_its_input]
)
def test_a_planted_fault_is_found(planted, monkeypatch):
    kernel = NumpyBackend.routes["linear"]

    def route(wanted, x, *others):
        is_served = (x.itemsize == 2) == (planted is summing_in_a_half_type)
        return planted(kernel, wanted, x, *others) if is_served else NotImplemented

    monkeypatch.setitem(NumpyBackend.routes, "linear", route)
    rounds = (fuzz(["numpy"], [number], ["F.linear(f(L, B), f(B, C), f(C))"])[0] for number in range(40))
    complaint = "holds x" if planted is holding_its_input else "are wrong"
    assert any(complaint in text for faults in rounds for _, text in faults)
