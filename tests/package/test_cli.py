import os
import subprocess
import sys

import pytest

from paddle_adapter.cli import main

WHO = """
import multiprocessing, subprocess, sys
import paddle

def who(_):
    return paddle.__name__

if __name__ == "__main__":
    child = subprocess.check_output([sys.executable, "-c", "import paddle; print(paddle.__name__)"], text=True)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(who(0), child.strip(), *pool.map(who, [0]), paddle.get_backend(), *sys.argv[1:])
    sys.exit(3)
"""


def command(*arguments, cwd=None, env=None):
    program = [sys.executable, "-m", "paddle_adapter.cli", *map(str, arguments)]
    return subprocess.run(program, cwd=cwd, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("target", [["who.py"], ["-m", "who"]])
def test_run_wins_over_an_installed_paddle_in_children_too(tmp_path, target):
    (tmp_path / "site" / "paddle").mkdir(parents=True)
    (tmp_path / "site" / "paddle" / "__init__.py").touch()
    (tmp_path / "who.py").write_text(WHO)
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    arguments = ["run", "--backend", "meta", *target, "--backend", "a b", "-m"]
    done = command(*arguments, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path})
    assert done.stdout == "paddle_adapter paddle_adapter paddle_adapter meta --backend a b -m\n", done.stderr
    assert done.returncode == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["run"], "needs a script"), (["run", "--backend", "jax", "x.py"], "jax"), (["scan", "nowhere"], "nowhere")],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    done = command(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_scan_lists_what_is_lacking_without_running_it(tmp_path):
    source = [
        "import paddle",
        "import paddle.nn.functional as F",
        "from paddle.nn import Linear, Teleport",
        "raise SystemExit('模型')",
        "F.relu(F.levitate(paddle.ones([1]).whatever))",
        "paddle.static.serialize_program(Linear, paddle.float32.name)",
        "paddle.Tensor.patched = paddle.Tensor.sum",
    ]
    (tmp_path / "模型 一.py").write_bytes("\r\n".join(source).encode("utf-8-sig"))
    (tmp_path / "broken.py").write_text("\nprint 'old'")
    done = command("scan", ".", cwd=tmp_path)
    assert [line.split()[-3:] for line in done.stdout.splitlines() if "missing" in line] == [
        ["paddle.nn.Teleport", "is", "missing"],
        ["paddle.nn.functional.levitate", "is", "missing"],
    ]
    assert "模型 一.py:6: paddle.static.serialize_program is unsupported" in done.stdout
    assert "broken.py:2: cannot be read as Python" in done.stdout
    assert (done.returncode, len(done.stdout.splitlines())) == (1, 4)


def test_scan_lists_attributes_of_objects_and_reads_of_paddles_metadata(tmp_path, capsys):
    source = [
        "import paddle, numpy as np",
        "from importlib import metadata",
        "x._to_static_var(), x._to_dist_(), np._to_static_var, x.stop_gradient",
        "paddle.float32.levitate, paddle.Tensor.shape.count, paddle.base.core.eager.Tensor",
        "versions = [metadata.version(name) for name in ('paddlepaddle', 'numpy')]",
    ]
    (tmp_path / "a.py").write_text("\n".join(source))
    (tmp_path / "b.py").write_text("class Mine:\n    def _to_dist_(self): return 'paddlepaddle'")
    assert main(["scan", str(tmp_path)]) == 1
    assert [line.partition("a.py:")[2] for line in capsys.readouterr().out.splitlines()] == [
        "3: ._to_static_var is missing, if this is a paddle.Tensor",
        "4: paddle.float32.levitate is missing",
        "5: 'paddlepaddle' is not among the installed distributions; read paddle.__version__",
    ]


def test_scan_passes_code_that_works(tmp_path):
    (tmp_path / "fine.py").write_text("import paddle\nfrom paddle.nn.layer.layers import Layer\npaddle.linalg.svd")
    done = command("scan", tmp_path)
    assert (done.returncode, done.stdout) == (0, "")


def test_info_shows_backends_and_versions():
    shown = command("info").stdout
    assert "Paddle API 3.3.1" in shown
    assert "numpy: cpu" in shown
