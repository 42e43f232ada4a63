"""What `tests/framework/released/` holds. Run this file on a release to write that release's files."""

import pickle
import sys
from pathlib import Path

import numpy as np

import paddle
from paddle import nn

OPTIMIZERS = ["SGD", "Momentum", "Adam", "AdamW", "Adamax", "Adagrad", "Adadelta", "RMSProp", "Lamb", "NAdam", "RAdam"]


def network():
    with paddle.utils.unique_name.guard():
        return nn.Sequential(nn.Conv1D(1, 2, 2), nn.BatchNorm1D(2), nn.PReLU(), nn.Flatten(), nn.Linear(4, 2))


def optimizer_for(name, model):
    rate = paddle.optimizer.lr.StepDecay(0.05, 1, 0.9)
    return getattr(paddle.optimizer, name)(learning_rate=rate, parameters=model.parameters())


def step(model, optimizer):
    x = paddle.to_tensor(np.sin(np.arange(12, dtype="float32")).reshape(4, 1, 3))
    (model(x) - 1).square().mean().backward()
    optimizer.step()
    optimizer.clear_grad()
    optimizer._learning_rate.step()
    return np.concatenate([p.numpy().ravel() for p in model.parameters() if p.ndim > 1])


def other_layers():
    return [
        nn.LSTM(2, 2),
        nn.TransformerEncoderLayer(2, 1, 2, dropout=0.0),
        nn.utils.weight_norm(nn.Linear(2, 2)),
        nn.Sequential(
            nn.LayerNorm(2), nn.GELU(), nn.MaxPool1D(2), nn.Upsample(size=[3], data_format="NCW", mode="linear")
        ),
    ]


def output(layer):
    result = layer(paddle.to_tensor([[[1.0, 2.0], [4.0, -1.0]]]))
    return (result[0] if isinstance(result, tuple) else result).numpy()


def write(folder):
    paddle.seed(1)
    saved, pickled, expected = {}, {}, {}
    for name in OPTIMIZERS:
        model = network()
        optimizer = optimizer_for(name, model)
        step(model, optimizer)
        saved[name] = pickle.loads(pickle.dumps([model.state_dict(), optimizer.state_dict()]))
        pickled[name] = pickle.dumps((model, optimizer))
        expected[name] = step(model, optimizer)
    w = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    w.register_hook(abs)
    (w[:1] * w).sum().backward()
    layers = other_layers()
    pickled["tensors"] = pickle.dumps([w, paddle.arange(6).reshape([2, 3]).T, paddle.to_tensor([1j])])
    pickled["layers"], expected["layers"] = pickle.dumps(layers), list(map(output, layers))
    saved["random"], expected["random"] = paddle.get_rng_state(), paddle.rand([3]).numpy()
    paddle.save(saved, str(folder / "saved.pdstates"))
    (folder / "pickled.pkl").write_bytes(pickle.dumps(pickled))
    paddle.save(expected, str(folder / "expected.pdstates"))


if __name__ == "__main__":
    write(Path(sys.argv[1]))
