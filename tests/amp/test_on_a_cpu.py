"""Mixed precision in float16 is off on a CPU, as in Paddle."""

import pytest

import paddle
from paddle import amp, nn


@pytest.mark.parametrize("level", ["OD", "O1", "O2"])
def test_auto_cast_neither_rounds_nor_overflows(level):
    x = paddle.full([1, 1], 301.0)
    with pytest.warns(UserWarning, match="auto_cast in float16 has no effect"), amp.auto_cast(level=level):
        assert ((x @ x).item(), paddle.is_autocast_enabled()) == (90601, False)


def test_decorate_leaves_the_weights():
    layer = nn.Linear(1, 1, nn.initializer.Constant(1 + 2**-20))
    with pytest.warns(UserWarning, match="decorate in float16 has no effect"):
        amp.decorate(layer, level="O2", save_dtype="float64")
    assert (layer.state_dict()["weight"].dtype, layer.weight.item()) == (paddle.float32, 1 + 2**-20)


@pytest.mark.needs("half_types")
def test_bfloat16_takes_effect():
    layer = amp.decorate(nn.Linear(1, 1), level="O2", dtype="bfloat16")
    with amp.auto_cast(dtype="bfloat16"):
        assert layer.weight.dtype == layer(paddle.ones([1, 1])).dtype == paddle.bfloat16


def test_the_queries_go_by_place(posing_gpu):
    assert (amp.is_float16_supported(), amp.is_bfloat16_supported("gpu")) == (True, True)
    assert (amp.is_float16_supported("cpu"), amp.is_bfloat16_supported(paddle.CPUPlace())) == (False, False)
