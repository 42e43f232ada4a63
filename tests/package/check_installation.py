"""The package as users install it. `nox -s package` runs this, since each test makes an environment."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

TYPED_USE = """
import paddle
import paddle.nn.functional as F
import paddle_adapter
from paddle.static import MetaTensor

reveal_type(paddle.ones([2]).exp())
reveal_type(F.relu(paddle_adapter.ones([2])) + 1)
reveal_type(paddle.nn.Linear(2, 2))
reveal_type(MetaTensor())
paddle.concat(3)
"""


class Environment:
    def __init__(self, folder, *requirements):
        self.folder = folder
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        self.run("pip", "install", "-q", *requirements)

    def run(self, program, *arguments, check=True):
        variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [self.folder / "venv" / "bin" / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, env=variables, capture_output=True, text=True)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout

    def example_accuracy(self, *launcher):
        shutil.copy(ROOT / "docs" / "examples" / "digits.py", self.folder)
        return float(re.findall(r"([\d.]+)%", self.run(*launcher, "digits.py"))[-1])


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    return Environment(tmp_path_factory.mktemp("user"), f"{wheel}[examples]", "mypy")


def test_the_wheel_runs_the_example(installed):
    assert installed.example_accuracy("python") >= 97


def test_mypy_sees_types_through_both_names(installed):
    (installed.folder / "use.py").write_text(TYPED_USE)
    report = installed.run("mypy", "use.py", check=False)
    assert re.findall(r'Revealed type is "[\w.]+\.(\w+)"', report) == ["Tensor", "Tensor", "Linear", "MetaTensor"]
    assert re.findall(r"use.py:(\d+): error", report) == ["11"], report


def test_a_git_url_runs_the_example(installed):
    installed.run("pip", "install", "-q", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    assert installed.example_accuracy("python") >= 97


def test_beside_paddlepaddle(wheel, tmp_path):
    both = Environment(tmp_path, "paddlepaddle==3.3.1", "scikit-learn", "setuptools")
    real = next(tmp_path.glob("venv/lib/*/site-packages/paddle"))

    def files():
        return {path: path.stat().st_mtime_ns for path in real.rglob("*") if path.suffix in (".py", ".so")}

    before = files()
    (tmp_path / "which.py").write_text("import paddle; print(paddle.__name__)")
    both.run("pip", "install", "-q", str(wheel))
    assert both.run("python", "which.py") == "paddle\n"
    assert both.run("paddle-adapter", "run", "which.py") == "paddle_adapter\n"
    both.run("pip", "uninstall", "-qy", "paddle-adapter")
    assert files() == before
    assert both.example_accuracy("python") >= 97
