"""Weights past the limit of a protobuf. This needs about 7 GiB; `nox -s large` runs it."""

import os

import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.skipif(os.environ.get("PADDLE_ADAPTER_LARGE_TESTS") != "1", reason="needs much memory")


def test_one_weight_of_over_2_gib(tmp_path):
    from exported.onnx_trips import run, session_of

    rows = 530_000
    layer = paddle.nn.Sequential(paddle.nn.Embedding(rows, 1024), paddle.nn.Linear(1024, 4))
    paddle.onnx.export(layer, tmp_path / "model", [paddle.static.InputSpec([None], "int64")])
    assert (tmp_path / "model.onnx.data").stat().st_size > 2**31 > 1000 * (tmp_path / "model.onnx").stat().st_size
    ids = np.array([0, rows // 2, rows - 1])
    (actual,) = run(session_of(str(tmp_path / "model.onnx")), [ids])
    np.testing.assert_allclose(actual, layer(paddle.to_tensor(ids)).numpy(), rtol=1e-3, atol=1e-7)
