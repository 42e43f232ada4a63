"""The routes that only large or oddly laid out inputs take, against NumPy and SciPy."""

import numpy as np
import pytest
import scipy.spatial.distance

import paddle

rng = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("dtype", "limit"), [("int8", 127), ("int32", 100), ("int32", 1 << 20), ("int64", 1 << 22), ("int64", 1 << 40)]
)
def test_integer_matmul_is_exact_and_wraps(dtype, limit):
    x, y = rng.integers(-limit, limit, (2, 40, 50)).astype(dtype), rng.integers(-limit, limit, (50, 30)).astype(dtype)
    out = paddle.to_tensor(x) @ paddle.to_tensor(y)
    np.testing.assert_array_equal(out.numpy(), x @ y, strict=True)


def test_matmul_of_strided_operands_and_broadcast_gradients():
    x, y = rng.standard_normal((2, 4, 30, 3, 40))
    left, right = paddle.to_tensor(x, stop_gradient=False), paddle.to_tensor(y)
    out = left.transpose([0, 2, 1, 3])[..., ::2] @ right.transpose([0, 2, 3, 1])[..., ::2, :]
    np.testing.assert_allclose(out.numpy(), np.einsum("bqhd,bkhd->bhqk", x[..., ::2], y[..., ::2]), atol=1e-12)
    out.sum().backward()
    expected = np.zeros_like(x)
    expected[..., ::2] = y[..., ::2].sum(1, keepdims=True)
    np.testing.assert_allclose(left.grad.numpy(), expected, atol=1e-12)


@pytest.mark.parametrize(("left", "right"), [((3, 3000, 1), (3, 1, 2)), ((5000, 1), (1, 2)), ((2, 70, 60), (60,))])
def test_large_products_with_a_vector(left, right):
    x, y = rng.standard_normal(left), rng.standard_normal(right)
    np.testing.assert_allclose((paddle.to_tensor(x) @ paddle.to_tensor(y)).numpy(), x @ y, atol=1e-12)


@pytest.mark.needs("half_types")
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_half_matmul_adds_up_in_float32(dtype):
    ones = paddle.ones([4096], dtype)
    assert float(ones @ ones) == 4096


@pytest.mark.parametrize(("shape", "axis"), [((3_000_001,), None), ((2, 500_003), 1), ((500_003, 2), 0)])
@pytest.mark.parametrize("p", [1, 2])
def test_long_norms_do_not_drift(shape, axis, p):
    norm = paddle.norm(paddle.full(shape, 0.1), p, axis)
    np.testing.assert_allclose(norm.numpy(), 0.1 * max(shape) ** (1 / p), rtol=1e-5)


def test_many_short_rows():
    x, y = rng.standard_normal((2, 1000, 3))
    crossed = paddle.cross(paddle.to_tensor(x), paddle.to_tensor(y))
    np.testing.assert_allclose(crossed.numpy(), np.cross(x, y), atol=1e-12)
    np.testing.assert_allclose(paddle.norm(crossed, axis=1).numpy(), np.linalg.norm(np.cross(x, y), axis=1))


def test_distances_in_blocks():
    x, y = rng.standard_normal((2, 200, 50))
    distances = paddle.cdist(paddle.to_tensor(x), paddle.to_tensor(y), 1)
    np.testing.assert_allclose(distances.numpy(), scipy.spatial.distance.cdist(x, y, "cityblock"))
    np.testing.assert_allclose(paddle.pdist(paddle.to_tensor(x)).numpy(), scipy.spatial.distance.pdist(x))


def test_low_rank_svd_recovers_a_low_rank_matrix():
    x = rng.standard_normal((60, 3)) @ rng.standard_normal((3, 40))
    u, values, v = paddle.linalg.svd_lowrank(paddle.to_tensor(x))
    assert values.shape == [6]
    np.testing.assert_allclose((u * values @ v.T).numpy(), x, atol=1e-10)


@pytest.mark.parametrize("name", ["inv", "det", "slogdet", "qr", "lu", "matrix_exp"])
def test_nan_reaches_the_result(name):
    x = rng.standard_normal((40, 40))
    x[3, 5] = np.nan
    out = getattr(paddle.linalg, name)(paddle.to_tensor(x))
    assert np.isnan((out[0] if isinstance(out, tuple) else out).numpy()).any()


def test_a_single_einsum_operand_is_copied():
    x = paddle.ones([2, 2])
    paddle.einsum("ij->ji", x)[0] = 0
    assert x.numpy().all()


def test_large_float32_matmul_with_its_gradients():
    x, y, g = (rng.standard_normal(shape).astype("float32") for shape in ((4, 50, 120), (130, 120), (4, 50, 130)))
    left, right = paddle.to_tensor(x, stop_gradient=False), paddle.to_tensor(y, stop_gradient=False)
    out = paddle.matmul(left, right, transpose_y=True)
    out.backward(paddle.to_tensor(g))
    np.testing.assert_allclose(out.numpy(), x @ y.T, atol=1e-4)
    np.testing.assert_allclose(left.grad.numpy(), g @ y, atol=1e-4)
    np.testing.assert_allclose(right.grad.numpy(), np.einsum("bij,bik->jk", g, x), atol=1e-4)
    with pytest.raises(ValueError, match="cannot multiply shapes"):
        left @ right
