"""Libraries that follow the standard, and NumPy's own functions, compute on Tensors."""

from pathlib import Path

import array_api_extra as xpx
import numpy as np
import pytest
import scipy.special
from numpy.testing import assert_allclose

import paddle
from harness.scripts import run_python

A = np.array([[0.5, 0.25, 0.75], [0.125, 0.625, 0.375]], "float32")
xp = paddle.to_tensor(A).__array_namespace__()
needs_the_standard = pytest.mark.skipif(np.__version__ < "2", reason="these libraries need NumPy 2 for the standard")


@needs_the_standard
@pytest.mark.skipif(paddle.get_backend() != "numpy", reason="it is slow to start")
def test_the_example():
    pytest.importorskip("sklearn", "1.7")
    assert run_python(Path(__file__).parents[2] / "docs" / "examples" / "standard.py").splitlines() == [
        "the gradient of logsumexp is softmax: True",
        "the gradient of the skew: [0.442, -0.663, 0.221]",
        "the model holds a Tensor",
        "accuracy: 0.91",
    ]


def test_gradients_flow_through_a_library():
    x = paddle.to_tensor(A, stop_gradient=False)
    covariance = xpx.cov(x)
    assert_allclose(covariance.numpy(), np.cov(A), rtol=1e-5)
    xp.linalg.trace(covariance).backward()
    assert_allclose(x.grad.numpy(), A - A.mean(1, keepdims=True), atol=1e-6)


def test_asarray_keeps_a_history_and_says_when_it_must_copy():
    x = paddle.to_tensor(2.0, stop_gradient=False)
    assert xp.asarray(x) is x
    xp.sum(xp.asarray([[x, 1], [x * x, 0]], dtype=xp.float64)).backward()
    assert x.grad.item() == 5
    with pytest.raises(ValueError, match="copy=False"):
        xp.asarray(x, dtype=xp.float64, copy=False)


def test_wide_unsigned_integers_are_converted_or_refused():
    assert xp.asarray(np.array([300], "uint16"), dtype=xp.int32).tolist() == [300]
    for make in (lambda: xp.asarray(np.array([300], "uint16")), lambda: xp.zeros(2, dtype=xp.uint32)):
        with pytest.raises(NotImplementedError, match="only unsigned dtype is uint8"):
            make()


def test_the_tensor_as_an_array_of_the_standard():
    x, info = paddle.to_tensor(A), xp.__array_namespace_info__()
    assert {x.shape, (2, 3)} == {(2, 3)}
    assert x.to_device(info.default_device()).device == x.device in info.devices()
    assert (info.default_dtypes()["real floating"], info.capabilities()["boolean indexing"]) == (x.dtype, True)
    assert xp.diff(x[0], 2).tolist() == [0.75] and xp.where(x[0] > 0.3)[0].tolist() == [0, 2]
    assert xp.isin(x[0], 0.25, invert=True).tolist() == [True, False, True]
    with pytest.raises(ValueError, match="not '2099"):
        x.__array_namespace__(api_version="2099.12")


@pytest.mark.parametrize(
    "name", ["digamma", "erf", "erfinv", "expit", "gammaln", "i0", "i0e", "i1", "i1e", "log_expit", "logit", "psi"]
)
def test_special_functions(name):
    result = getattr(xp.special, name)(paddle.to_tensor(A, stop_gradient=False))
    assert_allclose(result.numpy(), getattr(scipy.special, name)(A), rtol=1e-5, atol=1e-6)
    assert not result.stop_gradient


@pytest.mark.parametrize(
    "call",
    [np.std, np.var, np.real, np.isreal, np.ravel, np.nonzero, np.median, lambda x: np.sum(x, axis=1, keepdims=True)],
)
def test_numpys_functions_give_what_they_do_for_an_array(call):
    result = call(paddle.to_tensor(A, stop_gradient=False))
    assert type(result) is type(call(A)) and (not isinstance(result, np.ndarray) or result.flags.writeable)
    assert_allclose(result, call(A), rtol=1e-6)


def test_those_that_give_a_tensor_in_paddle_keep_its_history():
    x = paddle.to_tensor(A, stop_gradient=False)
    np.sum(np.squeeze(x)).backward()
    assert x.grad.tolist() == np.ones_like(A).tolist()


@pytest.mark.parametrize(
    "write", [lambda x: np.copyto(x, 1), lambda x: np.fill_diagonal(x, 1), lambda x: np.dot(A, np.eye(3, dtype="f"), x)]
)
def test_a_write_by_numpy_is_refused_rather_than_lost(write):
    with pytest.raises(ValueError, match=r"read-only|not acceptable"):
        write(paddle.to_tensor(A))
