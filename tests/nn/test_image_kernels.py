"""Image kernels against their portable forms, on inputs large enough for several tiles, in every memory order."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from harness.checks import without_kernels


def statistics(x):
    return paddle.linspace(-1, 1, x.shape[1]), paddle.linspace(1, 2, x.shape[1])


CASES = {
    "stem": (lambda x, w, b: F.conv2d(x, w, b, 2, 3), (3, 3, 90, 70), (16, 3, 7, 7), (16,)),
    "few outputs": (lambda x, w, b: F.conv2d(x, w, b, 1, [0, 2, 1, 0]), (7, 9, 40, 33), (4, 9, 3, 2), (4,)),
    "dilated groups": (lambda x, w: F.conv2d(x, w, None, [2, 1], 2, 2, 2), (2, 32, 61, 40), (16, 16, 3, 3)),
    "padding only rows": (lambda x, w: F.conv2d(x, w, padding=[9, 1]), (1, 64, 3, 300), (8, 64, 3, 3)),
    "heavy weights": (lambda x, w: F.conv2d(x, w, padding=1), (1, 32, 3, 3), (64, 32, 3, 3)),
    "pointwise": (lambda x, w, b: F.conv2d(x, w, b), (2, 24, 50, 50), (96, 24, 1, 1), (96,)),
    "thin pointwise": (lambda x, w: F.conv2d(x, w, groups=2), (2, 4, 200, 200), (6, 2, 1, 1)),
    "depthwise": (lambda x, w, b: F.conv2d(x, w, b, 1, 1, 1, 48), (2, 48, 50, 40), (48, 1, 3, 3), (48,)),
    "unpadded depthwise": (lambda x, w: F.conv2d(x, w, dilation=2, groups=48), (2, 48, 50, 40), (48, 1, 3, 2)),
    "strided depthwise": (lambda x, w: F.conv2d(x, w, None, [2, 1], 2, 1, 96), (2, 96, 61, 40), (96, 1, 5, 5)),
    "1-D depthwise": (lambda x, w: F.conv1d(x, w, padding=2, groups=32), (2, 32, 5000), (32, 1, 5)),
    "3-D": (lambda x, w: F.conv3d(x, w, padding=1), (2, 8, 9, 12, 12), (8, 8, 3, 3, 3)),
    "transposed": (lambda x, w, b: F.conv2d_transpose(x, w, b, 2, 1, 1), (2, 16, 30, 40), (16, 24, 3, 3), (24,)),
    "max pool": (lambda x: F.max_pool2d(F.relu(x), 3, 2, 1, ceil_mode=True), (2, 64, 70, 66)),
    "unpool": (lambda x: F.max_unpool2d(*F.max_pool2d(x, 2, return_mask=True), 2), (2, 64, 70, 66)),
    "avg pool": (lambda x: F.avg_pool2d(x, 3, 2, 1, True, False), (3, 16, 70, 66)),
    "bicubic": (lambda x: F.interpolate(x, [50, 700], mode="bicubic"), (2, 3, 30, 600)),
    "batch norm": (lambda x, w, b: F.batch_norm(x + 9, *statistics(x), w, b, True), (5, 24, 50, 47), (24,), (24,)),
    "fixed norm": (lambda x, w, b: F.batch_norm(x, *statistics(x), w, b), (2, 2, 400, 400), (2,), (2,)),
    "layer norm": (lambda x, w, b: F.layer_norm(x, 96, w, b), (4, 400, 96), (96,), (96,)),
    "rms norm": (lambda x, w: F.rms_norm(x, [96], w)[0], (4, 400, 96), (96,)),
    "group norm": (lambda x, w, b: F.group_norm(x + 9, 4, w, b), (3, 16, 50, 47), (16,), (16,)),
    "grid sample": (lambda x, grid: F.grid_sample(x, grid), (2, 5, 9, 8), (2, 20, 30, 2)),
}
ORDERS = {
    "plain": lambda rank: list(range(rank)),
    "channels last": lambda rank: [0, *range(2, rank), 1],
    "planar": lambda rank: [1, 0, *range(2, rank)],
}


def laid_out(values, order):
    return paddle.to_tensor(values.transpose(order).copy()).transpose(np.argsort(order).tolist())


def result_and_gradients(name, order):
    function, *shapes = CASES[name]
    rng = np.random.default_rng(0)
    x, *others = [rng.standard_normal(shape, "float32") for shape in shapes]
    inputs = [laid_out(x, ORDERS[order](x.ndim)).detach(), *map(paddle.to_tensor, others)]
    for leaf in inputs:
        leaf.stop_gradient = False
    out = function(*inputs)
    weights = laid_out(rng.standard_normal(tuple(out.shape), "float32"), ORDERS[order](out.ndim))
    return [tensor.numpy() for tensor in (out, *paddle.grad((out * weights).sum(), inputs))]


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("name", CASES)
def test_kernel_matches_portable_form(name, order, monkeypatch):
    actual = result_and_gradients(name, order)
    backend = type(paddle.to_tensor(0)._backend)
    without_kernels(monkeypatch)
    monkeypatch.delitem(backend.routes, "map_axis", raising=False)
    for got, want in zip(actual, result_and_gradients(name, "plain"), strict=True):
        np.testing.assert_allclose(got, want, rtol=0, atol=2e-4 * np.abs(want).max())


def test_evaluation_gradient_survives_a_later_training_step():
    layer, x = paddle.nn.BatchNorm1D(2), paddle.to_tensor([[1.0, 2.0], [5.0, 9.0]])
    layer.eval()
    out = layer(x)
    layer.train()
    layer(x * 10)
    out.sum().backward()
    np.testing.assert_allclose(layer.weight.grad.numpy(), [6, 11], rtol=1e-4)


def test_convolution_result_can_be_flattened_and_written():
    x, weight = paddle.ones([2, 8, 3, 3]), paddle.arange(16, dtype="float32").reshape([16, 1, 1, 1]).tile([1, 8, 1, 1])
    out = F.conv2d(x, weight)
    out[0] = 0
    expected = np.stack([np.zeros(144), np.repeat(np.arange(16) * 8, 9)])
    np.testing.assert_array_equal(out.flatten(1).numpy(), expected)
