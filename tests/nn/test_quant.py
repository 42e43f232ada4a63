import numpy as np
import pytest
from paddle.nn import quant

import paddle

RNG = np.random.default_rng(0)
WEIGHT = RNG.normal(size=(192, 32)).astype("float32")
WEIGHT[:, 3] = 0
INPUTS = RNG.normal(size=(2, 3, 192)).astype("float32")


@pytest.mark.parametrize("group_size", [-1, 64, 128])
@pytest.mark.parametrize(("kind", "highest"), [("int8", 127), ("int4", 7)])
def test_weights_come_back_within_half_a_step_and_serve_a_linear_map(kind, highest, group_size):
    algo = f"weight_only_{kind}"
    levels, scale = quant.weight_quantize(paddle.to_tensor(WEIGHT), algo, group_size=group_size)
    restored = quant.weight_dequantize(levels, scale, algo, "float32", group_size).numpy()
    assert (np.abs(restored - WEIGHT) <= np.abs(WEIGHT).max(0) / highest * 0.501).all()

    x, bias = paddle.to_tensor(INPUTS, stop_gradient=False), paddle.ones([32])
    out = quant.weight_only_linear(x, levels, bias, scale, kind, group_size=group_size)
    np.testing.assert_allclose(out.numpy(), INPUTS @ restored + 1, atol=1e-4)
    out.sum().backward()
    np.testing.assert_allclose(x.grad.numpy()[0, 0], restored.sum(1), atol=1e-4)


def test_llm_int8_keeps_outliers_from_coarsening_the_other_features():
    levels, scale = quant.weight_quantize(paddle.to_tensor(WEIGHT), "llm.int8")
    inputs = INPUTS.copy()
    inputs[..., 5] = 500
    exact = inputs @ quant.weight_dequantize(levels, scale, "llm.int8", "float32").numpy()

    def error(threshold):
        return np.abs(
            quant.llm_int8_linear(paddle.to_tensor(inputs), levels, None, scale, threshold).numpy() - exact
        ).max()

    assert error(0.0) < 1e-2 < error(6.0) < 0.5 < error(1000.0)


def test_scales_must_go_with_the_group_size():
    levels, scale = quant.weight_quantize(paddle.to_tensor(WEIGHT), group_size=64)
    with pytest.raises(ValueError, match="group_size -1"):
        quant.weight_dequantize(levels, scale)
