import math

import numpy as np
import pytest
from paddle.nn import init
from paddle.nn import initializer as I
from scipy import stats

import paddle
from paddle import nn

MATRIX, KERNEL = [60, 140], [20, 30, 4, 4]


def uniform(limit):
    return stats.uniform(-limit, 2 * limit)


def made(initializer, shape=MATRIX, dtype="float32"):
    return paddle.create_parameter(shape, dtype, default_initializer=initializer)


@pytest.fixture(autouse=True)
def seed():
    paddle.seed(7)


@pytest.mark.parametrize(
    ("make", "law"),
    [
        (lambda: made(None), uniform(math.sqrt(6 / 200))),
        (lambda: made(I.Uniform(1, 3)), stats.uniform(1, 2)),
        (lambda: made(I.Normal(1, 3), dtype="float64"), stats.norm(1, 3)),
        (lambda: made(I.TruncatedNormal(1, 2, -1, 2)), stats.truncnorm(-1, 0.5, 1, 2)),
        (lambda: made(I.TruncatedNormal(0, 1, 9, 10)), stats.truncnorm(9, 10)),
        (lambda: made(I.XavierUniform(10, 14, 2)), uniform(1)),
        (lambda: made(I.XavierNormal(), KERNEL), stats.norm(0, math.sqrt(2 / 800))),
        (lambda: made(I.KaimingUniform()), uniform(math.sqrt(6 / 60))),
        (lambda: made(I.KaimingNormal(mode="fan_out"), KERNEL), stats.norm(0, math.sqrt(2 / 320))),
        (lambda: made(I.KaimingNormal(4, 1.0, "leaky_relu")), stats.norm(0, 0.5)),
        (lambda: init.uniform_(made(None)), stats.uniform(0, 1)),
        (lambda: init.normal_(made(None), 2, 3), stats.norm(2, 3)),
        (lambda: init.trunc_normal_(made(None)), stats.truncnorm(-2, 2)),
        (lambda: init.xavier_uniform_(made(None), 2), uniform(2 * math.sqrt(6 / 200))),
        (lambda: init.xavier_normal_(made(None)), stats.norm(0, 0.1)),
        (lambda: init.kaiming_uniform_(made(None), math.sqrt(5)), uniform(math.sqrt(1 / 60))),
        (lambda: init.kaiming_normal_(made(None)), stats.norm(0, math.sqrt(2 / 60))),
    ],
)
def test_draws_follow_their_law(make, law):
    assert stats.kstest(make().numpy().ravel(), law.cdf).pvalue > 1e-4


@pytest.mark.parametrize("shape", [[3, 5], [5, 3], [2, 2, 3]])
def test_orthogonal(shape):
    for tensor in (made(I.Orthogonal(2), shape), init.orthogonal_(paddle.zeros(shape), 2)):
        np.testing.assert_allclose(np.linalg.svd(tensor.numpy().reshape(shape[0], -1))[1], 2, rtol=1e-5)


def test_fixed_values():
    tent = [0.25, 0.75, 0.75, 0.25]
    np.testing.assert_allclose(made(I.Bilinear(), [2, 1, 4, 4]).numpy()[1, 0], np.outer(tent, tent))
    assert made(I.Assign(paddle.to_tensor([1, 2])), [2]).tolist() == [1, 2]
    x = paddle.ones([2, 2])
    assert init.zeros_(x).sum() == 0 and init.ones_(x).sum() == 4 and init.constant_(x, 3).sum() == 12
    assert init.eye_(x).tolist() == [[1, 0], [0, 1]]
    assert init.dirac_(paddle.ones([1, 1, 3])).tolist() == [[[0, 1, 0]]]


def test_the_global_initializer_yields_only_to_a_param_attr():
    I.set_global_initializer(I.Constant(2.0), I.Constant(3.0))
    try:
        plain, chosen = nn.Linear(1, 1), nn.Linear(1, 1, I.Constant(5.0))
    finally:
        I.set_global_initializer(None)
    assert [plain.weight.item(), plain.bias.item(), chosen.weight.item()] == [2, 3, 5]
    assert nn.Linear(1, 1).bias.item() == 0


def test_a_subclass_may_write_with_ops():
    class Sevens(I.Initializer):
        def forward(self, param, block=None):
            param.fill_(7)

    assert made(Sevens(), [2]).tolist() == [7, 7]
