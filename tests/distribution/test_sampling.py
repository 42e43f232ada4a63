import numpy as np
import pytest

import paddle
from harness.programs import building
from paddle import distribution as D

COUNT = 20000
MAKERS = {
    "Normal": lambda x: D.Normal(x, x + 1),
    "Uniform": lambda x: D.Uniform(-x, x + 1),
    "Beta": lambda x: D.Beta(x, 2.0),
    "Dirichlet": lambda x: D.Dirichlet(x),
    "Gamma": lambda x: D.Gamma(x * 4, x + 1),
    "Chi2": lambda x: D.Chi2(x * 5),
    "Exponential": lambda x: D.Exponential(x),
    "ContinuousBernoulli": lambda x: D.ContinuousBernoulli(x),
    "Gumbel": lambda x: D.Gumbel(x, x),
    "Laplace": lambda x: D.Laplace(x, x),
    "LogNormal": lambda x: D.LogNormal(x, x / 2),
    "StudentT": lambda x: D.StudentT(x + 9, x, x),
    "MultivariateNormal": lambda x: D.MultivariateNormal(x, scale_tril=paddle.tril(paddle.ones([3, 3]))),
    "Independent": lambda x: D.Independent(D.Normal(x, x), 1),
}
DISCRETE = {
    "Bernoulli": lambda x: D.Bernoulli(x),
    "Binomial": lambda x: D.Binomial(7, x),
    "Geometric": lambda x: D.Geometric(x),
    "Multinomial": lambda x: D.Multinomial(5, x),
    "Poisson": lambda x: D.Poisson(x * 30),
}
ALL = MAKERS | DISCRETE


@pytest.fixture
def x():
    paddle.seed(7)
    return paddle.to_tensor([0.2, 0.5, 0.8])


@pytest.mark.parametrize("name", ALL)
def test_samples_have_the_moments_and_the_entropy(name, x):
    d = ALL[name](x)
    draws = d.sample([COUNT])
    assert (draws.shape, draws.dtype) == ([COUNT, 3], paddle.float32)
    assert ((draws.mean(0) - d.mean).abs() / d.stddev).max().item() < 4 / COUNT**0.5
    np.testing.assert_allclose(draws.var(0).numpy(), d.variance.numpy(), rtol=0.12)
    np.testing.assert_allclose(-d.log_prob(draws).mean(0).numpy(), d.entropy().numpy(), atol=0.12)


@pytest.mark.parametrize("name", MAKERS)
def test_rsample_gives_the_gradient_of_the_mean(name, x):
    x.stop_gradient = False
    weights = paddle.to_tensor([1.0, 2.0, -1.0])
    (found,) = paddle.grad((MAKERS[name](x).rsample([COUNT]).mean(0) * weights).sum(), x)
    (exact,) = paddle.grad((MAKERS[name](x).mean * weights).sum(), x)
    np.testing.assert_allclose(found.numpy(), exact.numpy(), rtol=0.04, atol=0.06)


@pytest.mark.parametrize("name", sorted(ALL.keys() - {"Gumbel", "StudentT", "Independent", "Multinomial"}))
def test_divergence_is_the_mean_log_ratio(name, x):
    p, q = ALL[name](x), ALL[name](x + 0.1)
    draws = p.sample([COUNT])
    estimate = (p.log_prob(draws) - q.log_prob(draws)).mean(0)
    np.testing.assert_allclose(D.kl_divergence(p, q).numpy(), estimate.numpy(), atol=0.03)


@pytest.mark.parametrize("name", ALL)
def test_a_program_draws_alike_for_any_batch_size(name, x):
    rows = paddle.stack([x, x])
    paddle.seed(1)
    d = ALL[name](rows)
    draws = d.sample([4])
    expected = [draws.numpy(), d.log_prob(draws).numpy(), d.entropy().numpy()]
    with building() as program:
        d = ALL[name](paddle.static.data("x", [-1, 3]))
        draws = d.sample([4])
        fetches = [draws, d.log_prob(draws), d.entropy()]
        paddle.seed(1)
        found = paddle.static.Executor().run(program, {"x": rows}, fetches)
    for ours, eager in zip(found, expected):
        np.testing.assert_allclose(ours, eager, rtol=1e-5)


def test_categorical_draws_follow_the_softmax(x):
    logits = paddle.stack([x * 3, paddle.to_tensor([0.0, -np.inf, 0.0])])
    d = D.Categorical(logits)
    shares = paddle.nn.functional.one_hot(d.sample([COUNT]), 3).mean(0)
    np.testing.assert_allclose(shares.numpy(), paddle.nn.functional.softmax(logits).numpy(), atol=0.015)
    assert d.entropy()[1].item() == pytest.approx(np.log(2))
    assert d.sample().shape == [2]


def test_quartiles_of_cauchy_and_of_a_transformed_draw(x):
    quartiles = np.quantile(D.Cauchy(1.0, 2.0).sample([COUNT]).numpy(), [0.25, 0.75])
    np.testing.assert_allclose(quartiles, [-1, 3], atol=0.15)
    squared = D.PowerTransform(paddle.to_tensor(2.0))(D.Uniform(0, 2))
    assert np.median(squared.rsample([COUNT]).numpy()) == pytest.approx(1, abs=0.05)


def test_relaxed_bernoulli_logits(x):
    logits = D.Bernoulli(x).rsample([COUNT], temperature=0.01)
    np.testing.assert_allclose(paddle.sigmoid(logits).mean(0).numpy(), x.numpy(), atol=0.015)


@pytest.mark.parametrize("method", ["onion", "cvine"])
def test_every_lkj_correlation_has_the_known_variance(x, method):
    factors = D.LKJCholesky(4, 1.5, method).sample([COUNT]).numpy()
    squares = np.square(factors @ factors.swapaxes(-1, -2)).mean(0)
    np.testing.assert_allclose(squares, np.where(np.eye(4), 1, 1 / 6), rtol=0.05)
    assert not np.triu(factors, 1).any()


def test_tiny_concentrations_still_give_shares(x):
    draws = D.Dirichlet(x * 1e-4).sample([COUNT])
    np.testing.assert_allclose(draws.mean(0).numpy(), x.numpy() / 1.5, atol=0.015)


@pytest.mark.parametrize("kind", [D.Normal, D.Uniform])
def test_a_seed_repeats_draws(kind):
    d = kind(0, 1)
    assert d.sample([3], seed=5).tolist() == d.sample([3], seed=5).tolist() != d.sample([3]).tolist()
    with pytest.raises(TypeError, match="sequence"):
        d.sample(3)
