"""Every test runs on the backend that PADDLE_BACKEND names; nox runs the matrix."""

import os

import pytest

from harness.cases import table, table_names
from harness.old_numpy import add_strict_assertions
from paddle_adapter.core import current_backend
from paddle_adapter.core.selection import use_backend

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # some tests load ONNX Runtime themselves, and none may use the network


@pytest.fixture
def posing_gpu():
    """The current backend with its CPU posing as the place "gpu:0", where mixed precision takes effect."""
    b = current_backend()
    if not b.half_types:
        pytest.skip("the backend lacks half_types")

    class Posing(type(b)):
        def devices(self):
            return dict.fromkeys(["cpu", "gpu:0"], b.device)

    with use_backend(Posing("gpu:0")):
        yield


def pytest_addoption(parser):
    parser.addoption("--table", action="append", help="check only this table of cases; may be repeated")


def pytest_configure(config):
    add_strict_assertions()
    config.addinivalue_line("markers", "needs(capability): skip on a backend without half_types or strided_views")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        if not all(getattr(current_backend(), capability) for capability in marker.args):
            pytest.skip(f"the backend lacks {' or '.join(marker.args)}")


def pytest_generate_tests(metafunc):
    """A test that takes `case` gets each one that this backend can run and its `applies_to` accepts."""
    if "case" in metafunc.fixturenames:
        names = metafunc.config.getoption("table") or table_names()
        applies = getattr(metafunc.function, "applies_to", lambda case: True)
        capable = current_backend().half_types and current_backend().strided_views
        cases = [case for name in names for case in table(name) if capable or "nostrict" not in case.flags]
        metafunc.parametrize("case", list(filter(applies, cases)), ids=repr)
