"""Small networks that train to the same losses on real Paddle and here."""

import numpy as np

import paddle
from paddle import nn

CLASSES = 5


class Residual(nn.Layer):
    def __init__(self, before, after, stride):
        super().__init__()
        self.body = nn.Sequential(*normed(before, after, 3, stride), nn.ReLU(), *normed(after, after, 3, 1))
        self.skip = nn.Identity() if stride == 1 else nn.Sequential(*normed(before, after, 1, stride))

    def forward(self, x):
        return nn.functional.relu(self.body(x) + self.skip(x))


def normed(before, after, size, stride):
    return nn.Conv2D(before, after, size, stride, size // 2, bias_attr=False), nn.BatchNorm2D(after)


class Recurrent(nn.Layer):
    def __init__(self):
        super().__init__()
        self.embed, self.body, self.head = nn.Embedding(11, 8), nn.LSTM(8, 16, 2, "bidirect"), nn.Linear(32, CLASSES)

    def forward(self, tokens):
        return self.head(self.body(self.embed(tokens))[0].mean(1))


class Translator(nn.Layer):
    def __init__(self):
        super().__init__()
        self.embed, self.head = nn.Embedding(11, 16), nn.Linear(16, CLASSES)
        self.body = nn.Transformer(16, 4, 2, 2, 32, dropout=0.0)

    def forward(self, tokens):
        source, target = self.embed(tokens[:, :5]), self.embed(tokens[:, 5:])
        mask = self.body.generate_square_subsequent_mask(target.shape[1])
        return self.head(self.body(source, target, tgt_mask=mask)[:, -1])


def mlp():
    return nn.Sequential(nn.Linear(12, 32), nn.ReLU(), nn.Linear(32, 16), nn.Tanh(), nn.Linear(16, CLASSES))


def resnet():
    stem = [*normed(3, 8, 3, 1), nn.ReLU(), nn.MaxPool2D(3, 2, 1)]
    head = [nn.AdaptiveAvgPool2D(1), nn.Flatten(), nn.Linear(16, CLASSES)]
    return nn.Sequential(*stem, Residual(8, 8, 1), Residual(8, 16, 2), *head)


# Each network, with the shape of a sample, and its optimizer's name and settings.
NETWORKS = {
    "MLP": (mlp, (12,), "Adam", {"learning_rate": 0.02}),
    "ResNet": (resnet, (3, 12, 12), "Momentum", {"learning_rate": 0.02, "weight_decay": 1e-3}),
    "LSTM": (Recurrent, (9,), "Adam", {"learning_rate": 0.02}),
    "Transformer": (Translator, (9,), "AdamW", {"learning_rate": 0.003}),
}


def losses(name, steps=20):
    """The loss of each training step on two batches in turn, and then the loss in evaluation."""
    build, shape, optimizer_name, settings = NETWORKS[name]
    rng, model = np.random.default_rng(0), build()
    for parameter in model.parameters():
        noise = rng.uniform(-0.3, 0.3, tuple(parameter.shape)).astype("float32")
        is_unit = bool((parameter == 1).all())  # the scales and variances of norms
        parameter.set_value(paddle.to_tensor(noise + np.float32(is_unit)))
    takes_tokens = hasattr(model, "embed")
    inputs = rng.integers(0, 11, (2, 16, *shape)) if takes_tokens else rng.standard_normal((2, 16, *shape), "float32")
    inputs, labels = paddle.to_tensor(inputs), paddle.to_tensor(rng.integers(0, CLASSES, (2, 16)))
    optimizer, seen = getattr(paddle.optimizer, optimizer_name)(parameters=model.parameters(), **settings), []
    for step in range(steps):
        loss = nn.functional.cross_entropy(model(inputs[step % 2]), labels[step % 2])
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        seen.append(loss.item())
    model.eval()
    return np.array([*seen, nn.functional.cross_entropy(model(inputs[0]), labels[0]).item()])
