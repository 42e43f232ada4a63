"""Routes that only large inputs take, against NumPy in double precision or against the portable forms."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle_backends.numpy_versions import ufunc_named

EDGES = [0.0, -0.0, np.inf, -np.inf, np.nan, 1e-30, -1e30]


def noise(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype("float32")


def expect(function, *arrays):
    with np.errstate(all="ignore"):
        return function(*arrays)


def with_gradients(function, *arrays):
    leaves = [paddle.to_tensor(array, stop_gradient=False) for array in arrays]
    out = function(*leaves)
    return [x.numpy() for x in (out, *paddle.grad(out, leaves, paddle.to_tensor(noise(*out.shape, seed=9))))]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_functions_of_one_operand(dtype):
    values = np.append(noise(20_000), EDGES).astype(dtype)[::-1].reshape(3, -1)
    x = paddle.to_tensor(values).T
    names = "exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh trunc"
    for name in [*names.split(), "isnan", "isinf", "isfinite"]:
        actual, expected = getattr(paddle, name)(x).numpy(), expect(ufunc_named(name), values.T.astype("float64"))
        assert actual.dtype == (bool if name.startswith("is") else dtype)
        np.testing.assert_allclose(actual, expected, rtol=1e-6, atol=1e-37, err_msg=name)


@pytest.mark.parametrize("dtype", ["float32", "int64"])
@pytest.mark.parametrize("name", ["equal", "not_equal", "less", "less_equal", "greater", "greater_equal"])
def test_comparisons(name, dtype):
    first, second = noise(200, 100).round().astype(dtype), noise(100, seed=1).round().astype(dtype)
    actual = getattr(paddle, name)(paddle.to_tensor(first), paddle.to_tensor(second))
    np.testing.assert_array_equal(actual.numpy(), getattr(np, name)(first, second), strict=True)


@pytest.mark.parametrize("edge", [1.0, *EDGES])
@pytest.mark.parametrize("side", [0, 1])
def test_floored_division_and_logaddexp(edge, side):
    operands = np.stack([noise(3000) * 50, noise(3000, seed=1)])
    operands[0, :99] = operands[1, :99] * np.arange(-49, 50)  # at and beside whole quotients
    operands[side, 100], operands[:, 101] = edge, edge
    x, y = paddle.to_tensor(operands)
    np.testing.assert_array_equal((x % y).numpy(), expect(np.remainder, *operands))
    np.testing.assert_array_equal((x // y).numpy(), expect(np.floor_divide, *operands))
    np.testing.assert_allclose(paddle.logaddexp(x, y).numpy(), expect(np.logaddexp, *operands), 1e-6, 2e-7)


@pytest.mark.parametrize("shape", [(50_003,), (70, 131), (9, 1024)])
def test_running_sums_never_fall_and_keep_an_infinity_in_its_place(shape):
    values = np.maximum(noise(*shape), 0)
    sums = paddle.to_tensor(values).cumsum(-1).numpy()
    np.testing.assert_allclose(sums, values.astype("float64").cumsum(-1), rtol=2e-5)
    assert (np.diff(sums) >= 0).all()
    values[..., 37] = np.inf
    np.testing.assert_allclose(paddle.to_tensor(values).cumsum(-1).numpy(), values.cumsum(-1), rtol=2e-5)


@pytest.mark.parametrize("axis", [None, 1, (0, 2)])
def test_long_products(axis):
    values = np.exp(noise(2, 5003, 1) / 100)
    np.testing.assert_allclose(paddle.to_tensor(values).prod(axis).numpy(), values.astype("float64").prod(axis), 1e-4)


def test_clip_passes_gradients_at_its_bounds_and_nowhere_outside():
    values = np.resize(np.float32([0.1, 0.7, np.nextafter(np.float32(0.7), 1), 0.5, *EDGES]), 20_003)
    _, grad = with_gradients(lambda x: x.clip(0.1, 0.7), values)
    np.testing.assert_array_equal(grad, np.where((values >= 0.1) & (values <= 0.7), noise(20_003, seed=9), 0))


def test_formulas_in_blocks():
    values = noise(600, 701).round(1)
    x, wide = paddle.to_tensor(values), values.astype("float64")
    np.testing.assert_allclose(paddle.scale(x.T, 3.0, 0.5).numpy(), wide.T * 3 + 0.5, atol=1e-6)
    np.testing.assert_allclose(F.silu(x).numpy(), wide / (1 + np.exp(-wide)), 1e-6)
    np.testing.assert_array_equal(paddle.heaviside(x, x[0]).numpy(), np.heaviside(values, values[0]), strict=True)
    np.testing.assert_array_equal(paddle.fmax(x, x[:, :1]).numpy(), np.fmax(values, values[:, :1]))


@pytest.mark.needs("half_types")
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_sums_of_half_types_in_blocks(axis):
    x = paddle.to_tensor(noise(2, 1100, 1001)).astype("float16").requires_grad_()
    wide = x.numpy().astype("float64")
    sums, backwards = x.cumsum(axis), np.flip(np.flip(wide, axis).cumsum(axis), axis)
    pairs = [(x.sum(axis), wide.sum(axis)), (x.mean(axis, True), wide.mean(axis, keepdims=True)), (x.sum(), wide.sum())]
    for actual, expected in [*pairs, (sums, wide.cumsum(axis)), (paddle.grad(sums, x, x.detach())[0], backwards)]:
        assert (actual.dtype, tuple(actual.shape)) == (paddle.float16, expected.shape)
        np.testing.assert_allclose(actual.numpy(), expected, 1e-3, 1e-3)


@pytest.mark.parametrize("shape", [(700, 90, 150), (150, 90, 700)])
def test_large_products_of_transposed_matrices(shape):
    first, second = noise(shape[1], shape[0]), noise(shape[2], shape[1], seed=1)
    actual = paddle.to_tensor(first).T @ paddle.to_tensor(second).T
    np.testing.assert_allclose(actual.numpy(), first.T.astype("float64") @ second.T, atol=1e-4)


def test_a_long_permutation_is_shuffled_at_both_ends():
    paddle.seed(0)
    order = paddle.randperm(20_000).numpy()
    np.testing.assert_array_equal(np.sort(order), np.arange(20_000), strict=True)
    assert all(9000 < part.mean() < 11_000 for part in np.split(order, 10))


def test_gather_tree_of_many_beams():
    ids, parents = np.random.default_rng(0).integers(0, 4, (2, 7, 80, 4))
    halves = [F.gather_tree(*paddle.to_tensor(half)).numpy() for half in np.split(np.stack([ids, parents]), 2, 2)]
    np.testing.assert_array_equal(F.gather_tree(*paddle.to_tensor([ids, parents])).numpy(), np.concatenate(halves, 1))


@pytest.mark.parametrize(
    ("function", "shapes"),
    [
        (lambda x, w, b: F.conv2d(x, w, b, 2, 1), [(2, 2, 70, 70), (3, 2, 3, 3), (3,)]),
        (lambda x, w: F.conv1d_transpose(x, w, stride=2), [(2, 1, 9000), (1, 2, 3)]),
        (lambda x: F.adaptive_max_pool2d(x.round(), [3, 2]) + F.adaptive_max_pool2d(x, [3, 2]), [(2, 9, 31, 33)]),
        (lambda x: F.fractional_max_pool3d(x, 2, None, 0.3, True)[0], [(2, 9, 11, 9, 13)]),
        (lambda x: F.adaptive_avg_pool2d(x, [3, 7]), [(2, 9, 31, 33)]),
        (lambda x: F.max_unpool2d(*F.max_pool2d(x, 2, return_mask=True), 2), [(2, 9, 64, 64)]),
        (lambda x, w, b: F.batch_norm(x, b.detach() * 0, b.detach() * 0, w, b, True), [(4, 9, 31, 33), (9,), (9,)]),
    ],
)
def test_image_ops_match_their_portable_forms(function, shapes):
    pytest.importorskip("array_api_strict")
    arrays = [noise(*shape, seed=seed) for seed, shape in enumerate(shapes)]
    with paddle.use_backend("strict"):
        expected = with_gradients(function, *arrays)
    for actual, wanted in zip(with_gradients(function, *arrays), expected, strict=True):
        np.testing.assert_allclose(actual, wanted, rtol=1e-4, atol=1e-5 * np.abs(wanted).max())


def test_gradients_of_many_slices_add_up_without_touching_a_shared_one():
    def function(x, y):
        inner = x * 2
        rows = sum(inner[row] * row for row in (0, 1, 1, 3)) + x[2] + x[2:, :].sum(0)
        return rows + (inner + y) + (x + y) + inner[1:2] + x[0]

    seed = noise(4, 3, seed=9)
    _, x_grad, y_grad = with_gradients(function, noise(4, 3), noise(4, 3))
    np.testing.assert_allclose(x_grad, 3 * seed + np.outer([1, 6, 2, 7], seed.sum(0)), rtol=1e-5)
    np.testing.assert_allclose(y_grad, 2 * seed)


@pytest.mark.needs("strided_views")
def test_parts_and_aliases_see_writes():
    z, x = paddle.to_tensor([1 + 2j, 3 + 4j]), paddle.zeros([2, 3])
    z.real()[0], z.imag()[1] = 9, 7
    x.split_with_sizes([1, 2], 1)[1].exp_()
    twin = z.detach()
    z.neg_()
    assert twin.tolist() == [-9 - 2j, -3 - 7j]
    assert x.tolist() == [[0, 1, 1]] * 2
