"""torch's matrix products take one of three routes, by their size and the number of threads."""

import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.skipif(paddle.get_backend() != "torch", reason="about torch's routes")


@pytest.fixture(params=[1, 2])
def threads(request):
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(request.param)
    yield
    torch.set_num_threads(before)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("has_bias", [False, True])
@pytest.mark.parametrize("sizes", [(9, 8, 7), (32, 16, 32), (1, 300, 200), (70, 60, 50), (99, 80, 70), (150, 130, 140)])
def test_linear_and_its_gradients(sizes, has_bias, threads):
    rows, inner, columns = sizes
    rng = np.random.default_rng(0)
    shapes = (rows, inner), (inner, columns), columns, (rows, columns)
    x, weight, bias, seed = (rng.standard_normal(shape, "float32") for shape in shapes)
    inputs = [paddle.to_tensor(values, stop_gradient=False) for values in (x, weight, bias)[: 2 + has_bias]]
    out = paddle.nn.functional.linear(*inputs)
    actual = [out, *paddle.grad(out, inputs, paddle.to_tensor(seed))]
    for found, expected in zip(actual, [x @ weight + bias * has_bias, seed @ weight.T, x.T @ seed, seed.sum(0)]):
        np.testing.assert_allclose(found.numpy(), expected, atol=1e-4, strict=True)
    assert (
        paddle.nn.functional.linear(paddle.full([rows, inner], 1e30), paddle.full([inner, columns], 1e30)).isinf().all()
    )


def test_an_lstm_gives_the_same_with_and_without_gradients():
    layer, x = paddle.nn.LSTM(5, 7, 2), paddle.randn([3, 6, 5])
    tracked = layer(x)[0]
    with paddle.no_grad():
        np.testing.assert_allclose(layer(x)[0].numpy(), tracked.numpy(), atol=1e-6)
    assert paddle.grad(tracked.sum(), layer.weight_hh_l0)[0].abs().sum() > 0
