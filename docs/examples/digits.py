"""Train a small CNN on scikit-learn's handwritten digits. This is plain Paddle code.

`python digits.py PREFIX` also exports it in Paddle's format and as ONNX, for `serve_digits.py`.
`python digits.py PREFIX --qat` trains it for 8-bit integers, and exports it with them.
"""

import sys

import numpy as np
import paddle.nn.functional as F
from sklearn.datasets import load_digits

import paddle
from paddle import nn

EPOCHS, BATCH, HELD_OUT = 12, 32, 360

paddle.seed(0)
shuffle = np.random.default_rng(0).permutation

digits = load_digits()
order = shuffle(len(digits.target))
images = paddle.to_tensor(digits.images[order, None] / 16, dtype="float32")
labels = paddle.to_tensor(digits.target[order], dtype="int64")
train_images, train_labels = images[HELD_OUT:], labels[HELD_OUT:]
test_images, test_labels = images[:HELD_OUT], labels[:HELD_OUT]

model = nn.Sequential(
    nn.Conv2D(1, 16, 3, padding=1),
    nn.BatchNorm2D(16),
    nn.ReLU(),
    nn.Conv2D(16, 32, 3, padding=1),
    nn.ReLU(),
    nn.MaxPool2D(2),
    nn.Flatten(),
    nn.Dropout(0.2),
    nn.Linear(32 * 4 * 4, 10),
)
qat = None
if "--qat" in sys.argv:
    from paddle.quantization.quanters import FakeQuanterWithAbsMaxObserver

    quanter = FakeQuanterWithAbsMaxObserver()
    config = paddle.quantization.QuantConfig(None, None)
    config.add_type_config([nn.Conv2D, nn.Linear], activation=quanter, weight=quanter)
    qat = paddle.quantization.QAT(config)
    model = qat.quantize(model)
optimizer = paddle.optimizer.Adam(2e-3, parameters=model.parameters())

for epoch in range(1, EPOCHS + 1):
    model.train()
    losses = []
    for rows in np.array_split(shuffle(len(train_labels)), len(train_labels) // BATCH):
        batch = paddle.to_tensor(rows)
        loss = F.cross_entropy(model(train_images[batch]), train_labels[batch])
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        losses.append(loss.item())

    model.eval()
    with paddle.no_grad():
        accuracy = (model(test_images).argmax(axis=1) == test_labels).astype("float32").mean().item()
    print(f"epoch {epoch:2}  loss {np.mean(losses):.4f}  held-out accuracy {accuracy:.1%}", flush=True)

if len(sys.argv) > 1:
    model = qat.convert(model) if qat else model
    specs = [paddle.static.InputSpec([None, 1, 8, 8], "float32", "images")]
    paddle.jit.save(model, sys.argv[1], specs)
    paddle.onnx.export(model, sys.argv[1], specs)
