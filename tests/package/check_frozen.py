"""A one-file build by PyInstaller, with no other flag. `nox -s frozen` runs this on the default install."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).with_name("without_scipy.py")


def run(*command, cwd):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)


def printed(*command, cwd):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.split()


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    printed(sys.executable, "-m", "PyInstaller", "--onefile", shutil.copy(SCRIPT, folder), cwd=folder)
    return next((folder / "dist").iterdir())


def test_it_is_under_50_mb(program):
    print(f"{program.stat().st_size / 1e6:.1f} MB")
    assert program.stat().st_size < 50e6


def test_it_predicts_and_trains_as_the_installation_does(program, tmp_path):
    expected, _ = printed(sys.executable, SCRIPT, "model", "train", cwd=tmp_path)
    *figures, has_scipy = printed(program, "model", "predict", "train", "predict", cwd=tmp_path)
    assert (list(map(float, figures)), has_scipy) == (pytest.approx([float(expected)] * 3, rel=1e-4), "False")


def test_an_op_that_needs_scipy_says_how_to_get_it(program, tmp_path):
    assert "add `import scipy.special` to the program" in run(program, "3", "gamma", cwd=tmp_path).stderr
