"""What the lines of ops.txt can use. Paddle's converter reads the Python control flow here."""

import io

import numpy as np
from paddle.nn import functional as F
from paddle.vision import ops as V  # noqa: F401

import paddle
from paddle import nn

C = paddle._C_ops
OLD = paddle._legacy_C_ops
L = paddle.linalg
G = paddle.geometric
FUSED = paddle.incubate.nn.functional
flat = paddle.utils.flatten
made = []
"""A line with parameters or layers first runs eagerly, which makes them. The conversion then takes them in turn."""


@paddle.jit.not_to_static
def w(*shape):
    if not paddle.in_dynamic_mode():
        return paddle.jit.dy2static.Ld(made.pop(0))
    made.append(paddle.create_parameter(shape, "float32", default_initializer=nn.initializer.Normal()))
    return made[-1]


@paddle.jit.not_to_static
def layer(kind, *args, **kwargs):
    if not paddle.in_dynamic_mode():
        return made.pop(0)
    made.append(kind(*args, **kwargs))
    made[-1].eval()
    return made[-1]


def classifier():
    features = [nn.Conv2D(4, 8, 3, padding=1), nn.BatchNorm2D(8), nn.ReLU(), nn.AdaptiveAvgPool2D(1)]
    return nn.Sequential(*features, nn.Flatten(), nn.Dropout(), nn.Linear(8, 3))


def normed(x):
    channels = x.shape[1]
    return F.batch_norm(x, w(channels), w(channels) ** 2 + 0.1, w(channels), w(channels))


def boxes(x):
    corners = x.abs() * 3
    return paddle.concat([corners[..., :2], corners[..., :2] + corners[..., 2:] + 1], -1)


def counts(numbers):
    return paddle.to_tensor(numbers, "int32")


def symmetric(x):
    return x.T @ x + paddle.eye(x.shape[1])


def heads(x):
    """[N, 4, H, W] as queries [N, 4, 2, 8], with the fixed sizes that attention kernels ask for."""
    return x.reshape([-1, 4, 6, 8])[:, :, :2]


def attended(q, k, v, bias=0, causal=False, scale=None, totals=False):
    """Attention on [batch, length, heads, features] by its formula."""
    scores = paddle.einsum("bqhf,bkhf->bhqk", q, k) * (scale or q.shape[-1] ** -0.5) + bias
    scores = scores + paddle.full(scores.shape, -1e9 * causal).triu(1)
    out = paddle.einsum("bhqk,bkhf->bqhf", F.softmax(scores), v)
    return (out, scores.logsumexp(-1)) if totals else out


def rms(x, epsilon=1e-5):
    return x * paddle.rsqrt((x * x).mean(-1, keepdim=True) + epsilon)


@paddle.jit.not_to_static
def jpeg():
    from PIL import Image

    Image.new("L", (8, 8), 77).save(file := io.BytesIO(), "JPEG", quality=100)
    return np.frombuffer(file.getvalue(), "uint8").astype("int32")


def levels():
    """A weight [64, 16] that 8 bits hold exactly."""
    return paddle.to_tensor((127 - np.arange(64)[:, None] * np.arange(16) % 250).astype("float32"))


def quantised(how):
    """A small CNN after Paddle's quantisation-aware training or its post-training quantisation."""
    import paddle.quantization.observers
    import paddle.quantization.quanters

    from paddle import quantization as Q

    model = nn.Sequential(nn.Conv2D(4, 4, 3), nn.ReLU(), nn.AdaptiveAvgPool2D(2), nn.Flatten(), nn.Linear(16, 3))
    quanter = Q.quanters.FakeQuanterWithAbsMaxObserver() if how == "QAT" else Q.observers.AbsmaxObserver()
    method = getattr(Q, how)(Q.QuantConfig(activation=quanter, weight=quanter))
    model.train() if how == "QAT" else model.eval()
    model = method.quantize(model)
    model(paddle.randn([8, 4, 6, 8]))
    return model if how == "QAT" else method.convert(model)  # Paddle 3.3.1 fails to convert its own QAT quanter


def assigned(x, where, value):
    y = x * 1
    y[where] = value
    return y


def written_through_a_view(x):
    y = x + 1
    before = y * 2
    y[0] = 5.0
    y[:, 1] += y[:, 2]
    return before, y


def changed_in_place(x):
    total = paddle.zeros([5])
    earlier = total + 1
    paddle.assign(total + x[0], total)
    count = paddle.zeros([1], "int64")
    paddle.increment(count, 2)
    return earlier, total * x, count * 1


def stopped(x, frozen, quiet, trained):
    hidden = x @ frozen
    hidden.stop_gradient = True
    with paddle.no_grad():
        other = x @ quiet
    return (hidden + other + x) @ trained


def asserted(x):
    assert x.sum() < 100
    return x * 2


def branched(x):
    y = x * 2
    if x.sum() > 0:
        y[0] = 1.0
        z = x[:, :2]
    elif x.sum() < -100:
        z = x[:, 2:4]
    else:
        z = F.relu(x[:, 3:])
    return y, z


def looped(x, ids):
    total = paddle.zeros([5])
    marks = paddle.zeros_like(x)
    for row in range(paddle.shape(x)[0]):
        if ids[row, 0] > 0:
            total = total + x[row]
        marks[row] = total
    while total.abs().sum() < 50:
        total = total.abs() * 2 + 1
    return total, marks


def collected(x):
    steps = []
    for at in range(paddle.shape(x)[1]):
        steps.append(x[:, at] * 2)
    last = steps.pop()
    return paddle.stack(steps, 1), paddle.concat(steps), steps[1], last, len(steps)


def decoded(state, weight):
    tokens = paddle.zeros([paddle.shape(state)[0], 1], "int64")
    for _ in range(paddle.full([], 6, "int64")):
        state = paddle.tanh(state @ weight)
        tokens = paddle.concat([tokens, state.argmax(1, keepdim=True)], 1)
        if paddle.shape(tokens)[1] > 4:
            break
    return tokens, state


class Stepped(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x, scale):
        return paddle.floor(x * scale) / scale

    @staticmethod
    def backward(ctx, grad):
        return grad
