import numpy as np
import pytest
from scipy import special

from paddle_backends import bell


@pytest.mark.parametrize(("dtype", "error", "in_the_tail"), [("float32", 4e-7, 2e-5), ("float64", 4e-15, 1e-11)])
@pytest.mark.parametrize(("name", "exact"), [("erf", special.erf), ("cdf", special.ndtr)])
def test_the_tables_keep_their_digits(name, exact, dtype, error, in_the_tail):
    ends = [np.nan, np.inf, -np.inf, 1e30, -1e30, 0.0, -0.0, 1e-30]
    for low, high, tolerance in [(-3, 10, error), (-1e-3, 1e-3, error), (-50, -3, in_the_tail)]:
        x = np.array([*ends, *np.random.default_rng(0).uniform(low, high, 5000)], dtype)
        with np.errstate(all="ignore"):
            found = bell.integral(name, x)
        expected = exact(x.astype("float64")).astype(dtype)
        np.testing.assert_allclose(found, expected, tolerance, 1e3 * np.finfo(dtype).tiny)
        assert found.dtype == dtype and np.array_equal(np.signbit(found[1:]), np.signbit(expected[1:]))
