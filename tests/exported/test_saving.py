import json
import os

import numpy as np
import pytest
from paddle.nn import functional as F
from paddle.static import InputSpec

import paddle
from exported.deciding import DECIDING
from exported.deployed import deploy
from harness.programs import building
from paddle import jit, nn, static

pytestmark = pytest.mark.needs("strided_views")
ROWS = InputSpec([None, 4], name="x")


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "model")


def ops_in(path):
    with open(f"{path}.json") as file:
        return json.load(file)["program"]["regions"][0]["blocks"][0]["ops"]


def feeds_in(path):
    return [op["A"][0]["AT"]["D"] for op in ops_in(path) if op["#"] == "1.data"]


def assert_close(actual, expected):
    for got, want in zip(paddle.utils.flatten(actual), paddle.utils.flatten(expected), strict=True):
        np.testing.assert_allclose(got.numpy(), want.numpy(), rtol=1e-4, atol=1e-5, strict=True)


def network():
    layers = nn.Conv2D(3, 4, 3, 2, 1), nn.BatchNorm2D(4), nn.ReLU(), nn.Dropout(), nn.AdaptiveAvgPool2D(1)
    return nn.Sequential(*layers, nn.Flatten(), nn.Linear(4, 2), nn.LayerNorm(2))


IMAGES = [InputSpec([None, 3, None, None], name="image")]


def test_a_layer_is_exported_in_its_testing_mode_with_paddles_own_ops(path):
    layer = network()
    jit.save(layer, path, IMAGES)
    assert layer.training and layer[3].training
    assert {"1.conv2d", "1.batch_norm_", "1.pool2d", "1.matmul", "1.layer_norm"} <= {op["#"] for op in ops_in(path)}
    layer.eval()
    for shape in ([1, 3, 5, 9], [3, 3, 12, 7]):
        assert_close(jit.load(path)(x := paddle.randn(shape)), layer(x))


def test_parameters_keep_their_names_and_whether_they_train(path):
    layer = network()
    layer[0].weight.stop_gradient = True
    jit.save(layer, path, IMAGES)
    described = [{p.name: p.stop_gradient for p in one.parameters()} for one in (jit.load(path), layer)]
    assert described[0] == described[1]


def test_gradients_stop_where_they_did(path):
    class Stopping(nn.Layer):
        def __init__(self):
            super().__init__()
            self.first, self.second = nn.Linear(4, 4), nn.Linear(4, 4)

        def forward(self, x):
            y = self.second(self.first(x).detach())
            return y * 2 if y.sum() > 0 else y * y

    layer, x = Stopping(), paddle.randn([3, 4])
    jit.save(layer, path, [ROWS])
    model = jit.load(path)
    loaded = {p.name: p for p in model.parameters()}
    (model(x).sum() + layer(x).sum()).backward()
    assert loaded[layer.first.weight.name].grad is None
    assert_close(loaded[layer.second.weight.name].grad, layer.second.weight.grad)


def test_a_loaded_model_is_fine_tuned_and_exported_again(path):
    jit.save(nn.Linear(4, 3), path, [ROWS])
    tuned, x = nn.Sequential(jit.load(path), nn.Tanh(), nn.Linear(3, 2)), paddle.randn([5, 4])
    before = tuned[0](x)
    tuned(x).square().sum().backward()
    paddle.optimizer.SGD(0.5, tuned.parameters()).step()
    assert not paddle.allclose(tuned[0](x), before)
    jit.save(tuned, path, [ROWS])
    assert_close((again := jit.load(path))(x), tuned(x))
    assert not any(p.stop_gradient for p in again.parameters())
    jit.save(tuned[0], path)
    assert_close(jit.load(path)(x), tuned[0](x))


@pytest.mark.parametrize("name", DECIDING)
def test_models_that_loop_and_suppress(name, tmp_path):
    assert deploy(name, tmp_path, ["ours"])["ours"] < 1e-4
    inputs = paddle.randn([2, 5, 8] if "decoder" in name else [1, 3, 40, 48])
    jit.save(loaded := jit.load(tmp_path / name), tmp_path / "again")
    assert_close(jit.load(tmp_path / "again")(inputs), loaded(inputs))


def test_what_one_branch_needs_of_a_size_is_not_assumed_outside_it(path):
    def function(x):
        total = x.reshape([4]).sum() if x.shape[0] == 1 else x.mean()
        return paddle.ones([x.shape[0]]) * total + x.flatten()[::4]

    jit.save(function, path, [ROWS])
    for rows in (1, 3):
        assert_close(jit.load(path)(x := paddle.randn([rows, 4])), function(x))


def test_numbers_that_inputs_hold_are_read_in_each_run(path):
    def function(x, k):
        return x[:k], x[k], x[::-1][k:], paddle.arange(k), x.topk(k.abs(), 0)[0], x.tile([k.abs(), 1])

    jit.save(function, path, [ROWS, InputSpec([], "int64")])
    for k in map(paddle.to_tensor, (1, 3, -2)):
        assert_close(jit.load(path)(x := paddle.randn([5, 4]), k), function(x, k))


def test_nested_specs_and_results_go_by_sorted_keys(path):
    def function(batch, factor):
        return {"sum": batch["b"] + batch["a"][0], "product": batch["b"] * factor}

    jit.save(function, path, [{"b": InputSpec([None], name="b"), "a": [InputSpec([None], name="a")]}, 3])
    a, b = paddle.randn([2]), paddle.randn([2])
    assert feeds_in(path) == ["a", "b"]
    assert_close(jit.load(path)(a, b), [b * 3, a + b])


def test_the_shapes_of_an_earlier_call(path):
    layer = jit.to_static(nn.Linear(4, 2))
    with pytest.raises(ValueError, match="input_spec"):
        jit.save(layer, path)
    expected = layer(x := paddle.randn([3, 4]))
    jit.save(layer, path)
    assert_close(jit.load(path)(x), expected)
    assert jit.load(path)._input_spec()[0].shape == (3, 4)


class Methods(nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = nn.Linear(4, 2)

    @jit.to_static(input_spec=[ROWS])
    def forward(self, x):
        return self.linear(x)

    @jit.to_static(input_spec=[ROWS])
    def classify(self, x):
        return self.linear(x).argmax(-1)


def test_several_methods(path, tmp_path):
    layer, x = Methods(), paddle.randn([3, 4])
    jit.save(layer, path)
    jit.save(jit.load(path), tmp_path / "again")
    for loaded in (jit.load(path), jit.load(tmp_path / "again")):
        assert_close([loaded(x), loaded.classify(x)], [layer(x), layer.classify(x)])
    jit.save(layer, tmp_path / "one" / "model", skip_forward=True)
    assert sorted(os.listdir(tmp_path / "one")) == ["model.classify.json", "model.classify.pdiparams"]
    with pytest.raises(ValueError, match="classify"):
        jit.save(layer, path, [ROWS])
    with pytest.raises(NotImplementedError, match="combine_params"):
        jit.save(layer, path, combine_params=True)


def test_outputs_and_inputs_are_pruned(path):
    specs, x = [ROWS, InputSpec([None, 4], name="label")], paddle.randn([2, 4])
    function = jit.to_static(lambda x, label: (F.mse_loss(x, label), x * 2), specs, full_graph=True)
    for settings in (
        {"input_spec": [ROWS], "output_spec": [1]},
        {"input_names_after_prune": ["x"], "output_spec": function.outputs[1:]},
    ):
        jit.save(function, path, **settings)
        assert_close(jit.load(path)(x), x * 2)
    with pytest.raises(ValueError, match="need label"):
        jit.save(function, path, [ROWS])
    with pytest.raises(ValueError, match="output_spec"):
        jit.save(function, path, output_spec=[2])


def test_separate_parameters(path, tmp_path):
    jit.save(layer := nn.Linear(4, 2), path, [ROWS], separate_parameters=True)
    assert set(os.listdir(tmp_path)) == {"__model__.json", layer.weight.name, layer.bias.name}
    assert (tmp_path / layer.weight.name).read_bytes().endswith(layer.weight.numpy().tobytes())


def test_a_refusal_lists_each_op_with_its_line_and_changes_no_file(path, tmp_path):
    def function(x):
        values = paddle.linalg.pinv(x @ x.T)
        return values, F.interpolate(x[None, None], [2, 2], mode="bilinear", antialias=True)

    jit.save(nn.Linear(4, 2), path, [ROWS])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(NotImplementedError) as caught:
        jit.save(function, path, [ROWS])
    first = function.__code__.co_firstlineno
    assert f"pinv at {__file__}:{first + 1}" in str(caught.value)
    assert f"interpolate at {__file__}:{first + 2}" in str(caught.value)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_model_that_changes_its_buffer_is_refused(path):
    class Counting(nn.Layer):
        def __init__(self):
            super().__init__()
            self.register_buffer("calls", paddle.zeros([1]))

        def forward(self, x):
            self.calls.add_(paddle.ones([1]))
            return x * self.calls

    with pytest.raises(NotImplementedError, match="changes a parameter, a buffer"):
        jit.save(Counting(), path, [ROWS])


def test_a_full_disk_leaves_both_earlier_files(path, tmp_path, monkeypatch):
    jit.save(nn.Linear(4, 2), path, [ROWS])
    before, room = {file: file.read_bytes() for file in tmp_path.iterdir()}, [True]

    def fsync(_):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        jit.save(nn.Linear(4, 3), path, [ROWS])
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_model_without_parameters_leaves_none_of_an_earlier_one(path, tmp_path):
    jit.save(nn.Linear(4, 2), path, [ROWS])
    jit.save(nn.ReLU(), path, [ROWS])
    assert os.listdir(tmp_path) == ["model.json"]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda path: jit.save(3, path), TypeError, "Layer or a function"),
        (lambda path: jit.save(nn.ReLU(), f"{path}/", [ROWS]), ValueError, "no prefix"),
        (lambda path: jit.save(nn.ReLU(), path, [ROWS], fast=True), ValueError, "fast"),
        (lambda path: jit.save(lambda x: None, path, [ROWS]), ValueError, "no tensor"),
        (lambda path: jit.save(paddle.add, path, [ROWS, ROWS]), ValueError, "different names"),
    ],
)
def test_mistakes(path, tmp_path, call, error, message):
    with pytest.raises(error, match=message):
        call(path)
    assert not os.listdir(tmp_path)


def test_a_trained_program_is_exported_without_its_training(path):
    executor, startup, rows = static.Executor(), static.Program(), np.ones((3, 4), "float32")
    with building(startup) as program:
        x, label = static.data("x", [-1, 4]), static.data("label", [-1, 2])
        out = F.dropout(static.nn.fc(x, 2))
        loss, testing = F.mse_loss(out, label), program.clone(for_test=True)
        paddle.optimizer.SGD(0.1).minimize(loss)
        executor.run(startup)
        executor.run(program, {"x": rows, "label": rows[:, :2]})
        (expected,) = executor.run(testing, {"x": rows, "label": rows[:, :2]}, [out])
        with pytest.raises(ValueError, match="need label"):
            static.save_inference_model(path, [x], [loss], executor)
        static.save_inference_model(path, [x], [out], executor)
    np.testing.assert_allclose(jit.load(path)(rows).numpy(), expected, rtol=1e-5)


def test_a_model_of_the_high_level_api(path):
    model, x = paddle.Model(layer := nn.Linear(4, 2), [ROWS]), paddle.randn([3, 4])
    model.save(path, training=False)
    assert_close(jit.load(path)(x), layer(x))


def test_windows_that_depend_on_free_sizes_stay_single_ops(path):
    weight = paddle.randn([2, 2, 3, 3])

    def function(x):
        pooled = (
            F.avg_pool2d(x, 2, 2, "SAME", True),
            F.max_pool2d(x, 3, 2, "SAME"),
            F.max_pool2d(x, 3, 2, 0, False, True),
        )
        return *pooled, F.conv2d(x, weight, None, 2, "SAME"), F.conv2d(x, weight, None, 2, [0, 1, 0, 1])

    jit.save(function, path, [InputSpec([None, 2, None, None])])
    assert [op["#"][2:] for op in ops_in(path) if "2d" in op["#"]] == ["pool2d"] * 3 + ["conv2d"] * 2
    for size in (7, 8):
        assert_close(jit.load(path)(x := paddle.randn([1, 2, size, size + 3])), function(x))


@pytest.mark.parametrize("padding", [0, 1])
def test_an_average_that_rounds_up_does_not_ask_paddle_to_count_padding(path, padding):
    pool = nn.AvgPool2D(3, 2, padding, ceil_mode=True, exclusive=False)
    jit.save(pool, path, [InputSpec([None, 1, None, None])])
    (written,) = [op for op in ops_in(path) if op["#"] == "1.pool2d"]
    assert {entry["N"]: entry["AT"]["D"] for entry in written["A"]}["exclusive"]
    for x in (paddle.randn([1, 1, 6, 7]), paddle.randn([2, 1, 9, 8])):
        assert_close(jit.load(path)(x), pool(x))
