"""Sizes that the table's cases do not reach: the blocked routes, and shapes that could never be dense."""

import numpy as np
import pytest

import paddle
from paddle import sparse


def leaf(rng, *shape):
    return paddle.to_tensor(rng.standard_normal(shape), stop_gradient=False)


def assert_same_with_gradients(actual, expected, leaves):
    seed = paddle.to_tensor(np.random.default_rng(1).standard_normal(actual.shape))
    ours, theirs = ([out, *paddle.grad(out, leaves, seed)] for out in (actual, expected))
    for got, want in zip(ours, theirs):
        np.testing.assert_allclose(got, want, rtol=1e-9, atol=1e-9)


def test_a_large_product_equals_the_dense_one():
    rng = np.random.default_rng(0)
    values, y = leaf(rng, 20_000), leaf(rng, 200, 64)
    x = sparse.sparse_coo_tensor(rng.integers(0, 200, (2, 20_000)), values, [300, 200], stop_gradient=False)
    dense = x.to_dense() @ y
    (wanted,), (got,) = (paddle.grad(out, values, retain_graph=True) for out in (dense, sparse.matmul(x, y)))
    np.testing.assert_allclose(got, wanted, atol=1e-9)
    assert_same_with_gradients(sparse.matmul(x, y), dense, [y])


@pytest.mark.parametrize("is_submanifold", [True, False])
def test_a_large_convolution_equals_the_dense_one(is_submanifold):
    rng = np.random.default_rng(0)
    is_stored = paddle.to_tensor((rng.random((2, 70, 70, 1)) < 0.5).astype("float64"))
    image, weight = leaf(rng, 2, 70, 70, 2), leaf(rng, 3, 3, 2, 64)
    x, stride = (image * is_stored).to_sparse_coo(3), 1 if is_submanifold else 2
    function = sparse.nn.functional.subm_conv2d if is_submanifold else sparse.nn.functional.conv2d
    dense = paddle.nn.functional.conv2d(
        image * is_stored, weight.transpose([3, 2, 0, 1]), None, stride, 1, 1, 1, "NHWC"
    )
    actual = function(x, weight, None, stride, 1).to_dense()
    assert_same_with_gradients(actual, dense * is_stored if is_submanifold else dense, [image, weight])


def test_work_goes_with_the_stored_values():
    side = 2**31
    x = sparse.sparse_coo_tensor([[side - 1, 0], [0, side - 1]], [2.0, 3], [side, side], stop_gradient=False)
    square = sparse.matmul(x, sparse.add(x, sparse.transpose(x, [1, 0])))
    assert square.indices().tolist() == [[0, side - 1]] * 2
    sparse.sum(sparse.slice(sparse.reshape(square, [-1]), [0], [1], [2**62])).backward()
    assert x.grad.values().tolist() == [7, 2]
    assert sparse.nn.functional.softmax(x).values().tolist() == [1, 1]
    cloud = sparse.sparse_coo_tensor([[0, 0], [5, 5], [5, 5], [5, 6]], [[1.0], [2]], [1, *[10**6] * 3, 1])
    assert sparse.nn.functional.subm_conv3d(cloud, paddle.ones([3, 3, 3, 1, 1])).values().tolist() == [[3], [3]]
    assert sparse.nn.functional.max_pool3d(cloud, 4).values().tolist() == [[2]]
