"""pytest inside Pyodide."""

import sys

import pytest

NOT_ON_PYPI = {"scipy", "ml_dtypes", "PIL"}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except ModuleNotFoundError as error:
        if (package := error.name.partition(".")[0]) not in NOT_ON_PYPI:
            raise
        pytest.skip(f"needs {package}")


def run(arguments):
    sys.modules["ctypes"] = None  # Pyodide has it, but nothing of ours may need it
    options = "-q", "-rfs", "--tb=short", "--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"
    return int(pytest.main([*options, *arguments], plugins=[sys.modules[__name__]]))
