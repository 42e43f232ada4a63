"""Each rewrite leaves the results as they were, and applies only where it may."""

import math

import paddle.nn.functional as F
import pytest
from numpy.testing import assert_allclose
from paddle.static import InputSpec

import paddle
from paddle_adapter.graph.running import Runner
from paddle_adapter.graph.taping import with_tape
from paddle_adapter.graph.tracing import record


def w(*shape):
    return paddle.sin(paddle.arange(math.prod(shape), dtype="float32") * 1.7 + len(shape)).reshape(shape)


def steps(function, *shapes):
    """The primitives of a run, once its results are checked. The first size varies."""
    with paddle.no_grad():
        calls = record(function, [InputSpec([-1, *shape[1:]], stop_gradient=True) for shape in shapes])
        run, found = Runner(with_tape(calls, False), False), []
        for more in (0, 1):
            inputs = [3 * w(shape[0] + more, *shape[1:]) for shape in shapes]
            for ours, plain in zip(run(*inputs), paddle.utils.flatten(function(*inputs)), strict=True):
                assert_allclose(ours.numpy(), plain.numpy(), rtol=2e-5, atol=5e-5)
            found.append(" ".join([node.type.removeprefix("frozen_") for node in run.first.versions[-1].graph.nodes]))
    assert found[0] == found[1]
    return found[0]


def cubic(x):
    return math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)


@pytest.mark.parametrize(
    ("spelt", "expected"),
    [
        (lambda x: x * F.sigmoid(x), "silu"),
        (lambda x: F.relu6(x + 3) * x / 6, "hardswish"),
        (lambda x: x * (paddle.clip(3 + x, 0, 6) / 6), "hardswish"),
        (lambda x: F.hardsigmoid(x) * x, "hardswish"),
        (lambda x: x * 0.5 * (1 + paddle.erf(x / math.sqrt(2))), "gelu"),
        (lambda x: 0.5 * x * (paddle.tanh(cubic(x)) + 1), "gelu_tanh"),
        (lambda x: x * F.sigmoid(1.702 * x), "multiply sigmoid multiply"),
        (lambda x: x * F.hardsigmoid(x, 0.2), "hardsigmoid multiply"),
        (lambda x: x * paddle.clip(x + 3, 0, 5) / 6, "add between multiply divide"),
        (lambda x: (x + 1) * F.sigmoid(x), "add sigmoid multiply"),
        (lambda x: (x * (gate := F.sigmoid(x)), gate), "sigmoid multiply"),
    ],
)
def test_activations(spelt, expected):
    assert steps(spelt, (3, 7)) == expected


def test_a_gate_that_is_added_back_is_one_product():
    assert steps(lambda x, gate: x + x * gate, (2, 3, 4), (2, 3, 1)) == "add multiply"


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda x: (2 - F.conv2d(x, w(6, 2, 3, 3), groups=2) / w(6, 1, 1).exp()) * 0.5 - w(1), "conv"),
        (lambda x: F.conv2d_transpose(x, w(4, 3, 2, 2), groups=2) * w(6, 1, 1) + 1, "conv_transpose"),
        (lambda x: F.conv2d((x - w(4, 1, 1)) * (w(4, 1, 1) + 2), w(6, 2, 3, 3), groups=2), "conv"),
        (lambda x: F.conv2d(F.batch_norm(x, w(4), w(4) + 2, w(4) + 2, w(4)), w(3, 4, 1, 1), w(3), 2), "conv"),
        (lambda x: F.conv2d(x * (w(4, 1, 1) + 2) + 1, w(4, 1, 3, 3), padding=1, groups=4), "add conv"),
        (lambda x: F.conv2d(x * 3, w(2, 4, 3, 3), padding=1), "conv"),
        (lambda x: F.conv1d(x[:, :, 0] * 3 - w(4, 1), w(2, 4, 3), padding=[0, 1]), "sliced add conv"),
        (lambda x: (F.conv2d(y := x * 2 + 1, w(2, 4, 3, 3), padding=1), F.conv2d(y, w(2, 4, 1, 1))), "add conv conv"),
        (lambda x: F.linear(x * (w(6) + 2) - 1, w(6, 3)) / 4, "linear"),
        (lambda x: F.conv2d(x * w(5, 1), w(2, 4, 1, 1)) + w(6), "multiply conv"),
        (lambda x: F.conv2d(x * 0 + 1, w(2, 4, 3, 3), padding=1), "multiply add conv"),
        (lambda x: 1 / (F.conv2d(x, w(2, 4, 1, 1)) + 99), "conv divide"),
    ],
)
def test_scales_and_offsets(model, expected):
    assert steps(model, (2, 4, 5, 6)) == expected


def test_a_large_mean_is_taken_off_before_the_sum():
    assert steps(lambda x: F.linear(paddle.abs(x + 1e6) - 1e6, w(6, 3)), (2, 6)) == "add abs subtract linear"


def test_parallel_projections_are_one_product():
    def model(x):
        return F.linear(x, w(6, 3), w(3)), F.relu(x @ w(6, 2)), F.linear(x.abs(), w(6, 2))

    assert steps(model, (2, 5, 6)) == "linear sliced sliced relu abs linear"


def attended(x, mask, scores=lambda q, k: paddle.matmul(q * 0.5, k, transpose_y=True), axis=-1):
    q, k, v = x, x.flip(-1), x.flip(-2)
    return F.softmax(scores(q, k) + mask, axis) @ v


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda x: attended(x, w(4)), True),
        (lambda x: attended(x, w(2, 4, 4), lambda q, k: q @ k.transpose([0, 1, 3, 2]) / 3), True),
        (lambda x: F.softmax(x @ x.reshape([-1, 2, 3, 4])) @ x, True),
        (lambda x: attended(x, w(4), axis=2), False),
        (lambda x: attended(x, w(4), lambda q, k: paddle.matmul(q, k[:, :1], transpose_y=True)), False),
        (lambda x: attended(x, w(4), lambda q, k: paddle.matmul(q, k, transpose_y=True) * -1), False),
        (lambda x: ((weights := F.softmax(paddle.matmul(x, x, transpose_y=True))) @ x, weights), False),
    ],
)
def test_attention(model, expected):
    found = steps(model, (2, 2, 4, 3)).split()
    assert ("attention" in found, "softmax" in found) == (expected, not expected)
