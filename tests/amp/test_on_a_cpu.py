"""Mixed precision is off on a CPU, as in Paddle."""

import pytest

import paddle
from paddle import amp, nn

both_dtypes = pytest.mark.parametrize("dtype", ["float16", "bfloat16"])


@both_dtypes
@pytest.mark.parametrize("level", ["OD", "O1", "O2"])
def test_auto_cast_neither_rounds_nor_overflows(dtype, level):
    x = paddle.full([1, 1], 301.0)
    with pytest.warns(UserWarning, match="auto_cast has no effect"), amp.auto_cast(level=level, dtype=dtype):
        assert ((x @ x).item(), paddle.is_autocast_enabled()) == (90601, False)


@both_dtypes
def test_decorate_leaves_the_weights(dtype):
    layer = nn.Linear(1, 1, nn.initializer.Constant(1 + 2**-20))
    with pytest.warns(UserWarning, match="decorate has no effect"):
        amp.decorate(layer, level="O2", dtype=dtype, save_dtype="float64")
    assert (layer.state_dict()["weight"].dtype, layer.weight.item()) == (paddle.float32, 1 + 2**-20)


def test_a_scaler_only_steps():
    weight = paddle.zeros([], requires_grad=True)
    with pytest.warns(UserWarning, match="GradScaler has no effect"):
        scaler = amp.GradScaler()
    scaler.scale(weight * 3).backward()
    assert weight.grad.item() == 3
    scaler.step(paddle.optimizer.SGD(1.0, [weight]))
    scaler.update()
    assert (weight.item(), scaler.is_enable(), scaler.state_dict()) == (-3, False, {})


def test_the_queries_go_by_place(posing_gpu):
    assert (amp.is_float16_supported(), amp.is_bfloat16_supported("gpu")) == (True, True)
    assert (amp.is_float16_supported("cpu"), amp.is_bfloat16_supported(paddle.CPUPlace())) == (False, False)
