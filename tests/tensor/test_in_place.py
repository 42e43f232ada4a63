"""In-place elementwise ops that write straight into their target."""

import numpy as np
import pytest

import paddle

F = paddle.nn.functional
UNARY = "abs ceil erf exp floor log neg reciprocal rsqrt sigmoid sqrt square tanh trunc"
CALLS = [
    *[(name, ()) for name in UNARY.split()],
    *[("clip", bounds) for bounds in [(-0.5, 0.25), (0.1,), (None, 1)]],
    *[("scale", settings) for settings in [(3.0,), (0.5, 2.0), (0.5, 2.0, False), (2.0, 1.0, True, "relu")]],
    *[(name, ()) for name in ["elu", "hardtanh", "relu", "thresholded_relu"]],
    *[("leaky_relu", (slope,)) for slope in [0.2, 3.0]],
]
VIEWS = {"whole": lambda x: x, "rows": lambda x: x[1:], "columns": lambda x: x[:, ::2], "transposed": lambda x: x.T}


def values(rows, dtype="float32"):
    array = np.random.default_rng(0).standard_normal((rows, 700)) * 3
    array[-1, :4] = [np.nan, np.inf, -np.inf, -0.0] if dtype[0] == "f" else 0
    return array.astype(dtype)


@pytest.mark.parametrize("rows", [2, 800])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(("name", "arguments"), CALLS)
def test_the_twin_gives_the_values_of_its_op(name, arguments, dtype, rows):
    home = paddle if hasattr(paddle, f"{name}_") else F
    x = paddle.to_tensor(values(rows, dtype))
    expected, alias = getattr(home, name)(x, *arguments).numpy(), x.detach()
    assert getattr(home, f"{name}_")(x, *arguments) is x
    np.testing.assert_allclose(x.numpy(), expected, rtol=2e-6, atol=1e-7)
    np.testing.assert_array_equal(alias.numpy(), x.numpy())


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_a_view_changes_only_its_own_elements(view):
    expected = values(1600, "int64")
    x = paddle.to_tensor(expected)
    view(x).bitwise_not_()
    np.invert(view(expected), view(expected))
    np.testing.assert_array_equal(x.numpy(), expected)


@pytest.mark.needs("strided_views")
def test_a_large_target_keeps_its_memory():
    x = paddle.to_tensor(values(800))
    before = x._array
    assert F.relu_(x)._array is before


def test_a_refused_call_leaves_the_target_alone():
    x = paddle.to_tensor(values(800))
    with pytest.raises(NotImplementedError, match="swirl"):
        x.scale_(2.0, act="swirl")
    with pytest.raises(ValueError, match="greater than or equal"):
        x.clip_(1, 0)
    np.testing.assert_array_equal(x.numpy(), values(800))


def test_a_gradient_that_saved_the_old_values_refuses_to_run():
    weight, x = paddle.ones([1], requires_grad=True), paddle.to_tensor(values(800))
    loss = (weight * x).sum()
    x.neg_()
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_reshaping_in_place_again_and_again_keeps_nothing():
    x = paddle.arange(6)
    for _ in range(100):
        x.unsqueeze_(0).reshape_([2, 3]).transpose_([1, 0]).transpose_([1, 0]).flatten_()
    assert x.tolist() == list(range(6))
    assert x._origin is None
