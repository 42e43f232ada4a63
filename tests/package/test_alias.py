import importlib
import pkgutil
import re
import sys

import pytest

import paddle
import paddle_adapter
from harness.scripts import run_python, run_source
from paddle_adapter._imports import MISSING, written
from paddle_adapter._imports.paths import INNER_PATHS
from paddle_adapter.core.unsupported_names import UNSUPPORTED


@pytest.mark.parametrize("path", ["nn", "nn.functional", "nn.layer.activation", "static", "linalg", "base.core"])
def test_each_path_is_the_same_module(path):
    assert importlib.import_module(f"paddle.{path}") is importlib.import_module(f"paddle_adapter.{path}")


def test_the_top_level():
    assert paddle is paddle_adapter is sys.modules["paddle"]
    assert paddle.__version__ == "3.3.1"
    assert {"nn", "save", "add"} <= set(dir(paddle))
    with pytest.raises(AttributeError, match="'paddle' has no attribute 'levitate'"):
        _ = paddle.levitate
    with pytest.raises(ModuleNotFoundError, match=r"paddle\.nn\.levitate"):
        importlib.import_module("paddle.nn.levitate")


def test_python_runs_an_aliased_module():
    assert "Paddle API 3.3.1" in run_python("-m", "paddle.cli", "info")


def test_importing_a_submodule_keeps_the_function_of_its_name():
    source = """
        import inspect, paddle.amp
        import paddle.amp.auto_cast
        from paddle.amp.auto_cast import auto_cast
        print(paddle.amp.auto_cast is auto_cast, inspect.ismodule(paddle.amp.auto_cast))
    """
    assert run_source(source) == "True False"


def test_callable_modules():
    assert paddle.tensor([1, 2]).tolist() == [1, 2]
    assert paddle.tensor.math.add is paddle.add
    assert paddle.device("cpu") == paddle.device.get_device()


def test_the_first_op_loads_no_heavy_library():
    source = """
        import sys, paddle
        paddle.ones([2]) + 1
        print(*{"torch", "scipy", "ml_dtypes", "array_api_compat", "paddle_adapter.nn"} & set(sys.modules))
    """
    assert run_source(source, PADDLE_BACKEND="numpy") == ""


def test_install_refuses_to_replace_an_imported_paddlepaddle(tmp_path):
    (tmp_path / "paddle").mkdir()
    (tmp_path / "paddle" / "__init__.py").touch()
    source = """
        import paddle, paddle_adapter
        try:
            paddle_adapter.install()
        except RuntimeError as error:
            print(error)
    """
    assert "already imported" in run_source(source, cwd=tmp_path)


@pytest.mark.parametrize("path", INNER_PATHS)
def test_an_inner_path_offers_the_names_of_its_sources(path):
    module = importlib.import_module(f"paddle.{path}")
    for source in INNER_PATHS[path]:
        names = [name for name in vars(importlib.import_module(f"paddle.{source}")) if not name.startswith("_")]
        names = [name for name in names if written(f"paddle_adapter.{source}", name) is not MISSING]
        assert [name for name in names if not hasattr(module, name)] == []


@pytest.mark.parametrize("name", UNSUPPORTED)
def test_an_unsupported_name_imports_and_then_refuses(name):
    module, _, last = name.rpartition(".")
    stand_in = getattr(pkgutil.resolve_name(module), last)
    with pytest.raises(NotImplementedError, match=re.escape(UNSUPPORTED[name])):
        stand_in()
