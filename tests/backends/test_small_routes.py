"""Small arrays take routes of their own, which must agree with plain formulas on both sides of each threshold."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

import paddle

SHAPES = [(1, 1), (3, 5), (8, 16), (2, 3, 7), (16, 32), (32, 32), (33, 32), (2, 600)]


def standardised(a):
    return (a - a.mean(-1, keepdims=True)) / np.sqrt(a.var(-1, keepdims=True) + 1e-5)


PAIRS = {
    "sum": (lambda x: x.sum(), lambda a: a.sum()),
    "sum of first": (lambda x: x.sum(0, keepdim=True), lambda a: a.sum(0, keepdims=True)),
    "mean of last": (lambda x: x.mean(-1), lambda a: a.mean(-1)),
    "max": (lambda x: x.max(), lambda a: a.max()),
    "min of last": (lambda x: x.min(-1, keepdim=True), lambda a: a.min(-1, keepdims=True)),
    "var": (lambda x: x.var(-1, unbiased=False), lambda a: a.var(-1)),
    "norm": (paddle.linalg.norm, lambda a: np.sqrt((a * a).sum())),
    "logsumexp": (lambda x: x.logsumexp(-1), lambda a: special.logsumexp(a, -1)),
    "softmax": (F.softmax, lambda a: special.softmax(a, -1)),
    "log_softmax": (F.log_softmax, lambda a: special.log_softmax(a, -1)),
    "layer_norm": (lambda x: F.layer_norm(x, x.shape[-1]), standardised),
    "gelu": (F.gelu, lambda a: a * special.ndtr(a)),
    "clip": (lambda x: x.clip(-0.5, 2), lambda a: a.clip(-0.5, 2)),
    "triu": (lambda x: x.triu(1), lambda a: np.triu(a, 1)),
    "roll": (lambda x: x.roll(-7, -1), lambda a: np.roll(a, -7, -1)),
    "tile": (lambda x: x.tile([2, 1, 1, 2]), lambda a: np.tile(a, (2, 1, 1, 2))),
    "argsort": (lambda x: x.argsort(descending=True), lambda a: (-a).argsort(kind="stable")),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize("scale", [1, 100])
@pytest.mark.parametrize("transposed", [False, True])
def test_result_does_not_depend_on_size_or_layout(name, scale, transposed):
    ours, plain = PAIRS[name]
    for shape in SHAPES:
        values = np.random.default_rng(0).standard_normal(shape, "float32") * scale
        x = paddle.to_tensor(values.T.copy()).T if transposed else paddle.to_tensor(values)
        expected = np.asarray(plain(values.astype("float64")))
        found = ours(x).numpy()
        assert found.shape == expected.shape
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=2e-5 * scale)


@pytest.mark.parametrize("name", ["sum", "mean of last", "max", "min of last", "softmax", "logsumexp", "clip", "triu"])
@pytest.mark.parametrize("odd", [np.nan, -np.inf])
def test_an_odd_value_stays_in_its_row(name, odd):
    ours, plain = PAIRS[name]
    values = np.arange(12, dtype="float32").reshape(3, 4)
    values[1, 0] = odd
    np.testing.assert_allclose(ours(paddle.to_tensor(values)).numpy(), plain(values.astype("float64")), rtol=1e-5)


def test_logsumexp_keeps_the_digits_of_a_result_near_zero():
    assert paddle.logsumexp(paddle.to_tensor([1e-6, -40.0])).item() == pytest.approx(1e-6, rel=1e-5)


@pytest.mark.parametrize("side", [5, 40])
def test_pooling(side):
    values = np.random.default_rng(0).standard_normal((2, 3, side, side), "float32")
    x = paddle.to_tensor(values)
    edged = np.pad(values, [(0, 0), (0, 0), (1, 1), (1, 1)], constant_values=-np.inf)
    largest = sliding_window_view(edged, (3, 3), (2, 3))[:, :, ::2, ::2].max((4, 5))
    np.testing.assert_array_equal(F.max_pool2d(x, 3, 2, 1).numpy(), largest)
    mean = sliding_window_view(values, (2, 2), (2, 3))[:, :, ::2, ::2].mean((4, 5))
    np.testing.assert_allclose(F.avg_pool2d(x, 2).numpy(), mean, atol=1e-6)


def test_threads_compute_at_once_without_warnings():
    zeros = paddle.zeros([100_000])

    def work(_):
        return all(np.isneginf(paddle.log(zeros).numpy()).all() for _ in range(20))

    with warnings.catch_warnings(action="error"), ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(4)))


def test_an_op_follows_its_operands_from_call_to_call():
    for dtype in ["float32", "float64", "int32", "float32"] * 2:
        x = paddle.to_tensor([-1, 2], dtype)
        assert (x + x).dtype == paddle.abs(x).dtype == x.dtype
        assert (x + x).tolist() == [-2, 4]
