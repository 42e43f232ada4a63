"""Small quantised models, written to give the same numbers on real Paddle and here."""

import numpy as np
import paddle.quantization.observers
import paddle.quantization.quanters

import paddle
from harness.cases import seeded
from paddle import nn
from paddle import quantization as Q

Absmax, Groupwise = Q.observers.AbsmaxObserver, Q.observers.GroupWiseWeightObserver
Fake = Q.quanters.FakeQuanterWithAbsMaxObserver


def network():
    conv = nn.Conv2D(2, 3, 3, padding=1, padding_mode="reflect")
    head = nn.Sequential(nn.quant.Stub(), nn.Flatten(), nn.Linear(12, 2))
    return seeded(nn.Sequential(conv, nn.ReLU(), nn.AvgPool2D(2), head))


def batch(seed, shape=(3, 2, 4, 4)):
    return paddle.to_tensor(np.random.default_rng(seed).normal(size=shape).astype("float32"))


def after_training(model, steps=3):
    optimizer = paddle.optimizer.SGD(0.05, model.parameters())
    for step in range(steps):
        model(batch(step)).square().mean().backward()
        optimizer.step()
        optimizer.clear_grad()
    model.eval()
    return model


def seen(model, shape=(3, 2, 4, 4)):
    """A result, and the state by its keys."""
    return model(batch(9, shape)), sorted(model.state_dict().items())


def aware(activation, weight):
    return after_training(Q.QAT(Q.QuantConfig(activation, weight)).quantize(network()))


def calibrated(activation, weight, model=None, shape=(3, 2, 4, 4), **settings):
    model = network() if model is None else model
    model.eval()
    method = Q.PTQ(Q.QuantConfig(activation, weight))
    model = method.quantize(model)
    for step in range(2):
        model(batch(step, shape))
    return method.convert(model, **settings)


def configured():
    """The classes in a model whose quanters are set in each way."""
    model, config = network(), Q.QuantConfig(None, None)
    config.add_type_config([nn.ReLU], activation=Absmax())
    config.add_layer_config(model[3], activation=Fake(), weight=Fake())
    config.add_name_config([model[3][2].full_name()], weight=Absmax())
    return [f"{name} {type(layer).__name__}" for name, layer in Q.QAT(config).quantize(model).named_sublayers()]


def stepped(layer, *inputs):
    """The results of two calls in training and of one after it, and the state."""
    results = [layer(*inputs), layer(*[x * 3 for x in inputs])]
    layer.eval()
    return results, layer(*[x * 5 for x in inputs]), sorted(layer.state_dict().items())
