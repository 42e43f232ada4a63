"""Every function of the namespace gives what array-api-strict gives."""

import inspect
import os
from operator import attrgetter

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import paddle
from array_api.strategies import CALLS, Draws, Dtype

strict = pytest.importorskip("array_api_strict")
xp = paddle.to_tensor(0).__array_namespace__()
EXAMPLES = int(os.environ.get("PADDLE_ADAPTER_EXAMPLES", 6))
DTYPES = {dtype: name for one in (xp, strict) for name, dtype in one.__array_namespace_info__().dtypes().items()}


def given_to(namespace, value):
    if isinstance(value, list) and value and isinstance(value[0], np.ndarray):
        return [given_to(namespace, item) for item in value]
    if isinstance(value, np.ndarray):
        return namespace.asarray(value)
    return getattr(namespace, value) if isinstance(value, Dtype) else value


def plain(name, result):
    """As nested lists of ndarrays and Python's values, without what the standard leaves open."""
    if hasattr(result, "bits"):
        return [getattr(result, field, None) for field in ("bits", "eps", "max", "min")] + [DTYPES[result.dtype]]
    if isinstance(result, tuple):
        return [getattr(result, "_fields", None), *[plain(name, item) for item in result]]
    if not hasattr(result, "__dlpack__"):
        return DTYPES.get(result, result)
    values = np.from_dlpack(result) if not isinstance(result, paddle.Tensor) else result.numpy()
    if name.startswith("empty"):
        return np.zeros_like(values)
    if name in ("linalg.eig", "linalg.eigvals"):
        return np.sort(abs(values), -1)
    if name in ("linalg.eigh", "linalg.qr", "linalg.svd"):
        return abs(values)
    return np.sort(values) if name == "unique_values" else values


def assert_same(ours, theirs):
    if isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(theirs, np.ndarray):
        assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
        np.testing.assert_allclose(ours, theirs, rtol=2e-5, atol=2e-5)
    else:
        assert ours == theirs


@pytest.fixture(autouse=True, scope="module")
def in_float64():
    """It is array-api-strict's default."""
    paddle.set_default_dtype("float64")
    yield
    paddle.set_default_dtype("float32")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", CALLS)
@settings(
    max_examples=EXAMPLES, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(st.data())
def test_function(name, data):
    (args, kwargs), results = CALLS[name](Draws(data)), []
    for namespace in (strict, xp):
        keywords = {key: given_to(namespace, value) for key, value in kwargs.items()}
        results.append(plain(name, attrgetter(name)(namespace)(*[given_to(namespace, x) for x in args], **keywords)))
    assert_same(results[1], results[0])


def test_no_name_is_missing_or_untested():
    for prefix, ours, theirs in [("", xp, strict), ("linalg.", xp.linalg, strict.linalg), ("fft.", xp.fft, strict.fft)]:
        names = [
            name for name in theirs.__all__ if "strict" not in name.lower() and name not in ("__version__", "Device")
        ]
        assert [name for name in names if not hasattr(ours, name)] == []
        functions = {prefix + name for name in names if inspect.isfunction(getattr(theirs, name))}
        assert functions - CALLS.keys() <= {"__array_namespace_info__"}
