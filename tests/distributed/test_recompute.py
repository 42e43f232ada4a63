"""`recompute` gives the gradients of a plain call, and keeps less."""

import weakref
from functools import partial

import pytest
from numpy.testing import assert_allclose
from paddle.distributed.fleet.meta_parallel import get_rng_state_tracker, model_parallel_random_seed
from paddle.distributed.fleet.recompute import recompute_sequential
from paddle.distributed.fleet.utils import recompute

import paddle
from paddle import nn


def plainly(function, *args, **kwargs):
    return function(*args, **kwargs)


def dropouts(call, layer, x):
    def block(x):
        with get_rng_state_tracker().rng_state():
            x = nn.functional.dropout(x)
        return nn.functional.dropout(layer(x))

    return call(block, call(block, x)) * paddle.rand([4, 3])


def a_closure_with_history(call, layer, x):
    hidden = layer(x).tanh()
    hidden.register_hook(lambda grad: grad * 2)
    return call(lambda y: hidden * y, hidden.exp())


def structures(call, layer, x):
    def block(pair, *, cache):
        cache.append(layer(pair[0]))
        return {"sum": sum(cache)[:, ::2], "unused": pair[1] * 2, "same": pair[0], "index": pair[0].argmax()}

    out = call(block, (x, x.sin()), cache=[x])
    return out["sum"] * out["same"][:, :2]


def an_overwritten_input(call, layer, x):
    return call(lambda y: layer(y.scale_(2)).tanh(), x + 1)


def nested(call, layer, x):
    return call(lambda y: call(layer, y.tanh()) * y, x)


def second_order(call, layer, x):
    return paddle.grad(call(lambda y: layer(y).tanh(), x * x), x, create_graph=True)[0] ** 2


def mixed_precision(call, layer, x):
    with paddle.amp.auto_cast(dtype="bfloat16"):
        return call(lambda y: layer(layer(y)), x)


@pytest.mark.parametrize(
    "model",
    [dropouts, a_closure_with_history, structures, an_overwritten_input, nested, second_order, mixed_precision],
)
def test_gradients_are_those_of_a_plain_call(model, request):
    if model is mixed_precision:
        request.getfixturevalue("posing_gpu")

    def run(call):
        model_parallel_random_seed(0)
        layer, x = nn.Linear(3, 3), paddle.rand([4, 3]).requires_grad_()
        model(call, layer, x).sum().backward()
        return x.grad, layer.weight.grad, paddle.rand([2])

    for ours, expected in zip(run(recompute), run(plainly)):
        assert_allclose(ours.numpy(), expected.numpy(), atol=1e-6)


def test_inner_tensors_are_freed_and_made_again():
    weight, inner = paddle.to_tensor([2.0], stop_gradient=False), []

    def block(x):
        hidden = x * weight
        inner.append(weakref.ref(hidden))
        return hidden * hidden

    out = recompute(block, paddle.to_tensor([3.0]), use_reentrant=False)
    assert [reference() for reference in inner] == [None]
    out.backward()
    assert (len(inner), weight.grad.item()) == (2, 36)


def test_a_later_write_to_an_input_is_refused():
    x = paddle.ones([2]).requires_grad_() * 2
    out = recompute(paddle.sin, x)
    x.scale_(2)
    with pytest.raises(RuntimeError, match="inplace"):
        out.backward()


def test_recompute_sequential():
    model, x = nn.Sequential(nn.Linear(2, 2), nn.Tanh(), nn.Linear(2, 2), nn.Tanh(), nn.Linear(2, 1)), paddle.ones([2])
    ours, expected = (
        paddle.grad(call(x), model[0].weight)[0]
        for call in (partial(recompute_sequential, {"segments": 2}, model), model)
    )
    assert_allclose(ours.numpy(), expected.numpy(), atol=1e-6)
