import pytest

import paddle
from harness import checks
from harness.cases import for_cases
from paddle_adapter.core import current_backend
from paddle_backends.numpy import NumpyBackend


def test_result(case):
    if case.error:
        checks.check_error(case)
    else:
        checks.check_values(case)


@for_cases(without=["random", "nograd"], inputs="fpuc")
def test_gradients(case):
    checks.check_gradients(case, order=1 if "first" in case.flags else 2)
    if current_backend().routes:
        checks.check_kernels(case)


@pytest.mark.needs("half_types")
@for_cases(without=["random", "nohalf"], inputs="fpu")
def test_half_types(case):
    checks.check_half(case, "float16")
    checks.check_half(case, "bfloat16")


@for_cases(without=["creates"], inputs="fpucibt")
def test_follows_its_inputs(case):
    checks.check_follows_inputs(case, NumpyBackend())


@pytest.mark.skipif(len(current_backend().devices()) < 2, reason="the backend has one device")
@for_cases(without=["eager"])
def test_on_another_device(case):
    """array-api-strict's extra device stands in for a GPU: it refuses to mix with the CPU or to reach NumPy."""
    if "cpu" in case.source:
        pytest.skip("it asks for the CPU")
    with paddle.use_backend(current_backend().on(list(current_backend().devices())[1])):
        checks.check_stays_on_device(case)
