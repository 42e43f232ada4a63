import numpy as np
import pytest
from numpy.testing import assert_allclose
from paddle.nn import functional as F
from paddle.static import nn

import paddle
from harness.programs import fetch
from paddle import static

RANDOM = paddle.ParamAttr(initializer=paddle.nn.initializer.Uniform(0.5, 1.5))
BOTH = {"param_attr": RANDOM, "bias_attr": RANDOM}
IMAGE, VOLUME = (2, 4, 5, 5), (2, 2, 3, 3, 3)

# The input's shape, the layer, the shapes of its parameters, and the same computation on them.
LAYERS = {
    "fc": (
        (2, 3, 4),
        lambda x: nn.fc([x, x], 5, bias_attr=RANDOM, activation="tanh"),
        [[12, 5], [12, 5], [5]],
        lambda x, w, v, b: paddle.tanh(x.flatten(1) @ (w + v) + b),
    ),
    "fc on the last axis": ((2, 3, 4), lambda x: nn.fc(x, 5, -1, bias_attr=False), [[4, 5]], paddle.matmul),
    "weight norm": (
        (2, 3),
        lambda x: nn.fc(x, 4, weight_attr=static.WeightNormParamAttr(dim=1), bias_attr=False),
        [[3, 4], [1, 4]],
        lambda x, v, g: x @ v,
    ),
    "embedding": (
        (2, 3),
        lambda x: nn.embedding((x > 0).astype("int64"), [2, 4], padding_idx=0),
        [[2, 4]],
        lambda x, w: (x > 0).astype("float32")[..., None] * w[1],
    ),
    "bilinear": (
        (2, 3),
        lambda x: nn.bilinear_tensor_product(x, x[:, :2], 4, bias_attr=RANDOM),
        [[4, 3, 2], [1, 4]],
        lambda x, w, b: paddle.einsum("ni,oij,nj->no", x, w, x[:, :2]) + b,
    ),
    "prelu": (IMAGE, lambda x: nn.prelu(x, "channel", RANDOM), [[4]], F.prelu),
    "prelu by element": ((2, 3), lambda x: nn.prelu(x, "element"), [[1, 3]], lambda x, w: F.leaky_relu(x, 0.25)),
    "conv2d": (
        IMAGE,
        lambda x: nn.conv2d(x, 6, [3, 2], 2, 1, groups=2, act="relu", bias_attr=RANDOM),
        [[6, 2, 3, 2], [6]],
        lambda x, w, b: F.relu(F.conv2d(x, w, b, 2, 1, groups=2)),
    ),
    "conv3d": (VOLUME, lambda x: nn.conv3d(x, 3, 2, **BOTH), [[3, 2, 2, 2, 2], [3]], F.conv3d),
    "conv2d_transpose": (
        IMAGE,
        lambda x: nn.conv2d_transpose(x, 3, output_size=11, stride=2, **BOTH),
        [[4, 3, 3, 3], [3]],
        lambda x, w, b: F.conv2d_transpose(x, w, b, 2),
    ),
    "conv3d_transpose": (
        VOLUME,
        lambda x: nn.conv3d_transpose(x, 3, filter_size=2, **BOTH),
        [[2, 3, 2, 2, 2], [3]],
        F.conv3d_transpose,
    ),
    "deform_conv2d": (
        IMAGE,
        lambda x: nn.deform_conv2d(x, paddle.zeros([2, 18, 3, 3]), None, 3, 3, bias_attr=RANDOM),
        [[3, 4, 3, 3], [3]],
        F.conv2d,
    ),
    "batch_norm": (
        IMAGE,
        lambda x: nn.batch_norm(x, **BOTH),
        [[4]] * 4,
        lambda x, w, b, mean, variance: F.batch_norm(x, mean, variance, w, b, True),
    ),
    "layer_norm": (
        IMAGE,
        lambda x: nn.layer_norm(x, begin_norm_axis=2, **BOTH),
        [[25], [25]],
        lambda x, w, b: F.layer_norm(x, [5, 5]) * w.reshape([5, 5]) + b.reshape([5, 5]),
    ),
    "group_norm": (
        IMAGE,
        lambda x: nn.group_norm(x, 2, **BOTH),
        [[4], [4]],
        lambda x, w, b: F.group_norm(x, 2, weight=w, bias=b),
    ),
    "instance_norm": (
        IMAGE,
        lambda x: nn.instance_norm(x, **BOTH),
        [[4], [4]],
        lambda x, w, b: F.instance_norm(x, weight=w, bias=b),
    ),
}


@pytest.mark.parametrize("name", LAYERS)
def test_layer(program, name):
    shape, layer, parameter_shapes, expected = LAYERS[name]
    x = np.random.default_rng(0).standard_normal(shape).astype("float32")
    (actual,) = fetch(program, {"x": x}, layer(static.data("x", [-1, *shape[1:]])))
    parameters = program.global_block().all_parameters()
    assert [parameter.shape for parameter in parameters] == parameter_shapes
    paddle.disable_static()
    assert_allclose(actual, expected(paddle.to_tensor(x), *parameters).numpy(), rtol=1e-4, atol=1e-5)


def test_spectral_norm(program):
    weight = np.random.default_rng(0).random((3, 4)).astype("float32")
    (actual,) = fetch(program, {"w": weight}, nn.spectral_norm(static.data("w", [3, 4]), power_iters=20))
    assert_allclose(actual, weight / np.linalg.norm(weight, 2), rtol=1e-4)


def test_mistakes(program):
    with pytest.raises(ValueError, match="a size is unknown"):
        nn.fc(static.data("x", [2, -1]), 3)
    with pytest.raises(TypeError, match="float tensor"):
        nn.fc(static.data("ids", [2, 2], "int64"), 3)
    with pytest.raises(ValueError, match="no activation named"):
        nn.fc(static.data("y", [2, 2]), 3, activation="rule")
