"""The networks that are timed, written once for Paddle's API and for plain PyTorch."""

from itertools import pairwise

import numpy as np


class PaddleKit:
    def __init__(self, paddle):
        nn = self.nn = paddle.nn
        self.Layer, self.tensor, self.no_grad = nn.Layer, paddle.to_tensor, paddle.no_grad
        self.Norm, self.MaxPool, self.Pool = nn.BatchNorm2D, nn.MaxPool2D, nn.AdaptiveAvgPool2D
        self.conv = lambda *args, bias=False, **kwargs: nn.Conv2D(*args, bias_attr=None if bias else False, **kwargs)
        self.adam = lambda model: paddle.optimizer.Adam(1e-4, parameters=model.parameters())
        self.batch_first = {}


class TorchKit:
    def __init__(self, torch):
        nn = self.nn = torch.nn
        self.Layer, self.tensor, self.no_grad = nn.Module, torch.from_numpy, torch.no_grad
        self.Norm, self.MaxPool, self.Pool = nn.BatchNorm2d, nn.MaxPool2d, nn.AdaptiveAvgPool2d
        self.conv = lambda *args, bias=False, **kwargs: nn.Conv2d(*args, bias=bias, **kwargs)
        self.adam = lambda model: torch.optim.Adam(model.parameters(), 1e-4)
        self.batch_first = {"batch_first": True}


def wrapped(kit, forward, **parts):
    layer = type("Block", (kit.Layer,), {"forward": forward})()
    for name, part in parts.items():
        setattr(layer, name, part)
    return layer


def mlp(kit, *widths):
    layers = [layer for pair in pairwise(widths) for layer in (kit.nn.Linear(*pair), kit.nn.ReLU())]
    return kit.nn.Sequential(*layers[:-1])


def lenet(kit):
    features = [kit.conv(1, 6, 3, padding=1, bias=True), kit.nn.ReLU(), kit.MaxPool(2)]
    features += [kit.conv(6, 16, 5, bias=True), kit.nn.ReLU(), kit.MaxPool(2)]
    return kit.nn.Sequential(*features, kit.nn.Flatten(), mlp(kit, 400, 120, 84, 10))


def unit(kit, before, after, size, stride=1, groups=1, activation=None):
    layers = [kit.conv(before, after, size, stride, size // 2, groups=groups), kit.Norm(after)]
    return kit.nn.Sequential(*layers, *([activation()] if activation else []))


def classifier(kit, layers, width):
    return kit.nn.Sequential(*layers, kit.Pool(1), kit.nn.Flatten(), kit.nn.Linear(width, 10))


def resnet(kit, depths, bottleneck=False):
    relu, before = kit.nn.ReLU, 64
    layers = [unit(kit, 3, 64, 7, 2, activation=relu), kit.MaxPool(3, 2, 1)]
    for stage, depth in enumerate(depths):
        for block in range(depth):
            width, stride = 64 << stage, 2 if stage and not block else 1
            after = width * 4 if bottleneck else width
            body = [unit(kit, before, width, 1, activation=relu)] if bottleneck else []
            body += [unit(kit, width if bottleneck else before, width, 3, stride, activation=relu)]
            body += [unit(kit, width, after, 1 if bottleneck else 3)]
            skip = kit.nn.Identity() if before == after and stride == 1 else unit(kit, before, after, 1, stride)
            parts = {"body": kit.nn.Sequential(*body), "skip": skip, "relu": relu()}
            layers.append(wrapped(kit, lambda self, x: self.relu(self.body(x) + self.skip(x)), **parts))
            before = after
    return classifier(kit, layers, before)


def mobilenet(kit):
    relu6, before = kit.nn.ReLU6, 32
    layers = [unit(kit, 3, 32, 3, 2, activation=relu6)]
    stages = [(16, 1, 1), (24, 2, 2), (32, 3, 2), (64, 4, 2), (96, 3, 1), (160, 3, 2), (320, 1, 1)]
    for after, depth, stride in stages:
        for block in range(depth):
            wide = before if after == 16 else before * 6
            body = [unit(kit, before, wide, 1, activation=relu6)] if wide != before else []
            body += [unit(kit, wide, wide, 3, 1 if block else stride, wide, relu6), unit(kit, wide, after, 1)]
            body = kit.nn.Sequential(*body)
            layers.append(wrapped(kit, lambda self, x: x + self.body(x), body=body) if block else body)
            before = after
    return classifier(kit, [*layers, unit(kit, before, 1280, 1, activation=relu6)], 1280)


def transformer(kit):
    layers = [kit.nn.TransformerEncoderLayer(256, 8, 1024, 0.1, **kit.batch_first) for _ in range(4)]
    parts = {"body": kit.nn.Sequential(*layers), "head": kit.nn.Linear(256, 10)}
    return wrapped(kit, lambda self, x: self.head(self.body(x).mean(1)), **parts)


def recurrent(kit, kind):
    parts = {"body": getattr(kit.nn, kind)(128, 256, 2, **kit.batch_first), "head": kit.nn.Linear(256, 10)}
    return wrapped(kit, lambda self, x: self.head(self.body(x)[0][:, -1]), **parts)


MODELS = {
    "tiny MLP": (lambda kit: mlp(kit, 16, 32, 10), (32, 16)),
    "MLP": (lambda kit: mlp(kit, 784, 512, 256, 10), (128, 784)),
    "LeNet": (lenet, (64, 1, 28, 28)),
    "ResNet-18": (lambda kit: resnet(kit, (2, 2, 2, 2)), (8, 3, 112, 112)),
    "MobileNetV2": (mobilenet, (8, 3, 112, 112)),
    "Transformer": (transformer, (8, 128, 256)),
    "LSTM": (lambda kit: recurrent(kit, "LSTM"), (32, 50, 128)),
    "GRU": (lambda kit: recurrent(kit, "GRU"), (32, 50, 128)),
}
FOR_MEMORY = {
    "ResNet-50": (lambda kit: resnet(kit, (3, 4, 6, 3), bottleneck=True), (8, 3, 224, 224)),
    "Transformer": (transformer, (32, 256, 256)),
}


def step(kit, build, shape, training):
    """A function that takes one Adam step, or runs one batch without gradients."""
    rng = np.random.default_rng(0)
    x, labels = kit.tensor(rng.standard_normal(shape, "float32")), kit.tensor(rng.integers(0, 10, shape[0]))
    model = build(kit)
    optimizer = kit.adam(model)
    clear = getattr(optimizer, "clear_grad", None) or optimizer.zero_grad
    cross_entropy = kit.nn.functional.cross_entropy

    def train():
        cross_entropy(model(x), labels).backward()
        optimizer.step()
        clear()

    def infer():
        with kit.no_grad():
            model(x)

    if not training:
        model.eval()
    return train if training else infer
