import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle import nn


@pytest.fixture(autouse=True)
def seed():
    paddle.seed(3)


@pytest.mark.parametrize("p", [0.004, 0.3, 0.9])
@pytest.mark.parametrize("shape", [[100, 200], [700, 500]])
def test_rate_scale_and_gradient(p, shape):
    x = paddle.ones(shape)
    x.stop_gradient = False
    out = nn.Dropout(p)(x)
    out.backward()
    values = out.numpy()
    assert np.mean(values == 0) == pytest.approx(p, abs=4 * np.sqrt(p * (1 - p) / values.size))
    np.testing.assert_allclose(values[values != 0], 1 / (1 - p), rtol=1e-6)
    np.testing.assert_array_equal(x.grad.numpy(), values)


def test_a_dropped_infinity_is_zero():
    assert set(F.dropout(paddle.full([50], np.inf)).tolist()) == {0, np.inf}


def test_in_place_and_downscale():
    x = paddle.ones([50])
    assert F.dropout(x, inplace=True, mode="downscale_in_infer") is x
    assert set(x.tolist()) == {0, 1}


@pytest.mark.parametrize(
    ("drop", "rank", "shared"),
    [
        (lambda x: F.dropout(x, axis=1), 3, (0, 2)),
        (F.dropout1d, 3, (2,)),
        (nn.Dropout2D(data_format="NHWC"), 4, (1, 2)),
        (nn.Dropout3D(), 5, (2, 3, 4)),
        (nn.FeatureAlphaDropout(), 4, (2, 3)),
    ],
)
def test_whole_slices_share_a_draw(drop, rank, shared):
    values = drop(paddle.ones([2 if axis in shared else 30 for axis in range(rank)])).numpy()
    assert np.ptp(values, shared).max() == 0 and len(np.unique(values)) == 2


def test_alpha_dropout_keeps_mean_and_variance():
    out = nn.AlphaDropout(0.3)(paddle.randn([50000])).numpy()
    assert (out.mean(), out.std()) == pytest.approx((0, 1), abs=0.02)
    assert np.unique(out, return_counts=True)[1].max() == pytest.approx(15000, rel=0.03)


def test_rrelu_draws_its_slopes():
    slopes = -nn.RReLU(0.2, 0.4)(paddle.full([2000], -1.0)).numpy()
    assert (slopes.min(), slopes.mean(), slopes.max()) == pytest.approx((0.2, 0.3, 0.4), abs=0.01)


def test_gumbel_softmax_draws_classes_by_their_probability():
    logits = paddle.to_tensor([0.1, 0.2, 0.7]).log().tile([5000, 1])
    draws = F.gumbel_softmax(logits, hard=True).numpy()
    assert set(np.unique(draws)) == {0, 1}
    np.testing.assert_allclose(draws.mean(0), [0.1, 0.2, 0.7], atol=0.03)


def test_class_center_sample_adds_other_classes():
    label = paddle.to_tensor([5, 1, 5, 8])
    renumbered, classes = F.class_center_sample(label, 10, 6)
    assert classes[renumbered].tolist() == label.tolist() and len(set(classes.tolist())) == 6
