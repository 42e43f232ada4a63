import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import paddle


def leaf(*values):
    return paddle.to_tensor(values, "float32", stop_gradient=False)


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


def test_gradients_accumulate_in_place_and_clear():
    x = leaf(1, 2)
    assert x.grad is None and x.gradient() is None
    (x * x).backward()
    held = x.grad
    (x * 3).backward(paddle.to_tensor([1.0, 10.0]))
    assert held.tolist() == x.gradient().tolist() == x.grad_.tolist() == [5, 34]
    x.clear_grad()
    assert held.tolist() == [0, 0]
    x.clear_gradient(False)
    assert x.grad is None


def test_leaves_never_share_a_gradient():
    x, y = leaf(1), leaf(1)
    (x + y).backward()
    x.grad.data[0] = 9
    assert y.grad.tolist() == [1]


def test_setting_grad_copies_it():
    x, given = leaf(1), paddle.to_tensor([2.0])
    x.grad = given
    (x * 3).backward()
    assert (x.grad.tolist(), given.tolist()) == ([5], [2])
    with pytest.raises(ValueError, match=r"shape \[2\]"):
        x.grad = paddle.ones([2])
    x.grad = None
    assert x.grad is None


def test_only_leaves_and_retained_tensors_have_grad():
    x = leaf(1)
    kept, dropped = x * 2, x * 3
    kept.retain_grads()
    (kept * 5 + dropped).backward()
    assert (kept.grad.tolist(), dropped.grad, x.grad.tolist()) == ([5], None, [13])
    assert (x.is_leaf, x.grad_fn, kept.is_leaf) == (True, None, False) and kept.grad_fn is not None


def test_detaching_and_requires_grad():
    x = paddle.ones([1]).requires_grad_()
    y = x * 2
    assert x.requires_grad and y.detach().stop_gradient and y.detach_() is y
    (y * x).backward()
    assert (x.grad.tolist(), y.requires_grad, y.is_leaf) == ([2], False, True)


def test_a_second_pass_needs_retain_graph():
    x = leaf(3)
    y = x * x
    y.backward(retain_graph=True)
    paddle.autograd.backward([y], [paddle.to_tensor([2.0])])
    assert x.grad.tolist() == [18]
    with pytest.raises(SystemError, match="retain_graph"):
        y.backward()


def test_grad_gives_higher_orders_and_leaves_grad_alone():
    x, unused = leaf(2), leaf(1)
    (first,) = paddle.grad(x * x * x, x, create_graph=True)
    second, none = paddle.autograd.grad(first, [x, unused], allow_unused=True)
    assert (first.tolist(), second.tolist(), none, x.grad) == ([12], [12], None, None)
    with pytest.raises(ValueError, match="allow_unused"):
        paddle.grad(x * 2, unused)


@pytest.mark.parametrize("through", [lambda y: y, lambda y: y.detach(), lambda y: y.data])
def test_overwriting_a_saved_tensor_is_caught(through):
    y = leaf(1, 2).exp()
    assert y.inplace_version == 0
    through(y)[0] = 0
    assert y.inplace_version > 0
    with pytest.raises(RuntimeError, match="modified by an inplace"):
        y.backward()


@pytest.mark.parametrize("write", [lambda x: x.add_(x), lambda x: x.__setitem__(0, 2), lambda x: x.uniform_(2, 2)])
def test_a_trainable_leaf_is_written_only_under_no_grad(write):
    x = leaf(1)
    with pytest.raises(ValueError, match="Leaf Tensor"):
        write(x)
    assert x.tolist() == [1]
    with paddle.no_grad():
        write(x)
    assert (x.tolist(), x.is_leaf, x.stop_gradient) == ([2], True, False)


@pytest.mark.needs("strided_views")
def test_a_write_through_a_view_gives_the_right_gradient():
    x = leaf(1, 1)
    y = x * 1
    y[:1].multiply_(paddle.to_tensor([10.0]))
    y.backward()
    assert x.grad.tolist() == [10, 1]


def test_overwritten_values_pass_no_gradient():
    x = leaf(1)
    ((x * 2).copy_(paddle.ones([1])) + (x * 3).normal_() + x).backward()
    assert x.grad.tolist() == [1]


def test_hooks_run_in_order_on_the_whole_gradient_until_removed():
    x, seen = leaf(1), []
    y = x * 2
    y.register_hook(lambda grad: seen.append(grad.item()))
    y.register_hook(lambda grad: grad + 1)
    handle = x.register_hook(lambda grad: grad * 10)
    (y + y).backward()
    assert (seen, x.grad.tolist()) == ([2], [60])
    assert (handle.remove(), handle.remove()) == (True, False)
    (x * 1).backward()
    assert x.grad.tolist() == [61]
    with pytest.raises(RuntimeError, match="stop_gradient"):
        x.detach().register_hook(print)


def test_apply_serves_tensors_without_gradients():
    x = paddle.ones([1])
    assert x.apply(lambda t: t * 2).tolist() == [2] and x.apply_(lambda t: t + 4) is x and x.tolist() == [5]
    with pytest.raises(RuntimeError, match="stop_gradient"):
        leaf(1).apply(lambda t: t)


def test_saved_tensors_hooks_hold_what_the_tape_saves():
    x, packed = leaf(3), []

    def pack(tensor):
        packed.append(tensor.tolist())
        return tensor.numpy()

    with paddle.autograd.saved_tensors_hooks(pack, paddle.to_tensor):
        y = x * x
    (y * y).backward()
    assert (packed, x.grad.tolist()) == ([[3], [3]], [108])


@pytest.mark.parametrize("runs_backward", [True, False])
def test_saved_tensors_are_freed_without_the_collector(runs_backward, no_collector):
    middle = leaf(1).exp()
    middle.retain_grads()
    loss, probe = middle * middle, weakref.ref(middle._storage)
    del middle
    assert probe() is not None
    if runs_backward:
        loss.backward()
    else:
        del loss
    assert probe() is None


def test_a_chain_may_be_deeper_than_the_recursion_limit():
    y = x = leaf(1)
    for _ in range(sys.getrecursionlimit() * 3):
        y = y + 1
    y.backward()
    assert x.grad.tolist() == [1]


def test_grad_modes_nest_and_decorate():
    @paddle.no_grad()
    def modes():
        yield paddle.is_grad_enabled()
        with paddle.enable_grad():
            inner = paddle.is_grad_enabled()
        yield inner

    assert [(inside, paddle.is_grad_enabled()) for inside in modes()] == [(False, True), (True, True)]
    with paddle.set_grad_enabled(False):
        assert (leaf(1) * 2).stop_gradient
    assert paddle.no_grad(paddle.is_grad_enabled)() is False and paddle.is_grad_enabled()


def test_each_thread_has_its_own_mode_and_tape():
    def slope(value):
        x = leaf(value)
        for _ in range(50):
            (x * x).backward()
        return x.grad.item()

    with paddle.no_grad(), ThreadPoolExecutor(4) as pool:
        assert list(pool.map(slope, range(8))) == [100 * value for value in range(8)]
