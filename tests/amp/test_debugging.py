"""Checks for infinities and NaNs, and counts of ops."""

import math

import pytest
from paddle.amp import debugging

import paddle


def test_check_numerics(caplog):
    counts, summary = debugging.check_numerics(paddle.to_tensor([0.0, 1, 5]), "op", "x")
    assert (counts.tolist(), summary.tolist(), caplog.text) == ([0, 0, 1], [5, 0, 2], "")
    bad = paddle.to_tensor([math.nan, math.inf])
    assert debugging.check_numerics(bad, "op", "x", debugging.DebugMode.CHECK_NAN_INF)[0].tolist() == [1, 1, 0]
    assert "x of op: 1 NaN, 1 Inf" in caplog.text


def test_the_tensor_checker_names_the_op():
    x = -paddle.ones([1])
    debugging.enable_tensor_checker(debugging.TensorCheckerConfig(True, skipped_op_list=["sqrt"]))
    try:
        paddle.sqrt(x)
        with pytest.raises(RuntimeError, match="result 0 of log"):
            paddle.log(x)
    finally:
        debugging.disable_tensor_checker()
    assert math.isnan(paddle.log(x).item())


def test_a_checked_layer():
    class Root(paddle.nn.Layer):
        @debugging.check_layer_numerics
        def forward(self, x):
            return x.sqrt()

    assert Root()(paddle.full([1], 4.0)).item() == 2
    with pytest.raises(RuntimeError, match="output 0 of Root"):
        Root()(-paddle.ones([1]))


@pytest.mark.usefixtures("posing_gpu")
def test_operator_stats(capsys):
    x = paddle.ones([1, 1])
    debugging.enable_operator_stats_collection()
    with paddle.amp.auto_cast():
        paddle.matmul(x, x)
    paddle.matmul(x, x)
    debugging.disable_operator_stats_collection()
    assert ["matmul", "1", "0", "1", "0"] in [line.split() for line in capsys.readouterr().out.splitlines()]
