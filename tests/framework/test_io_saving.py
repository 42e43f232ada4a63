"""What `paddle.save` writes, and what survives when it fails."""

import errno
import io
import os
import pickle
import pickletools
import subprocess
import sys
import threading

import numpy as np
import pytest

import paddle
from harness import checkpoints


def state(value=1.0, size=3):
    return {"w": paddle.full([size], value)}


def test_objects_come_back(tmp_path):
    checkpoints.write_objects(tmp_path)
    checkpoints.check_objects(tmp_path)


@pytest.mark.needs("half_types")
def test_bfloat16_is_stored_as_bits(tmp_path):
    checkpoints.write_halves(tmp_path)
    checkpoints.check_halves(tmp_path)
    assert paddle.load(tmp_path / "halves.pdparams", return_numpy=True)["bfloat16"].dtype == np.uint16


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_a_layer_is_a_plain_pickle_of_its_protocol(protocol):
    layer, file = paddle.nn.Linear(100, 90), io.BytesIO()
    paddle.save(layer.state_dict(), file, protocol)
    saved = pickle.loads(file.getvalue())
    assert saved.pop("StructuredToParameterName@@") == {"weight": layer.weight.name, "bias": layer.bias.name}
    np.testing.assert_array_equal(saved["weight"], layer.weight.numpy(), strict=True)
    assert file.getvalue()[1] == protocol >= max(opcode.proto for opcode, _, _ in pickletools.genops(file.getvalue()))


@pytest.mark.parametrize("dtype", ["bool", "uint8", "int8", "int16", "int32", "int64", "float64", "complex64"])
@pytest.mark.parametrize("options", [{}, {"use_binary_format": True}, {"pickle_protocol": 2}])
def test_a_transposed_tensor_comes_back_writable(tmp_path, dtype, options):
    values = np.random.default_rng(0).integers(0, 2, (200, 130)).astype(dtype)
    paddle.save(paddle.to_tensor(values).T, tmp_path / "x", **options)
    loaded = paddle.load(tmp_path / "x")
    np.testing.assert_array_equal(loaded.numpy(), values.T, strict=True)
    loaded[0, 0] = 1
    assert loaded[0, 0].item() == 1 and loaded.stop_gradient


def test_tied_weights_come_back_separate(tmp_path):
    shared = paddle.zeros([5000])
    paddle.save({"a": shared, "b": shared}, tmp_path / "x")
    loaded = paddle.load(tmp_path / "x", keep_name_table=True)
    loaded["a"][0] = 1
    assert loaded["b"][0].item() == 0 and loaded["StructuredToParameterName@@"] == {"a": shared.name, "b": shared.name}


def test_huge_arrays_are_sliced_under_old_protocols(tmp_path, monkeypatch):
    monkeypatch.setattr("paddle_adapter.framework.io.layout.SLICE_BYTES", 17)
    paddle.save({"w": paddle.to_tensor(checkpoints.GRID)}, tmp_path / "x", protocol=3)
    table = pickle.loads((tmp_path / "x").read_bytes())["UnpackBigParamInfor@@"]
    assert table == {"w": {"OriginShape": (2, 3), "slices": ["w@@.0", "w@@.1"]}}
    assert paddle.load(tmp_path / "x")["w"].tolist() == checkpoints.GRID.tolist()


def test_one_stream_holds_several_objects():
    file = io.BytesIO()
    paddle.save(state(1.0), file)
    paddle.save(paddle.to_tensor([2.0]), file, use_binary_format=True)
    paddle.save([3], file)
    file.seek(0)
    assert [paddle.load(file)["w"][0].item(), paddle.load(file).item(), paddle.load(file)] == [1, 2, [3]]


def test_safetensors(tmp_path):
    pytest.importorskip("safetensors")
    paddle.save({"w": paddle.to_tensor(checkpoints.GRID).T, "n": paddle.to_tensor(3)}, tmp_path / "x", safetensors=True)
    loaded = paddle.load(tmp_path / "x", safetensors=True)
    assert (loaded["w"].tolist(), loaded["n"].tolist()) == (checkpoints.GRID.T.tolist(), 3)


@pytest.mark.parametrize("name", ["my run/第 1 轮/模型.pdparams", "$(x) `y` %s.pdparams", "模" * 80])
def test_odd_paths(tmp_path, name):
    paddle.save(state(), str(tmp_path / name))
    assert paddle.load(tmp_path / name)["w"].tolist() == [1, 1, 1]
    assert os.listdir((tmp_path / name).parent) == [(tmp_path / name).name]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_keeps_a_link_and_the_mode(tmp_path):
    paddle.save(state(1.0), tmp_path / "real")
    (tmp_path / "real").chmod(0o600)
    (tmp_path / "latest").symlink_to("real")
    paddle.save(state(2.0), tmp_path / "latest")
    assert paddle.load(tmp_path / "real")["w"][0].item() == 2
    assert (tmp_path / "latest").is_symlink() and (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (lambda: [state(), paddle.nn.Linear(1, 1)], {}, "state_dict"),
        (state, {"protocol": 5}, "protocol"),
        (state, {"compress": True}, "compress"),
        (lambda: [state(), threading.Lock()], {}, "lock"),
    ],
)
def test_a_refused_save_keeps_the_old_file(tmp_path, make, options, message):
    paddle.save(state(7.0), tmp_path / "x")
    with pytest.raises((ValueError, TypeError), match=message):
        paddle.save(make(), tmp_path / "x", **options)
    assert os.listdir(tmp_path) == ["x"] and paddle.load(tmp_path / "x")["w"][0].item() == 7


def test_bad_destinations(tmp_path):
    for path, message in [(tmp_path, "folder"), (f"{tmp_path}/new/", "folder"), (io.StringIO(), "binary"), (3, "path")]:
        with pytest.raises(ValueError, match=message):
            paddle.save(state(), path)


def fill_disk(monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_space)


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    paddle.save(state(7.0), tmp_path / "x")
    fill_disk(monkeypatch)
    with pytest.raises(OSError, match="earlier file is unchanged") as caught:
        paddle.save(state(8.0), tmp_path / "x")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOSPC, str(tmp_path / "x"))
    assert os.listdir(tmp_path) == ["x"] and paddle.load(tmp_path / "x")["w"][0].item() == 7


KILLED = """
class Fatal:
    def __reduce__(self):
        os.kill(os.getpid(), signal.SIGKILL)
paddle.save([paddle.ones([100_000]), Fatal()], sys.argv[1])
"""
OUT_OF_ROOM = """
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
paddle.save([paddle.ones([100_000])], sys.argv[1])
"""


@pytest.mark.skipif(os.name != "posix", reason="signals and limits")
@pytest.mark.parametrize(
    ("script", "status", "leftovers"), [(KILLED, -9, [True]), (OUT_OF_ROOM, 1, [])], ids=["killed", "out of room"]
)
def test_a_save_that_stops_midway_keeps_the_old_file(tmp_path, script, status, leftovers):
    paddle.save(state(7.0), tmp_path / "x")
    command = [sys.executable, "-B", "-c", f"import os, resource, signal, sys, paddle\n{script}", tmp_path / "x"]
    assert (
        subprocess.run(command, env=os.environ | {"PADDLE_BACKEND": "numpy"}, capture_output=True).returncode == status
    )
    assert [draft.stat().st_size > 100_000 for draft in tmp_path.glob(".x.*")] == leftovers
    assert paddle.load(tmp_path / "x")["w"].tolist() == [7, 7, 7]


def test_async_save_takes_a_snapshot_and_keeps_order(tmp_path):
    weights = state(0.0, 50_000)
    for value in range(1, 5):
        weights["w"][:] = value
        paddle.async_save(weights, tmp_path / "x", sync_other_task=value == 2)
    weights["w"][:] = -1
    paddle.clear_async_save_task_queue()
    assert paddle.load(tmp_path / "x")["w"].mean().item() == 4


def test_a_failed_async_save_is_reported(tmp_path, monkeypatch, caplog):
    fill_disk(monkeypatch)
    paddle.async_save(state(), tmp_path / "x")
    with pytest.raises(OSError, match="No space"):
        paddle.clear_async_save_task_queue()
    assert "async_save failed" in caplog.text and not os.listdir(tmp_path)


def test_a_dense_tensor_comes_back_as_a_tensor(tmp_path):
    dense = paddle.ones([2]).get_tensor()
    for options in ({}, {"use_binary_format": True}):
        paddle.save(dense, tmp_path / "x", **options)
        assert paddle.load(tmp_path / "x").tolist() == [1, 1]
