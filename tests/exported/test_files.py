"""Files that are damaged, mismatched, oversized or of another format get a message that names the cause."""

import json
import struct
import sys
from pathlib import Path

import pytest

import paddle
from exported.op_cases import key_of
from harness.scripts import run_python
from paddle_adapter.cli import main
from paddle_adapter.inference.files import program


def load(prefix):
    return paddle.inference.create_predictor(paddle.inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))


def rewrite(prefix, suffix, change):
    path = Path(f"{prefix}{suffix}")
    path.write_bytes(change(path.read_bytes()))


def with_unknown_ops(data):
    return data.replace(b'"1.relu"', b'"1.teleport"').replace(b'"1.flatten"', b'"custom_op.levitate"')


@pytest.mark.parametrize(
    ("suffix", "change", "message"),
    [
        (".json", lambda data: data[:500], "truncated"),
        (".json", lambda data: b"", "truncated"),
        (".json", lambda data: b"[" * 100_000, "not the JSON that Paddle exports"),
        (".json", lambda data: b'{"layers": 3}', "no exported program"),
        (".json", lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (".json", lambda data: data.replace(b'"I"', b'"J"'), "lacks the entry 'I'"),
        (".json", lambda data: data.replace(b'"I":[{"%":', b'"I":[{"%":99', 1), "nothing before it gives"),
        (".json", lambda data: b'"O"' * (program.MOST_OPS + 1), "limit of 200000 ops"),
        (".pdiparams", lambda data: data[:-1], "ends inside the parameter linear"),
        (".pdiparams", lambda data: b"", "ends before the parameter batch_norm"),
        (".pdiparams", lambda data: data + data, "belongs to another model"),
        (".pdiparams", lambda data: data.replace(b"\x10\x08", b"\x10\x09", 1), r"float32\[9\] where .* float32\[8\]"),
        (".pdiparams", lambda data: b"\x80\x04" + data, "no .pdiparams file"),
        (".pdiparams", lambda data: struct.pack("<IQIi", 0, 0, 0, 2**31 - 1), "damaged"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(classifier, suffix, change, message):
    rewrite(classifier, suffix, change)
    with pytest.raises(ValueError, match=message) as caught:
        load(classifier)
    assert f"{classifier}{suffix}" in str(caught.value)


def test_a_program_that_an_editor_saved_still_loads(classifier):
    rewrite(classifier, ".json", lambda data: json.dumps(json.loads(data), indent=2).encode("utf-8-sig") + b"\r\n")
    assert load(classifier).get_input_names() == ["x"]


def test_an_oversized_program_is_refused(classifier):
    with open(f"{classifier}.json", "r+b") as file:
        file.truncate(program.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 256 MiB"):
        load(classifier)


def test_missing_files(classifier):
    Path(f"{classifier}.pdiparams").unlink()
    with pytest.raises(ValueError, match=r"needs the file .*\.pdiparams"):
        load(classifier)
    with pytest.raises(ValueError, match="holds 0 models"):
        paddle.jit.load(classifier.parent)


def test_a_newer_format(classifier):
    rewrite(classifier, ".json", lambda data: data.replace(b'"version":4', b'"version":9'))
    with pytest.raises(NotImplementedError, match="format version 9"):
        load(classifier)


def test_every_op_that_we_lack_is_listed(classifier):
    rewrite(classifier, ".json", with_unknown_ops)
    with pytest.raises(NotImplementedError, match=r"lacks: custom_op\.levitate, teleport$"):
        load(classifier)


def test_a_program_that_changes_a_parameter_is_refused(classifier):
    rewrite(classifier, ".json", lambda data: data.replace(b'"1.reshape"', b'"1.reshape_"'))
    with pytest.raises(NotImplementedError, match="changes a parameter in each run"):
        load(classifier)


def test_scan_takes_a_model(classifier, capsys):
    assert main(["scan", f"{classifier}.json"]) == 0
    rewrite(classifier, ".json", with_unknown_ops)
    assert main(["scan", str(classifier.parent)]) == 1
    lacking = [f"{classifier}.json: the op {name} is missing" for name in ("custom_op.levitate", "teleport")]
    assert capsys.readouterr().out.splitlines() == lacking


def test_names_in_a_program_stay_text(classifier):
    name = "x):\n    raise SystemExit #"
    rewrite(classifier, ".json", lambda data: data.replace(b'"x"', json.dumps(name).encode()))
    predictor = load(classifier)
    assert predictor.get_input_names() == [name]
    assert predictor.run([paddle.ones([1, 4, 2, 2])])[0].shape == [1, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_mutated_files_load_or_are_refused_within_the_caps(exports):
    lines = ["layer(classifier)(x)", "looped(m, i)", "collected(s)", "changed_in_place(m)"]
    prefixes = [exports / key_of(line) for line in lines]
    shown = run_python("-m", "exported.fuzz", "600", *prefixes, cwd=Path(__file__).parents[1], PADDLE_BACKEND="numpy")
    outcomes = json.loads(shown)
    assert set(outcomes) <= {"loaded", "ValueError", "NotImplementedError"}
    assert min(outcomes["loaded"], outcomes["ValueError"]) > 50
