"""Tensors and Layers through pickling, deep copy, fork and spawn."""

import copy
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import paddle
from harness.cases import values_of
from harness.networks import NETWORKS
from harness.scripts import run_python

COPIERS = pytest.mark.parametrize(
    "copied", [copy.deepcopy, lambda item: pickle.loads(pickle.dumps(item))], ids=["deepcopy", "pickle"]
)
HALVES = [pytest.param(name, marks=pytest.mark.needs("half_types")) for name in ("float16", "bfloat16")]
PARTS = [lambda x: x, lambda x: x.T, lambda x: x[1, 2], lambda x: x[:0], lambda x: x[:, ::2]]


@COPIERS
@pytest.mark.parametrize("dtype", ["bool", "uint8", "int64", "float32", "float64", "complex64", *HALVES])
def test_a_tensor_keeps_its_values_in_memory_of_its_own(copied, dtype):
    for part in PARTS:
        x = part(paddle.arange(6).reshape([2, 3]).astype(dtype))
        y, values = copied(x), values_of(x)
        assert (y.dtype, y.backend, y.stop_gradient) == (x.dtype, x.backend, True)
        np.testing.assert_array_equal(values_of(y), values, strict=True)
        y.zero_()
        np.testing.assert_array_equal(values_of(x), values)


@COPIERS
@pytest.mark.parametrize("name", NETWORKS)
def test_a_model_and_its_optimizer_train_on_alike_and_apart(copied, name):
    build, shape, optimizer_name, settings = NETWORKS[name]
    model = build()
    x = paddle.randint(0, 11, [4, *shape]) if hasattr(model, "embed") else paddle.randn([4, *shape])
    optimizer = getattr(paddle.optimizer, optimizer_name)(parameters=model.parameters(), **settings)

    def train(model, optimizer):
        seen = []
        for _ in range(3):
            seen.append(loss := model(x).square().mean())
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
        return [loss.item() for loss in seen]

    train(model, optimizer)
    twins = copied((model, optimizer))
    expected = train(model, optimizer)
    assert train(*twins) == pytest.approx(expected, rel=1e-5) and len(set(expected)) == 3


@COPIERS
def test_tied_weights_stay_tied(copied):
    model = paddle.nn.Sequential(paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 2))
    model[1].weight = model[0].weight
    twin = copied(model)
    assert twin[1].weight is twin[0].weight is not model[0].weight and len(twin.parameters()) == 3


@pytest.mark.parametrize("method", ["fork", "spawn"] if hasattr(os, "fork") else ["spawn"])
def test_a_child_process_computes_after_its_parent_used_threads(method):
    assert run_python(str(Path(__file__).with_name("parent_and_child.py")), method, OMP_NUM_THREADS="2") == "same"
