"""Lets the tests' own assertions run on NumPy 1, whose `np.testing` lacks `strict=`."""

import numpy as np
import pytest

from paddle_backends.numpy_versions import IS_NUMPY_1

needs_numpy_2 = pytest.mark.skipif(IS_NUMPY_1, reason="the test itself calls what NumPy 2 added")


def _with_strict(assertion):
    def check(actual, expected, *arguments, strict=False, **options):
        __tracebackhide__ = True
        if strict:
            got, want = np.asarray(actual), np.asarray(expected)
            assert (got.shape, got.dtype) == (want.shape, want.dtype)
        assertion(actual, expected, *arguments, **options)

    return check


def add_strict_assertions():
    if IS_NUMPY_1:
        np.testing.assert_allclose = _with_strict(np.testing.assert_allclose)
        np.testing.assert_array_equal = _with_strict(np.testing.assert_array_equal)
