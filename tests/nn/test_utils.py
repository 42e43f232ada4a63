import numpy as np
import pytest

import paddle
from paddle import nn


def test_weight_norm_trains_length_and_direction():
    layer, x = nn.Linear(3, 2), paddle.ones([1, 3])
    before = layer(x).numpy()
    out = nn.utils.weight_norm(layer, dim=1)(x)
    np.testing.assert_allclose(out.numpy(), before, atol=1e-6)
    out.sum().backward()
    np.testing.assert_allclose((layer.weight_v.grad * layer.weight_v).sum(0).numpy(), 0, atol=1e-6)
    np.testing.assert_allclose((layer.weight_g.grad * layer.weight_g).numpy(), before[0], atol=1e-6)
    with pytest.raises(RuntimeError, match="already"):
        nn.utils.weight_norm(layer)


def test_spectral_norm_serves_two_calls_before_one_backward():
    layer = nn.spectral_norm(nn.Linear(3, 2), n_power_iterations=200)
    (layer(paddle.ones([3])) + layer(paddle.ones([3]))).sum().backward()
    assert np.linalg.norm(layer.weight.numpy(), 2) == pytest.approx(1, abs=1e-2)
    assert (layer.weight_orig.grad * layer.weight_orig).sum().item() == pytest.approx(0, abs=1e-4)


def test_clipping_can_refuse_an_infinite_norm():
    x = paddle.to_tensor([0.0], stop_gradient=False)
    x.sqrt().backward()
    with pytest.raises(RuntimeError, match="inf"):
        nn.utils.clip_grad_norm_(x, 1.0, error_if_nonfinite=True)


def test_adaptive_softmax_is_a_distribution_and_trains_its_tails():
    layer, x = nn.AdaptiveLogSoftmaxWithLoss(8, 7, [2, 4], div_value=2.0, head_bias=True), paddle.randn([3, 8])
    out, loss = layer(x, paddle.to_tensor([0, 3, 6]))
    everything = layer.log_prob(x).numpy()
    np.testing.assert_allclose(np.exp(everything).sum(1), 1, rtol=1e-5)
    np.testing.assert_allclose(out.numpy(), everything[[0, 1, 2], [0, 3, 6]], atol=1e-5)
    assert layer.predict(x).tolist() == everything.argmax(1).tolist()
    loss.backward()
    assert [bool(p.grad.abs().sum()) for p in layer.parameters()] == [True] * 6
