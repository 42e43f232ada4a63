"""Files and pickles that released versions wrote open whole, and training goes on from them."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import paddle
from harness import released

FOLDER = Path(__file__).with_name("released") / "ebcf1c9"


@pytest.fixture
def saved():
    return paddle.load(str(FOLDER / "saved.pdstates"))


@pytest.fixture
def expected():
    return paddle.load(str(FOLDER / "expected.pdstates"), return_numpy=True)


def unpickled(name):
    pytest.importorskip("numpy", "1.26.1", reason="plain pickle cannot read the arrays of NumPy 2")
    return pickle.loads(pickle.loads((FOLDER / "pickled.pkl").read_bytes())[name])


@pytest.mark.parametrize("name", released.OPTIMIZERS)
def test_training_goes_on_from_saved_states_and_from_pickles(name, saved, expected):
    model = released.network()
    optimizer = released.optimizer_for(name, model)
    model.set_state_dict(saved[name][0])
    optimizer.set_state_dict(saved[name][1])
    np.testing.assert_allclose(released.step(model, optimizer), expected[name], atol=1e-5)
    np.testing.assert_allclose(released.step(*unpickled(name)), expected[name], atol=1e-5)


def test_random_state(saved, expected):
    paddle.set_rng_state(saved["random"])
    np.testing.assert_array_equal(paddle.rand([3]).numpy(), expected["random"])


def test_pickled_tensors():
    w, table, number = unpickled("tensors")
    assert (w.tolist(), table.tolist(), number.tolist()) == ([1, 2], [[0, 3], [1, 4], [2, 5]], [1j])
    assert paddle.grad(w * w, w)[0].tolist() == [2, 4]


def test_pickled_layers(expected):
    for layer, values in zip(unpickled("layers"), expected["layers"], strict=True):
        np.testing.assert_allclose(released.output(layer), values, atol=1e-5)
