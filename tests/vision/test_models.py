import json
import pickle

import numpy as np
import pytest
from paddle.vision import models
from paddle.vision.models._utils import IntermediateLayerGetter

import paddle
from harness.vision_models import RECORDING, RUNS, layout, outputs

RECORDED = json.loads(RECORDING.read_text())


@pytest.mark.parametrize("call", RECORDED["layouts"])
def test_keys_shapes_and_names_are_paddles(call):
    assert layout(call) == RECORDED["layouts"][call]


@pytest.mark.parametrize("call", RUNS)
def test_outputs_are_paddles(call):
    for (shape, values), (wanted_shape, wanted) in zip(
        outputs(call, *RUNS[call]), RECORDED["outputs"][call], strict=True
    ):
        assert shape == wanted_shape
        np.testing.assert_allclose(values, wanted, atol=1e-4 * np.abs(wanted).max())


def test_every_parameter_gets_a_gradient():
    model = paddle.vision.shufflenet_v2_x0_25(num_classes=3)
    model(paddle.randn([2, 3, 40, 40])).sum().backward()
    assert all(p.grad.shape == p.shape for p in model.parameters() if not p.stop_gradient)


def test_intermediate_results():
    model, x = models.LeNet(), paddle.randn([1, 1, 28, 28])
    results = IntermediateLayerGetter(model, {"features": "maps", "fc": "logits"})(x)
    assert results["maps"].shape == [1, 16, 5, 5]
    assert paddle.allclose(results["logits"], model(x))


def test_builders_pickle():
    assert pickle.loads(pickle.dumps(models.resnet18)) is models.resnet18


def test_unpublished_weights_are_refused():
    with pytest.raises(AssertionError, match=r"mobilenetv1_0\.25"):
        models.mobilenet_v1(pretrained=True, scale=0.25)
