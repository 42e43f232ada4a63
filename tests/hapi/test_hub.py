import sys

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
