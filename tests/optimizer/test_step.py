"""Steps on parameters of every size, layout and dtype."""

import copy
import pickle

import numpy as np
import pytest

import paddle
from harness.checkpoints import OPTIMIZERS
from harness.training import advance, loss_at, parameters

every_optimizer = pytest.mark.parametrize("kind", OPTIMIZERS)


def make(kind, params, **settings):
    return getattr(paddle.optimizer, kind)(0.05, parameters=params, **settings)


def values(params):
    return np.concatenate([param.astype("float64").numpy().ravel() for param in params])


def test_a_frozen_or_unused_parameter_stays():
    params = parameters()
    before = values(params[1:])
    params[1].stop_gradient = True
    advance(make("AdamW", params), params[:2], range(2))
    np.testing.assert_array_equal(values(params[1:]), before)


@pytest.mark.parametrize(("set_to_zero", "moves"), [(True, True), (False, False)])
def test_momentum_goes_on_after_a_zeroed_gradient(set_to_zero, moves):
    params = parameters()
    optimizer = make("Momentum", params)
    loss_at(0, params).backward()
    optimizer.step()
    optimizer.clear_grad(set_to_zero)
    before = values(params)
    optimizer.step()
    assert (values(params) != before).all() == moves


@every_optimizer
def test_together_equals_one_by_one(kind):
    shapes = [(2, 3), (), (0, 2), (5,), (70, 200)]
    together, alone = parameters(shapes), parameters(shapes)
    joint, separate = make(kind, together), [make(kind, [param]) for param in alone]
    for step in range(4):
        used = slice(1 if step == 0 else 0, None)  # so one parameter lags a step behind
        for params, optimizers in ((together, [joint]), (alone, separate)):
            loss_at(step, params[used]).backward()
            for optimizer in optimizers:
                optimizer.step()
                optimizer.clear_grad(False)
    np.testing.assert_allclose(values(together), values(alone), atol=2e-6)


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("kind", ["SGD", "Momentum", "AdamW", "RMSProp"])
@pytest.mark.parametrize("transposed", ["weight", "gradient"])
@pytest.mark.parametrize("shape", [(3, 2), (700, 400)])
def test_any_layout_and_size(kind, transposed, shape):
    start, grad = np.random.default_rng(0).uniform(1, 2, (2, *shape)).astype("float32")
    weight = paddle.to_tensor(start.T.copy()).T if transposed == "weight" else paddle.to_tensor(start)
    given = paddle.to_tensor(grad.T.copy()).T if transposed == "gradient" else paddle.to_tensor(grad)
    sample = paddle.to_tensor(start[:, -1])
    for param, gradient in ((weight, given), (sample, paddle.to_tensor(grad[:, -1]))):
        optimizer = make(kind, [param], weight_decay=0.1)
        for _ in range(2):
            optimizer.apply_gradients([(param, gradient)])
    assert (weight.numpy() < start).all()
    np.testing.assert_allclose(weight.numpy()[:, -1], sample.numpy(), atol=1e-6)
    np.testing.assert_array_equal(given.numpy(), grad)


@pytest.mark.needs("half_types")
@every_optimizer
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_master_weights_follow_float32(kind, dtype):
    halves = parameters(dtype=dtype)
    singles = [half.astype("float32").detach() for half in halves]
    optimizers = make(kind, halves), make(kind, singles)
    optimizers[0]._multi_precision = True
    for step in range(3):
        for optimizer, params in zip(optimizers, (halves, singles)):
            optimizer.apply_gradients([(param, paddle.full_like(param, step - 1.25)) for param in params])
    masters = optimizers[0].state_dict()["master_weights"]
    np.testing.assert_allclose(values(masters.values()), values(singles), atol=1e-6)
    np.testing.assert_array_equal(values(halves), values([master.astype(dtype) for master in masters.values()]))


@pytest.mark.needs("half_types")
def test_small_steps_add_up_in_a_master_weight_across_a_checkpoint(tmp_path):
    weight = paddle.ones([2], "bfloat16")
    for resumed in (False, True):
        optimizer = paddle.optimizer.Adam(0.001, parameters=[weight], multi_precision=True)
        if resumed:
            optimizer.set_state_dict(paddle.load(tmp_path / "x"))
        for _ in range(5):
            optimizer.apply_gradients([(weight, paddle.ones_like(weight))])
        paddle.save(state := optimizer.state_dict(), tmp_path / "x")
    assert state["master_weights"][weight.name].tolist() == pytest.approx([0.99] * 2, abs=1e-6)
    assert state[f"{weight.name}_fp32_master_0_beta1_pow_acc_0"].item() == pytest.approx(0.9**11)


@pytest.mark.needs("half_types")
@every_optimizer
def test_half_types_without_master_weights(kind):
    halves, singles = parameters(dtype="bfloat16"), parameters()
    for params in (halves, singles):
        advance(make(kind, params), params, range(1))
    np.testing.assert_allclose(values(halves), values(singles), atol=0.02)


def test_state_follows_a_cast_layer():
    layer = paddle.nn.Linear(2, 2)
    optimizer = make("Adam", layer.parameters())
    advance(optimizer, layer.parameters(), range(1))
    layer.to(dtype="float64")
    advance(optimizer, layer.parameters(), range(1, 2))
    assert optimizer._get_accumulator("moment1", layer.weight).dtype == paddle.float64


def test_a_repeated_parameter_steps_once_and_namesakes_share_nothing():
    plain, (first,), (second,) = parameters([(2,), (3,)]), parameters([(2,)]), parameters([(3,)])
    second.set_value(plain[1])
    advance(make("Adam", plain), plain, range(3))
    advance(make("Adam", [first, second, first]), [first, second], range(3))
    np.testing.assert_array_equal(values([first, second]), values(plain))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_trains_on_alone(clone):
    params = parameters()
    optimizer = make("Adam", params)
    advance(optimizer, params, range(2))
    twins, twin = clone((params, optimizer))
    advance(optimizer, params, range(2, 4))
    advance(twin, twins, range(2, 4))
    np.testing.assert_array_equal(values(twins), values(params))


def test_minimize_uses_the_groups_and_no_grad_set():
    a, b, c = (paddle.to_tensor([1.0], stop_gradient=False) for _ in range(3))
    optimizer = paddle.optimizer.SGD(0.5, [{"params": a, "learning_rate": 0.5}, {"params": [b, c]}])
    (loss := a + b + c).backward()
    _, pairs = optimizer.minimize(loss, no_grad_set={c})
    assert (a.item(), b.item(), c.item(), len(pairs)) == (0.75, 0.5, 1.0, 2)


def test_setting_the_rate():
    optimizer = make("SGD", parameters())
    optimizer.set_lr(0.3)
    assert optimizer.get_lr() == 0.3
    optimizer.set_lr_scheduler(paddle.optimizer.lr.StepDecay(0.2, 1))
    assert optimizer.get_lr() == 0.2


def test_global_norm_clipping_shows_in_grad():
    x = paddle.to_tensor([1.0, 1.0], stop_gradient=False)
    (x * paddle.to_tensor([3.0, 4.0])).sum().backward()
    make("SGD", [x], grad_clip=paddle.nn.ClipGradByGlobalNorm(1.0)).step()
    assert x.grad.tolist() == pytest.approx([0.6, 0.8])


def test_a_gradient_of_another_shape_changes_nothing():
    params = parameters()
    before = values(params)
    with pytest.raises(ValueError, match=r"w1 has shape \[2\].*gradient has \[1\]"):
        make("SGD", params).apply_gradients([(params[0], paddle.ones([3, 2])), (params[1], paddle.ones([1]))])
    np.testing.assert_array_equal(values(params), before)


def test_a_subclass_with_its_own_rule():
    class HeavyBall(paddle.optimizer.Optimizer):
        def _create_accumulators(self, block, params):
            for param in params:
                self._add_accumulator("velocity", param)

        def _append_optimize_op(self, block, pair):
            velocity = self._get_accumulator("velocity", pair[0])
            velocity.set_value(velocity * 0.9 + pair[1])
            pair[0].subtract_(velocity * self._create_param_lr(pair))

    own, stock = parameters(), parameters()
    advance(HeavyBall(0.05, own, weight_decay=0.1), own, range(3))
    advance(make("Momentum", stock, weight_decay=0.1), stock, range(3))
    np.testing.assert_allclose(values(own), values(stock), atol=1e-6)


def test_a_subclass_that_wraps_the_stock_rule():
    seen = []

    class Watched(paddle.optimizer.Adam):
        def _append_optimize_op(self, block, pair):
            super()._append_optimize_op(block, pair)
            seen.append(self._get_accumulator("beta1_pow_acc", pair[0]).item())

    own, stock = parameters([(2,)]), parameters([(2,)])
    advance(Watched(0.05, parameters=own, weight_decay=0.1), own, range(2))
    advance(make("Adam", stock, weight_decay=0.1), stock, range(2))
    np.testing.assert_allclose(values(own), values(stock), atol=1e-6)
    assert seen == pytest.approx([0.81, 0.729])


@pytest.mark.parametrize("kind", ["Adam", "RMSProp"])
def test_inside_and_after_a_hosts_inference_mode(kind):
    torch = pytest.importorskip("torch")
    outside = parameters()
    with torch.inference_mode():
        inside = parameters()
        optimizer = make(kind, inside)
        advance(optimizer, inside, range(1))
    advance(optimizer, inside, range(1, 2))
    advance(make(kind, outside), outside, range(2))
    np.testing.assert_array_equal(values(inside), values(outside))


@pytest.mark.parametrize("kind", ["Adam", "AdamW"])
@pytest.mark.parametrize(("sparse", "lazy_mode"), [(True, True), (True, False), (False, True)])
def test_lazy_mode_rests_the_unused_rows_of_a_sparse_embedding(kind, sparse, lazy_mode):
    table = paddle.nn.Embedding(2, 3, sparse=sparse)
    optimizer = make(kind, table.parameters(), lazy_mode=lazy_mode)
    for row in (0, 1):
        before = table.weight.numpy()
        table(paddle.to_tensor([row])).sum().backward()
        optimizer.step()
        optimizer.clear_grad()
    assert (table.weight.numpy() != before).all(axis=1).tolist() == [not (sparse and lazy_mode), True]
