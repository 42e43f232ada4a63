"""Checkpoints that go to and from real Paddle."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import paddle
from harness import checkpoints

TESTS = Path(__file__).parents[1]
REFERENCE = os.environ.get("PADDLE_REFERENCE_PYTHON")
fixtures = pytest.mark.parametrize("folder", [Path(__file__).parent / "checkpoints" / v for v in ("2.6.2", "3.3.1")])
live = [pytest.mark.needs("half_types"), pytest.mark.skipif(not REFERENCE, reason="PADDLE_REFERENCE_PYTHON is not set")]


@fixtures
def test_reads_paddles_objects(folder):
    checkpoints.check_objects(folder)


@fixtures
@pytest.mark.needs("half_types")
def test_reads_paddles_half_types(folder):
    checkpoints.check_halves(folder)


@fixtures
@pytest.mark.parametrize("kind", checkpoints.FIXTURE_OPTIMIZERS)
def test_resumes_paddles_run(folder, kind):
    checkpoints.check_run(folder, kind)


@pytest.mark.parametrize("kind", checkpoints.OPTIMIZERS)
def test_resumes_its_own_run_exactly(tmp_path, kind):
    checkpoints.write_run(tmp_path, kind)
    checkpoints.check_run(tmp_path, kind, tolerance=0)


def run_reference(*arguments):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run([REFERENCE, *arguments], cwd=TESTS, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("writer", [pytest.param(name, marks=live) for name in ("paddle", "adapter")])
def test_every_optimizer_resumes_across(tmp_path, writer):
    command = [
        "-m",
        "harness.checkpoints",
        "write" if writer == "paddle" else "check",
        tmp_path,
        *checkpoints.OPTIMIZERS,
    ]
    if writer == "paddle":
        run_reference(*command)
        for kind in checkpoints.OPTIMIZERS:
            checkpoints.check_run(tmp_path, kind)
    else:
        checkpoints.write_objects(tmp_path)
        checkpoints.write_halves(tmp_path)
        for kind in checkpoints.OPTIMIZERS:
            checkpoints.write_run(tmp_path, kind)
        run_reference(*command)


@pytest.mark.parametrize("protocol", [pytest.param(number, marks=live) for number in (2, 4)])
def test_paddle_reads_large_and_sliced_arrays(tmp_path, monkeypatch, protocol):
    monkeypatch.setattr("paddle_adapter.framework.io.layout.SLICE_BYTES", 100_000)
    paddle.save({"w": paddle.to_tensor(np.arange(90_000.0).reshape(300, 300)).T}, tmp_path / "w", protocol)
    script = "import paddle, sys; w = paddle.load(sys.argv[1])['w']; print(w[1, 2].item(), w.sum().item())"
    assert run_reference("-c", script, tmp_path / "w").split()[-2:] == ["601.0", "4049955000.0"]
