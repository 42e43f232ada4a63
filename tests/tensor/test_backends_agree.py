"""Seeded property tests: NumPy and torch give the same result, or the same error."""

import operator

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import paddle

pytest.importorskip("torch")

quick = settings(max_examples=120, derandomize=True, database=None, deadline=None)
DTYPES = ["bool", "uint8", "int8", "int32", "int64", "float16", "float32", "float64", "complex64"]
dtypes = st.sampled_from(DTYPES)
shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=4)
OPERATORS = [operator.add, operator.sub, operator.mul, operator.truediv, operator.eq, operator.lt, paddle.maximum]


def values(shape, dtype="float32", seed=0):
    """Small integers, which every dtype holds and adds exactly."""
    return np.random.default_rng(seed).integers(0, 4, shape).astype(dtype)


def outcome(backend, function, inputs):
    with paddle.use_backend(backend):
        try:
            results = function(*map(paddle.to_tensor, inputs))
        except (ValueError, TypeError, IndexError, RuntimeError) as error:
            return type(error)
    return [result.numpy() for result in (results if isinstance(results, list | tuple) else [results])]


def agreed(function, *inputs):
    """The results on both backends, or None if both refuse in the same way."""
    first, second = (outcome(backend, function, inputs) for backend in ("numpy", "torch"))
    if isinstance(first, type) or isinstance(second, type):
        assert first is second
        return None
    for got, want in zip(first, second, strict=True):
        np.testing.assert_allclose(got, want, rtol=2e-3 if got.dtype == "float16" else 1e-5, strict=True)
    return first


@quick
@given(shapes, shapes)
def test_broadcasting(first, second):
    x, y = values(first), values(second, seed=1)
    results = agreed(lambda x, y: [x + y, paddle.where(x > 1, x, y), *paddle.broadcast_tensors([x, y])], x, y)
    try:
        expected = [x + y, np.where(x > 1, x, y), *np.broadcast_arrays(x, y)]
    except ValueError:
        assert results is None
    else:
        for got, want in zip(results, expected):
            np.testing.assert_array_equal(got, want, strict=True)


@quick
@given(st.sampled_from(OPERATORS), dtypes, dtypes, st.sampled_from([(), (3,)]), st.sampled_from([(), (3,)]))
def test_promotion_of_tensors(function, first, second, first_shape, second_shape):
    agreed(function, values(first_shape, first), np.ones(second_shape, second))


@quick
@given(st.sampled_from(OPERATORS[:-1]), dtypes, st.sampled_from([True, 3, -2, 2.5, 1j]))
def test_promotion_with_numbers(function, dtype, number):
    agreed(lambda x: [function(x, number), function(number, x)], np.ones(3, dtype))


@st.composite
def subscripts(draw):
    """A shape, and a key that may or may not fit it."""
    shape = draw(arrays.array_shapes(min_dims=1, max_dims=4, min_side=1, max_side=4))
    bounds = st.none() | st.integers(-6, 6)
    key = []
    for size in shape[: draw(st.integers(0, len(shape)))]:
        positions = st.integers(-size, size - 1)
        item = st.one_of(
            st.integers(-size, size),
            st.builds(slice, bounds, bounds, st.sampled_from([None, 1, 2, -1, -3])),
            arrays.arrays("int64", st.sampled_from([(1,), (2,), (2, 1), (3,)]), elements=positions),
            arrays.arrays("bool", size),
        )
        key += [draw(item), *[None] * (draw(st.integers(0, 4)) == 4)]
    return shape, tuple(key)


def with_tensors(key):
    return tuple(paddle.to_tensor(item) if isinstance(item, np.ndarray) else item for item in key)


def by_numpy(x, key):
    """Paddle applies integers first, where NumPy counts them among the index arrays."""
    first = tuple(item if isinstance(item, int) else slice(None) for item in key if item is not None)
    return x[(*first, ...)][tuple(item for item in key if not isinstance(item, int))]


@quick
@given(subscripts())
def test_reading_and_writing_subscripts(subscript):
    shape, key = subscript
    x = np.arange(np.prod(shape), dtype="float32").reshape(shape)

    def use(x):
        index = with_tensors(key)
        x.stop_gradient = False
        part = x[index]
        plain, tracked = x.detach().clone(), x.clone()
        plain[index], tracked[index] = -1 - part.detach(), -1 - part
        return part, *paddle.grad(part, x), plain, tracked

    results = agreed(use, x)
    try:
        part = by_numpy(x, key)
    except IndexError:
        assert results is None
        return
    counts = np.bincount(part.astype(int).ravel(), minlength=x.size).reshape(shape).astype("float32")
    written = np.where(counts > 0, -1 - x, x)
    for got, want in zip(results, [part, counts, written, written]):
        np.testing.assert_array_equal(got, want, strict=True)


@quick
@given(
    st.sampled_from(["sum", "mean", "prod", "max", "amin", "any", "argmax", "argmin", "logsumexp"]),
    shapes,
    st.sampled_from(DTYPES[:-1]),
    st.none() | st.integers(-3, 3) | st.lists(st.integers(-2, 2), max_size=2),
    st.booleans(),
)
def test_reductions(name, shape, dtype, axis, keepdim):
    agreed(lambda x: getattr(paddle, name)(x, axis=axis, keepdim=keepdim), values(shape, dtype))
