"""Traced gradients need no tape, and equal eager ones."""

import gc
import weakref
from contextlib import nullcontext

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import paddle
from harness.programs import building, fetch
from paddle import nn, static
from paddle_adapter.graph.replay import Replay

F = nn.functional


def leaf(*shape, seed=0):
    return paddle.to_tensor(np.random.default_rng(seed).uniform(-1, 1, shape), "float32", stop_gradient=False)


def as_host(nest):
    return paddle.utils.map_structure(lambda x: x.numpy() if isinstance(x, paddle.Tensor) else x, nest)


def assert_as_eager(function, use, is_one_node=True):
    """`use` calls the function and gives what it observes. Twice, since a first call may change later ones' path."""
    traced, seen = paddle.jit.to_static(function, full_graph=True), []
    for version in (function, traced, traced):
        paddle.seed(1)
        seen.append(paddle.utils.flatten(as_host(use(version))))
    for actual in seen[1:]:
        for got, want in zip(actual, seen[0], strict=True):
            assert (got is None) == (want is None)
            if want is not None:
                assert_allclose(got, want, rtol=1e-4, atol=1e-6)
    stretch = traced.concrete_program._runners[True].first
    assert (not isinstance(stretch.versions[0].replay, Replay)) == is_one_node
    return stretch


def layer(x, w):
    return paddle.tanh(F.linear(x, w)) * x


def gradients_of(function, *shapes):
    inputs = [leaf(*shape, seed=at) for at, shape in enumerate(shapes or [(3, 2), (2, 2)])]
    out = function(*inputs)
    out.backward(leaf(*out.shape, seed=9).detach())
    return out, [x.grad for x in inputs]


def residual(x, w):
    u = layer(x, w)
    (slope,) = paddle.grad(u, x, create_graph=True)
    (curvature,) = paddle.grad(slope, x, create_graph=True)
    return (curvature - u * slope) ** 2


def unrolled(x, w):
    h = 0
    for row in [x[0], *x.unbind(), x[1], x[2], paddle.gather(x, paddle.to_tensor([2]))]:
        h = F.sigmoid((row + h) @ w)
    return h


def stopped(x, w):
    y = layer(x, w)
    z = y * 2
    z.stop_gradient = True
    with paddle.no_grad():
        scale = y.sum()
    y[0] = 1
    return F.softmax(y.detach() * y + z * x, 0) * scale


def noisy(x, w):
    return F.dropout(layer(x, w), 0.5) * paddle.rand([2]) * paddle.rand([2])


@pytest.mark.parametrize("function", [layer, residual, unrolled, stopped, noisy, lambda x, w: x * x])
def test_backward_through_a_call(function):
    assert not assert_as_eager(function, gradients_of).prefers_tape


@pytest.mark.parametrize("function", [layer, residual, unrolled, stopped, noisy])
def test_create_graph_through_a_call(function):
    def use(function):
        x, w = leaf(3, 2), leaf(2, 2)
        (slope,) = paddle.grad(function(x, w), x, create_graph=True)
        (slope * slope).sum().backward()
        return slope, x.grad, w.grad

    assert assert_as_eager(function, use).prefers_tape


def test_kernels_keep_their_pullbacks():
    def function(x, w):
        return F.cross_entropy(F.max_pool2d(F.conv2d(x, w), 2).flatten(1), paddle.to_tensor([1, 3]))

    assert_as_eager(function, lambda function: gradients_of(function, (2, 1, 6, 6), (2, 1, 3, 3)))


def test_many_reads_of_a_large_tensor_share_one_gradient():
    def function(x, ids):
        return sum([paddle.gather(x, ids + at) ** 2 for at in range(3)]) + x[0] + x[1]

    def use(function):
        x = leaf(3000, 2)
        function(x, paddle.to_tensor([1, 1, 2])).sum().backward()
        return x.grad

    assert_as_eager(function, use)


def test_sizes_after_the_first_share_one_node():
    traced = paddle.jit.to_static(residual, [static.InputSpec([-1, 2]), static.InputSpec([2, 2])], full_graph=True)
    for rows in (3, 4, 5, 1, 3):
        got, want = (as_host(gradients_of(function, (rows, 2), (2, 2))[1]) for function in (traced, residual))
        assert_allclose(np.concatenate(got), np.concatenate(want), rtol=1e-4, atol=1e-6)
    (program,) = next(iter(traced._programs.values()))
    kinds = [type(version.replay).__name__ for version in program._runners[True].first.versions]
    assert set(kinds) == {"OneNode"} and len(kinds) <= 3


@pytest.mark.parametrize("used", [[0], [1], [0, 1]])
def test_an_unused_output_sends_no_gradient(used):
    def function(x, w):
        y = paddle.tanh(x)
        return y * 2, y / (w * 0), y > 0

    def use(function):
        x, w = leaf(2), leaf(2)
        outs = function(x, w)
        paddle.autograd.backward([outs[at] for at in used])
        return x.grad, w.grad, [out.stop_gradient for out in outs]

    with np.errstate(invalid="ignore"):
        assert not assert_as_eager(function, use).prefers_tape


def test_outputs_with_nothing_in_common_go_back_one_by_one():
    def use(function):
        x, w = leaf(2), leaf(2)
        for out in function(x, w):
            out.backward()
        return x.grad, w.grad

    assert_as_eager(lambda x, w: (x.exp(), w.sin()), use, is_one_node=False)


def test_hooks_histories_and_repeated_inputs():
    def use(function):
        x, seen = leaf(2, 2), []
        y = x * 3
        y.register_hook(lambda g: seen.append(g) or g * 2)
        out = function(y, y)
        out.register_hook(lambda g: g + 1)
        return paddle.grad(out, x, retain_graph=True), out.backward(), x.grad, seen

    assert_as_eager(layer, use)


@pytest.mark.parametrize("other", [lambda x: x, lambda x: x * 2])
def test_an_inner_gradient_sees_how_the_inputs_depend_on_each_other(other):
    def use(function):
        return function(leaf(2, 2), leaf(2, 2)), function(x := leaf(2, 2), other(x))

    assert_as_eager(residual, use)


def test_saving_hooks_see_what_a_call_saves():
    def use(function):
        function(leaf(3, 2), leaf(2, 2))
        with paddle.autograd.saved_tensors_hooks(lambda x: x.numpy(), lambda x: paddle.to_tensor(x * 2)):
            return gradients_of(function)

    assert_as_eager(layer, use)


def test_backward_frees_the_call_unless_it_is_retained():
    def use(function):
        x, w = leaf(3, 2), leaf(2, 2)
        given = x * 1
        memory = weakref.ref(given._array) if paddle.get_backend() == "numpy" else lambda: None
        out = function(given, w)
        del given
        out.backward(retain_graph=True)
        out.backward()
        assert memory() is None
        with pytest.raises(SystemError, match="a second time"):
            out.backward()
        return x.grad, w.grad

    gc.disable()
    try:
        assert_as_eager(layer, use)
    finally:
        gc.enable()


@pytest.mark.parametrize(
    ("write", "refuses"),
    [
        (lambda x, shift, label: x.set_value(x * 0), False),
        (lambda x, shift, label: (x.set_value(x * 0), x.add_(x + 1)), False),
        (lambda x, shift, label: shift.zero_(), False),
        (lambda x, shift, label: label.zero_(), False),
        (lambda x, shift, label: x.zero_(), True),
    ],
)
def test_a_write_between_forward_and_backward(write, refuses):
    def use(function):
        x, shift, label = leaf(2), leaf(2, seed=1), leaf(2, seed=2).detach()
        out = function(x, shift, label)
        with paddle.no_grad():
            write(x, shift, label)
        with pytest.raises(RuntimeError, match="inplace") if refuses else nullcontext():
            out.backward()
        return out if refuses else (x.grad, shift.grad)

    assert_as_eager(lambda x, shift, label: F.mse_loss(x.sin() + shift, label), use)


def test_outputs_are_apart_from_each_other_and_from_what_is_saved():
    def function(x):
        return x.exp(), x.exp(), x.exp().reshape([1, 2])

    first, second, third = paddle.jit.to_static(function, full_graph=True)(x := leaf(2))
    first.zero_()
    second.backward()
    assert_allclose(as_host([second, third[0], x.grad]), [np.exp(x.numpy())] * 3, rtol=1e-6)


def test_bad_input_raises_the_ops_own_error():
    traced = paddle.jit.to_static(lambda x, ids: paddle.gather(x, ids).exp(), full_graph=True)
    assert not traced(leaf(2), paddle.to_tensor([1])).stop_gradient
    with pytest.raises(IndexError, match=r"^\(OutOfRange") as caught:
        traced(leaf(2), paddle.to_tensor([5]))
    assert "gather" in caught.value.__notes__[0] and paddle.is_grad_enabled()


def test_a_program_trains_as_eager_code_does_with_no_tape():
    def loss_of(net, x):
        u = net(x)
        slope, again = (paddle.grad(u, x, create_graph=True)[0] for _ in range(2))
        return ((paddle.grad(slope, x, create_graph=True)[0] + again - u) ** 2).mean()

    nets = [nn.Sequential(nn.Linear(1, 4), nn.Tanh(), nn.Linear(4, 1)) for _ in range(2)]
    nets[1].set_state_dict(nets[0].state_dict())
    with building() as program:
        x = static.data("x", [-1, 1])
        x.stop_gradient = False
        paddle.optimizer.SGD(0.1).minimize(loss := loss_of(nets[0], x))
    optimizer = paddle.optimizer.SGD(0.1, nets[1].parameters())
    for rows in (3, 3, 5, 6):
        (expected := loss_of(nets[1], leaf(rows, 1))).backward()
        optimizer.step()
        optimizer.clear_grad()
        assert_allclose(fetch(program, {"x": leaf(rows, 1).numpy()}, loss)[0], expected.numpy(), rtol=1e-4)
    for version in next(iter(program.plans.values())).run.first.versions:
        assert not any([node.grad_enabled or node.differentiates for node in version.graph.nodes])


@pytest.mark.parametrize("loss_of", [nn.functional.mse_loss, lambda x, y: nn.functional.layer_norm(x * y, 2).sum(0)[0]])
def test_a_program_trains_although_its_loss_is_not_fetched(loss_of):
    nets, x = [nn.Linear(2, 2) for _ in range(2)], leaf(3, 2).detach()
    nets[1].set_state_dict(nets[0].state_dict())
    with building() as program:
        feed = static.data("x", [-1, 2])
        paddle.optimizer.SGD(0.1).minimize(loss_of(nets[0](feed), feed))
    static.Executor().run(program, {"x": x.numpy()})
    loss_of(nets[1](x), x).backward()
    paddle.optimizer.SGD(0.1, nets[1].parameters()).step()
    assert_allclose(nets[0].weight.numpy(), nets[1].weight.numpy(), rtol=1e-4, atol=1e-6)


def test_equal_gradients_are_computed_once_and_fetched_apart():
    with building() as program:
        x = static.data("x", [2])
        x.stop_gradient = False
        y = x.sin()
        slopes = [static.gradients(y, x)[0] for _ in range(2)]
    first, second = fetch(program, {"x": [0.0, 0.0]}, slopes)
    first[:] = 7
    assert_array_equal([second, *fetch(program, {"x": [0.0, 0.0]}, slopes)], np.ones((3, 2)))
    (version,) = next(iter(program.plans.values())).run.first.versions
    assert [node.type for node in version.graph.nodes if node.type not in ("same", "copy")] == ["cos", "multiply"]


def test_a_second_optimizer_gets_the_gradient_of_the_weights_before_the_first():
    with building() as program:
        first, second = (static.create_parameter([1], "float32", attr=nn.initializer.Constant(2)) for _ in range(2))
        loss = (first * second).sum()
        paddle.optimizer.SGD(1.0).minimize(loss, parameters=[first])
        paddle.optimizer.SGD(1.0).minimize(loss, parameters=[second])
    fetch(program, {})
    assert (first.item(), second.item()) == (0, 0)
