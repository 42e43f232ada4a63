"""`_C_ops` gives what real Paddle gave for the calls in `recorded.json`."""

import json
from pathlib import Path

import numpy as np
import pytest

import paddle
from harness.cases import describe, flatten
from harness.checks import assert_matches
from paddle import _C_ops
from paddle_adapter.inference.operators import draws

CALLS = json.loads(Path(__file__).with_name("recorded.json").read_text(encoding="utf-8"))
RANDOM = {*draws.ROWS, "empty", "empty_like", "rrelu"}


def made(value):
    if isinstance(value, list):
        return list(map(made, value))
    if not isinstance(value, dict):
        return value
    if "tensor" not in value:
        return getattr(paddle, value["dtype"]) if "dtype" in value else paddle.CPUPlace()
    dtype, shape, values = value["tensor"]
    if dtype.startswith("complex"):
        values = np.array(values, float).view(complex)
    return paddle.to_tensor(np.reshape(values, shape)).astype(dtype)


def paired(found, wanted, is_first=True):
    """Paddle leaves empty the results that were not asked for, and we give None for those of its backward kernels."""
    if found is None and not is_first:
        return []
    if isinstance(wanted, list):
        return [pair for at, both in enumerate(zip(found, wanted, strict=True)) for pair in paired(*both, not at)]
    is_left_out = "tensor" not in (wanted or {}) or (not is_first and wanted["tensor"][1] == [0])
    return [] if is_left_out else [(found, wanted["tensor"])]


@pytest.mark.parametrize("name", CALLS)
def test_entry(name):
    for arguments, wanted in CALLS[name]:
        if "float16" in str(arguments) and paddle.get_backend() == "strict":
            continue
        inputs = made(arguments)
        found = getattr(_C_ops, name)(*inputs)
        assert isinstance(found, list | tuple) == isinstance(wanted, list)
        if name == "batch_norm" and arguments[5]:  # without batch statistics, Paddle leaves that memory as it was
            found, wanted = found[:3], wanted[:3]
        pairs = paired(found, wanted)
        assert pairs
        if name in ("eig", "eigh", "qr", "svd"):  # the signs of their vectors vary with LAPACK
            pairs = [(got.abs(), describe(made({"tensor": want}).abs())) for got, want in pairs]
        is_random = name.removesuffix("_") in RANDOM or (name == "dropout" and not arguments[3])
        expected = [[*want[:2], None] if is_random else want for _, want in pairs]
        assert_matches([describe(got) for got, _ in pairs], expected, 1e-4)
        assert any([flatten(found)[0] is x for x in flatten(inputs)]) == name.endswith("_")


def test_an_entry_is_recorded_and_differentiated():
    def network(x):
        return _C_ops.topk(_C_ops.reshape(_C_ops.scale(x, 2.0, 0.0, True), [paddle.shape(x)[0], -1]), 1)[0]

    x = paddle.to_tensor([[[1.0, 3.0]], [[5.0, 4.0]]], stop_gradient=False)
    out = paddle.jit.to_static(network, [paddle.static.InputSpec([None, 1, 2])], full_graph=True)(x)
    assert out.tolist() == [[6], [10]]
    assert paddle.grad(out, x)[0].tolist() == [[[0, 2]], [[2, 0]]]


def test_a_wrong_call_names_the_entry():
    with pytest.raises(TypeError, match=r"box_coder\(\) missing 2 required"):
        _C_ops.box_coder(paddle.ones([1, 4]))


def test_a_step_keeps_the_master_weight():
    param, master = paddle.ones([2], "float32"), paddle.ones([2], "float64")
    _C_ops.sgd_(param, paddle.to_tensor(1e-10), paddle.ones([2]), master, True)
    assert param.tolist() == [1, 1] and master.tolist() == pytest.approx([1 - 1e-10] * 2, abs=1e-15)


def test_the_gradient_of_the_fused_norm():
    x, scale, ones = paddle.to_tensor([[3.0, 4.0]]), paddle.to_tensor([1.0, 2.0]), paddle.ones([1, 2])
    out, inverse = _C_ops.fused_rms_norm_ext(x, scale, 12.5)
    np.testing.assert_allclose(out, [[0.6, 1.6]], rtol=1e-6)
    of_x, of_scale = _C_ops.fused_rms_norm_ext_grad(x, scale, inverse, ones, 12.5)
    np.testing.assert_allclose(of_x, [[0.2 - 3 * 11 / 250, 0.4 - 4 * 11 / 250]], rtol=1e-5)
    np.testing.assert_allclose(of_scale, [0.6, 0.8], rtol=1e-6)
