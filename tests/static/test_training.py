import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import paddle
from harness.cases import seeded
from harness.programs import building, fetch
from paddle import nn, static
from paddle_adapter.core.dispatch import eagerly

RNG = np.random.default_rng(0)
FEED = {"x": RNG.standard_normal((8, 3)).astype("float32"), "y": RNG.standard_normal((8, 1)).astype("float32")}


def network():
    return eagerly()(seeded)(nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1D(4), nn.Tanh(), nn.Linear(4, 1)))


def constant(value, name=None):
    return paddle.ParamAttr(name, nn.initializer.Constant(value))


def regression(weight_attr=None):
    out = static.nn.fc(static.data("x", [-1, 3]), 1, weight_attr=weight_attr or constant(0.5))
    return ((out - static.data("y", [-1, 1])) ** 2).mean()


def losses(program, loss, count, **options):
    return [fetch(program, FEED, loss, **options)[0].item() for _ in range(count)]


def test_gradients(program):
    x, unused, seed = (static.data(name, [-1]) for name in ("x", "unused", "seed"))
    hidden = x * x
    x.stop_gradient = unused.stop_gradient = False
    cube = hidden * x
    first, missing, inner = static.gradients(cube, [x, unused, hidden])
    second = static.gradients(first, x, seed)
    held = static.gradients(cube, x, no_grad_set={hidden})
    assert missing is None
    results = fetch(program, {"x": [2.0], "seed": [10.0]}, [first, inner, second, held])
    assert [result.item() for result in results] == [12, 2, 120, 4]


def test_stop_gradient_and_no_grad_cut_a_path(program):
    x = static.data("x", [])
    x.stop_gradient = False
    frozen = x * 3
    with paddle.no_grad():
        quiet = x * 5
    y = x * frozen * quiet
    frozen.stop_gradient = True
    assert static.gradients(frozen + quiet, x) == [None]
    static.gradients(y, x)
    assert fetch(program, {"x": 1.0}, "x@GRAD")[0] == 15


def test_append_backward(program):
    loss = regression()
    (weight, weight_grad), (bias, bias_grad) = static.append_backward(loss)
    assert [pair[0] is bias for pair in static.append_backward(loss, [bias.name])] == [True]
    error = FEED["x"] @ weight.numpy() - FEED["y"]
    grads = fetch(program, FEED, [weight_grad, bias_grad])
    assert_allclose(grads[0], FEED["x"].T @ error / 4, rtol=1e-5)
    assert_allclose(grads[1], error.sum(0) / 4, rtol=1e-5)
    assert weight.grad is None


def test_training_follows_the_eager_run():
    def optimizer(parameters):
        schedule = paddle.optimizer.lr.StepDecay(0.05, 2)
        clip = nn.ClipGradByGlobalNorm(0.5)
        return paddle.optimizer.Momentum(schedule, parameters=parameters, weight_decay=0.1, grad_clip=clip), schedule

    with building() as program:
        loss = nn.functional.mse_loss(network()(static.data("x", [-1, 3])), static.data("y", [-1, 1]))
        recorded, recorded_schedule = optimizer(None)
        recorded.minimize(loss)
        testing = program.clone(for_test=True)
    model, x, y = network(), paddle.to_tensor(FEED["x"]), paddle.to_tensor(FEED["y"])
    eager, schedule = optimizer(model.parameters())
    for _ in range(5):
        expected = nn.functional.mse_loss(model(x), y)
        expected.backward()
        eager.step()
        eager.clear_grad()
        assert losses(program, loss, 1) == pytest.approx([expected.item()], rel=1e-4)
        schedule.step()
        recorded_schedule.step()
    model.eval()
    assert losses(testing, loss, 2) == pytest.approx([nn.functional.mse_loss(model(x), y).item()] * 2, rel=1e-4)


def test_training_follows_paddle(program):
    rng = np.random.default_rng(0)

    def attr(*shape):
        return paddle.ParamAttr(initializer=nn.initializer.Assign(rng.uniform(-0.5, 0.5, shape).astype("float32")))

    image, label = static.data("image", [-1, 1, 6, 6]), static.data("label", [-1, 1], "int64")
    features = nn.BatchNorm2D(4)(nn.Conv2D(1, 4, 3, weight_attr=attr(4, 1, 3, 3), bias_attr=False)(image))
    logits = static.nn.fc(nn.functional.max_pool2d(nn.functional.relu(features), 2), 3, weight_attr=attr(16, 3))
    loss = nn.functional.cross_entropy(logits, label)
    paddle.optimizer.Adam(0.05).minimize(loss)
    fetch(static.default_startup_program())
    feed = {"image": rng.standard_normal((8, 1, 6, 6)).astype("float32"), "label": rng.integers(0, 3, (8, 1))}
    on_paddle = [1.609937, 1.201315, 0.913783, 0.683512, 0.53048, 0.41281]
    assert [fetch(program, feed, loss)[0].item() for _ in on_paddle] == pytest.approx(on_paddle, rel=1e-4)


def test_py_layer_keeps_its_backward(program):
    class Reversed(paddle.autograd.PyLayer):
        @staticmethod
        def forward(ctx, x):
            return x * 2

        @staticmethod
        def backward(ctx, grad):
            return -grad

    x = static.data("x", [])
    x.stop_gradient = False
    y = Reversed.apply(x)
    assert fetch(program, {"x": 3.0}, [y, paddle.grad(y, x)]) == [6, -1]


def test_a_clone_for_testing_has_no_dropout(program):
    y = nn.Dropout(0.5)(paddle.ones([100]))
    assert set(fetch(program, {}, y)[0].tolist()) == {0, 2}
    assert set(fetch(program.clone(for_test=True), {}, y)[0].tolist()) == {1}


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.LSTM(4, 4, 2, dropout=0.5),
        lambda: nn.TransformerEncoderLayer(4, 2, 8, dropout=0.5),
        lambda: nn.Sequential(nn.RReLU(), nn.AlphaDropout(), nn.BatchNorm1D(3), nn.BatchNorm(3), nn.SyncBatchNorm(3)),
    ],
)
def test_a_clone_for_testing_matches_eval(make):
    x = RNG.standard_normal((2, 3, 4)).astype("float32")
    with building() as program:
        layer = make()
        y = layer(static.data("x", [-1, 3, 4]))[0].reshape(-1, 2)
    layer.eval()
    expected = layer(paddle.to_tensor(x))[0].reshape(-1, 2).numpy()
    assert_allclose(fetch(program.clone(for_test=True), {"x": x}, y)[0], expected, atol=1e-5)


def test_the_startup_program_starts_again(program):
    loss = regression()
    steps, _ = paddle.optimizer.Adam(0.1).minimize(loss)
    fetch(static.default_startup_program())
    first = losses(program, loss, 3)
    fetch(static.default_startup_program())
    assert losses(program, loss, 2, use_prune=True) == first[:1] * 2
    assert losses(program, [loss, *steps], 3, use_prune=True) == first
    assert first[2] < first[0]


def test_each_scope_has_its_own_values(program):
    loss, other = regression(constant(0.5, "weight")), static.Scope()
    paddle.optimizer.SGD(0.1).minimize(loss)
    fetch(static.default_startup_program())
    first = losses(program, loss, 2)
    with static.scope_guard(other):
        fetch(static.default_startup_program())
        expected = losses(program, loss, 3)
    assert first + losses(program, loss, 1) == expected
    other.find_var("weight").get_tensor().set(np.zeros((3, 1), "float32"), paddle.CPUPlace())
    assert np.array(static.global_scope().find_var("weight").get_tensor()).all()
    assert not fetch(program.clone(for_test=True), {}, "weight", scope=other)[0].any()
    assert other.find_var("absent") is None


def test_parameters_of_one_name_are_shared(program):
    loss = regression(constant(0.5, "weight"))
    assert static.create_parameter([3, 1], "float32", "weight") is program.global_block().var("weight")
    paddle.optimizer.SGD(0.1).minimize(loss)
    with static.program_guard(testing := static.Program()):
        regression(constant(0.5, "weight"))
    fetch(static.default_startup_program())
    trained = fetch(program, FEED, "weight")[0]
    assert (trained != 0.5).all()
    assert_array_equal(fetch(testing, FEED, "weight")[0], trained)


def test_save_and_load_resume_training(program, tmp_path):
    loss, path = regression(constant(0.5, "weight")), str(tmp_path / "new" / "model")
    paddle.optimizer.Adam(0.1).minimize(loss)
    losses(program, loss, 2)
    static.save(program, path)
    expected = losses(program, loss, 3)
    static.load(program, path, static.Executor())
    assert losses(program, loss, 3) == expected
    state = static.load_program_state(path + ".pdparams")
    assert state.keys() == program.state_dict().keys() >= {"weight", "weight_moment1_0"}
    with pytest.raises(ValueError, match=r"weight is float32\[3, 1\]"):
        static.set_program_state(program, state | {"weight": np.ones(2, "float32")})
    static.set_program_state(program, state)
    assert losses(program, loss, 3) == expected
    static.create_parameter([1], "float32", "later")
    with pytest.raises(ValueError, match="no values for later"):
        static.load(program, path)


def test_exponential_moving_average(program):
    weight = static.create_parameter([], "float32", default_initializer=nn.initializer.Constant(0))
    paddle.optimizer.SGD(1.0).minimize(-weight)
    average = static.ExponentialMovingAverage(0.5)
    average.update()
    fetch(program)
    fetch(program)
    with average.apply(static.Executor()):
        assert weight.item() == pytest.approx((0.25 * 1 + 0.5 * 2) / 0.75)
    assert weight.item() == 2


def test_accuracy_and_auc(program):
    scores, label = static.data("scores", [-1, 2]), static.data("label", [-1, 1], "int64")
    positive = np.array([0.1, 0.4, 0.35, 0.8, 0.4], "float32")
    feed = {"scores": np.stack([1 - positive, positive], 1), "label": np.array([[0], [0], [1], [1], [1]])}
    values = [static.accuracy(scores, label), static.accuracy(scores, label, 2), *static.auc(scores, label)]
    top_one, top_two, area, positives, negatives = fetch(program, feed, values)
    assert (top_one, top_two, area) == pytest.approx((0.6, 1, 4.5 / 6))
    assert (positives.shape, positives.sum(), negatives.sum()) == ((1, 4096), 3, 2)
