import copy
import shutil
from pathlib import Path

import numpy as np
import pytest

import paddle
from exported.comparing import recorded
from exported.op_cases import INPUTS, key_of
from paddle import nn, static

X = INPUTS["x"]


def test_a_loaded_layer_has_the_gradients_of_the_original(classifier):
    loaded = paddle.jit.load(classifier)
    assert isinstance(loaded, paddle.jit.TranslatedLayer)
    assert list(loaded.state_dict()) == [f"param_{at}" for at in range(8)]
    conv, norm, linear = nn.Conv2D(4, 8, 3, padding=1), nn.BatchNorm2D(8), nn.Linear(8, 3)
    original = nn.Sequential(conv, norm, nn.ReLU(), nn.AdaptiveAvgPool2D(1), nn.Flatten(), linear)
    original.eval()
    by_name = [norm.bias, norm.weight, norm._mean, norm._variance, conv.bias, conv.weight, linear.bias, linear.weight]
    for mine, theirs in zip(by_name, loaded.parameters(), strict=True):
        mine.set_value(theirs)
    loaded.train()
    for model in (loaded, original):
        model(paddle.to_tensor(X)).square().sum().backward()
    for mine, theirs in zip(by_name, loaded.parameters()):
        assert mine.stop_gradient == theirs.stop_gradient
        if not mine.stop_gradient:
            np.testing.assert_allclose(theirs.grad.numpy(), mine.grad.numpy(), rtol=1e-4, atol=1e-6)


def test_fine_tuning_lowers_the_loss_and_leaves_a_copy_alone(classifier):
    model, labels = paddle.jit.load(classifier), paddle.to_tensor([0, 1, 2])
    before = copy.deepcopy(model)
    optimizer = paddle.optimizer.Adam(0.05, parameters=model.parameters())
    for _ in range(40):
        nn.functional.cross_entropy(model(X), labels).backward()
        optimizer.step()
        optimizer.clear_grad()
    assert model(X).argmax(1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(before(X).numpy(), recorded(f"{classifier}.npz")[0][0], rtol=1e-4, atol=1e-6)
    before.set_state_dict(model.state_dict())
    np.testing.assert_array_equal(before(X).numpy(), model(X).numpy())


def test_gradients_pass_through_loops_and_arrays(exports):
    x = paddle.to_tensor(INPUTS["s"], stop_gradient=False)
    paddle.jit.load(exports / key_of("collected(s)"))(x)[0].sum().backward()
    assert x.grad[0, :, 0].tolist() == [2, 2, 2, 2, 0]


def test_gradients_stop_where_the_original_stopped_them(exports):
    prefix = exports / key_of("stopped(m, w(5, 5), w(5, 5), w(5, 5))")
    model, x = paddle.jit.load(prefix), paddle.to_tensor(INPUTS["m"], stop_gradient=False)
    model(x).sum().backward()
    (trained,) = [weight for weight in model.parameters() if weight.grad is not None]
    np.testing.assert_allclose(x.grad.numpy(), trained.sum(1).expand([3, 5]).numpy(), rtol=1e-5)


def test_a_layer_has_each_exported_method(classifier, exports):
    for method, line in [("again", "layer(classifier)(x)"), ("stopped", "stopped(m, w(5, 5), w(5, 5), w(5, 5))")]:
        for suffix in (".json", ".pdiparams"):
            shutil.copy(exports / f"{key_of(line)}{suffix}", f"{classifier}.{method}{suffix}")
    Path(f"{classifier}.config.json").write_text("{}")
    model = paddle.jit.load(classifier)
    assert len(model.parameters()) == 8 + 3
    expected = recorded(exports / f"{key_of(line)}.npz")[0][0]
    np.testing.assert_allclose(model.stopped(INPUTS["m"]).numpy(), expected, rtol=1e-4)
    assert model._input_spec("stopped")[0].name == "m"
    model.param_6.set_value(np.ones(3, "float32"))
    np.testing.assert_array_equal(copy.deepcopy(model).again(X).numpy(), model(X).numpy())
    with pytest.raises(NotImplementedError, match="no exported program"):
        model.config()


def test_a_layer_describes_its_inputs_and_program(classifier):
    model = paddle.jit.load(classifier.parent, model_filename=f"{classifier.name}.json")
    assert [(spec.name, spec.shape) for spec in model._input_spec()] == [("x", (-1, 4, -1, -1))]
    with static.scope_guard(static.Scope()):
        (result,) = static.Executor().run(model.program(), {"x": X}, ["fetch_name_0"])
    np.testing.assert_allclose(result, model(X).numpy(), rtol=1e-5, atol=1e-6)
    with pytest.raises(ValueError, match=r"needs the 1 inputs \['x'\], but got 2"):
        model(X, X)
    with pytest.raises(ValueError, match="not keep_name_table"):
        paddle.jit.load(classifier, keep_name_table=True)


def test_a_loaded_program_reads_its_scope_and_can_grow(classifier):
    expected = recorded(f"{classifier}.npz")[0][0]
    paddle.enable_static()
    try:
        with static.scope_guard(scope := static.Scope()):
            program, names, (scores,) = static.load_inference_model(classifier, executor := static.Executor())
            assert (names, list(scores.shape)) == (["x"], [-1, 3])
            with static.program_guard(program):
                doubled = scores * 2
            (bias,) = [name for name in scope.local_var_names() if name.startswith("linear") and ".b_" in name]
            scope.find_var(bias).get_tensor().set(np.ones(3, "float32"), paddle.CPUPlace())
            (result,) = executor.run(program, {"x": X}, [doubled])
    finally:
        paddle.disable_static()
    np.testing.assert_allclose(result, (expected + 1) * 2, rtol=1e-4)


def test_a_program_loads_from_bytes_or_from_files_of_any_name(classifier):
    weights = Path(f"{classifier}.pdiparams").rename(classifier.with_name("weights"))
    contents = {"model_filename": Path(f"{classifier}.json").read_bytes(), "params_filename": weights.read_bytes()}
    for prefix, files in [(None, contents), (classifier, {"params_filename": "weights"})]:
        with static.scope_guard(static.Scope()):
            program, _, fetches = static.load_inference_model(prefix, executor := static.Executor(), **files)
            (result,) = executor.run(program, {"x": X}, fetches)
        np.testing.assert_allclose(result, recorded(f"{classifier}.npz")[0][0], rtol=1e-4, atol=1e-6)
