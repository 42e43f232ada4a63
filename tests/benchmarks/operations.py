"""The ops and layers that are timed. Each line is run as it stands, on small and on large inputs."""

import re

import numpy as np

# The most used ops of real Paddle code, then one or more of every other family.
OPS = """\
x + y
x * 2.0
x / p
x - v
p ** 2
x > y
paddle.multiply(x, y)
paddle.maximum(x, y)
paddle.exp(x)
paddle.log(p)
paddle.sqrt(p)
paddle.abs(x)
paddle.tanh(x)
paddle.sin(x)
paddle.erf(x)
paddle.clip(x, -0.5, 0.5)
paddle.where(mask, x, y)
paddle.logical_and(mask, mask)
paddle.to_tensor(array)
x.numpy()
x.to("float64")
paddle.cast(x, "int32")
paddle.zeros(shape)
paddle.ones(shape)
paddle.full(shape, 2.0)
paddle.zeros_like(x)
paddle.arange(size)
paddle.linspace(0, 1, size)
paddle.rand(shape)
paddle.randn(shape)
paddle.sum(x)
paddle.sum(x, axis=0)
paddle.mean(x, axis=1)
paddle.max(x, axis=1)
paddle.var(x, axis=1)
paddle.logsumexp(x, axis=1)
paddle.cumsum(x, axis=1)
paddle.argmax(x, axis=1)
paddle.sort(x, axis=1)
paddle.topk(x, 3)
paddle.concat([x, y])
paddle.stack([x, y], axis=1)
paddle.split(x, 2, axis=1)
paddle.tile(v, [rows, 1])
paddle.flip(x, 1)
paddle.roll(x, 3, 1)
paddle.triu(x)
paddle.gather(x, index)
paddle.scatter(x, index, y)
paddle.take_along_axis(x, columns, 1)
x[index]
x[mask]
paddle.matmul(x, w)
paddle.einsum("ij,kj->ik", x, w)
paddle.linalg.norm(x)
paddle.linalg.solve(w, w)
paddle.fft.rfft(x)
F.relu(x)
F.sigmoid(x)
F.gelu(x)
F.softmax(x)
F.linear(x, w, v)
F.layer_norm(x, width, v, v)
F.pad(x, [1, 1, 1, 1])
F.dropout(x)""".splitlines()

# These cost the same at any size.
VIEWS = """\
paddle.reshape(x, [-1])
paddle.transpose(x, [1, 0])
paddle.unsqueeze(x, 0)
x[1]
x[:, 2:5]""".splitlines()

# The 60 functions on tensors that the most Paddle packages use.
_MOST_USED = """concat to_tensor sum stack zeros reshape matmul transpose zeros_like mean max arange softmax exp
    unsqueeze sigmoid relu clip cast ones abs full sqrt cos sin multiply pow roll interpolate where split log einsum
    pad empty ones_like dropout tanh log_softmax shape gather linspace full_like maximum topk index_select assign add
    one_hot linear squeeze rand minimum argmax normalize meshgrid randn tile nonzero cumsum"""


def is_most_used(line):
    """Whether a line calls one of those, or is an operator or a subscript."""
    call = re.search(r"(\w+)\(", line)
    return call is None or call[1] in _MOST_USED.split()


# A layer, and the shape of its input. Forward and backward are timed together.
LAYERS = {
    "nn.Linear(600, 900)": (200, 600),
    "nn.Conv1D(48, 96, 5)": (12, 48, 400),
    "nn.Conv2D(48, 72, 3, padding=1)": (6, 48, 44, 44),
    "nn.Conv2D(96, 96, 3, padding=1, groups=96)": (6, 96, 44, 44),
    "nn.Conv3D(8, 24, 3)": (2, 8, 14, 30, 30),
    "nn.Conv2DTranspose(48, 24, 4, 2, 1)": (6, 48, 22, 22),
    "nn.MaxPool2D(3, 2, 1)": (6, 48, 60, 60),
    "nn.AvgPool2D(2)": (6, 48, 60, 60),
    "nn.AdaptiveAvgPool2D(1)": (6, 48, 60, 60),
    "nn.BatchNorm2D(48)": (6, 48, 60, 60),
    "nn.GroupNorm(8, 48)": (6, 48, 60, 60),
    "nn.LayerNorm(600)": (1800, 600),
    "nn.Upsample(scale_factor=2, mode='bilinear')": (6, 24, 44, 44),
    "nn.GELU()": (1800, 600),
    "nn.Silu()": (1800, 600),
    "nn.Softmax()": (1800, 600),
    "nn.Dropout(0.1)": (1800, 600),
    "nn.MultiHeadAttention(192, 6)": (6, 150, 192),
    "nn.SimpleRNN(96, 192)": (24, 50, 96),
    "lambda x, table=nn.Embedding(9000, 200), at=paddle.randint(0, 9000, [5000]): table(at) * x": (1,),
    "lambda x, labels=paddle.randint(0, 600, [1800]): F.cross_entropy(x, labels)": (1800, 600),
}


def scope(paddle, rows, width):
    rng = np.random.default_rng(0)
    array = rng.standard_normal((rows, width), "float32")
    tensors = {
        "x": array,
        "y": rng.standard_normal((rows, width), "float32"),
        "p": np.abs(array) + 0.5,
        "v": array[0],
        "w": rng.standard_normal((width, width), "float32"),
        "mask": array > 0,
        "index": rng.permutation(rows),
        "columns": rng.integers(0, width, (rows, width)),
    }
    names = {"paddle": paddle, "nn": paddle.nn, "F": paddle.nn.functional, "array": array}
    sizes = {"shape": [rows, width], "size": rows * width, "rows": rows, "width": width}
    return names | sizes | {name: paddle.to_tensor(values) for name, values in tensors.items()}
