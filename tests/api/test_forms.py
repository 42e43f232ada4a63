"""Relations between classes, as observed in PaddlePaddle 3.3.1, and odd forms of arguments that fit no table."""

import numpy as np
import pytest

import paddle
from paddle import nn, static


def test_an_eager_tensor_is_a_variable():
    x = paddle.ones([2])
    for variable in (static.Variable, paddle.framework.Variable, paddle.base.framework.Variable):
        assert isinstance(x, variable)
        assert isinstance(nn.Linear(1, 1).weight, variable)
        assert not isinstance(x.numpy(), variable)
    assert not issubclass(paddle.Tensor, static.Variable)
    assert not isinstance(x, paddle.pir.Value)


def test_the_core_tensor_is_the_dense_one():
    x, core = paddle.ones([2]), paddle.base.core
    assert isinstance(x.get_tensor(), core.Tensor)
    assert isinstance(x, core.eager.Tensor)
    assert not isinstance(x, core.Tensor)


def test_base_classes():
    assert issubclass(static.Parameter, static.Variable)
    assert isinstance(paddle.amp.GradScaler(), paddle.amp.AmpScaler)
    assert not isinstance(paddle.amp.AmpScaler(), paddle.amp.GradScaler)
    assert issubclass(paddle.autograd.PyLayer, paddle.autograd.PyLayerContext)
    assert isinstance(paddle.compat.nn.Unfold(2), nn.Unfold)


def test_a_layer_does_not_take_a_weight_norm_for_a_plain_attribute():
    attr = static.WeightNormParamAttr()
    assert isinstance(attr, paddle.ParamAttr)
    with pytest.raises(TypeError, match="weight_norm"):
        nn.Linear(1, 1, attr)


def test_a_block_counts_its_ops():
    with paddle.pir_utils.IrGuard(), static.program_guard(program := static.Program()):
        x = static.data("x", [2])
        before = len(program.global_block())
        x.exp()
        assert len(program.global_block()) == before + 1


def test_a_graph_cannot_be_dumped():
    x = paddle.to_tensor(2.0, stop_gradient=False)
    assert paddle.grad(x * x, x, dump_backward_graph_path=None)[0].item() == 4
    with pytest.raises(NotImplementedError, match="dump"):
        paddle.grad(x * x, x, dump_backward_graph_path="graphs")
    with pytest.raises(NotImplementedError, match="dump"):
        paddle.autograd.backward(x * x, dump_backward_graph_path="graphs")


@pytest.mark.parametrize(
    ("name", "setting", "form"),
    [
        ("Adam", "epsilon", lambda value: np.array([value])),
        ("Adagrad", "initial_accumulator_value", np.array),
        ("NAdam", "momentum_decay", paddle.to_tensor),
    ],
)
def test_settings_of_optimizers(name, setting, form):
    def stepped(value):
        weight = nn.Parameter(paddle.ones([2]))
        clip = nn.ClipGradByGlobalNorm("5e-1")
        optimizer = getattr(paddle.optimizer, name)(0.1, parameters=[weight], grad_clip=clip, **{setting: value})
        weight.square().sum().backward()
        optimizer.step()
        return weight.tolist()

    assert stepped(form(0.25)) == stepped(0.25) != stepped(0.5)


def test_a_tensor_as_the_decay_of_a_threshold():
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, 4, (1, 1, 40, 2))
    anchors = paddle.to_tensor(np.concatenate([corners, corners + 8], -1), "float32")
    scores = paddle.to_tensor(rng.random((1, 40, 1, 1)), "float32")
    inputs = scores, paddle.zeros([1, 160, 1, 1]), paddle.full([1, 2], 20.0), anchors, paddle.ones_like(anchors)

    def kept(eta):
        return paddle.vision.ops.generate_proposals(*inputs, nms_thresh=0.9, eta=eta)[0].tolist()

    assert kept(paddle.to_tensor(0.875)) == kept(0.875) != kept(1.0)
