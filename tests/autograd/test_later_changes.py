"""A backward pass uses the values and histories of the forward pass, whatever the tensors become in between."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle_adapter.core import tape

views = pytest.mark.needs("strided_views")


def leaf(values):
    return paddle.to_tensor(values, "float32", stop_gradient=False)


CHANGES = """h.unsqueeze_(0); h.flatten_(); h.reshape_([1, 4, 1]); h.t_(); h.detach_(); h.resize_([7]); h.set_()
    h.cast_("float64"); h.set_value(h * 0); setattr(h, "data", paddle.ones([3])); setattr(h, "stop_gradient", True)
    h[0].set_value(h[1]); h._clear()"""


@pytest.mark.parametrize("change", [part.strip() for line in CHANGES.splitlines() for part in line.split(";")])
@pytest.mark.parametrize("cube", [lambda h: h * h * h, lambda h: F.linear(h.reshape([1, 4]), (h * h).reshape([4, 1]))])
def test_first_and_second_derivatives_ignore_what_a_tensor_becomes(change, cube):
    w = leaf([[1, 2], [3, 4]])
    h = w + 0
    loss = cube(h).sum()
    eval(change)
    (first,) = paddle.grad(loss, w, create_graph=True)
    assert first.tolist() == [[3, 12], [27, 48]]
    assert paddle.grad(first, w)[0].tolist() == [[6, 12], [18, 24]]


@pytest.mark.parametrize("use", [lambda x, layer: layer(x), lambda x, layer: x @ layer.weight.T.T])
def test_weights_that_are_loaded_before_backward_do_not_reach_it(use):
    layer, x = paddle.nn.Linear(1, 1), leaf([[1]])
    layer.weight.set_value(np.float32([[2]]))
    y = use(x, layer)
    layer.set_state_dict({"weight": paddle.full([1, 1], 7.0), "bias": paddle.zeros([1])})
    y.backward()
    assert (x.grad.item(), layer.weight.item()) == (2, 7)


def test_the_gradients_of_a_leaf_follow_it_into_another_shape():
    w, weights = leaf([[1, 1], [1, 1]]), paddle.to_tensor([[1.0, 2], [3, 4]])
    (w * weights).sum().backward()
    pending = (w * weights * 10).sum()
    with paddle.no_grad():
        w.t_()
    (pending + w[0, 1] * 100).backward()
    assert w.is_leaf and w.grad.tolist() == [[11, 133], [22, 44]]


def test_a_history_follows_a_reshape_under_no_grad():
    w = leaf([[1, 1], [1, 1]])
    h = w * 1
    with paddle.no_grad():
        h.t_()
    h[0, 1].backward()
    assert w.grad.tolist() == [[0, 0], [1, 0]]


def test_data_of_another_shape_takes_no_earlier_gradient():
    w = leaf([1])
    loss = w * 2
    w.data = paddle.ones([3])
    with pytest.raises(RuntimeError, match=r"from \[1\] .* to \[3\]"):
        loss.backward()


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (lambda y: y.scale_(5), [115, 115]),
        (lambda y: y.__setitem__(0, 9), [100, 103]),
        (paddle.Tensor.zero_, [100, 100]),
    ],
)
def test_hooks_and_retained_gradients_stay_with_the_value_before_a_write(write, expected):
    y, seen = leaf([1, 2]) * 2, []
    y.retain_grads()
    y.register_hook(lambda grad: seen.append(grad.tolist()))
    before = y * 100
    write(y)
    (before + y * 3).sum().backward()
    assert (y.grad.tolist(), seen) == (expected, [expected])


@views
def test_a_view_keeps_its_hook_and_retained_gradient_when_its_base_is_written():
    w = leaf([1, 2])
    h = w * 1
    first = h[:1]
    first.retain_grads()
    handle = first.register_hook(lambda grad: grad * 7)
    h[1] = 0
    first.backward(retain_graph=True)
    assert (w.grad.tolist(), first.grad.tolist()) == ([7, 0], [1])
    assert handle.remove() and paddle.grad(first, w)[0].tolist() == [1, 0]


@views
def test_a_write_brings_its_history_to_earlier_views():
    w, buffer = leaf([2]), paddle.zeros([2, 2])
    corner = buffer.T[::-1][0]
    buffer[0, 1] = w[0] * 3
    (corner * corner).sum().backward()
    assert w.grad.tolist() == [36]


@views
def test_each_write_to_a_row_records_the_same_few_nodes():
    def nodes(count):
        w = leaf([1, 1])
        h, began = paddle.ones([count, 2]) * w, tape.tick()
        for row in list(h):
            row.scale_(3)
        made = tape.tick() - began
        h.backward()
        assert w.grad.tolist() == [3 * count] * 2
        return made

    assert nodes(200) <= 10 * nodes(20)


@views
@pytest.mark.parametrize(
    "there_and_back", ["x.unsqueeze_(1).squeeze_(1)", "x.t_().t_()", "x.flatten_().reshape_([2, 3])"]
)
def test_a_view_that_is_reshaped_back_and_forth_keeps_nothing(there_and_back):
    w, base = leaf([1]), paddle.zeros([2, 2, 3])
    x = base[1]
    count = lambda: sum(issubclass(type(item), paddle.Tensor) for item in gc.get_objects())  # noqa: E731
    before = count()
    for _ in range(100):
        eval(there_and_back)
    assert count() < before + 10
    x[0, 1] = w[0] * 2
    base[1, 0, 1].backward()
    assert w.grad.tolist() == [2]


@pytest.mark.parametrize(
    "function",
    [
        F.softmax,
        F.log_softmax,
        lambda x: F.avg_pool2d(x, 2),
        lambda x: F.pad(x, [1, 1, 1, 1], "reflect"),
        lambda x: F.interpolate(x, scale_factor=2, mode="bilinear"),
        lambda x: F.conv2d(x, paddle.ones([1, 8, 2, 2])),
        lambda x: F.linear(x, paddle.ones([4, 2])),
    ],
)
def test_an_input_that_the_gradient_does_not_read_is_not_saved(function):
    def derivatives(overwrite):
        w = leaf(np.linspace(-1, 1, 128).reshape(1, 8, 4, 4))
        h = w * 1
        loss = (function(h) ** 3).sum()
        if overwrite:
            h.fill_(float("nan"))
        first = paddle.grad(loss, w, retain_graph=True)[0]
        return first.numpy(), paddle.grad(paddle.grad(loss, w, create_graph=True)[0].square(), w)[0].numpy()

    np.testing.assert_allclose(derivatives(True), derivatives(False), rtol=1e-5)


def test_a_py_layer_gets_its_own_tensors_back_until_they_change():
    class Square(paddle.autograd.PyLayer):
        @staticmethod
        def forward(ctx, x):
            ctx.save_for_backward(x)
            return x * x

        @staticmethod
        def backward(ctx, grad):
            seen.append(ctx.saved_tensor()[0] is h)
            return 2 * grad * ctx.saved_tensor()[0]

    w, seen = leaf([1, 2]), []
    h = w * 1
    y = Square.apply(h)
    y.backward(retain_graph=True)
    h.unsqueeze_(1)
    y.backward()
    assert (seen, w.grad.tolist()) == ([True, False], [4, 8])


def test_the_tape_does_not_keep_a_leaf_alive():
    w = leaf([1])
    y, probe = w * w, weakref.ref(w)
    del w
    assert probe() is None and y.backward() is None


@views
@pytest.mark.parametrize(
    ("view", "shares"),
    [
        ("x[:, 0].flatten()", True),
        ("x[:, ::2].reshape([-1])", True),
        ("x.T.reshape([2, 3, 4])", True),
        ("x[::-1]", True),
        ("x[::-1, ::-1].flatten()", True),
        ("x.T[::-1, ::-1].T.flatten()", True),
        ("x[:, ::-1].reshape([4, 2, 3])[1:, ::-1]", True),
        ("paddle.strided_slice(x, [0], [3], [0], [-1])", True),
        ("x[::-1].flatten()", False),
        ("x[:, :2].flatten()", False),
        ("x[::-1].contiguous()", False),
    ],
)
def test_writes_pass_both_ways_through_strided_and_reversed_views(view, shares):
    w = leaf(np.arange(1, 25).reshape(4, 6))
    x = w * 1
    part = eval(view)
    picked = np.isin(w.numpy(), part.numpy()) & shares
    part.scale_(3)
    np.testing.assert_array_equal(x.numpy(), w.numpy() * np.where(picked, 3, 1))
    np.testing.assert_array_equal(paddle.grad(x, w)[0].numpy(), np.where(picked, 3, 1))
    x.set_value(paddle.zeros([4, 6]))
    assert part.numpy().any() != shares


@views
def test_a_reversed_slice_has_negative_strides():
    x = paddle.zeros([4, 6])
    assert (x[::-1].strides, x[:, ::-1].reshape([4, 2, 3]).strides) == ([-6, 1], [6, -3, -1])
    assert not x[::-1].is_contiguous()


def test_a_view_in_another_dtype_has_the_right_gradient_or_none():
    w = leaf([3, 4])
    assert paddle.grad((w * 1).view("complex64").abs(), w)[0].tolist() == pytest.approx([0.6, 0.8])
    with pytest.raises(NotImplementedError, match=r"view\(float64\) of float32"):
        (w * 1).view("float64").backward()


@views
def test_a_view_back_in_the_first_dtype_has_a_gradient():
    w = leaf([3, 4])
    assert paddle.grad((w * 2).view("int32").view("float32"), w)[0].tolist() == [2, 2]


def test_each_pass_replaces_a_retained_gradient_after_the_hooks_that_came_first():
    w = leaf([1])
    w.register_hook(lambda grad: grad * 10)
    y = w * 2
    y.register_hook(lambda grad: grad * 3)
    y.retain_grads()
    y.register_hook(lambda grad: grad * 7)
    assert paddle.grad(y * 5, w)[0].tolist() == [210] and y.grad.tolist() == [15]
    y.backward()
    assert (y.grad.tolist(), w.grad.tolist()) == ([3], [420])


def test_threads_that_share_a_leaf_lose_no_gradient():
    w = leaf(np.zeros(5000))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (w * 1).backward(), range(400)))
    assert (w.grad == 400).all()


@pytest.mark.parametrize("change", [lambda w: w.clear_grad(), lambda w: (w * 5).backward()])
def test_a_gradient_that_was_used_as_a_value_keeps_it(change):
    w, x = leaf([1]), leaf([1])
    (w * 3).backward()
    y = w.grad.detach() * x
    change(w)
    y.backward()
    assert x.grad.tolist() == [3]


def test_recompute_sees_the_arguments_and_weights_of_the_forward_pass():
    layer, w = paddle.nn.Linear(2, 1, paddle.nn.initializer.Constant(3.0)), leaf([1, 2])
    h = w * 1
    y = paddle.distributed.fleet.utils.recompute(layer, h)
    h.unsqueeze_(-1)
    layer.weight.set_value(paddle.zeros([2, 1]))
    y.backward()
    assert (w.grad.tolist(), layer.weight.grad.tolist()) == ([3, 3], [[1], [2]])
    assert (h.shape, layer.weight.tolist(), layer.weight.is_leaf) == ([2, 1], [[0], [0]], True)
