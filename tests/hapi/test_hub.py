import hashlib
import sys
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import paddle


def test_a_local_folder(tmp_path):
    (tmp_path / "hub_sizes.py").write_text("WIDTH = 3")
    (tmp_path / "hubconf.py").write_text(
        "import paddle\ndependencies = ['numpy']\n"
        "def dense(units):\n 'One layer.'\n import hub_sizes\n return paddle.nn.Linear(hub_sizes.WIDTH, units)\n"
        "def _hidden(): pass"
    )
    assert paddle.hub.list(tmp_path, "local") == ["dense"]
    assert paddle.hub.help(tmp_path, "dense", "local") == "One layer."
    assert paddle.hub.load(tmp_path, "dense", "local", units=2).weight.shape == [3, 2]
    with pytest.raises(RuntimeError, match="no entry point 'wide'"):
        paddle.hub.load(tmp_path, "wide", "local")
    assert str(tmp_path) not in sys.path


def test_what_is_missing_is_named(tmp_path):
    with pytest.raises(RuntimeError, match=r"no hubconf\.py"):
        paddle.hub.list(tmp_path, "local")
    (tmp_path / "hubconf.py").write_text("dependencies = ['absent_package']")
    with pytest.raises(RuntimeError, match="absent_package"):
        paddle.hub.load(tmp_path, "dense", "local")
    with pytest.raises(NotImplementedError, match="source='local'"):
        paddle.hub.list("owner/repository")


def test_weights_are_fetched_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PADDLE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    paddle.save({"w": paddle.ones([2])}, plain := tmp_path / "w.pdparams")
    with zipfile.ZipFile(tmp_path / "w.zip", "w") as archive:
        archive.write(plain, plain.name)
    fetch, digest = paddle.hub.load_state_dict_from_url, hashlib.md5(plain.read_bytes()).hexdigest()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        assert fetch(f"{address}/w.pdparams", check_hash=digest, map_location="cpu")["w"].tolist() == [1, 1]
        assert fetch(f"{address}/w.zip", tmp_path / "own", file_name="z", map_location="np")["w"].shape == (2,)
        server.shutdown()
    assert (tmp_path / "own/z").exists() and (tmp_path / "home/hub/checkpoints/w.pdparams").exists()
    assert fetch(f"{address}/w.pdparams")["w"].tolist() == [1, 1]
