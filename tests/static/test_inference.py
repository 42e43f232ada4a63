import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from paddle.static import InputSpec, MetaTensor

import paddle
from harness.programs import fetch
from paddle import nn, static
from paddle_adapter.core import op


def test_meta_tensor():
    meta = MetaTensor()
    assert (meta.shape, meta.dtype, repr(meta)) == ([0], paddle.float32, "NativeMetaTensor(shape=[], dtype=float32)")
    assert meta != MetaTensor(shape=[])
    meta.set_shape([2, -1])
    meta.set_dtype("bfloat16")
    twin = meta.copy()
    assert twin == MetaTensor(meta) == MetaTensor(paddle.bfloat16, (2, -1))
    twin.set_dtype(paddle.uint8)
    assert (meta.dtype, twin.dtype, twin.shape) == (paddle.bfloat16, paddle.uint8, [2, -1])


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda: MetaTensor("float32"), RuntimeError),
        (lambda: MetaTensor(shape=[None]), RuntimeError),
        (lambda: MetaTensor(shape=[1] * 10), RuntimeError),
        (lambda: MetaTensor(shape=3), ValueError),
        (lambda: MetaTensor() == 3, TypeError),
        (lambda: hash(MetaTensor()), TypeError),
        (lambda: InputSpec(3), TypeError),
        (lambda: InputSpec([1.0]), ValueError),
        (lambda: InputSpec([]).unbatch(), ValueError),
    ],
)
def test_mistakes(mistake, error):
    with pytest.raises(error):
        mistake()


def test_input_spec():
    spec = InputSpec([None, 3], "int64", "ids")
    assert repr(spec) == "InputSpec(shape=(-1, 3), dtype=paddle.int64, name=ids, stop_gradient=False)"
    assert spec.unbatch().batch(4) == InputSpec.from_numpy(np.zeros((4, 3), "int64"), "ids")
    assert len({InputSpec.from_tensor(paddle.ones([2]), "x"), InputSpec([2], name="x")}) == 1


def test_infer_meta_changes_nothing_real():
    model = nn.Sequential(nn.Conv2D(3, 4, 3), nn.BatchNorm2D(4), nn.Dropout(), nn.Flatten())
    before = {name: value.numpy() for name, value in model.state_dict().items()}
    paddle.seed(1)
    result = paddle.infer_meta(lambda x: {"out": model(x), "count": 2}, MetaTensor(shape=[-1, 3, 8, 8]))
    drawn = paddle.rand([2]).tolist()
    assert result == {"out": MetaTensor(shape=[-1, 144]), "count": 2}
    for name, value in model.state_dict().items():
        assert_array_equal(value.numpy(), before[name])
    paddle.seed(1)
    assert paddle.rand([2]).tolist() == drawn


def test_infer_meta_of_a_lazy_model_too_large_for_memory():
    with paddle.LazyGuard():
        encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(4096, 32, 18432), 32)
        model = nn.Sequential(nn.Embedding(32000, 4096), encoder, nn.Linear(4096, 32000))
    assert sum(math.prod(parameter.shape) for parameter in model.parameters()) > 7e9
    assert paddle.infer_meta(model, MetaTensor(paddle.int64, [8, 2048])) == MetaTensor(shape=[8, 2048, 32000])


def test_infer_meta_says_when_python_needs_values():
    with pytest.raises(ValueError, match="reads a tensor's values"):
        paddle.infer_meta(lambda x: x if x.sum() > 0 else -x, MetaTensor(shape=[2]))


def test_an_op_with_no_shape_rule_for_its_loop_is_refused(program):
    @op
    def running_total(x):
        if x._shape[0] == 0:  # this path alone would claim too much
            return x
        return paddle.stack([x[: at + 1].sum(0) for at in range(x._shape[0])])

    with pytest.raises(ValueError, match=r"running_total .* not known until"):
        running_total(static.data("x", [-1, 2]))


def test_sizes_are_neither_overclaimed_nor_lost(program):
    @op
    def head(x):
        return x[: min(3, x._shape[0])].sum(0, keepdim=True).tile([min(3, x._shape[0]), 1, 1])

    x = static.data("x", [-1, 2, 4])
    assert head(x).shape == [-1, 2, 4]
    assert x.reshape([0, -1]).shape == [-1, 8]


def test_tensor_valued_arguments(program):
    x, axis = static.data("x", [2, 1, 3]), static.data("axis", [1], "int64")
    fed, constant_axis = paddle.sum(x, axis), paddle.squeeze(x, paddle.full([1], 0, "int64") + 1)
    assert (fed.shape, constant_axis.shape) == ([-1, -1], [2, 3])
    assert paddle.zeros(paddle.randint(1, 9, [2])).shape == [-1, -1]
    result = fetch(program, {"x": np.ones((2, 1, 3), "float32"), "axis": np.array([2])}, fed)[0]
    assert result.tolist() == [[3], [3]]


def test_a_count_of_results_that_is_unknown_is_refused(program):
    with pytest.raises(ValueError, match=r"unbind .* not known until"):
        paddle.unbind(static.data("x", [-1, 2]))
