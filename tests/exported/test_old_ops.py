"""The .pdmodel files of Paddle 2.6.2 and 1.8.5 give those releases' results, through each way to load a model."""

import zipfile

import numpy as np
import pytest

import paddle
from exported.comparing import predicted, predicted_with_unknown_sizes, predictor_on, recorded
from exported.op_cases import INPUTS, OLD_ARCHIVE, key_of, lines
from paddle_adapter.inference.pdmodel.description import describe
from paddle_adapter.inference.pdmodel.renames import RENAMES

with zipfile.ZipFile(OLD_ARCHIVE) as archive:
    RECORDED = set(archive.namelist())
EXPORTED = [line for line in lines() if f"{key_of(line)}.npz" in RECORDED]
LINES = EXPORTED + lines("old_ops.txt") + lines("fluid_ops.txt")


def by_predictor(path, run=predicted):
    predictor = predictor_on(paddle.get_backend(), path.parent, path.name)
    return run(predictor, [INPUTS[name] for name in predictor.get_input_names()])


def by_unknown_sizes(path):
    return by_predictor(path, predicted_with_unknown_sizes)


def by_layer(path):
    layer = paddle.jit.load(path)
    results = layer(*[paddle.to_tensor(INPUTS[spec.name]) for spec in layer._input_spec()])
    return [result.numpy() for result in paddle.utils.flatten(results)]


def by_executor(path):
    with paddle.static.scope_guard(paddle.static.Scope()):
        program, names, fetches = paddle.static.load_inference_model(path, executor := paddle.static.Executor())
        return executor.run(program, {name: INPUTS[name] for name in names}, fetches)


@pytest.mark.parametrize("run", [by_predictor, by_unknown_sizes, by_layer, by_executor])
@pytest.mark.parametrize("line", LINES, ids=lambda line: f"{key_of(line)} {line[:30]}")
def test_results_are_those_of_the_release(old_exports, line, run):
    expected, _ = recorded(old_exports / f"{key_of(line)}.npz")
    for at, (ours, theirs) in enumerate(zip(run(old_exports / key_of(line)), expected, strict=True)):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=2e-5, strict=True, err_msg=f"result {at}")


def test_every_rename_is_in_a_recorded_file(old_exports):
    programs = [
        describe(path.read_bytes()) for path in [*old_exports.glob("*.pdmodel"), *old_exports.glob("*/__model__")]
    ]
    assert set(RENAMES) - {op.type for program in programs for block in program.blocks for op in block.ops} == {
        "sync_batch_norm"
    }  # it has a test of its own
