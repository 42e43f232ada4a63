"""Names load on first use, with no source files and from several threads at once."""

import compileall
import importlib
import shutil
from pathlib import Path

import pytest

import paddle_adapter
import paddle_backends
from harness.scripts import run_source
from paddle_adapter._imports import _imports_of

PACKAGE = Path(paddle_adapter.__file__).parent

EVERYTHING = """
    import pkgutil, sys, paddle
    for found in pkgutil.walk_packages(paddle.__path__, "paddle."):
        if not found.name.endswith("__main__"):
            exec(f"from {found.name} import *", {})
    net = paddle.nn.Linear(2, 1)
    net(paddle.ones([3, 2])).sum().backward()
    paddle.optimizer.SGD(1.0, net.parameters()).step()
    paddle.save(net.state_dict(), "net.pdparams")
    paddle.enable_static()
    doubled = paddle.static.data("x", [-1]) * 2
    ours = [module for name, module in sys.modules.items() if name.startswith("paddle_")]
    files = {vars(module).get("__file__", "c")[-1] for module in ours}
    paddle.disable_static()
    print(doubled.shape[0], paddle.load("net.pdparams")["bias"].tolist(), files)
"""


def test_a_program_with_only_bytecode(tmp_path):
    pytest.importorskip("onnx")  # it imports every module
    for package in (PACKAGE, Path(paddle_backends.__file__).parent):
        shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(PACKAGE.with_name("paddle.py"), tmp_path)
    assert compileall.compile_dir(tmp_path, legacy=True, quiet=1)
    for source in tmp_path.rglob("*.py"):
        source.unlink()
    assert run_source(EVERYTHING, cwd=tmp_path, PADDLE_BACKEND="numpy") == "-1 [-3.0] {'c'}"


@pytest.mark.parametrize("listing", sorted(PACKAGE.rglob("_deferred.py")), ids=lambda file: file.parent.name)
def test_deferred_names_are_those_that_type_checkers_see(listing):
    path = ".".join(listing.relative_to(PACKAGE.parent).with_suffix("").parts)
    package = importlib.import_module(path.rpartition(".")[0])
    imported = {name: value for name, value in vars(importlib.import_module(path)).items() if name in _imports_of(path)}
    assert imported and imported == {name: getattr(package, name) for name in _imports_of(path)}


@pytest.mark.parametrize("first", ["import paddle", "pass"], ids=["later", "with paddle itself"])
def test_threads_load_names_together(first):
    source = f"""
        import sys, threading, time
        from concurrent.futures import ThreadPoolExecutor
        {first}
        uses = [
            "import paddle; paddle.nn.Linear", "from paddle.nn import Conv2D", "from paddle.nn import LSTM",
            "from paddle.nn.functional import relu", "import paddle; paddle.static.Executor",
            "import paddle; paddle.Model", "from paddle.vision.models import resnet18", "import paddle; paddle.save",
            "import paddle.optimizer.lr as lr; lr.StepDecay", "import paddle; paddle.base.Program",
            "from paddle.distributed.fleet.utils import recompute", "import paddle; paddle.ParamAttr",
        ]
        sys.setswitchinterval(1e-5)
        def use(place):
            while place and "paddle_adapter" not in sys.modules:
                time.sleep(0.001)
            exec(uses[place], {{}})
        with ThreadPoolExecutor(len(uses)) as pool:
            print(len(list(pool.map(use, range(len(uses))))))
    """
    assert run_source(source) == "12"
