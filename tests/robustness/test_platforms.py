"""Our branches for macOS and Windows, by simulation."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import paddle
from harness.scripts import run_python

TESTS = str(Path(__file__).parents[1])
POSE = "import sys; sys.path.append({!r}); from harness.platforms import pose_as; pose_as({!r})\n"

UNGUARDED = """
import os, warnings
import numpy as np
import paddle
from paddle_backends import cores

class Squares(paddle.io.Dataset):
    def __len__(self):
        return 4

    def __getitem__(self, at):
        return np.full(600, at, "float32"), os.getpid()

with warnings.catch_warnings(record=True) as warned:
    loader = paddle.io.DataLoader(Squares(), batch_size=4, num_workers=2)
assert loader.num_workers == 0 and "no workers" in str(warned[0].message)
[(x, pids)] = loader
assert set(pids.tolist()) == {os.getpid()}

layer = paddle.nn.Linear(600, 600, paddle.nn.initializer.Constant(1.0))
optimizer = paddle.optimizer.Adam(0.5, parameters=layer.parameters())
layer(x.tile([64, 1])).sum().backward()
optimizer.step()
for _ in range(2):
    paddle.save(layer.state_dict(), "a b/état.pdparams")
print(round(paddle.load("a b/état.pdparams")["weight"].mean().item(), 3), *os.listdir("a b"), cores.free_threads(5))
"""


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_script_without_a_main_guard_loads_trains_and_saves(platform, tmp_path):
    if platform == "darwin" and paddle.get_backend() != "numpy":
        pytest.skip("the other backends treat it as they do Windows")
    (tmp_path / "train.py").write_text(POSE.format(TESTS, platform) + UNGUARDED, "utf-8")
    assert run_python("train.py", cwd=tmp_path, OMP_NUM_THREADS="2") == "0.5 état.pdparams 5"


def test_run_on_windows_waits_keeps_arguments_whole_and_leaves_ctrl_c_to_the_program(tmp_path):
    source = "import os, sys; os.kill(int(os.environ['RUNNER']), 2); print(sys.argv[1:]); sys.exit(3)"
    (tmp_path / "my script.py").write_text(source)
    command = POSE.format(TESTS, "win32") + "import os; os.environ['RUNNER'] = str(os.getpid())\n"
    command += "from paddle_adapter.cli import main; main()"
    arguments = [sys.executable, "-c", command, "run", "my script.py", "a b", '"']
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (3, "['a b', '\"']\n", "")


def test_the_store_serves_without_libuv(monkeypatch):
    pytest.importorskip("torch")
    from paddle_backends.collective import store

    monkeypatch.setattr(store, "_HAS_LIBUV", False)
    host = store.host_store("127.0.0.1", 0)
    guest = store.join_store("127.0.0.1", host.port)
    guest.set("job has rank 1", "")
    store.gather(host, "job", 0, [0, 1], store.PATIENCE)
    assert guest.check(["job has rank 0"]) and not host.libuvBackend


def test_a_save_over_a_read_only_file_on_windows_leaves_it_and_no_draft(tmp_path, monkeypatch):
    def refusing_read_only(function):
        def call(*paths):
            if not os.stat(paths[-1]).st_mode & 0o200:
                raise PermissionError(13, "Access is denied", paths[0])
            return function(*paths)

        return call

    paddle.save({"step": 1}, path := str(tmp_path / "state.pdopt"))
    os.chmod(path, 0o444)
    monkeypatch.setattr(os, "replace", refusing_read_only(os.replace))
    monkeypatch.setattr(os, "remove", refusing_read_only(os.remove))
    with pytest.raises(PermissionError, match="earlier file is unchanged"):
        paddle.save({"step": 2}, path)
    assert os.listdir(tmp_path) == ["state.pdopt"] and paddle.load(path) == {"step": 1}
