"""Inputs at the edges of range and layout, with the values that every backend must give."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from harness.scripts import run_source


def leaf(values, dtype="float32"):
    return paddle.to_tensor(np.asarray(values, "float32"), dtype, stop_gradient=False)


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape).astype("float32")


@pytest.mark.parametrize("hiding", [-1e9, -1e30, float(np.finfo("float32").min)])
def test_a_query_hidden_by_a_finite_mask_attends_evenly(hiding):
    q, k, v = (leaf(normal(2, 20, 2, 8, seed=seed)) for seed in range(3))
    out = F.scaled_dot_product_attention(q, k, v, paddle.full([20, 20], hiding))
    (for_v,) = paddle.grad(out, v)
    np.testing.assert_allclose(out.numpy(), v.numpy().mean(1, keepdims=True).repeat(20, 1), atol=1e-6)
    np.testing.assert_allclose(for_v.numpy(), 1, rtol=1e-5)


@pytest.mark.parametrize("sign", [1, -1])
def test_attention_whose_scores_overflow_picks_the_best_key(sign):
    q, k = paddle.full([1, 1, 1, 1], sign * 1e30), paddle.to_tensor([1e30, 3e30, 2e30]).reshape([1, 3, 1, 1])
    v = paddle.to_tensor([5.0, 6.0, 7.0]).reshape([1, 3, 1, 1])
    assert F.scaled_dot_product_attention(q, k, v).item() == (6 if sign > 0 else 5)
    with pytest.raises(ValueError, match="overflow float64"):
        F.scaled_dot_product_attention(q.double() * 1e200, k.double() * 1e200, v.double())


NORMS = {
    "layer": lambda x: F.layer_norm(x, 9),
    "rms": lambda x: F.rms_norm(x, 9)[0],
    "group": lambda x: F.group_norm(x, 2),
    "instance": F.instance_norm,
    "batch": lambda x: F.batch_norm(x, paddle.zeros([4]), paddle.ones([4]), training=True),
}


@pytest.mark.parametrize("norm", NORMS.values(), ids=NORMS)
@pytest.mark.parametrize("scale", [1e15, 1e25, 1e37])
def test_norms_of_values_whose_squares_overflow(norm, scale):
    plain, huge, seed = leaf(normal(3, 4, 9)), leaf(normal(3, 4, 9) * scale), paddle.to_tensor(normal(3, 4, 9, seed=1))
    np.testing.assert_allclose(norm(huge).numpy(), norm(plain).numpy(), atol=1e-4)
    expected, found = (paddle.grad(norm(x), x, seed * 1e3)[0].numpy() for x in (plain, huge))
    np.testing.assert_allclose(found * scale, expected, atol=0.5)


@pytest.mark.parametrize("name", ["layer", "group", "instance", "batch"])
def test_norms_of_a_huge_constant_are_zero(name):
    assert not NORMS[name](paddle.full([4, 4, 9], 2.0**30)).any()


@pytest.mark.parametrize("training", [False, True])
def test_batch_norm_with_strided_vectors(training):
    def outcome(arrange):
        x, table = leaf(normal(5, 3)), paddle.to_tensor(normal(3, 4, seed=1) ** 2)
        out = F.batch_norm(x, *[arrange(table[:, at]) for at in range(4)], training)
        return np.stack([out.numpy(), paddle.grad(out, x, paddle.to_tensor(normal(5, 3, seed=2)))[0].numpy()])

    np.testing.assert_allclose(outcome(lambda column: column), outcome(paddle.clone), rtol=1e-5)


READS_ONE_VALUE_OFTEN = {
    "embedding": lambda x: F.embedding(paddle.zeros([4096], "int64"), x),
    "indexing": lambda x: x[paddle.zeros([4096], "int64")],
    "padding": lambda x: F.pad(x[None], [4095, 0], "replicate", data_format="NCL"),
    "resizing": lambda x: F.interpolate(x[None], [4096], data_format="NCW"),
    "broadcasting": lambda x: x + paddle.zeros([4096, 1], x.dtype),
}


@pytest.mark.needs("half_types")
@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("read", READS_ONE_VALUE_OFTEN.values(), ids=READS_ONE_VALUE_OFTEN)
def test_half_gradients_count_every_use(read, dtype):
    x = leaf([[1]], dtype)
    assert paddle.grad(read(x), x)[0].item() == 4096


def test_an_infinite_pixel_reaches_only_the_results_that_weigh_it():
    image = paddle.to_tensor([[[[np.inf, 1.0, 2.0], [3.0, 4.0, 5.0], [6.0, 7.0, 8.0]]]], "float32")
    assert F.avg_pool2d(image, 2, 2, 1).tolist() == [[[[np.inf, 1.5], [4.5, 6.0]]]]
    assert F.grid_sample(image, paddle.full([1, 1, 1, 2], 5.0)).item() == 0
    resized = F.interpolate(image.flip([2, 3]), [5, 5], mode="bilinear", align_corners=True).numpy()[0, 0]
    assert np.isposinf(resized[3:, 3:]).all()
    assert np.isfinite(resized).sum() == 21


def test_tests_of_a_large_array_with_short_strided_rows():
    values = normal(150_000, 4)
    values[::7] = np.nan
    x, values = paddle.to_tensor(values)[:, 1:], values[:, 1:]
    np.testing.assert_array_equal(x.isnan().numpy(), np.isnan(values))
    np.testing.assert_array_equal((-x).numpy(), -values)


def test_the_last_write_wins_through_reversed_indices():
    rows, values = paddle.zeros([6], "int64")[::-1], paddle.arange(6.0)[::-1]
    assert paddle.ones([1, 1]).index_put((rows, rows), values).item() == 0


REBINDING = (
    "np.bool, np.int, np.float, np.object, np.long, np.complex, np.str = bool, int, float, object, int, complex, str"
)


@pytest.mark.parametrize("opening", [f"{REBINDING}; import paddle", f"import paddle; {REBINDING}"])
def test_a_client_that_rebinds_numpys_aliases(opening):
    if paddle.get_backend() == "strict":
        pytest.skip("array-api-strict itself needs the aliases")
    source = f"""
import numpy as np
{opening}
mask = paddle.to_tensor(np.array([True, False])) & (paddle.ones([2]) > 0)
print(mask.dtype, mask.tolist(), paddle.unique(mask.astype(np.long)).tolist(), mask.astype(mask.numpy().dtype).dtype)
print("[True , False]" in repr(mask), paddle.erf(mask.astype(np.float)).dtype, (mask[None] @ mask).item())
paddle.enable_static()
print((paddle.static.data("x", [-1]) > 0).dtype)
"""
    expected = ["paddle.bool [True, False] [0, 1] paddle.bool", "True paddle.float64 True", "paddle.bool"]
    assert run_source(source).splitlines() == expected


@pytest.mark.parametrize("channels", [2, 3, 7])
def test_a_strided_pointwise_filter_over_few_channels_trains(channels):
    """RepVGG's first layer, on which oneDNN corrupts the heap."""
    images = normal(4, channels, 64, 64)
    expected = np.broadcast_to(images[:, :, ::2, ::2].sum((0, 2, 3)), (48, channels))
    for _ in range(20):
        weight = leaf(normal(48, channels, 1, 1))
        F.conv2d(paddle.to_tensor(images), weight, stride=2).sum().backward()
        np.testing.assert_allclose(weight.grad.numpy()[:, :, 0, 0], expected, atol=1e-2)


@pytest.mark.skipif(paddle.get_backend() != "torch", reason="only torch limits its threads around a call")
def test_a_scan_on_busy_cores(monkeypatch):
    monkeypatch.setattr("paddle_backends.torch.threads.limit", 1)
    assert paddle.cummax(leaf([1, 3, 2]), 0)[0].tolist() == [1, 3, 3]
