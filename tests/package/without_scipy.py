"""Programs that must not need SciPy. `check_frozen.py` freezes this file, and `test_without_scipy.py` runs it."""

import sys

import numpy as np
import paddle.nn.functional as F
from paddle.inference import Config, create_predictor

import paddle
from paddle import nn


class Network(nn.Layer):
    def __init__(self):
        super().__init__()
        truncated = paddle.ParamAttr(initializer=nn.initializer.TruncatedNormal())
        self.words = nn.Embedding(50, 64, weight_attr=truncated)
        self.encoder = nn.TransformerEncoderLayer(64, 2, 64, dropout=0, activation="gelu")
        self.stem = nn.Sequential(nn.Conv2D(3, 8, 3, padding=1), nn.BatchNorm2D(8), nn.GELU(), nn.MaxPool2D(2))
        self.head = nn.Linear(72, 4)

    def forward(self, images, ids):
        maps = F.interpolate(self.stem(images), scale_factor=2, mode="bilinear")
        maps = F.grid_sample(maps, images[:, :2].transpose([0, 2, 3, 1]).tanh())
        text = self.encoder(paddle.gather(self.words(ids), paddle.arange(31, -1, -1), 1)).mean(1)
        return paddle.erf(self.head(paddle.concat([maps.mean([2, 3]), text], 1)) / 4)


def inputs():
    random = np.random.default_rng(0)
    return random.standard_normal((32, 3, 8, 8), "float32"), random.integers(0, 50, (32, 32))


def train(prefix):
    """Export a trained network, and print the sum of its squared results."""
    paddle.seed(0)
    network, (images, ids) = Network(), inputs()
    dataset = paddle.io.TensorDataset([paddle.to_tensor(x) for x in (images, ids, np.zeros(32, "int64"))])
    optimizer = paddle.optimizer.AdamW(0.003, parameters=network.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1))
    losses = []
    for _ in range(3):
        for *batch, labels in paddle.io.DataLoader(dataset, batch_size=32):
            out, wanted = network(*batch), F.one_hot(labels, 4)
            loss = F.cross_entropy(out, labels) + F.mse_loss(out, wanted)
            loss += F.binary_cross_entropy_with_logits(out, wanted) + F.smooth_l1_loss(out, wanted)
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
            losses.append(loss.item())
    assert losses[-1] < losses[0], losses
    network.eval()
    paddle.jit.save(network, prefix, [paddle.static.InputSpec(x.shape, x.dtype) for x in (images, ids)])
    print(network(*batch).square().sum().item())


def predict(prefix):
    predictor = create_predictor(Config(f"{prefix}.json", f"{prefix}.pdiparams"))
    for name, array in zip(predictor.get_input_names(), inputs()):
        predictor.get_input_handle(name).copy_from_cpu(array)
    predictor.run()
    print(np.square(predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()).sum())


def gamma(value):
    print(paddle.lgamma(paddle.to_tensor(float(value))).exp().item())


if __name__ == "__main__":
    for job in sys.argv[2:]:
        globals()[job](sys.argv[1])
    print("scipy" in sys.modules)
