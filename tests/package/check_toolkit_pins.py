"""pip resolves each of Paddle's toolkits beside this project as it does beside PaddlePaddle. Needs the index."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLKITS = ["paddleclas", "paddledet", "paddleseg", "paddlenlp", "paddlenlp==3.0.0b4", "paddlesci"]


def resolve(toolkit, framework, report):
    """The version of each package that a new environment would get, or else pip's complaint."""
    options = ["--dry-run", "--ignore-installed", "--quiet", "--report", report]
    command = [sys.executable, "-m", "pip", "install", *options, framework, toolkit]
    done = subprocess.run(command, capture_output=True, text=True, timeout=1800)
    if done.returncode:
        return done.stderr[-2000:]
    packages = [item["metadata"] for item in json.loads(report.read_text(encoding="utf-8"))["install"]]
    return {package["name"].lower(): package["version"] for package in packages}


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_resolves_as_with_paddlepaddle(toolkit, tmp_path):
    theirs = resolve(toolkit, "paddlepaddle", tmp_path / "theirs.json")
    if isinstance(theirs, str):
        pytest.skip(f"it does not resolve with paddlepaddle either:\n{theirs}")
    ours, name = resolve(toolkit, ROOT, tmp_path / "ours.json"), toolkit.partition("==")[0]
    assert isinstance(ours, dict), ours
    print(f"{name} {ours[name]} with NumPy {ours['numpy']} and SciPy {ours['scipy']}")
    assert ours[name] == theirs[name], "pip went back to an older release"
    assert "paddlepaddle" not in ours, "it would take the name `paddle` from us"
