"""float16 tensors of more than 2^31 elements. This needs about 11 GiB; `nox -s large` runs it."""

import os
import sys

import numpy as np
import pytest

import paddle

pytestmark = [
    pytest.mark.skipif(os.environ.get("PADDLE_ADAPTER_LARGE_TESTS") != "1", reason="set PADDLE_ADAPTER_LARGE_TESTS=1"),
    pytest.mark.needs("half_types"),
]

ROWS = 3700
SHAPE = [ROWS, 4, 384, 384]
BYTES = 2 * int(np.prod(SHAPE))
# The first row, the one that holds element 2^31, and the last.
PROBES = [0, min(2**31 // (4 * 384 * 384), ROWS - 1), ROWS - 1]


def peak_bytes():
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def probed(x):
    return np.stack([x[row].numpy() for row in PROBES])


def test_broadcast_subtract_split_and_compare():
    paddle.seed(0)
    paddle.rand([1], "float16")  # loads the backend
    start = peak_bytes()

    def assert_peak(tensors):
        """No more than this many whole tensors were ever held. A float32 twin would add two, or one for a half."""
        assert (peak_bytes() - start) / BYTES < tensors + 0.2

    a = paddle.rand(SHAPE, "float16")
    assert_peak(1)
    b = paddle.rand([ROWS, 1, 384, 384], "float16")
    for row in probed(a):
        assert 0 <= row.min() < row.max() < 1 and row.mean(dtype="float64") == pytest.approx(0.5, abs=0.01)

    difference = paddle.subtract(a, b)
    assert_peak(2.25)
    expected = probed(a) - probed(b)
    assert (difference.shape, difference.dtype) == (SHAPE, paddle.float16)
    np.testing.assert_array_equal(probed(difference), expected, strict=True)

    del b
    same = paddle.equal(difference, a)
    assert_peak(2.5)
    np.testing.assert_array_equal(probed(same), expected == probed(a), strict=True)
    del a
    same[...] = False
    assert not paddle.any(same, [0, 1, 2, 3])
    same[-1, -1, -1, -1] = True
    assert paddle.any(same, [0, 1, 2, 3])
    del same

    first, second = paddle.split(difference, 2, axis=1)
    np.testing.assert_array_equal(probed(first), expected[:, :2], strict=True)
    np.testing.assert_array_equal(probed(second), expected[:, 2:], strict=True)
    assert paddle.all(paddle.equal(second, difference[:, 2:]))
    assert_peak(2.5)
