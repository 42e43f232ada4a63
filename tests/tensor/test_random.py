import pickle

import numpy as np
import pytest
from scipy import stats

import paddle
from harness.cases import values_of
from paddle_backends.numpy import threads

HALF = pytest.mark.needs("half_types")
COUNT = 4000


@pytest.fixture(autouse=True)
def seeded():
    paddle.seed(7)


def blank(dtype="float32"):
    return paddle.zeros([COUNT], dtype)


CONTINUOUS = {
    "rand": (lambda: paddle.rand([COUNT]), stats.uniform()),
    "rand_like": (lambda: paddle.rand_like(blank("float64")), stats.uniform()),
    "uniform": (lambda: paddle.uniform([COUNT], min=-3, max=5), stats.uniform(-3, 8)),
    "uniform wide": (lambda: paddle.uniform([COUNT], min=-3e38, max=3e38), stats.uniform(-3e38, 6e38)),
    "uniform_": (lambda: blank().uniform_(**{"from": 1, "to": 2}), stats.uniform(1, 1)),
    "randn": (lambda: paddle.randn([COUNT]), stats.norm()),
    "randn odd and large": (lambda: paddle.randn([300_001]), stats.norm()),
    "randn_like": (lambda: paddle.randn_like(blank("float64")), stats.norm()),
    "randn complex": (lambda: paddle.randn([COUNT], "complex64").astype("float32"), stats.norm(0, 0.5**0.5)),
    "standard_normal": (lambda: paddle.standard_normal([COUNT]), stats.norm()),
    "gaussian": (lambda: paddle.tensor.random.gaussian([COUNT], 1.0, 2.0, 5), stats.norm(1, 2)),
    "normal": (lambda: paddle.normal(2.0, 3.0, [COUNT]), stats.norm(2, 3)),
    "normal of tensors": (lambda: paddle.normal(blank() + 2, blank() + 3), stats.norm(2, 3)),
    "normal_": (lambda: paddle.normal_(blank(), -1, 0.5), stats.norm(-1, 0.5)),
    "log_normal": (lambda: paddle.log_normal(1.0, 0.5, [COUNT]), stats.lognorm(0.5, scale=np.e)),
    "log_normal_": (lambda: paddle.log_normal_(blank()), stats.lognorm(2, scale=np.e)),
    "exponential_": (lambda: blank().exponential_(4), stats.expon(scale=0.25)),
    "cauchy_": (lambda: paddle.cauchy_(blank(), 1, 2), stats.cauchy(1, 2)),
    "geometric_": (lambda: paddle.geometric_(blank(), 0.3), stats.expon(scale=-1 / np.log(0.7))),
    "standard_gamma": (lambda: paddle.standard_gamma(blank() + 2.5), stats.gamma(2.5)),
}
WEIGHTS = [2.0, 0.0, 5.0, 3.0]
DISCRETE = {
    "randint": (lambda: paddle.randint(0, 4, [COUNT]), [0.25] * 4),
    "randint small": (lambda: paddle.concat([paddle.randint(-2, 1, [40]) for _ in range(100)]) + 2, [1 / 3] * 3),
    "randint_like": (lambda: paddle.randint_like(blank(), 1, 3), [0, 0.5, 0.5]),
    "random_": (lambda: blank("int32").random_(2), [0.5, 0.5]),
    "bernoulli": (lambda: paddle.bernoulli(blank() + 0.2), [0.8, 0.2]),
    "bernoulli with p": (lambda: paddle.bernoulli(blank(), 0.9), [0.1, 0.9]),
    "bernoulli_": (lambda: paddle.bernoulli_(blank(), paddle.to_tensor([0.3])), [0.7, 0.3]),
    "binomial": (lambda: paddle.binomial(blank("int64") + 2, blank() + 0.25), [9 / 16, 6 / 16, 1 / 16]),
    "poisson": (lambda: paddle.poisson(blank() + 1.5), stats.poisson(1.5).pmf(range(20))),
    "multinomial": (lambda: paddle.multinomial(paddle.to_tensor(WEIGHTS), COUNT, True), [0.2, 0, 0.5, 0.3]),
    "multinomial rows": (lambda: paddle.multinomial(paddle.to_tensor([WEIGHTS] * COUNT)), [0.2, 0, 0.5, 0.3]),
    "multinomial first": (lambda: paddle.to_tensor([WEIGHTS] * COUNT).multinomial(3)[:, 0], [0.2, 0, 0.5, 0.3]),
}


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous_draws_follow_their_distribution(name):
    draw, law = CONTINUOUS[name]
    assert stats.kstest(draw().numpy().astype("float64"), law.cdf).pvalue > 1e-3


@pytest.mark.parametrize("name", DISCRETE)
def test_discrete_draws_have_their_frequencies(name):
    draw, chances = DISCRETE[name]
    counts = np.bincount(draw().numpy().ravel().astype(int), minlength=len(chances))
    np.testing.assert_allclose(counts / COUNT, chances, atol=0.03)
    assert not counts[np.asarray(chances) == 0].any()


def test_draws_without_replacement_do_not_repeat():
    assert sorted(order := paddle.randperm(50).tolist()) == list(range(50)) != order
    picks = paddle.multinomial(paddle.to_tensor([WEIGHTS] * 50), 3).numpy()
    assert (np.sort(picks) == [0, 2, 3]).all()


@HALF
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_types_never_round_up_to_the_open_end(dtype):
    values = values_of(paddle.rand([200_000], dtype))
    assert values.min() >= 0 and 0.99 < values.max() < 1 and values.mean() == pytest.approx(0.5, abs=0.01)


def test_large_draws_keep_each_parameter_with_its_element():
    chances = paddle.to_tensor((np.arange(300_000) % 7 == 0).astype("float32"))
    np.testing.assert_array_equal(paddle.bernoulli(chances).numpy(), chances.numpy())


def test_large_draws_are_the_same_for_any_thread_count_and_do_not_repeat(monkeypatch):
    first = paddle.rand([4, 2**17]).numpy()
    monkeypatch.setattr(threads, "thread_count", lambda: 1)
    paddle.seed(7)
    np.testing.assert_array_equal(paddle.rand([4, 2**17]).numpy(), first)
    assert np.abs(np.corrcoef([*first, paddle.rand([2**17 + 1]).numpy()[1:]]) - np.eye(5)).max() < 0.02


def test_a_seed_means_the_same_on_every_backend():
    here = paddle.randn([5]).tolist()
    with paddle.use_backend("numpy"):
        assert paddle.manual_seed(7).initial_seed() == 7
        assert paddle.randn([5]).tolist() == here != paddle.randn([5]).tolist()


@pytest.mark.parametrize("home", ["paddle", "paddle.device", "paddle.cuda"])
def test_a_saved_state_replays_the_draws(home):
    module = eval(home)
    state = pickle.dumps(module.get_rng_state())
    first = paddle.rand([3]).tolist()
    module.manual_seed(1)
    assert paddle.rand([3]).tolist() != first
    module.set_rng_state(pickle.loads(state))
    assert paddle.rand([3]).tolist() == first


def test_there_is_a_cuda_state_for_each_gpu():
    states = paddle.get_cuda_rng_state()
    paddle.set_cuda_rng_state(states)
    assert len(states) == paddle.cuda.device_count() and paddle.get_rng_state()[0].current_seed() == 7


def test_own_seeds_and_generators_leave_the_default_one_alone():
    expected = paddle.rand([2]).tolist()
    paddle.seed(7)
    assert paddle.uniform([2], seed=3).tolist() == paddle.uniform([2], seed=3).tolist() != expected
    draws = [blank().random_(generator=paddle.Generator().manual_seed(seed)).tolist() for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2] and paddle.rand([2]).tolist() == expected


def test_normal_passes_gradients_to_mean_and_std():
    mean, std = paddle.ones([3], requires_grad=True), paddle.full([3], 2.0, requires_grad=True)
    drawn = paddle.normal(mean, std)
    drawn.sum().backward()
    assert mean.grad.tolist() == [1, 1, 1]
    np.testing.assert_allclose(std.grad.numpy(), (drawn.numpy() - 1) / 2, atol=1e-6)


def test_shape_inference_draws_and_allocates_nothing():
    expected = paddle.rand([2]).tolist()
    paddle.seed(7)
    with paddle.use_backend("meta"):
        assert paddle.bernoulli(paddle.randn([2**30, 2**20])).shape == [2**30, 2**20]
    assert paddle.rand([2]).tolist() == expected
