"""The layouts of Paddle 1 and 2, and what a .pdmodel that is damaged, oversized or hostile is told."""

import json
import pickle
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import paddle
from exported.comparing import predicted, recorded
from exported.op_cases import INPUTS, key_of, lines
from harness.scripts import run_python
from paddle_adapter.cli import main
from paddle_adapter.inference.files.program import MOST_OPS
from paddle_adapter.inference.pdmodel.description import _parsed

Config = paddle.inference.Config
LAYERS = next(line for line in lines("fluid_ops.txt") if line.startswith("L.batch_norm("))


@pytest.fixture
def model(old_exports, tmp_path):
    """The prefix of a private copy of a small CNN from Paddle 2.6."""
    for path in old_exports.glob(f"{key_of('layer(classifier)(x)')}.*"):
        shutil.copy(path, tmp_path / f"模型 v1.0{path.name[8:]}")
    return tmp_path / "模型 v1.0"


@pytest.fixture
def fluid(old_exports, tmp_path):
    """A private copy of a folder from Paddle 1.8, with a file for each parameter."""
    shutil.copy(old_exports / f"{key_of(LAYERS)}.npz", tmp_path / "fluid.npz")
    return shutil.copytree(old_exports / key_of(LAYERS), tmp_path / "fluid")


def check(config, prefix):
    results = predicted(paddle.inference.create_predictor(config), [INPUTS["x"]])
    for ours, theirs in zip(results, recorded(f"{prefix}.npz")[0], strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=2e-5)


def rewrite(path, change):
    Path(path).write_bytes(change(Path(path).read_bytes()))


def field(number, data):
    size, length = len(data), b""
    while size > 127:
        size, length = size >> 7, length + bytes([size & 127 | 128])
    return bytes([number << 3 | 2]) + length + bytes([size]) + data


def block(*ops):
    return field(1, b"\x08\x00\x10\x00" + b"".join([field(4, op) for op in ops]))


def loop_over(index):
    return field(3, b"while") + field(4, field(1, b"sub_block") + b"\x10\x08\x60" + bytes([index]))


def test_each_way_to_name_a_model(model):
    program, parameters = f"{model}.pdmodel", f"{model}.pdiparams"
    Path(f"{model}.json").write_text('{"labels": ["cat", "dog", "eel"]}')
    in_memory, contents = Config(), [Path(path).read_bytes() for path in (program, parameters)]
    in_memory.set_model_buffer(contents[0], len(contents[0]), contents[1], len(contents[1]))
    for config in (Config(program, parameters), Config(model.parent), Config(model.parent, model.name), in_memory):
        check(config, model)
    loaded = paddle.static.load_inference_model(
        None, paddle.static.Executor(), model_filename=contents[0], params_filename=contents[1]
    )
    assert loaded[1] == ["x"]


@pytest.mark.parametrize(("program", "parameters"), [("__model__", "__params__"), ("model", "params")])
def test_the_layouts_of_paddle_1(fluid, program, parameters):
    check(Config(fluid), fluid)
    files = sorted(set(fluid.iterdir()) - {fluid / "__model__"})
    (fluid / parameters).write_bytes(b"".join([path.read_bytes() for path in files]))
    for path in files:
        path.unlink()
    (fluid / "__model__").rename(fluid / program)
    check(Config(fluid), fluid)
    check(Config(str(fluid / program), str(fluid / parameters)), fluid)
    layer = paddle.jit.load(fluid, model_filename=program, params_filename=parameters)
    assert len(layer.parameters()) == len(files)


@pytest.mark.parametrize("name", [b"../../../w_0", b"/absent/file", b"./conv2d.w_0", b"conv2d\0_0w_0"])
def test_a_parameter_is_read_only_from_the_folder(fluid, name):
    rewrite(fluid / "__model__", lambda data: data.replace(b"\x0cconv2d_0.w_0", b"\x0c" + name))
    with pytest.raises(ValueError, match="names no file inside the model's folder"):
        paddle.jit.load(fluid)


def test_a_missing_parameter_is_named(fluid):
    (fluid / "conv2d_0.w_0").unlink()
    with pytest.raises(ValueError, match=r"needs the file .*conv2d_0\.w_0"):
        paddle.jit.load(fluid)


def trained_by_a_step(layer):
    layer(paddle.to_tensor(INPUTS["x"])).sum().backward()
    return {parameter.name for parameter in layer.parameters() if parameter.grad is not None}


def test_the_info_file_says_what_is_frozen(model):
    info, weights = Path(f"{model}.pdiparams.info"), {"conv2d", "batch_norm2d", "linear"}
    expected = {f"{layer}_0.{kind}_0" for layer in weights for kind in "wb"}
    assert trained_by_a_step(paddle.jit.load(model)) == expected
    flags = pickle.loads(info.read_bytes())
    flags["linear_0.w_0"]["trainable"] = False
    for protocol in (2, 4):
        info.write_bytes(pickle.dumps(flags, protocol))
        assert trained_by_a_step(paddle.jit.load(model)) == expected - {"linear_0.w_0"}
    info.write_bytes(b"\x80\x02}")
    with pytest.raises(ValueError, match=r"pdiparams\.info is damaged"):
        paddle.jit.load(model)
    check(Config(model.parent), model)
    info.unlink()
    assert trained_by_a_step(paddle.jit.load(model)) == expected


def test_the_info_file_runs_no_code(model):
    marker = model.with_name("made")
    Path(f"{model}.pdiparams.info").write_bytes(f"cos\nmkdir\n(V{marker}\ntR.".encode())
    paddle.jit.load(model)
    assert not marker.exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda data: data[:500], "truncated"),
        (lambda data: b"", "truncated"),
        (lambda data: b"PK\x03\x04" + data, "neither the protobuf nor the JSON"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (lambda data: block(*[b""] * (MOST_OPS + 1)), "limit of 200000 ops"),
        (lambda data: block(field(4, b"") * 300), "more than 256 attributes"),
        (lambda data: block(loop_over(0)), "belongs to more than one op"),
        (lambda data: block(loop_over(1), loop_over(1)) + block(), "belongs to more than one op"),
        (lambda data: b"".join([block(loop_over(at + 1)) for at in range(40)]), "nest more than 32 deep"),
        (lambda data: block(), "it has no outputs"),
    ],
)
def test_a_bad_program_is_named_with_the_cause(model, change, message):
    rewrite(f"{model}.pdmodel", change)
    with pytest.raises(ValueError, match=message) as caught:
        paddle.jit.load(model)
    assert f"{model}.pdmodel" in str(caught.value)


def test_an_input_that_would_be_dropped_is_refused(model):
    rewrite(f"{model}.pdmodel", lambda data: data.replace(b"\n\x06Filter", b"\n\x06Fitter"))
    with pytest.raises(NotImplementedError, match=r"lacks: pdmodel\.conv2d with Fitter$"):
        paddle.jit.load(model)


def test_a_synchronised_batch_norm_is_a_plain_one(model):
    program = _parsed("Program", Path(f"{model}.pdmodel").read_bytes())
    main_block = _parsed("Block", program.blocks[0])
    main_block.ops[:] = [op.replace(field(3, b"batch_norm"), field(3, b"sync_batch_norm")) for op in main_block.ops]
    Path(f"{model}.pdmodel").write_bytes(field(1, b"\x08\x00\x10\x00" + main_block.SerializeToString()))
    assert b"sync_batch_norm" in Path(f"{model}.pdmodel").read_bytes()
    check(Config(model.parent), model)


def test_scan_takes_files_and_folders(model, fluid, capsys):
    for path in (f"{model}.pdmodel", f"{model}.pdiparams", fluid, fluid / "__model__", model.parent):
        assert main(["scan", str(path)]) == 0
    for path in (f"{model}.pdmodel", fluid / "__model__"):
        rewrite(path, lambda data: data.replace(b"\x1a\x04relu", b"\x1a\x04warp"))
    assert main(["scan", str(model.parent)]) == 1
    lacking = [f"{path}: the op pdmodel.warp is missing" for path in (fluid / "__model__", f"{model}.pdmodel")]
    assert capsys.readouterr().out.splitlines() == lacking


def test_protobuf_is_imported_only_for_such_a_file(classifier):
    code = "import sys, paddle; paddle.jit.load(sys.argv[1]); print('google.protobuf' in sys.modules)"
    assert run_python("-c", code, classifier).strip() == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_mutated_files_load_or_are_refused_within_the_caps(old_exports):
    cases = ["layer(classifier)(x)", "looped(m, i)", "collected(s)", "branched(m), branched(-m)"]
    prefixes = [old_exports / key_of(line) for line in cases]
    shown = run_python("-m", "exported.fuzz", "600", *prefixes, cwd=Path(__file__).parents[1], PADDLE_BACKEND="numpy")
    outcomes = json.loads(shown)
    assert set(outcomes) <= {"loaded", "ValueError", "NotImplementedError"}
    assert min(outcomes["loaded"], outcomes["ValueError"]) > 50
