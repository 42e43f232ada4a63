import copy
import gc
import pickle
import weakref
from collections import OrderedDict

import numpy as np
import pytest

import paddle
from paddle import nn


class MyNet(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(2, 3)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(3, 1))
        self.gain = self.create_parameter([1], default_initializer=nn.initializer.Constant(2.0))
        self.register_buffer("steps", paddle.to_tensor([3]))
        self.scratch = paddle.ones([2])

    def forward(self, x, shift=0.0):
        return self.rest(self.first(x)) * self.gain + shift


@pytest.fixture
def net():
    with paddle.utils.unique_name.guard():
        return MyNet()


@pytest.fixture
def x():
    return paddle.to_tensor([[1.0, -2.0], [0.5, 3.0]])


def test_names_follow_paddle(net):
    assert net.full_name() == "my_net_0"
    assert [p.name for p in net.parameters()] == ["my_net_0.w_0"] + [f"linear_{n}.{k}_0" for n in "01" for k in "wb"]
    assert list(net.state_dict()) == ["gain", "steps", "first.weight", "first.bias", "rest.1.weight", "rest.1.bias"]
    assert "scratch" in net.to_static_state_dict()
    assert list(net.state_dict(prefix="m."))[0:2] == ["m.gain", "m.steps"]
    assert net.create_tensor("total").name == "my_net_0.total"


def test_walking(net):
    net.again = net.first
    assert [name for name, _ in net.named_sublayers()] == ["first", "rest", "rest.0", "rest.1"]
    assert [name for name, _ in net.named_modules(remove_duplicate=False)][-1] == "again"
    assert list(net.children()) == [net.first, net.rest]
    assert len(net.parameters()) == 5
    assert len(list(net.named_parameters(remove_duplicate=False))) == 7
    assert [name for name, _ in net.named_parameters("m", recurse=False)] == ["m.gain"]
    assert [name for name, _ in net.named_buffers()] == ["steps", "scratch"]
    visited = []
    assert net.apply(visited.append) is net
    assert visited == [net.first, *net.rest, net.rest, net]


def test_paths(net):
    assert net.get_sublayer("rest.1") is net.rest[1]
    assert net.get_parameter("rest.1.bias") is net.rest[1].bias
    assert net.get_buffer("steps") is net.steps
    net.set_submodule("rest.0", module=nn.Tanh())
    assert type(net.rest[0]) is nn.Tanh
    for wrong in (lambda: net.get_sublayer("gain"), lambda: net.set_sublayer("new", nn.Tanh(), strict=True)):
        with pytest.raises(AttributeError):
            wrong()


def test_assignment_rules(net):
    with pytest.raises(TypeError, match="holds a Parameter"):
        net.gain = paddle.ones([1])
    with pytest.raises(TypeError, match="holds a Layer"):
        net.first = 3
    with pytest.raises(KeyError, match="already has"):
        net.register_buffer("first", paddle.ones([1]))
    net.gain = None
    assert net.gain is None and len(net.parameters()) == 4
    net.steps = nn.Parameter(paddle.ones([1]))
    assert "steps" in net._parameters and "steps" not in net._buffers
    del net.first
    assert not hasattr(net, "first") and "first" not in dir(net)


def test_members_need_the_base_constructor():
    class Forgetful(nn.Layer):
        def __init__(self):
            self.inner = nn.ReLU()

    with pytest.raises(ValueError, match=r"super\(\).__init__"):
        Forgetful()


def test_attributes_follow_direct_writes_to_the_registries(net):
    other = nn.Tanh()
    net._sub_layers["first"] = other
    assert net.first is other
    net._buffers.pop("steps")
    net._parameters.clear()
    assert not hasattr(net, "steps") and not hasattr(net, "gain")
    net._sub_layers = OrderedDict(only=other)
    assert net.only is other and not hasattr(net, "rest")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda layer: pickle.loads(pickle.dumps(layer))])
def test_copies_are_independent(net, x, duplicate):
    net.tied = net.gain
    twin, before = duplicate(net), net(x).numpy()
    np.testing.assert_array_equal(twin(x).numpy(), before)
    assert type(twin.gain) is nn.Parameter and twin.gain.trainable and twin.tied is twin.gain
    twin.gain.set_value(paddle.zeros([1]))
    twin._sub_layers["first"] = nn.Tanh()
    assert type(twin.first) is nn.Tanh
    np.testing.assert_array_equal(net(x).numpy(), before)


def test_a_shallow_copy_shares_members(net):
    twin = copy.copy(net)
    net.first = nn.Tanh()
    assert twin.first is net.first


def test_a_layer_is_freed_without_the_collector():
    gc.disable()
    try:
        reference = weakref.ref(MyNet())
        assert reference() is None
    finally:
        gc.enable()


def test_hooks_change_inputs_and_outputs(net, x):
    plain, doubled = net(x).numpy(), net(x * 2).numpy()
    handles = [
        net.register_forward_pre_hook(lambda layer, inputs: inputs[0] * 2),
        net.register_forward_pre_hook(lambda layer, inputs, kwargs: (inputs, {"shift": 1.0}), with_kwargs=True),
        net.register_forward_post_hook(lambda layer, inputs, out: out * 3),
        net.register_forward_hook(
            lambda layer, inputs, kwargs, out: out + kwargs["shift"], prepend=True, with_kwargs=True
        ),
    ]
    np.testing.assert_allclose(net(x).numpy(), (doubled + 2) * 3, rtol=1e-5, atol=1e-6)
    for handle in handles:
        handle.remove()
    np.testing.assert_array_equal(net(x).numpy(), plain)


def test_only_hooks_marked_always_call_see_a_failure(net):
    seen = []
    net.register_forward_post_hook(lambda *_: seen.append("plain"))
    net.register_forward_post_hook(lambda *_: seen.append("always"), always_call=True)
    with pytest.raises(ValueError, match="features"):
        net(paddle.ones([5]))
    assert seen == ["always"]


def test_state_dict_hooks(net):
    net.register_state_dict_hook(lambda state: {"count": len(state)})
    assert net.state_dict() == {"count": 6}


def test_loading_copies_values_and_reports_mismatches(net, x):
    other = MyNet()
    state = {key: value.numpy() for key, value in net.state_dict().items()}
    assert other.set_state_dict(state) == ([], [])
    np.testing.assert_array_equal(other(x).numpy(), net(x).numpy())
    state |= {"gain": np.ones(2), "extra": np.ones(1)}
    with pytest.warns(UserWarning, match=r"gain.*shape \[2\]"):
        assert other.set_state_dict(state) == (["gain"], ["gain", "extra"])
        with pytest.raises(RuntimeError, match="extra"):
            other.load_state_dict(state)


def test_loading_by_name_and_by_assignment():
    layer = nn.Linear(1, 1, bias_attr=False)
    layer.set_state_dict({layer.weight.name: np.array([[4.0]])}, use_structured_name=False)
    assert layer.weight.item() == 4 and layer.weight.dtype == paddle.float32
    source = paddle.ones([1, 1], "float64")
    assert repr(layer.load_state_dict({"weight": source}, assign=True)) == "<All keys matched successfully>"
    source.set_value(source * 5)
    assert layer.weight.item() == 5


def test_modes_and_gradients(net, x):
    assert not any(layer.training for layer in net.eval().modules())
    assert all(layer.training for layer in net.train().modules())
    net(x).sum().backward()
    net.clear_gradients()
    assert net.gain.grad.item() == 0
    net.zero_grad()
    assert net.gain.grad is None
    assert net.requires_grad_(False)(x).stop_gradient


def test_casts_keep_the_objects_and_spare_integers(net, x):
    gain = net.gain
    net(x).sum().backward()
    assert net.to("cpu", "float64") is net
    assert net.gain is gain and gain.dtype == gain.grad.dtype == net.scratch.dtype == paddle.float64
    assert net.steps.dtype == paddle.int64
    net.float(excluded_layers=nn.Linear)
    assert (gain.dtype, net.first.weight.dtype) == (paddle.float32, paddle.float64)
    assert net.double().gain.dtype == paddle.float64
    assert net.astype("float32").cpu().first.weight.dtype == paddle.float32
    assert net.type(paddle.float64).steps.dtype == paddle.float64
    with pytest.raises(ValueError, match="not a place"):
        net.to("nowhere")


@pytest.mark.needs("half_types")
def test_half_casts(net):
    assert net.half().gain.dtype == net.float().float16().gain.dtype == paddle.float16
    assert net.bfloat16()(paddle.ones([2], "bfloat16")).dtype == paddle.bfloat16


def test_to_backend(net, x):
    expected = net(x).numpy()
    out = net.to_backend("numpy")(x.to_backend("numpy"))
    assert out._backend.name == "numpy"
    np.testing.assert_allclose(out.numpy(), expected, atol=1e-6)
