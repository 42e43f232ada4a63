"""`paddle.onnx.export` and `paddle-adapter convert`."""

import os
import warnings

import numpy as np
import pytest

pytest.importorskip("onnxruntime")

import onnx
import paddle.nn.functional as F
from paddle.static import InputSpec

import paddle
from exported.deployed import TOLERANCE, deploy
from exported.onnx_trips import run, session_of
from harness.scripts import run_source
from paddle import nn
from paddle_adapter.cli import main
from paddle_adapter.export.onnx import saving
from paddle_adapter.export.onnx.opsets import OPSETS

pytestmark = pytest.mark.needs("strided_views")
IMAGES = InputSpec([None, 3, None, None], name="image")


def floats(*shape):
    return np.random.default_rng(shape).standard_normal(shape, "float32")


def network():
    paddle.seed(0)
    features = nn.Conv2D(3, 16, 3, 2, 1), nn.BatchNorm2D(16), nn.ReLU6(), nn.MaxPool2D(3, 2, 1), nn.AdaptiveAvgPool2D(1)
    return nn.Sequential(*features, nn.Flatten(), nn.Dropout(), nn.Linear(16, 40), nn.LayerNorm(40), nn.Softmax())


def assert_same(path, function, *trials):
    session = session_of(str(path))
    for inputs in trials:
        expected = paddle.utils.flatten(function(*map(paddle.to_tensor, inputs)))
        for got, want in zip(run(session, inputs), expected, strict=True):
            np.testing.assert_allclose(got, want.numpy(), 1e-4, 1e-5, strict=True)


@pytest.fixture
def round_trip(tmp_path):
    def check(function, specs, *trials, **settings):
        paddle.onnx.export(function, tmp_path / "model", specs, **settings)
        assert_same(tmp_path / "model.onnx", function, *trials)
        return onnx.load(tmp_path / "model.onnx")

    return check


def types_in(model):
    return [node.op_type for node in model.graph.node]


def shape_of(declared):
    return [size.dim_param or size.dim_value for size in declared.type.tensor_type.shape.dim]


@pytest.mark.parametrize("opset", OPSETS)
def test_a_network_has_the_opset_that_was_asked_for(round_trip, opset):
    layer = network()
    layer.eval()
    model = round_trip(layer, [IMAGES], [floats(1, 3, 9, 14)], [floats(3, 3, 32, 17)], opset_version=opset)
    assert model.opset_import[0].version == opset
    assert types_in(model)[:5] == ["Conv", "BatchNormalization", "Clip", "MaxPool", "GlobalAveragePool"]
    assert "Gemm" in types_in(model)
    assert ("LayerNormalization" in types_in(model)) == (opset >= 17)


def test_the_opset_rises_for_an_op_that_it_lacks(round_trip):
    with warnings.catch_warnings(action="error"):
        assert round_trip(paddle.tril, [InputSpec([None, 3])], [floats(4, 3)]).opset_import[0].version == 11
    with pytest.warns(UserWarning, match="needs opset 11"):
        round_trip(paddle.tril, [InputSpec([None, 3])], [floats(4, 3)], opset_version=10)


def test_a_layer_is_exported_for_testing_and_stays_in_training(tmp_path):
    layer = network()
    paddle.onnx.export(layer, str(tmp_path / "new" / "model"), [paddle.ones([2, 3, 8, 8])])
    assert layer.training and os.listdir(tmp_path / "new") == ["model.onnx"]
    layer.eval()
    assert_same(tmp_path / "new" / "model.onnx", layer, [floats(2, 3, 8, 8)])


def test_inputs_outputs_and_sizes_have_names(round_trip):
    def function(x, y):
        return x + 1, paddle.nonzero(y > 0), x, paddle.ones([2])

    specs, names = [InputSpec([None, 3], name="left"), InputSpec([None])], ["sum", "found", "same", "ones"]
    graph = round_trip(function, specs, [floats(2, 3), floats(5)], output_names=names).graph
    assert {x.name: shape_of(x) for x in graph.input} == {"left": ["left_dim0", 3], "y": ["y_dim0"]}
    assert [x.name for x in graph.output] == names
    assert list(map(shape_of, graph.output)) == [["left_dim0", 3], ["found_dim0", 1], ["left_dim0", 3], [2]]


def test_output_spec_prunes(tmp_path):
    paddle.onnx.export(lambda x: (paddle.erfinv(x), x * 2), tmp_path / "model", [InputSpec([2])], output_spec=[1])
    assert_same(tmp_path / "model.onnx", lambda x: x * 2, [floats(2)])


def test_branches_and_loops_follow_values(round_trip):
    def function(x):
        if x.sum() > 0:
            x = x[:1] * 2
        rows, total = [], paddle.zeros([], "int64")
        while x.abs().sum() < 100:
            x = paddle.concat([x, x[-1:] * 3])
            total += x.shape[0]
            rows.append(total)
        return x, paddle.stack(rows)

    model = round_trip(function, [InputSpec([None, 2])], [abs(floats(3, 2))], [-abs(floats(5, 2))])
    assert {"If", "Loop"} <= set(types_in(model))


@pytest.mark.parametrize("name", ["loop.decoder", "loop.detector"])
def test_a_decoder_and_a_detector(name, tmp_path):
    assert deploy(name, tmp_path, ["onnx"])["onnx"] <= TOLERANCE


@pytest.mark.parametrize("kind", [nn.SimpleRNN, nn.GRU, nn.LSTM])
def test_recurrent_layers_take_any_length(round_trip, kind):
    layer, specs = kind(3, 4, 2, "bidirect"), [InputSpec([None, None, 3]), InputSpec([None], "int64")]
    model = round_trip(layer, specs[:1], [floats(2, 5, 3)], [floats(1, 1, 3)])
    assert types_in(model).count(kind.__name__.removeprefix("Simple")) == 4
    round_trip(lambda x, lengths: layer(x, None, lengths), specs, [floats(3, 5, 3), np.array([5, 1, 3])])


SPATIAL = {
    "same": lambda x: F.conv2d(x, paddle.ones([2, 3, 4, 3]), stride=2, padding="SAME"),
    "transposed": lambda x: F.conv2d_transpose(x, paddle.ones([3, 2, 3, 3]), stride=2, padding=1, output_padding=1),
    "ceil": lambda x: [pool(x, 3, 2, pad, ceil_mode=True) for pool in (F.max_pool2d, F.avg_pool2d) for pad in (0, 1)],
    "inclusive": lambda x: F.avg_pool2d(x, 3, 2, 1, ceil_mode=True, exclusive=False),
    "overhanging": lambda x: [pool(x, [6, 2], [4, 2]) for pool in (F.max_pool2d, F.avg_pool2d)],
    "adaptive": lambda x: [F.adaptive_avg_pool2d(x, [3, 2]), F.adaptive_max_pool2d(x, [1, 4])],
    "adaptive by windows": lambda x: [
        pool(x.tile([1, 1, 2, 2]), 2) for pool in (F.adaptive_avg_pool2d, F.adaptive_max_pool2d)
    ],
    "to a size": lambda x: [F.interpolate(x, [7, 22], mode=mode) for mode in ("nearest", "bilinear", "bicubic")],
    "by a factor": lambda x: [F.interpolate(x, None, k, mode) for k in (2, 3, 0.7) for mode in ("nearest", "bilinear")],
    "anchors": lambda x: [F.interpolate(x, x.shape[:1:-1], None, "bilinear", *how) for how in ([True], [False, 1])],
    "antialias": lambda x: [F.interpolate(x, [4, 5], mode=mode, antialias=True) for mode in ("bilinear", "bicubic")],
    "padding": lambda x: [F.pad(x, [1, 2, 2, 0], mode) for mode in ("constant", "reflect", "replicate", "circular")],
}


@pytest.mark.parametrize("name", SPATIAL)
def test_windows_and_resizing_take_any_size(round_trip, name):
    round_trip(SPATIAL[name], [IMAGES], *[[floats(2, 3, height, 21 - height)] for height in (5, 6, 7, 8, 15)])


def test_suppression_with_many_boxes_and_with_none(round_trip):
    def function(corners, scores):
        boxes = paddle.concat([corners * 9, corners * 9 + 20], -1)
        greedy = paddle._C_ops.multiclass_nms3(boxes, scores, None, 0.1, 30, 20, 0.45, False, 1.0, -1)
        decayed = paddle.vision.ops.matrix_nms(boxes, scores, 0.1, 0.3, 30, 20, return_index=True)
        passes = scores[0, 0] > 0
        return greedy, decayed, paddle.vision.ops.nms(boxes[0][passes], 0.4, scores[0, 0][passes])

    trials = [floats(2, 90, 2), floats(2, 4, 90)], [floats(1, 5, 2), floats(1, 4, 5) - 9]
    round_trip(function, [InputSpec([None, None, 2]), InputSpec([None, 4, None])], *trials)


@pytest.mark.parametrize(
    "key",
    [lambda i: i, lambda i: (..., i), lambda i: np.s_[-2:], lambda i: np.s_[-3:-1, i:], lambda i: np.s_[3:9:2, None],
     lambda i: np.s_[i::2], lambda i: np.s_[:i, ::-1], lambda i: np.s_[-2::-1], lambda i: np.s_[2:, [0, 2]]],
)  # fmt: skip
def test_reading_and_writing_slices_of_any_size(round_trip, key):
    def function(x, i):
        y = x.clone()
        y[key(i)] = x[key(i)] * 2
        return y

    trials = [[floats(rows, 4), np.array(i)] for rows, i in ((1, 0), (2, -1), (5, 2), (6, -3))]
    round_trip(function, [InputSpec([None, 4]), InputSpec([], "int64")], *trials)


def test_beam_search(round_trip):
    decoder = nn.BeamSearchDecoder(nn.GRUCell(8, 8), 0, 1, 3, nn.Embedding(20, 8), nn.Linear(8, 20))
    round_trip(lambda h: nn.dynamic_decode(decoder, h, 6)[0], [InputSpec([None, 8])], [floats(2, 8)], [floats(1, 8)])


def test_random_ops_draw_in_each_run(tmp_path):
    def function(x):
        return paddle.uniform(x.shape, min=2, max=4), paddle.normal(1.0, 3.0, x.shape), paddle.randint(-2, 3, x.shape)

    paddle.onnx.export(function, tmp_path / "model", [InputSpec([None])])
    session = session_of(str(tmp_path / "model.onnx"))
    first, second = [run(session, [floats(20000)]) for _ in range(2)]
    assert not any(map(np.array_equal, first, second))
    np.testing.assert_allclose([[x.mean(), x.std()] for x in first], [[3, 0.577], [1, 3], [0, 1.414]], atol=0.15)


def test_a_refusal_lists_each_op_and_leaves_the_earlier_file(tmp_path):
    def function(x):
        y = paddle.erfinv(x)
        return paddle.linalg.cholesky(y)

    (tmp_path / "model.onnx").write_text("earlier")
    line = function.__code__.co_firstlineno
    with pytest.raises(NotImplementedError, match=rf"(?s)erfinv at .*onnx.py.*{line + 1}.*cholesky at .*{line + 2}"):
        paddle.onnx.export(function, tmp_path / "model", [InputSpec([2, 2])])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"opset_version": 8}, "from 9 to 23"),
        ({"opset_version": "13"}, "from 9 to 23"),
        ({"output_names": ["a", "b"]}, "a name for each"),
        ({"output_names": "y"}, "a name for each"),
        ({"output_names": ["x"]}, "these repeat"),
        ({"optimise": True}, "no setting 'optimise'"),
    ],
)
def test_bad_settings_name_the_cause(tmp_path, settings, message):
    with pytest.raises(ValueError, match=message):
        paddle.onnx.export(lambda x: x + 1, tmp_path / "model", [InputSpec([2])], **settings)
    assert not os.listdir(tmp_path)


def test_large_weights_go_into_a_second_file(round_trip, tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MOST_INSIDE", 1000)
    layer = network()
    layer.eval()
    round_trip(layer, [IMAGES], [floats(2, 3, 8, 8)])
    assert sorted(os.listdir(tmp_path)) == ["model.onnx", "model.onnx.data"]


def test_without_the_extra_the_message_names_it(tmp_path):
    source = """
        import sys, paddle
        sys.modules["onnx"] = None
        try:
            paddle.onnx.export(paddle.exp, "model", [paddle.ones([1])])
        except ImportError as error:
            print(error)
    """
    assert "paddle-adapter[onnx]" in run_source(source, cwd=tmp_path)


@pytest.mark.parametrize("given", ["", "model", "model.json"])
def test_convert_takes_a_folder_a_prefix_or_a_file(tmp_path, capsys, given):
    layer = network()
    layer.eval()
    paddle.jit.save(layer, tmp_path / "model", [IMAGES])
    assert main(["convert", str(tmp_path / given), str(tmp_path / "out.onnx")]) == 0
    assert "input image: float32[image_dim0, 3, image_dim2, image_dim3]" in capsys.readouterr().out
    assert_same(tmp_path / "out.onnx", layer, [floats(2, 3, 9, 8)])
    assert "BatchNormalization" not in types_in(onnx.load(tmp_path / "out.onnx"))


def test_convert_says_why_it_cannot(tmp_path, capsys):
    paddle.jit.save(lambda x: paddle.erfinv(x), tmp_path / "model", [InputSpec([2])])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for model, out, cause in ("model", "out", "erfinv"), ("none", "out", "not exist"), ("model", "model.json", "OUT"):
        assert main(["convert", str(tmp_path / model), str(tmp_path / out)]) == 1
        assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
