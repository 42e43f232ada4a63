import copy

import pytest
from paddle.nn.initializer import Constant

import paddle
from paddle import nn


def test_a_parameter_shares_the_tensor_that_it_is_made_from():
    data = paddle.ones([2])
    parameter = nn.Parameter(data, requires_grad=False)
    data.set_value(data * 3)
    assert parameter.tolist() == [3, 3] and not parameter.trainable and parameter.persistable
    assert repr(parameter).startswith("Parameter containing:\nTensor(")
    assert type(parameter + 1) is paddle.Tensor


def test_param_attr_sets_the_training_options():
    decay = paddle.regularizer.L2Decay(0.1)
    attr = paddle.ParamAttr("mine", Constant(2.0), 0.5, decay, trainable=False, need_clip=False)
    parameter = copy.deepcopy(paddle.create_parameter([1], "float64", attr=attr))
    assert parameter.name.startswith("mine_deepcopy_") and parameter.item() == 2
    assert parameter.optimize_attr == {"learning_rate": 0.5} and parameter.stop_gradient and not parameter.need_clip
    assert nn.Linear(1, 1, weight_attr=decay).weight.regularizer is decay
    assert nn.Linear(1, 1, weight_attr="named").weight.name == "named"
    with pytest.raises(TypeError, match="ParamAttr"):
        nn.Linear(1, 1, weight_attr=3)


def test_integers_need_an_initializer():
    with pytest.raises(TypeError, match="default_initializer"):
        paddle.create_parameter([1], "int64")


def test_lazy_parameters_allocate_nothing():
    with paddle.LazyGuard():
        huge = nn.Embedding(10**6, 10**6, padding_idx=0)
    assert huge.weight.shape == [10**6, 10**6]


def test_lazy_parameters_get_their_values_later():
    with paddle.LazyGuard():
        layer = nn.Linear(2, 1, weight_attr=Constant(3.0))
        Constant(1.0)(layer.bias)
    loaded = copy.deepcopy(layer)
    for parameter in layer.double().parameters():
        parameter.initialize()
    assert layer(paddle.ones([2], "float64")).item() == 7
    loaded.set_state_dict(layer.state_dict())
    assert loaded(paddle.ones([2])).item() == 7
    with pytest.raises(AssertionError, match="LazyGuard"):
        layer.bias.initialize()
