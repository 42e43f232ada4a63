"""Large arrays with short rows, or worked along an inner axis, take routes of their own."""

import numpy as np
import paddle.nn.functional as F
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from scipy import special

import paddle

pytestmark = pytest.mark.filterwarnings("error")

SHAPES = [(90000, 3), (9000, 31), (30, 40, 5, 48), (3, 255, 400), (2, 1500, 7, 13), (40, 130, 3, 20)]
ALONG = [(shape, axis) for shape in SHAPES for axis in range(len(shape))]


def sample(shape, dtype="float32", spoilt=False):
    """Small whole numbers, so that there are ties and sums are exact."""
    rng = np.random.default_rng(0)
    values = rng.integers(-9, 10, shape).astype(dtype)
    if spoilt:
        values.flat[rng.integers(0, values.size, 300)] = np.tile([np.nan, np.inf, -np.inf], 100)
    return values


@pytest.mark.parametrize(("dtype", "spoilt"), [("float32", False), ("float64", True), ("int64", False)])
@pytest.mark.parametrize(("shape", "axis"), ALONG)
def test_scans_and_reductions(shape, axis, dtype, spoilt):
    values = sample(shape, dtype, spoilt)
    signs = np.where(values < 0, -1, 1).astype(dtype)
    with np.errstate(all="ignore"):
        expected = {name: getattr(values, name)(axis) for name in ("cumsum", "sum", "max", "min")}
    expected["argmax"] = np.nan_to_num(values, nan=-np.inf, neginf=-np.inf).argmax(axis)
    expected["argmin"] = np.nan_to_num(values, nan=np.inf, posinf=np.inf).argmin(axis)
    x = paddle.to_tensor(values, dtype)
    for name, result in expected.items():
        if not (spoilt and paddle.get_backend() == "strict"):  # NumPy warns beneath it
            np.testing.assert_array_equal(getattr(x, name)(axis).numpy(), result, name, strict=True)
    np.testing.assert_array_equal(paddle.to_tensor(signs, dtype).cumprod(axis).numpy(), signs.cumprod(axis))


def test_argmax_of_a_view_keeps_its_axis():
    values = sample((50, 60, 100))
    found = paddle.to_tensor(values).transpose([2, 0, 1]).argmax(1, keepdim=True)
    np.testing.assert_array_equal(found.numpy(), values.transpose(2, 0, 1).argmax(1, keepdims=True), strict=True)


@pytest.mark.parametrize("shape", [(9000, 3), (40, 50, 15)])
def test_softmax_of_short_rows(shape):
    values, seed = sample(shape) * 20, np.random.default_rng(1).standard_normal(shape, "float32")
    x, shares = paddle.to_tensor(values, stop_gradient=False), special.softmax(values, -1)
    expected = {
        F.softmax: (shares, shares * (seed - (seed * shares).sum(-1, keepdims=True))),
        F.log_softmax: (special.log_softmax(values, -1), seed - shares * seed.sum(-1, keepdims=True)),
    }
    for function, (result, slope) in expected.items():
        np.testing.assert_allclose((out := function(x)).numpy(), result, 1e-5, 1e-5)
        np.testing.assert_allclose(paddle.grad(out, x, paddle.to_tensor(seed))[0].numpy(), slope, atol=1e-5)


@pytest.mark.parametrize(
    ("shape", "kernel", "stride", "padding"),
    [
        ((2, 40, 70, 60), (5, 3), 1, 1),
        ((3, 9, 41, 40), (3, 3), 2, 1),
        ((3, 9, 41, 40), (2, 2), 2, 0),
        ((4, 16, 20, 20), (13, 13), 1, 6),
        ((2, 4, 11, 12, 20), (3, 2, 4), 2, 1),
    ],
)
def test_max_pooling_one_axis_at_a_time(shape, kernel, stride, padding):
    values, axes = np.random.default_rng(0).standard_normal(shape, "float32"), tuple(range(2, len(shape)))
    padded = np.pad(values, [(0, 0), (0, 0), *[(padding, padding)] * len(axes)], constant_values=-np.inf)
    windows = sliding_window_view(padded, kernel, axes)[:, :, *[slice(None, None, stride)] * len(axes)]
    out = getattr(F, f"max_pool{len(axes)}d")(paddle.to_tensor(values), kernel, stride, padding)
    np.testing.assert_array_equal(out.numpy(), windows.max(tuple(range(-len(axes), 0))), strict=True)


@pytest.mark.parametrize("size", [16, 17, 95])
def test_solvers_on_tiny_and_larger_matrices(size):
    rng = np.random.default_rng(0)
    root, sides = rng.standard_normal((size, size)), rng.standard_normal((size, 3))
    matrix = root @ root.T / size + np.eye(size)
    x, y = paddle.to_tensor(matrix, "float64"), paddle.to_tensor(sides, "float64")
    np.testing.assert_allclose(paddle.linalg.solve(x, y).numpy(), np.linalg.solve(matrix, sides), atol=1e-10)
    for name in ("inv", "cholesky", "det", "slogdet"):
        np.testing.assert_allclose(
            getattr(paddle.linalg, name)(x).numpy(), getattr(np.linalg, name)(matrix), atol=1e-10
        )
