"""Tensors made from positions, at sizes and offsets that the tables do not reach."""

import numpy as np
import pytest
import scipy.signal.windows

import paddle


@pytest.mark.parametrize("bounds", [(0, 100_001, 1), (2**40, 2**40 - 700_000, -7), (-5, 8192 * 9 - 5, 1)])
def test_arange(bounds):
    np.testing.assert_array_equal(paddle.arange(*bounds).numpy(), np.arange(*bounds), strict=True)


@pytest.mark.parametrize("shape", [(40, 9), (9, 40), (0, 3), (3, 0)])
@pytest.mark.parametrize("name", ["tril_indices", "triu_indices"])
def test_triangle_positions(name, shape):
    for offset in (-50, -9, -1, 0, 1, 9, 50):
        expected = np.stack(getattr(np, name)(shape[0], offset, shape[1]))
        np.testing.assert_array_equal(getattr(paddle, name)(*shape, offset).numpy(), expected, strict=True)


@pytest.mark.parametrize("length", [2, 49, 50, 10_007])
@pytest.mark.parametrize("name", ["hann", "hamming", "blackman"])
def test_sums_of_cosines(name, length):
    for periodic in (True, False):
        window = getattr(paddle, f"{name}_window")(length, periodic, dtype="float64")
        expected = getattr(scipy.signal.windows, name)(length, not periodic)
        np.testing.assert_allclose(window.numpy(), expected, rtol=0, atol=2e-15)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", [(14, 3), (12, 3), (3, 7), (2, 0)])
def test_filling_a_diagonal_off_the_tape_matches_filling_it_on_it(shape, wrap):
    for offset in (-4, -1, 0, 2):
        plain, tracked = paddle.ones(shape[::-1]).T, paddle.ones(shape, requires_grad=True).clone()
        for x in (plain, tracked):
            x.fill_diagonal_(7, offset, wrap)
        np.testing.assert_array_equal(plain.numpy(), tracked.numpy())
