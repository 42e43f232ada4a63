import gc
import weakref

import numpy as np
import pytest
from paddle.autograd import PyLayer, PyLayerContext

import paddle


def leaf(*values):
    return paddle.to_tensor(values, "float32", stop_gradient=False)


def layer(forward, backward):
    return type("Custom", (PyLayer,), {"forward": staticmethod(forward), "backward": staticmethod(backward)})


class Exp(paddle.autograd.Function):
    @staticmethod
    def forward(ctx, x, scale=1):
        assert isinstance(ctx, PyLayerContext) and not paddle.is_grad_enabled()
        y = (x * scale).exp()
        ctx.save_for_backward(y, scale)
        return y

    @staticmethod
    def backward(ctx, grad):
        y, scale = ctx.saved_tensor()
        return grad * y * scale


def test_backward_is_used_to_any_order():
    x = leaf(0.5)
    (first,) = paddle.grad(Exp.apply(x, scale=3), x, create_graph=True)
    first.backward()
    np.testing.assert_allclose([first.item(), x.grad.item()], [3 * np.exp(1.5), 9 * np.exp(1.5)], rtol=1e-6)


def test_no_history_without_need():
    with paddle.no_grad():
        assert Exp.apply(leaf(1)).stop_gradient
    assert Exp.apply(paddle.ones([1])).stop_gradient


@pytest.mark.parametrize(("materialize", "unused"), [(True, [0]), (False, None)])
def test_several_results_with_one_unused_and_one_not_differentiable(materialize, unused):
    seen = []

    def forward(ctx, x, y):
        ctx.set_materialize_grads(materialize)
        ctx.mark_non_differentiable(constant := x * 0)
        return [x * y, "text", x + y, constant]

    def backward(ctx, *grads):
        seen.extend(None if grad is None else grad.tolist() for grad in grads)
        return grads[0] * 7, None

    x, y = leaf(1), leaf(2)
    product, text, _, constant = layer(forward, backward).apply(x, y=y)
    product.backward()
    assert (text, constant.stop_gradient, seen) == ("text", True, [[1], unused, unused])
    assert (x.grad.tolist(), y.grad) == ([7], None)


@pytest.mark.parametrize("wrap", [lambda grads: grads, lambda grads: (grads,)])
def test_a_list_of_tensors_gets_a_list_of_gradients(wrap):
    x, y = leaf(1), leaf(2)
    layer(lambda ctx, xs: xs[0] + xs[1], lambda ctx, g: wrap([g * 2, g * 3])).apply([x, y]).backward()
    assert (x.grad.tolist(), y.grad.tolist()) == ([2], [3])


def test_a_returned_input_keeps_its_own_history():
    x = leaf(1)
    reversed_gradient = layer(lambda ctx, x: x, lambda ctx, g: g * -5).apply(x)
    (reversed_gradient + x).backward()
    assert x.is_leaf and x.grad.tolist() == [-4]


@pytest.mark.parametrize("in_place", [True, False])
def test_an_input_that_forward_overwrites_takes_the_new_history(in_place):
    def forward(ctx, x):
        if not in_place:
            ctx.mark_not_inplace(x)
        ctx.save_for_backward(x.add_(x))
        return x

    x = leaf(3)
    y = x * 1
    out = layer(forward, lambda ctx, g: g * ctx.saved_tensor()[0]).apply(y)
    out.backward()
    assert (out is y, x.grad.tolist()) == (in_place, [6])


def test_backward_may_write_to_its_gradient_and_keep_its_result():
    x, y, kept = leaf(1), leaf(1), paddle.ones([1])
    (layer(lambda ctx, x: x * 1, lambda ctx, g: g.add_(g) * 0 + kept).apply(x) + y * 1).backward()
    layer(lambda ctx, x: x * 1, lambda ctx, g: kept).apply(z := leaf(1)).backward()
    kept[0] = 9
    assert x.grad.tolist() == y.grad.tolist() == z.grad.tolist() == [1]


def test_backward_may_recompute_with_a_nested_pass():
    weight = leaf(4)

    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x * weight

    def backward(ctx, grad):
        x = ctx.saved_tensor()[0].detach().requires_grad_()
        with paddle.enable_grad():
            (x * weight).backward(grad)
        return x.grad

    x = leaf(3)
    layer(forward, backward).apply(x).backward()
    assert (x.grad.tolist(), weight.grad.tolist()) == ([4], [3])


@pytest.mark.parametrize(
    ("backward", "message"),
    [(lambda ctx, g: (g, g), "must give 1"), (lambda ctx, g: 1.0, "not float"), (lambda ctx, g: g[:1], "shape")],
)
def test_wrong_gradients_are_refused(backward, message):
    with pytest.raises(ValueError, match=f"Custom.backward.*{message}"):
        layer(lambda ctx, x: x * 1, backward).apply(leaf(1, 2)).backward()


def test_saved_tensors_are_checked_for_writes():
    y = Exp.apply(leaf(1))
    y.detach()[0] = 0
    with pytest.raises(RuntimeError, match="inplace"):
        y.backward()


def test_the_context_is_freed_without_the_collector():
    probes = []

    def forward(ctx, x):
        ctx.result = x * 2
        probes.append(weakref.ref(ctx.result))
        return ctx.result

    gc.disable()
    try:
        y = layer(forward, lambda ctx, g: g).apply(leaf(1))
        assert probes[0]() is not None
        y.backward()
        assert probes[0]() is None
    finally:
        gc.enable()


def test_once_differentiable_keeps_backward_off_the_tape():
    backward = paddle.autograd.py_layer.once_differentiable(lambda ctx, g: g * ctx.x)
    x = leaf(3)
    y = layer(lambda ctx, x: setattr(ctx, "x", x) or x * x, backward).apply(x)
    (grad,) = paddle.grad(y, x, create_graph=True)
    assert grad.tolist() == [3] and grad.stop_gradient


def test_a_static_program_uses_backward():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            x = paddle.static.data("x", [1])
            x.stop_gradient = False
            grads = paddle.grad(layer(lambda ctx, x: x * 1, lambda ctx, g: g * 7).apply(x), x)
        assert paddle.static.Executor().run(program, {"x": np.ones(1, "float32")}, grads)[0].tolist() == [7]
    finally:
        paddle.disable_static()
