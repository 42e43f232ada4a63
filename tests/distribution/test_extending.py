import math

import pytest
from paddle.distribution import constraint, variable

import paddle
from paddle import distribution as D


def test_the_most_specific_divergence_wins():
    class Wide(D.Normal):
        pass

    p, q = Wide(0, 1), D.Normal(1, 1)
    assert D.kl_divergence(p, q).item() == 0.5
    D.register_kl(Wide, D.Normal)(lambda p, q: "left")
    D.register_kl(D.Normal, Wide)(lambda p, q: "right")
    assert (D.kl_divergence(p, q), D.kl_divergence(q, p)) == ("left", "right")
    with pytest.warns(RuntimeWarning, match="Two KL rules"):
        assert D.kl_divergence(p, p) == "left"
    with pytest.raises(NotImplementedError, match="Normal and Laplace"):
        D.kl_divergence(q, D.Laplace(0, 1))


def test_a_family_gets_entropy_and_its_gradient_from_the_log_normaliser():
    class Waiting(D.ExponentialFamily):
        _mean_carrier_measure = 0
        _natural_parameters = property(lambda self: (-rate,))

        def _log_normalizer(self, x):
            return -paddle.log(-x)

    rate = paddle.to_tensor(2.0, stop_gradient=False)
    entropy = Waiting().entropy()
    assert (entropy.item(), paddle.grad(entropy, rate)[0].item()) == pytest.approx((1 - math.log(2), -0.5))


def test_the_base_classes_say_what_is_missing():
    d = D.Distribution([2], [3])
    assert (d.batch_shape, d.event_shape) == ((2,), (3,))
    with pytest.raises(NotImplementedError, match="log_prob"):
        d.prob(paddle.ones([3]))
    with pytest.raises(NotImplementedError, match="_forward"):
        D.Transform()(paddle.ones([3]))


def test_a_constant_stretch_counts_for_each_element():
    doubling = D.AffineTransform(paddle.zeros([]), paddle.full([], 2.0))
    scaled = doubling(D.Independent(D.Normal([0.0] * 3, 1), 1))
    assert scaled.log_prob(paddle.ones([3])).item() == pytest.approx(3 * D.Normal(0, 2).log_prob(1.0).item())
    assert doubling(D.ExpTransform())(paddle.ones([])).item() == pytest.approx(math.exp(2))


def test_edges_of_the_support():
    zero = paddle.zeros([1])
    assert D.Gamma(1.0, 2.0).prob(zero).item() == pytest.approx(2)
    assert D.Poisson(0.0).prob(paddle.to_tensor([0.0, 1.0])).tolist() == [1, 0]
    assert D.Poisson(0.0).entropy().item() == D.Geometric(1.0).entropy().item() == 0
    assert D.Binomial(2, 0.5).prob(zero + 3).item() == 0
    assert D.Binomial([1, 2], 0.5).entropy().tolist() == pytest.approx([math.log(2), 1.5 * math.log(2)])
    assert D.Binomial(3, 0.5).kl_divergence(D.Binomial(2, 0.5)).item() == math.inf


@pytest.mark.parametrize(
    "check, expected",
    [
        (constraint.real.check, [[True, True], [True, False]]),
        (constraint.Range(0, 0.5), [[True, False], [False, False]]),
        (constraint.simplex, [True, False]),
        (variable.positive.constraint, [[True, True], [False, False]]),
        (variable.Independent(variable.real, 1).constraint, [True, False]),
        (variable.Stack([variable.positive, variable.real]).constraint, [[True, True], [True, False]]),
    ],
)
def test_constraints(check, expected):
    assert check(paddle.to_tensor([[0.25, 0.75], [-1, math.nan]])).tolist() == expected
