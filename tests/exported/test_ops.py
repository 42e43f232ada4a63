"""Each line of ops.txt gives real Paddle's results, through each way to load a model."""

import shutil
from importlib import import_module

import numpy as np
import pytest

import paddle
from exported.comparing import predicted, predicted_with_unknown_sizes, predictor_on, recorded
from exported.op_cases import INPUTS, key_of, lines
from paddle_adapter.inference.files.model import read_program
from paddle_adapter.inference.operators import TOPICS


def feed_names(prefix):
    return [node.attributes["name"] for node in read_program(f"{prefix}.json").ops if node.name == "data"]


def by_predictor(prefix, run=predicted, engine=None):
    predictor = predictor_on(engine or paddle.get_backend(), prefix.parent, prefix.name)
    return run(predictor, [INPUTS[name] for name in predictor.get_input_names()])


def by_unknown_sizes(prefix):
    return by_predictor(prefix, predicted_with_unknown_sizes)


def by_onnx_runtime(prefix):
    return by_predictor(prefix, predicted_with_unknown_sizes, "onnx")


def by_layer(prefix):
    results = paddle.jit.load(prefix)(*[paddle.to_tensor(INPUTS[name]) for name in feed_names(prefix)])
    return [result.numpy() for result in paddle.utils.flatten(results)]


def by_executor(prefix):
    with paddle.static.scope_guard(paddle.static.Scope()):
        program, names, fetches = paddle.static.load_inference_model(prefix, executor := paddle.static.Executor())
        return executor.run(program, {name: INPUTS[name] for name in names}, fetches)


WAYS = [by_predictor, by_unknown_sizes, by_layer, by_executor]


@pytest.mark.parametrize("run", WAYS + [by_onnx_runtime] * (paddle.get_backend() == "numpy"))
@pytest.mark.parametrize("line", lines(), ids=lambda line: f"{key_of(line)} {line[:30]}")
def test_results_are_paddles(exports, line, run):
    if paddle.get_backend() == "strict" and ('"float16"' in line or ", 448," in line):
        pytest.skip("needs float16 or float8")
    expected, _ = recorded(exports / f"{key_of(line)}.npz")
    for at, (ours, theirs) in enumerate(zip(run(exports / key_of(line)), expected, strict=True)):
        np.testing.assert_allclose(ours, theirs, rtol=1e-4, atol=2e-5, strict=True, err_msg=f"result {at}")


def test_each_row_has_a_line(exports):
    programs = [read_program(f"{exports / key_of(line)}.json") for line in lines()]
    written = {op.name.removesuffix("_").removeprefix("earlier.") for program in programs for op in program.walk()}
    rows = {name for topic in TOPICS for name in import_module(f"paddle_adapter.inference.operators.{topic}").ROWS}
    assert rows - written == {"assert", "assign_array"}  # Paddle leaves these out of small programs


def prefix_of(exports, start):
    (line,) = [line for line in lines() if line.startswith(start)]
    return exports / key_of(line)


@pytest.mark.parametrize("start", ["*C.lstm(", "flat(C.gru("])
def test_a_cell_takes_sequences_of_any_length(exports, start):
    prefix = prefix_of(exports, start)
    predictor = paddle.inference.create_predictor(paddle.inference.Config(exports, prefix.name))
    for length in (5, 2, 4, 1):
        forwards = predicted(predictor, [INPUTS["q"][:length]])[0]
        np.testing.assert_allclose(forwards, recorded(f"{prefix}.npz")[0][0][:length], rtol=1e-4, atol=2e-5)


def test_a_lod_of_several_sequences_is_refused(exports):
    config = paddle.inference.Config(exports, prefix_of(exports, "*C.lstm(").name)
    handle = paddle.inference.create_predictor(config).get_input_handle("q")
    handle.copy_from_cpu(INPUTS["q"])
    handle.set_lod([[0, 5]])
    with pytest.raises(NotImplementedError, match="one sequence"):
        handle.set_lod([[0, 2, 5]])


def test_a_model_prints_in_each_run(exports, capsys):
    by_unknown_sizes(prefix_of(exports, "paddle.static.Print("))
    shown = capsys.readouterr().out
    assert shown.count("message: passing") == shown.count(f"data: [{INPUTS['v'][0]!s}]") == 2


def test_gradients_pass_straight_through_fake_quantisation(exports):
    m = paddle.to_tensor(INPUTS["m"], stop_gradient=False)
    first, second = paddle.jit.load(prefix_of(exports, "C.fake_quantize_dequantize_abs_max("))(m)
    (first.sum() + 2 * second.sum()).backward()
    assert m.grad.sum().item() == first.size + 2 * second.size


def test_a_model_that_still_learns_its_scales_is_refused(exports, tmp_path):
    prefix = prefix_of(exports, 'layer(quantised, "QAT")')
    text = prefix.with_suffix(".json").read_text().replace('true},"N":"is_test"', 'false},"N":"is_test"')
    (tmp_path / "model.json").write_text(text)
    shutil.copy(prefix.with_suffix(".pdiparams"), tmp_path / "model.pdiparams")
    with pytest.raises(NotImplementedError, match="export it after eval"):
        by_predictor(tmp_path / "model")


@pytest.mark.parametrize("start", ["F.relu(normed(", "F.conv2d(x, w(4, 4, 1, 1), w(4)) + x", "F.relu(F.linear("])
def test_merged_steps_agree_with_plain_ones_on_large_inputs(exports, start):
    shapes, rng = (
        {"x": (2, 4, 2400, 8), "m": (20_000, 5), "s": (20_000, 3, 4), "v": (20_000,)},
        np.random.default_rng(0),
    )
    for line in [line for line in lines() if line.startswith(start)]:
        predictor = predictor_on(paddle.get_backend(), exports, key_of(line))
        inputs = [rng.standard_normal(shapes[name], dtype="float32") for name in predictor.get_input_names()]
        for ours, plain in zip(predicted(predictor, inputs), paddle.jit.load(exports / key_of(line))(*inputs)):
            np.testing.assert_allclose(ours, plain.numpy(), rtol=1e-4, atol=2e-4)


def test_a_dropout_with_a_fixed_seed_repeats_its_mask():
    from paddle_adapter.inference.operators.networks import dropout

    first, second = (dropout(paddle.ones([400]), 0.5, False, "upscale_in_train", True, 0).tolist() for _ in range(2))
    assert first == second and set(first) == {0, 2}
