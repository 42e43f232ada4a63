from collections import OrderedDict

import pytest

import paddle
from paddle import nn


@pytest.fixture
def layers():
    return [nn.ReLU(), nn.Tanh(), nn.Sigmoid(), nn.Identity()]


def test_sequential_takes_names(layers):
    a, b, *_ = layers
    for model in (nn.Sequential(("a", a), ("b", b)), nn.Sequential(OrderedDict(a=a, b=b))):
        assert model["b"] is model[-1] is model.b is b
        assert model(paddle.to_tensor(-1.0)).item() == 0
        model[0] = nn.Identity()
        assert len(model) == 2 and model(paddle.to_tensor(-1.0)).item() < 0


def test_sequential_loses_no_layer_after_a_deletion(layers):
    a, b, c, d = layers
    model = nn.Sequential(a, b).extend([c])
    del model[0]
    assert list(model.append(d).insert(1, a)) == [b, a, c, d]
    assert list(model[1:3]) == [a, c]
    with pytest.raises(IndexError):
        model[4]


def test_layer_list_acts_like_a_list(layers):
    a, b, c, d = layers
    items = nn.ModuleList(modules=[a]).append(b).extend([c])
    items.insert(-1, d)
    assert list(items) == [a, b, d, c]
    assert items.pop(1) is b
    items[-1] = b
    del items[:1]
    items += [a]
    assert list(items + nn.LayerList([c])) == [d, b, a, c]
    assert [name for name, _ in items.named_children()] == ["0", "1", "2"]


def test_layer_dict_acts_like_a_dict(layers):
    a, b, c, _ = layers
    table = nn.ModuleDict({"a": a})
    table.update([("keys", b)])
    table["c"] = c
    assert list(table.keys()) == ["a", "keys", "c"] and table.pop("a") is a and "a" not in table
    assert dict(nn.LayerDict(table).items()) == {"keys": b, "c": c}
    table.clear()
    assert not table.sublayers()


def test_parameter_containers():
    first, second = (paddle.create_parameter([2], "float32") for _ in range(2))
    items = nn.ParameterList([first]).append(second)
    items[-1] = paddle.to_tensor([1.0, 2.0])
    assert list(items.state_dict()) == ["0", "1"] and items[1] is second and second.tolist() == [1, 2]
    table = nn.ParameterDict({"a": first})
    table["b"] = second
    assert list(table) == ["a", "b"] and table["b"] is table.parameters()[1] is second
