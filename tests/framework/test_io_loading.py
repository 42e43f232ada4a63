"""What `paddle.load` accepts, what it refuses, and what it says."""

import argparse
import collections
import datetime
import gzip
import io
import os
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path, PurePosixPath

import numpy as np
import pytest

import paddle
from paddle_adapter.framework.io import unpickler


def load(data, **options):
    return paddle.load(io.BytesIO(data), **options)


def saved(obj, protocol=4):
    file = io.BytesIO()
    paddle.save(obj, file, protocol)
    return file.getvalue()


class Call:
    """Pickles as a call, and optionally a state."""

    def __init__(self, *recipe):
        self.recipe = recipe

    def __reduce__(self):
        return self.recipe


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_harmless_values_come_back(protocol):
    values = [
        *(None, 2**70, 1j, "文", b"", b"\xff", bytearray(b"a"), {1, 2}, frozenset([(1, 2)]), np.int8(3)),
        *(collections.Counter("aab"), collections.deque([1], 4), collections.defaultdict(list, a=[1]), paddle.float32),
        *(argparse.Namespace(rate=0.1), PurePosixPath("a/b"), datetime.datetime(2020, 1, 2, tzinfo=datetime.UTC)),
    ]
    loaded = load(saved(values, protocol))
    assert loaded == values and list(map(type, loaded)) == list(map(type, values))


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_a_plain_pickle_of_arrays_gives_tensors(protocol):
    grid = np.arange(6000.0).reshape(2, -1)
    arrays = {"big": grid.astype(">f4"), "fortran": grid.T, "text": np.array(["a"]), "any": np.array([1, None])}
    loaded = load(pickle.dumps(arrays, protocol))
    assert loaded["big"].tolist() == grid.tolist() and loaded["big"].dtype == paddle.float32
    assert loaded["fortran"].tolist() == grid.T.tolist() and isinstance(loaded["fortran"], paddle.Tensor)
    assert (loaded["text"].tolist(), loaded["any"].tolist()) == (["a"], [1, None])


def test_shapes_and_random_states_come_back():
    data = saved({"shape": paddle.ones([2, 3]).shape, "random": paddle.get_rng_state()})
    expected = paddle.rand([3]).tolist()
    paddle.set_rng_state(load(data)["random"])
    assert (load(data)["shape"], paddle.rand([3]).tolist()) == ([2, 3], expected)


def test_paddles_random_state_seeds_ours():
    def draw(engine):
        state = pickle.dumps((-1, 5, 0, engine), 2)[2:-1]
        paddle.set_rng_state(
            load(saved(load(b"\x80\x02]cpaddle.base.libpaddle\nGeneratorState\n)\x81" + state + b"ba.")))
        )
        return paddle.rand([3]).tolist()

    assert draw([49, 54]) == draw([49, 54]) != draw([50, 54])


def test_reads_a_static_mode_tensor():
    assert load(pickle.dumps([Call(eval, ("data", {"data": np.ones(2)}))]))[0].tolist() == [1, 1]


def test_runs_no_code(tmp_path):
    marker = tmp_path / "made"
    for call, name in [
        (Call(os.mkdir, (str(marker),)), "mkdir"),
        (Call(eval, (f"open({str(marker)!r}, 'w')", {})), "builtins.eval"),
    ]:
        with pytest.raises(pickle.UnpicklingError, match=f"asks for .*{name}.*trusted="):
            load(pickle.dumps({"w": call}))
    assert not marker.exists()


def test_a_trusted_class_loads(monkeypatch):
    monkeypatch.setattr(unpickler, "_trusted", {})
    data = saved([Fraction(1, 3)])
    assert load(data, trusted=[Fraction]) == [Fraction(1, 3)]
    with pytest.raises(ValueError, match=r"trust\(fractions.Fraction\)"):
        load(data)
    paddle.framework.io.trust(Fraction)
    assert load(data) == [Fraction(1, 3)]


ARRAY = np.empty(0).__reduce__()[:2]
DOUBLINGS = b"\x80\x04K\x01" + b"2\x86" * 200
UNSOUND = {
    "an array over raw memory": pickle.dumps(Call(np.ndarray, ((1,), "O", b"A" * 8))),
    "objects from raw bytes": pickle.dumps(Call(*ARRAY, (1, (1,), np.dtype("O"), False, b"A"))),
    "too few objects": pickle.dumps(Call(*ARRAY, (1, (9,), np.dtype("O"), False, [1]))),
    "a huge shape": pickle.dumps(Call(*ARRAY, (1, (2**40,), np.dtype("f4"), False, b""))),
    "huge zeros": pickle.dumps(Call(bytearray, (2**40,))),
    "a huge length": b"\x80\x05\x96" + (2**40).to_bytes(8, "little"),
    "attributes of a class": b"\x80\x02cargparse\nNamespace\nN}X\x01\0\0\0aK\x01s\x86b.",
    "a key that takes forever to hash": DOUBLINGS + b"\x940}h\x00Ns.",
    "one value copied again and again": pickle.dumps([Call(bytearray, (big,)) for big in [bytes(10**5)] * 100]),
    "a chain of deques": b"\x80\x04ccollections\ndeque\n\x94" + b"h\0" * 2000 + b"N" + b"\x85\x85R" * 2000 + b".",
    "endless nesting": b"\x80\x04" + b"]" * 5000 + b"a" * 4999 + b".",
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_file_is_refused(name):
    with pytest.raises(pickle.UnpicklingError, match="Cannot load the stream"):
        load(UNSOUND[name])


def test_shared_and_circular_containers_are_walked_once():
    assert len(load(DOUBLINGS + b".")) == 2
    circle = [np.ones(1)]
    circle.append(circle)
    loaded = load(pickle.dumps(circle))
    assert loaded[1] is loaded and isinstance(loaded[0], paddle.Tensor)


def numpy_file(write):
    file = io.BytesIO()
    write(file, np.ones(2))
    return file.getvalue()


FOREIGN = {
    "empty": b"",
    "git lfs pull": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n",
    "git annex get": b"/annex/objects/SHA256E-s12--00.pdparams\n",
    "web page": b"\n<!DOCTYPE html><title>404</title>",
    "numpy.load": numpy_file(np.savez),
    "NumPy file": numpy_file(np.save),
    "compressed": gzip.compress(b"data"),
    "safetensors=True": b'\x02\0\0\0\0\0\0\0{"w":',
    "graph format": b'{"base_code":{"magic":"pir"}}',
    "JSON": b'{"rate": 1}',
    "only zeros": bytes(500),
    "not a Paddle checkpoint": b"epoch,loss\n1,0.5\n",
}


@pytest.mark.parametrize("message", FOREIGN)
def test_a_foreign_file_is_named(tmp_path, message):
    (tmp_path / "模型 a").write_bytes(FOREIGN[message])
    with pytest.raises(ValueError, match=f"模型 a.*{message}"):
        paddle.load(tmp_path / "模型 a")


@pytest.mark.parametrize("zipped", [True, False])
def test_a_pytorch_file_is_named(tmp_path, zipped):
    torch = pytest.importorskip("torch")
    torch.save({"w": torch.ones(2)}, tmp_path / "model.pt", _use_new_zipfile_serialization=zipped)
    with pytest.raises(ValueError, match="a PyTorch checkpoint"):
        paddle.load(tmp_path / "model.pt")


@pytest.mark.parametrize("protocol", [2, 4])
def test_every_truncation_is_named(protocol):
    data = saved({"w": paddle.ones([3])}, protocol)
    for length in range(1, len(data)):
        with pytest.raises(ValueError, match=f"truncated, ending after {length} bytes"):
            load(data[:length])


def test_a_missing_file_is_named(tmp_path):
    paddle.save({}, tmp_path / "net.pdparams")
    with pytest.raises(ValueError, match=r"no such file. Did you mean .*net.pdparams"):
        paddle.load(tmp_path / "net")
    with pytest.raises(ValueError, match="is a folder"):
        paddle.load(tmp_path)
    with pytest.raises(ValueError, match="no option 'map_location'"):
        paddle.load(tmp_path / "net.pdparams", map_location="cpu")


FUZZ = """
import io, pathlib, random, resource, sys, paddle
samples = [path.read_bytes() for path in sorted(pathlib.Path(sys.argv[1]).glob("*/*"))]
paddle.load(io.BytesIO(samples[0]))
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (256 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60 + int(sys.argv[2]) // 500,) * 2)
rng, refused = random.Random(0), 0
for _ in range(int(sys.argv[2])):
    data = bytearray(rng.choice(samples))
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(data)), rng.choice(samples)
        splice = other[rng.randrange(len(other)) :][: rng.randrange(20)]
        piece = rng.choice([rng.randbytes(1), b"\\xff\\xff\\xff\\x7f", splice])
        data[at : at + rng.choice([0, len(piece), len(piece)])] = piece
    try:
        paddle.load(io.BytesIO(data))
    except ValueError as error:
        assert str(error).startswith("Cannot load"), error
        refused += 1
print(refused)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits on memory")
def test_damaged_files_load_or_are_refused_within_limits():
    count = int(os.environ.get("FUZZ_CASES", 3000))
    command = [sys.executable, "-c", FUZZ, Path(__file__).parent / "checkpoints", str(count)]
    done = subprocess.run(command, env=os.environ | {"PADDLE_BACKEND": "numpy"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert count / 2 < int(done.stdout) < count
