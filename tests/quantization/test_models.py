"""Quantised models in use. tests/tables/quantization.cases compares their numbers with Paddle's."""

import copy

import numpy as np
import pytest

import paddle
from harness.cases import seeded
from harness.quantizing import Absmax, Fake, Groupwise, Q, after_training, aware, batch, calibrated, network
from paddle import nn


def close(actual, expected, atol=1e-5):
    np.testing.assert_allclose(np.asarray(actual), np.asarray(expected), atol=atol)


def test_a_trained_model_converts_to_levels_and_keeps_its_results():
    model = aware(Fake(), Fake())
    converted = Q.QAT(Q.QuantConfig(None, None)).convert(model)
    levels = converted[0].weight.numpy()
    assert (levels == levels.round()).all() and 100 < abs(levels).max() <= 128
    close(converted(batch(9) / 2), model(batch(9) / 2), 0.02)  # its lowest level is one lower
    assert abs(model[0].weight.numpy()).max() < 1


def test_a_shared_weight_keeps_its_values_for_the_other_layers():
    model = seeded(nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 4)))
    model[1].weight = model[0].weight
    model.append(model[0])
    converted = calibrated(Absmax(), Absmax(), model, (16, 4))
    assert [type(layer).__name__ for layer in converted] == ["QuantedLinear"] * 3
    close(converted(batch(0, (16, 4))), model(batch(0, (16, 4))), 0.03)


def test_a_transformer_keeps_its_ids_and_its_results():
    layers = nn.Embedding(300, 8), nn.TransformerEncoderLayer(8, 2, 16, dropout=0)
    model, ids = seeded(nn.Sequential(*layers)).eval(), paddle.to_tensor([[1, 298, 7]])
    method = Q.PTQ(Q.QuantConfig(Absmax(), Absmax()))
    close((observed := method.quantize(model))(ids), model(ids))
    assert 1e-5 < (method.convert(observed)(ids) - model(ids)).abs().max() < 0.05


def test_activations_alone_and_groups_of_any_size_are_quantised():
    model = seeded(nn.Sequential(nn.Linear(4, 2)))
    assert calibrated(Absmax(2), None, model, (5, 4))(paddle.full([4], 0.1)).tolist() == model[0].bias.tolist()
    grouped = calibrated(None, Groupwise(group_size=2), model, (5, 4))
    close(abs(grouped[0].weight.numpy()).reshape(2, 2, 2).max(1), 127)
    with pytest.raises(ValueError, match="groups of 3"):
        calibrated(None, Groupwise(group_size=3), model, (5, 4))


def test_a_layer_that_saw_no_data_is_left_as_it_is_with_a_warning():
    method, model = Q.PTQ(Q.QuantConfig(Absmax(), Absmax())), network().eval()
    with pytest.warns(UserWarning, match="no calibration data"):
        close(method.convert(method.quantize(model))(batch(0)), model(batch(0)))


def test_scales_are_learnt_under_to_static_too():
    config = Q.QuantConfig(Fake(), Absmax())
    eager, traced = Q.QAT(config).quantize(network()), Q.QAT(config).quantize(network())
    after_training(eager)
    after_training(paddle.jit.to_static(traced, full_graph=True))
    for ours, theirs in zip(traced.parameters() + traced.buffers(), eager.parameters() + eager.buffers(), strict=True):
        close(ours, theirs)


@pytest.mark.needs("half_types")
def test_scales_are_learnt_in_float32_under_mixed_precision():
    quanter = Fake(0.5)._instance(None)
    with paddle.amp.auto_cast(level="O2", dtype="bfloat16", use_promote=False):
        out = quanter(paddle.to_tensor([3.0, 0.0], "bfloat16"))
    assert (out.dtype, quanter.scales().item()) == (paddle.bfloat16, pytest.approx(3.5 / 1.5))


@Q.quanter("Halving")
class HalvingLayer(Q.BaseObserver):
    def __init__(self, layer, top):
        super().__init__()
        self.top = top

    def forward(self, input):
        return input / 2

    def cal_thresholds(self):
        self.top *= 2

    def scales(self):
        return self.top

    def zero_points(self):
        return 0

    def quant_axis(self):
        return -1

    def bit_length(self):
        return 3


class Scaled(nn.quant.format.ConvertibleQuantedLayer):
    def __init__(self, layer, config):
        super().__init__()
        self.quanter = config.activation._instance(layer)

    def forward(self, x):
        return self.quanter(x) * 10

    def weights_to_quanters(self):
        return []

    def activation_quanters(self):
        return ["quanter"]


def test_a_quanter_a_mapping_and_a_leaf_of_ones_own():
    config = Q.QuantConfig(Halving(top=3.0), None)  # noqa: F821
    config.add_qat_layer_mapping(nn.Identity, Scaled)
    config.add_customized_leaf(nn.Sequential)
    method = Q.QAT(config)
    model = method.quantize(nn.Sequential(nn.Sequential(nn.ReLU(), nn.ReLU()), nn.Identity()))
    x = paddle.to_tensor([1.2, 8.0])
    close(model(x), [3, 20])
    close(copy.deepcopy(method.convert(model, inplace=True))(x), [10, 30])
    assert "activation: Halving(top=3.0)" in config.details()


def test_a_computed_weight_is_refused():
    with pytest.raises(NotImplementedError, match="weight_norm"):
        Q.QAT(Q.QuantConfig(None, Fake())).quantize(nn.Sequential(nn.utils.weight_norm(nn.Linear(2, 2))), True)
