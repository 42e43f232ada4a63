import pytest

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
    if current_backend().kernels:
        checks.check_kernels(case)


@pytest.mark.needs("half_types")
@for_cases(without=["random", "nohalf"], inputs="fpu")
def test_half_types(case):
    checks.check_half(case, "float16")
    checks.check_half(case, "bfloat16")


@for_cases(without=["creates"], inputs="fpucibt")
def test_follows_its_inputs(case):
    checks.check_follows_inputs(case, NumpyBackend())
