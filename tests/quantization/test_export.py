import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from paddle.inference import Config, create_predictor

import paddle
from harness.cases import seeded
from harness.quantizing import Absmax, Fake, Groupwise, aware, batch, calibrated
from paddle import nn


def normed():
    """What the algebra would fold into the weights of a float model."""
    return seeded(
        nn.Sequential(nn.Conv2D(2, 3, 3), nn.BatchNorm2D(3), nn.Conv2D(3, 2, 1), nn.Flatten(), nn.Linear(8, 2))
    )


def by_channel():
    settings = {"weight_quantize_type": "channel_wise_abs_max", "weight_bits": 4}
    return nn.quant.quant_layers.QuantizedConv2D(seeded(nn.Conv2D(2, 3, 3)), **settings).eval()


MODELS = {
    "8 bits": lambda: calibrated(Absmax(), Absmax(), normed()),
    "4 bits": lambda: calibrated(Absmax(4), Absmax(4), remain_weight=True),
    "12 bits": lambda: calibrated(Absmax(12), Absmax(12), nn.Sequential(seeded(nn.Linear(4, 2)))),
    "groups": lambda: calibrated(None, Groupwise(group_size=2), nn.Sequential(seeded(nn.Linear(4, 2)))),
    "unconverted": lambda: aware(Fake(bit_length=5), Fake()),
    "by channel": by_channel,
}
SPECS = [paddle.static.InputSpec([None, 2, 4, 4], "float32", "x")]


@pytest.mark.parametrize("name", MODELS)
def test_both_formats_and_both_engines_keep_the_results(tmp_path, name):
    onnxruntime = pytest.importorskip("onnxruntime")
    model, prefix, x = MODELS[name](), str(tmp_path / "model"), batch(9, (5, 2, 4, 4)) * 1.5
    paddle.jit.save(model, prefix, SPECS)
    results = [paddle.jit.load(prefix)(x)]
    for has_engine in (True, False):
        config = Config(f"{prefix}.json", f"{prefix}.pdiparams")
        config.enable_onnxruntime() if has_engine else config.disable_onnxruntime()
        results += create_predictor(config).run([x])
    paddle.onnx.export(model, prefix, SPECS)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # no integer kernels
    results += onnxruntime.InferenceSession(f"{prefix}.onnx", options).run(None, {"x": x.numpy()})
    for result in results:
        np.testing.assert_allclose(np.asarray(result), model(x).numpy(), atol=1e-5)


def test_the_files_have_the_ops_that_engines_look_for(tmp_path):
    onnx = pytest.importorskip("onnx")
    from paddle_adapter.export.onnx.converting import converted

    model, prefix = MODELS["8 bits"](), str(tmp_path / "model")
    paddle.jit.save(model, prefix, SPECS)
    ops = json.loads(Path(f"{prefix}.json").read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    counts = Counter([op["#"] for op in ops])
    assert (counts["1.quantize_linear"], counts["1.dequantize_linear"]) == (5, 8)
    paddle.onnx.export(model, prefix, SPECS)
    for proto in (onnx.load(f"{prefix}.onnx"), converted(prefix, 13).whole()):
        onnx.checker.check_model(proto, full_check=True)
        counts = Counter([node.op_type for node in proto.graph.node])
        assert (counts["QuantizeLinear"], counts["DequantizeLinear"], counts["Cast"]) == (5, 8, 0)
        assert [one.data_type for one in proto.graph.initializer if len(one.dims) > 1] == [onnx.TensorProto.INT8] * 3


@pytest.mark.parametrize("name", ["unconverted", "by channel"])
def test_gradients_pass_through_a_loaded_model_that_was_not_converted(tmp_path, name):
    model, x = MODELS[name](), batch(9)
    paddle.jit.save(model, str(tmp_path / "model"), [paddle.static.InputSpec(x.shape, stop_gradient=False)])
    x.stop_gradient = False
    loaded = paddle.jit.load(str(tmp_path / "model"))
    ours, expected = [
        paddle.grad(one(x).sum(), [x, *[w for w in one.parameters() if w.ndim == 4]]) for one in (loaded, model)
    ]
    for grad, wanted in zip(ours, expected, strict=True):
        np.testing.assert_allclose(grad.numpy(), wanted.numpy(), atol=1e-5)
