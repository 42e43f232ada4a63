"""The kernels for fixed weights, against plain convolution in float64, as sizes and values change between calls."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import paddle
from paddle_adapter.graph.frozen import frozen_conv
from paddle_backends.windows import Window

pytestmark = pytest.mark.skipif(paddle.get_backend() not in ("numpy", "torch"), reason="the backend has no kernels")


def check(x, weight, kept, stride=1):
    groups, size, bias = x.shape[1] // weight.shape[1], tuple(x.shape[2:]), paddle.linspace(-1, 1, len(weight))
    expected = paddle.nn.functional.conv2d(x.double(), weight.double(), bias.double(), stride, 1, 1, groups).numpy()
    window = Window(size, (3, 3), (stride, stride), (1, 1), (1, 1), expected.shape[2:])
    found = frozen_conv(x, weight, bias, None, window=window, groups=groups, activation="none", settings=(), kept=kept)
    np.testing.assert_allclose(found.numpy(), expected, atol=2e-5 * weight[0].numel().item() ** 0.5)


@pytest.mark.parametrize(("depth", "stride"), [(16, 1), (16, 2), (1, 1), (1, 2)])
def test_one_layer_takes_many_sizes(depth, stride):
    paddle.seed(0)
    weight, kept = paddle.randn([16, depth, 3, 3]), SimpleNamespace()
    for images, *size in [(1, 5, 4), (1, 11, 10), (2, 21, 18), (1, 101, 97), (3, 1, 50), (1, 11, 10), (1, 6, 7)]:
        check(paddle.randn([images, 16, *size]), weight, kept, stride)
    assert len(getattr(kept, "filters", ())) <= 3
    with ThreadPoolExecutor(1) as other:
        other.submit(check, paddle.randn([1, 16, 20, 20]), weight, kept, stride).result()


@pytest.mark.parametrize("value", [np.inf, np.nan])
def test_an_odd_value_reaches_only_the_results_that_read_it(value):
    paddle.seed(0)
    x = paddle.randn([1, 16, 24, 24])
    x[0, 3, 7, 0] = value
    check(x, paddle.randn([16, 16, 3, 3]), SimpleNamespace())
