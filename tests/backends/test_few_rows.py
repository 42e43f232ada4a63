"""A few rows times a large matrix, which both backends take by routes of their own."""

import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.skipif(paddle.get_backend() not in ("numpy", "torch"), reason="the backend has no routes")

ROUNDING = {"float32": 2**-20, "bfloat16": 2**-8, "float16": 2**-11}


def exact(x):
    return x.astype("float64").numpy()


@pytest.mark.parametrize("dtype", ROUNDING)
@pytest.mark.parametrize(("inner", "columns"), [(600, 512), (130, 2053), (70, 4200)])
def test_sums_are_rounded_once(dtype, inner, columns):
    paddle.seed(0)
    weight = paddle.randn([inner, columns]).astype(dtype)
    flipped = weight.t().contiguous()
    for leading in ([], [1, 1], [2], [3, 1], [2, 7]):
        x = paddle.randn([*leading, inner]).astype(dtype)
        for found in (paddle.nn.functional.linear(x, weight), paddle.matmul(x, flipped, transpose_y=True)):
            assert found.dtype == weight.dtype
            np.testing.assert_allclose(exact(found), exact(x) @ exact(weight), ROUNDING[dtype], 2e-4, strict=True)


@pytest.mark.parametrize("dtype", ROUNDING)
def test_a_changed_weight_counts_even_against_zero(dtype):
    x, weight = paddle.zeros([1, 600], dtype), paddle.ones([600, 512], dtype)
    assert not exact(x @ weight).any()
    weight[5, 300] = np.inf
    assert np.flatnonzero(np.isnan(exact(x @ weight))).tolist() == [300]


@pytest.mark.parametrize("dtype", ROUNDING)
@pytest.mark.parametrize("width", [300, 1200])
def test_a_mismatch_is_named(dtype, width):
    with pytest.raises(ValueError, match="cannot multiply shapes"):
        paddle.ones([2, width], dtype) @ paddle.ones([600, 512], dtype)
