"""Sizes at which the NumPy backend leaves NumPy's own loops."""

import math
import tracemalloc

import numpy as np
import pytest

import paddle


def noise(*shape):
    return np.random.default_rng(0).standard_normal(shape).astype("float32")


@pytest.mark.parametrize("name", ["sum", "mean", "max", "min", "any", "all", "count_nonzero"])
@pytest.mark.parametrize(
    ("shape", "axis"),
    [
        ((1_100_003,), None),
        ((3, 5001), 1),
        ((5001, 3), 1),
        ((5001, 3), 0),
        ((1031, 1033), 0),
        ((1031, 1033), 1),
        ((5, 131, 1, 7), (0, 2, 3)),
        ((4, 300, 1000), (1,)),
        ((2000, 1), 1),
    ],
)
def test_reductions_match_double_precision(name, shape, axis):
    values = noise(*shape) > 2 if name in ("any", "all", "count_nonzero") else noise(*shape) + 1
    wide = values if values.dtype == bool else values.astype("float64")
    x = paddle.to_tensor(values)
    expected = getattr(np, name)(wide, axis)
    np.testing.assert_allclose(getattr(x, name)(axis).numpy(), expected, rtol=2e-6, atol=2e-6, strict=False)
    order = list(range(len(shape)))[::-1]
    mirrored = None if axis is None else [-1 - one for one in np.atleast_1d(axis).tolist()]
    actual = getattr(x.transpose(order), name)(mirrored, keepdim=True).numpy()
    assert actual.shape == getattr(np, name)(wide, axis, keepdims=True).T.shape
    np.testing.assert_allclose(actual.T.reshape(np.shape(expected)), expected, rtol=2e-6, atol=2e-6)


def skip_strict():
    if paddle.get_backend() == "strict":
        pytest.skip("the strict backend has only NumPy's plain loops")


@pytest.mark.parametrize(("shape", "axis"), [((1_000_000, 2), 0), ((2, 1_000_000), 1), ((5000, 300), 0)])
def test_long_sums_do_not_drift(shape, axis):
    skip_strict()
    x = paddle.to_tensor(np.full(shape, 0.1, "float32"))
    total = shape[axis] * float(np.float32(0.1))
    np.testing.assert_allclose(x.sum(axis).numpy(), total, rtol=3e-6)
    np.testing.assert_allclose(x.cumsum(axis).numpy().take(-1, axis), total, rtol=3e-6)


@pytest.mark.parametrize("shape", [(3, 40, 300), (300, 400, 2)])
def test_scans_match_numpy(shape):
    values = noise(*shape)
    x, wide = paddle.to_tensor(values), values.astype("float64")
    np.testing.assert_allclose(x.cumsum(1).numpy(), wide.cumsum(1), atol=1e-4)
    np.testing.assert_allclose(x.logcumsumexp(1).numpy(), np.logaddexp.accumulate(wide, 1), atol=1e-5)
    np.testing.assert_array_equal(x.cummax(1)[0].numpy(), np.maximum.accumulate(values, 1))


def test_nan_survives_a_large_reduction():
    values = noise(3000, 5)
    values[1234, 2] = np.nan
    for axis in (0, 1, None):
        np.testing.assert_array_equal(paddle.to_tensor(values).max(axis).numpy(), values.max(axis))


def test_erf_is_accurate_in_single_precision():
    ends = [0, 1e-30, 1e30, np.inf, -np.inf, np.nan]
    values = np.concatenate([np.linspace(-6, 6, 4001), ends]).astype("float32")
    expected = [math.erf(value) for value in values]
    np.testing.assert_allclose(paddle.erf(paddle.to_tensor(values)).numpy(), expected, rtol=5e-7)


def test_where_keeps_special_values():
    values = np.resize(np.float32([np.nan, -0.0, np.inf, 1, -2]), (100, 101))
    mask = noise(100, 101) > 0
    for other in (0, -0.0, 2.5, noise(101)):
        operand = paddle.to_tensor(other) if isinstance(other, np.ndarray) else other
        actual = paddle.where(paddle.to_tensor(mask), paddle.to_tensor(values), operand).numpy()
        assert actual.tobytes() == np.where(mask, values, other).tobytes()


@pytest.mark.needs("half_types")
def test_half_comparison_makes_no_single_precision_copy():
    with paddle.use_backend("numpy"):
        x = paddle.zeros([1 << 24], "float16")
        x[-1] = 1
        tracemalloc.start()
        try:
            answers = bool(paddle.equal(x, 1).any()), bool(x.any()), bool(x.all())
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert answers == (True, True, False)
    assert peak < 4 << 24


def test_variance_of_one_value_warns():
    with pytest.warns(UserWarning, match="Degrees of freedom"):
        assert math.isnan(paddle.var(paddle.to_tensor([1.0])).item())


def test_large_update_in_place():
    values = noise(1100, 1000)
    x = paddle.to_tensor(values)
    x.add_(paddle.to_tensor(values)).scale_(0.25).multiply_(x)
    np.testing.assert_array_equal(x.numpy(), (values / 2) ** 2)


@pytest.mark.parametrize("shape", [(300_000, 4), (500, 300, 4)])
def test_arithmetic_on_short_rows(shape):
    boxes = np.random.default_rng(0).standard_normal(shape)
    x = paddle.to_tensor(boxes)
    np.testing.assert_array_equal((x[..., 2:] - x[..., :2]).numpy(), boxes[..., 2:] - boxes[..., :2])
    np.testing.assert_array_equal((x > x[0]).numpy(), boxes > boxes[0])
    np.testing.assert_array_equal((x * x[..., :1]).numpy(), boxes * boxes[..., :1])


@pytest.mark.parametrize("largest", [True, False])
@pytest.mark.parametrize("odd", [0, np.nan, np.inf, -np.inf])
def test_the_first_few_of_long_rows_keep_ties_in_order(odd, largest):
    values = noise(200, 200).round()
    values[7, 2:] = odd
    keys = np.nan_to_num(values.astype("float64"), nan=1e30, posinf=1e20, neginf=-1e20)
    expected = np.argsort(-keys if largest else keys, 1, "stable")[:, :4]
    np.testing.assert_array_equal(paddle.to_tensor(values).topk(4, 1, largest)[1].numpy(), expected)


def test_large_copies_casts_and_fills():
    values = noise(1031, 1033).T * 9
    x = paddle.to_tensor(values)
    assert x.is_contiguous() and not np.shares_memory(x.numpy(), x.numpy())
    assert np.array_equal(x.numpy(), values)
    assert np.array_equal(paddle.to_tensor(x.numpy() > 0).numpy(), values > 0)
    assert np.array_equal(x.T.astype("int32").numpy(), values.T.astype("int32"))
    assert np.array_equal(paddle.nn.functional.pad(x, [1, 2, 3, 4]).numpy(), np.pad(values, [(1, 2), (3, 4)]))
    assert np.array_equal(x.triu(-200).numpy(), np.triu(values, -200))
    assert np.array_equal(x.tril(5).numpy(), np.tril(values, 5))
    assert (paddle.full(x.shape, 2.5).numpy() == 2.5).all()
    assert np.array_equal(paddle.arange(5, -4_000_000, -3).numpy(), np.arange(5, -4_000_000, -3))
    assert np.array_equal(paddle.linspace(0, 2, 2**20 + 1).numpy(), np.linspace(0, 2, 2**20 + 1))


@pytest.mark.parametrize(("dtype", "end"), [("float32", 3e38), ("float64", 1.7e308)])
def test_a_histogram_spans_the_whole_range_of_its_dtype(dtype, end):
    assert paddle.histogram(paddle.to_tensor([end, -end, 1, -end / 4], dtype), 4).tolist() == [1, 1, 1, 1]
