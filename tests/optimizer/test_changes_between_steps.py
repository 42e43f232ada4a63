"""Whatever a program does to weights and state between two steps, the second one starts from that."""

import copy

import numpy as np
import pytest

import paddle
from harness.checkpoints import OPTIMIZERS
from harness.training import advance, parameters
from paddle import nn

needs_half_types = pytest.mark.needs("half_types")


def push(optimizer, *params):
    optimizer.apply_gradients([(param, paddle.ones_like(param)) for param in params])


def as_lists(state):
    return {key: value.tolist() for key, value in state.items()}


WRITES = {
    "set_state_dict": lambda layer, new: layer.set_state_dict({"weight": new}),
    "set_value": lambda layer, new: layer.weight.set_value(new),
    "copy_": lambda layer, new: layer.weight.copy_(new),
    "data": lambda layer, new: setattr(layer.weight, "data", new),
    "assign": lambda layer, new: paddle.assign(new, layer.weight),
    "through a view": lambda layer, new: layer.weight.detach()[0].fill_(8),
    "initializer": lambda layer, new: nn.initializer.Assign(new)(layer.weight),
    "native array": lambda layer, new: layer.weight.to_native().__setitem__(0, 8),
}


@needs_half_types
@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_a_written_weight_reaches_its_master_and_the_others_keep_their_precision(write, dtype):
    layer = nn.Linear(2, 1, nn.initializer.Constant(1), bias_attr=False).astype(dtype)
    optimizer = paddle.optimizer.SGD(2**-14, layer.parameters(), multi_precision=True)
    push(optimizer, layer.weight)
    with paddle.no_grad():
        WRITES[write](layer, paddle.to_tensor([[8], [1]], dtype))
    push(optimizer, layer.weight)
    assert optimizer.state_dict()["master_weights"][layer.weight.name].tolist() == [[8 - 2**-14], [1 - 2**-13]]
    assert layer.weight.tolist() == [[8], [1]]


@needs_half_types
def test_a_written_master_reaches_a_weight_that_was_left_alone():
    weight = paddle.ones([], "bfloat16")
    push(optimizer := paddle.optimizer.SGD(1.0, [weight], multi_precision=True), weight)
    optimizer.state_dict()["master_weights"][weight.name].fill_(7)
    push(optimizer, weight)
    assert weight.item() == 6


@pytest.mark.parametrize("steps_before", [0, 1])
def test_weights_loaded_after_decorate(posing_gpu, steps_before):
    layer = nn.Linear(1, 1, bias_attr=False)
    optimizer = paddle.optimizer.SGD(0.25, layer.parameters())
    paddle.amp.decorate(layer, optimizer, "O2", "bfloat16")
    for _ in range(steps_before):
        push(optimizer, layer.weight)
    layer.set_state_dict({"weight": paddle.full([1, 1], 3.0)})
    push(optimizer, layer.weight)
    assert (layer.weight.dtype, layer.weight.item()) == (paddle.bfloat16, 2.75)


@needs_half_types
def test_momentum_and_weights_survive_casts_to_and_from_a_half_type():
    layer = nn.Linear(1, 1, nn.initializer.Constant(0), bias_attr=False)
    optimizer = paddle.optimizer.Momentum(1.0, 0.5, layer.parameters(), multi_precision=True)
    seen = []
    for dtype in ("float32", "bfloat16", "float16", "float64", "bfloat16"):
        layer.to(dtype=dtype)
        push(optimizer, layer.weight)
        seen.append((layer.weight.item(), len(optimizer.state_dict())))
    assert seen == [(-1, 1), (-2.5, 2), (-4.25, 2), (-6.125, 1), (-8.0625, 2)]


@needs_half_types
def test_masters_follow_a_layer_to_another_backend():
    pytest.importorskip("torch")
    layer = nn.Linear(1, 1, nn.initializer.Constant(1), bias_attr=False).astype("bfloat16")
    optimizer = paddle.optimizer.Adam(2**-12, parameters=layer.parameters(), multi_precision=True)
    for backend in ("numpy", "torch", "numpy"):
        push(optimizer, layer.to_backend(backend).weight)
    assert optimizer.state_dict()["master_weights"][layer.weight.name].item() == pytest.approx(1 - 3 * 2**-12, abs=1e-6)


@pytest.mark.parametrize("dtype", ["float32", pytest.param("bfloat16", marks=needs_half_types)])
def test_parameters_that_share_memory_each_get_their_step(dtype):
    params = [paddle.zeros([2], dtype) for _ in range(3)]
    params[0]._share_buffer_to(params[1])
    push(paddle.optimizer.Momentum(1.0, parameters=params, multi_precision=True), *params)
    assert [param[0].item() for param in params] == [-2, -2, -1]


@pytest.mark.parametrize("kind", OPTIMIZERS)
def test_a_state_dict_stays_live_and_its_copy_rolls_back(kind):
    params = parameters()
    optimizer = getattr(paddle.optimizer, kind)(0.05, parameters=params)
    advance(optimizer, params, range(2))
    live = optimizer.state_dict()
    snapshot, weights, ends = copy.deepcopy(live), [param.numpy() for param in params], []
    for _ in range(2):
        advance(optimizer, params, range(2, 5))
        assert as_lists(live) == as_lists(optimizer.state_dict())
        ends.append(([param.tolist() for param in params], as_lists(live)))
        optimizer.set_state_dict(snapshot)
        for param, values in zip(params, weights):
            param.set_value(values)
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    "reset",
    [
        lambda table, first: table["w0"].set_value(first),
        lambda table, first: setattr(table["w0"], "data", first),
        lambda table, first: table.update(w0=first),
        lambda table, first: table.clear(),
    ],
)
def test_state_that_is_reset_by_hand(reset):
    (param,) = parameters([(1,)])
    optimizer = paddle.optimizer.Adam(0.25, parameters=[param])
    advance(optimizer, [param], range(3))
    for name, first in {"moment1": 0.0, "moment2": 0.0, "beta1_pow_acc": 0.9, "beta2_pow_acc": 0.999}.items():
        reset(optimizer._accumulators[name], paddle.to_tensor([first]))
    before = param.item()
    push(optimizer, param)
    assert before - param.item() == pytest.approx(0.25, rel=1e-4)


@pytest.mark.parametrize("kind", [*OPTIMIZERS, "LBFGS"])
def test_a_backward_pass_after_a_step_sees_the_weights_of_its_forward_pass(kind):
    (weight,) = parameters([(3,)])
    x, before = paddle.ones([3], requires_grad=True), weight.tolist()
    pending = (x * weight).sum()
    (loss := weight.sum()).backward()
    optimizer = getattr(paddle.optimizer, kind)(0.5, parameters=[weight])
    optimizer.step(lambda: loss) if kind == "LBFGS" else optimizer.step()
    pending.backward()
    assert x.grad.tolist() == before != weight.tolist()


@pytest.mark.needs("strided_views")
def test_a_step_shows_through_a_reversed_view():
    weight = paddle.arange(3.0)
    backwards = weight[::-1]
    push(paddle.optimizer.SGD(1.0, [weight]), weight)
    assert backwards.tolist() == [1, 0, -1]


@pytest.mark.parametrize("create_graph", [False, True])
def test_a_backward_pass_sees_the_running_statistics_of_its_forward_pass(create_graph):
    norm, x = nn.BatchNorm1D(1, epsilon=0), paddle.full([2, 1], 3.0, requires_grad=True)
    pending = norm.eval()(x).sum()
    norm.train()(paddle.to_tensor([[10.0], [50.0]]))
    for_x, for_weight = paddle.grad(pending, [x, norm.weight], create_graph=create_graph)
    assert (for_x.tolist(), for_weight.tolist(), norm._mean.item()) == ([[1], [1]], [6], pytest.approx(3))


def test_lbfgs_goes_on_when_other_parameters_are_frozen():
    x, y = parameters([(2,), (3,)], "float64")
    optimizer = paddle.optimizer.LBFGS(line_search_fn="strong_wolfe", parameters=[x, y])

    def closure():
        optimizer.clear_grad()
        (loss := (x - 1).square().sum() + (y - 2).square().sum()).backward()
        return loss

    for x.stop_gradient, y.stop_gradient in ((True, False), (False, True)):
        optimizer.step(closure)
    np.testing.assert_allclose(x.tolist() + y.tolist(), [1, 1, 2, 2, 2], atol=1e-6)
    with pytest.raises(NotImplementedError, match="own learning_rate"):
        paddle.optimizer.LBFGS(parameters=[{"params": [x], "learning_rate": 0.5}])


@pytest.mark.parametrize("kind", ["CosineAnnealingDecay", "LinearLR"])
def test_a_recursive_schedule_goes_on_from_the_rate_that_it_is_given(kind):
    saved, loaded, halved = (getattr(paddle.optimizer.lr, kind)(rate, 10) for rate in (0.1, 0.7, 0.1))
    saved.step(), halved.step()
    loaded.set_state_dict(saved.state_dict())
    halved.last_lr /= 2
    for schedule in (saved, loaded, halved) * 2:
        schedule.step()
    assert (loaded(), halved()) == pytest.approx((saved(), saved() / 2))
