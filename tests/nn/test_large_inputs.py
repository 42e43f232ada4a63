"""Kernels take other routes on large inputs than the tables reach."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from harness.checks import without_kernels


def floats(*shape):
    return paddle.to_tensor(np.random.default_rng(shape).standard_normal(shape).astype("float32") * 2)


def ids(count, *shape):
    return paddle.to_tensor(np.random.default_rng(shape).integers(0, count, shape))


CASES = {
    "linear": (F.linear, [(4, 50, 130), (130, 110), (110,)]),
    "linear of views": (lambda x, w, b: F.linear(x.T[::2], w[:, ::2], b[::2]), [(130, 400), (130, 220), (220,)]),
    "softmax": (F.softmax, [(30, 40, 70)]),
    "softmax of short rows": (F.softmax, [(9000, 9)]),
    "softmax inside": (lambda x: F.softmax(x, 1), [(30, 40, 70)]),
    "log_softmax": (lambda x: F.log_softmax(x, 0), [(300, 400)]),
    "cross_entropy": (lambda x: F.cross_entropy(x, ids(300, 400), ignore_index=5), [(400, 300)]),
    "mse_loss": (F.mse_loss, [(100, 99), (100, 99)]),
    "embedding": (lambda w: F.embedding(ids(50, 20, 30), w, 3), [(50, 40)]),
    "ctc_loss": (lambda x: F.ctc_loss(x, ids(9, 5, 12) + 1, ids(20, 5) + 21, ids(13, 5), 0, "none"), [(40, 5, 10)]),
}


def results(function, shapes, dtype):
    inputs = [floats(*shape).astype(dtype) for shape in shapes]
    for x in inputs:
        x.stop_gradient = False
    out = function(*inputs)
    return [x.numpy() for x in (out, *paddle.grad(out, inputs, floats(*out.shape, 1)[..., 0].astype(dtype)))]


def assert_close(actual, expected, tolerance):
    for got, want in zip(actual, expected, strict=True):
        np.testing.assert_allclose(got, want, rtol=tolerance, atol=tolerance * np.abs(want).max())


@pytest.mark.parametrize("name", CASES)
def test_kernels_match_the_portable_form(name, monkeypatch):
    actual = results(*CASES[name], "float32")
    without_kernels(monkeypatch)
    assert_close(actual, results(*CASES[name], "float64"), 1e-4)


@pytest.mark.parametrize("activation", [F.relu, F.relu6, F.gelu, F.silu, F.elu])
def test_activations_are_as_exact_as_float32(activation):
    assert_close(results(activation, [(600, 500)], "float32"), results(activation, [(600, 500)], "float64"), 1e-6)


def test_gelu_saturates():
    x = paddle.to_tensor([-1e30, -50.0, 50.0, 1e30]).tile([1000])
    np.testing.assert_allclose(F.gelu(x).numpy(), F.relu(x).numpy(), atol=1e-30)
