"""The attention and recurrence kernels at sizes that take their blocked routes, against the portable forms."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from paddle import nn
from paddle_adapter.core import current_backend


def noise(*shape, seed=0):
    values = np.random.default_rng([seed, *shape]).standard_normal(shape, "float32")
    return paddle.to_tensor(values, stop_gradient=False)


def results_and_gradients(function, sources):
    paddle.seed(1)
    results = paddle.utils.flatten(function())
    total = sum((result * noise(*result.shape, seed=9).detach()).sum() for result in results)
    paddle.grad(total, sources, retain_graph=True)  # a pullback must leave what it saved alone
    return [x.numpy() for x in (*results, *paddle.grad(total, sources))]


def assert_kernel_agrees(name, function, sources):
    if name not in current_backend().routes:
        pytest.skip("the backend has no such kernel")
    actual = results_and_gradients(function, sources)
    with pytest.MonkeyPatch.context() as patch:
        patch.delitem(current_backend().routes, name)
        expected = results_and_gradients(function, sources)
    for got, want in zip(actual, expected, strict=True):
        assert np.isfinite(want).all()
        np.testing.assert_allclose(got, want, atol=1e-4 * np.abs(want).max())


@pytest.mark.parametrize("sizes", [(3, 70, 90, 12), (40, 20, 20, 8), (1, 300, 530, 2), (1, 530, 300, 2)])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"is_causal": True},
        {"dropout_p": 0.3},
        {"is_causal": True, "dropout_p": 0.3},
        {"scale": 8.0},
        {"attn_mask": ...},
        {"attn_mask": ..., "dropout_p": 0.3},
    ],
)
def test_attention(sizes, options):
    batch, queries, keys, heads = sizes
    inputs = [
        noise(batch, queries, heads, 8),
        noise(batch, keys, heads, 8, seed=1),
        noise(batch, keys, heads, 8, seed=2),
    ]
    if "attn_mask" in options:
        mask = np.random.default_rng(0).random((batch, 1, queries, keys)) < 0.7
        mask[:, :, 3] = False
        options = options | {"attn_mask": paddle.to_tensor(mask)}
    assert_kernel_agrees("attention", lambda: F.scaled_dot_product_attention(*inputs, **options), inputs)


def test_attention_dropout_keeps_the_mean():
    paddle.seed(0)
    ones = paddle.ones([4, 200, 2, 4])
    out = F.scaled_dot_product_attention(ones, ones, ones, dropout_p=0.25).numpy()
    assert out.mean() == pytest.approx(1, abs=0.01)
    assert out.std() == pytest.approx((0.25 / 0.75 / 200) ** 0.5, rel=0.1)


@pytest.mark.parametrize("batch", [32, 96])
@pytest.mark.parametrize("ragged", [False, True])
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("SimpleRNN", {}),
        ("GRU", {"dropout": 0.2}),
        ("LSTM", {}),
        ("LSTM", {"proj_size": 180}),
    ],
)
def test_recurrence(kind, options, ragged, batch):
    paddle.seed(0)
    layer, x = getattr(nn, kind)(24, 192, 2, "bidirect", **options), noise(batch, 9, 24)
    lengths = paddle.arange(batch) % 7 + 3 if ragged else None
    assert_kernel_agrees("recurrence", lambda: layer(x, None, lengths), [x, *layer.parameters()])


def test_padding_reaches_no_result_or_gradient():
    layer, lengths = nn.GRU(2, 3, direction="bidirect"), paddle.to_tensor([2, 4])
    clean = noise(2, 4, 2).detach()
    dirty = clean.clone()
    dirty[0, 2:] = float("nan")
    first, second = (
        results_and_gradients(lambda x=x: layer(x, None, lengths), layer.parameters()) for x in (clean, dirty)
    )
    for got, want in zip(second, first):
        np.testing.assert_array_equal(got, want)
