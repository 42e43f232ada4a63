"""Routes that the proportions of an input choose: short rows, few reads, many small planes."""

import numpy as np
import paddle.nn.functional as F
import pytest
from paddle.incubate.nn.functional import fused_layer_norm

import paddle
from harness.checks import without_kernels


def noise(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape).astype("float32")


def ids(count, *shape, seed=0):
    return paddle.to_tensor(np.random.default_rng([seed, *shape]).integers(0, count, shape))


def weights(x):
    return paddle.linspace(1, 2, x.shape[1], x.dtype)


def regions(pool, count, *settings):
    def pooled(x):
        corners = np.abs(noise(count, 2)) * 9
        boxes = paddle.to_tensor(np.hstack([corners, corners + np.abs(noise(count, 2, seed=1)) * 4]))
        return pool(x, boxes, paddle.to_tensor([1, count - 1], "int32"), *settings)

    return pooled


def transducer(x):
    lengths = paddle.to_tensor([30, 1, 17, 30]), paddle.to_tensor([6, 3, 0, 2])
    return F.rnnt_loss(F.log_softmax(x * 3), ids(8, 4, 6) + 1, *lengths, 0, 0.1, "none")


KERNELS = {
    "batch norm of small maps": (
        lambda x, w, b: F.batch_norm(x + 9, weights(x), weights(x), w, b, True),
        (70, 40, 7, 7),
        (40,),
        (40,),
    ),
    "batch norm of few features": (
        lambda x, w: F.batch_norm(x, weights(x), weights(x), w, None, True),
        (60_006, 3),
        (3,),
    ),
    "fixed norm of small maps": (lambda x, w: F.batch_norm(x, weights(x), weights(x), w), (900, 5, 6, 5), (5,)),
    "layer norm of short rows": (lambda x, w, b: F.layer_norm(x, 5, w, b), (30_000, 5), (5,), (5,)),
    "rms norm of short rows": (lambda x, w: F.rms_norm(x, [5], w)[0], (30_000, 5), (5,)),
    "norm with moments": (lambda x, w, b: fused_layer_norm(x, w, b, 1e-5), (3000, 64), (64,), (64,)),
    "small boxes": (lambda x: F.adaptive_max_pool2d(F.relu(x), 7, True), (4, 100, 20, 27)),
    "large boxes": (lambda x: F.adaptive_max_pool2d(F.relu(x), [2, 3], True), (4, 100, 21, 40)),
    "few boxes": (lambda x: F.fractional_max_pool2d(x, 3, 2, 0.4, True), (3, 4, 30, 30)),
    "boxes of volumes": (lambda x: F.adaptive_max_pool3d(x, 3), (2, 3, 7, 5, 8)),
    "repeated unpooling": (lambda x: F.max_unpool1d(x, ids(4000, 4, 30, 2000), 2), (4, 30, 2000)),
    "weighted nll": (lambda x: F.nll_loss(x, ids(6, 4, 9, 8), weights(x), 2), (4, 6, 9, 8)),
    "nll of many pixels": (lambda x: F.nll_loss(x + 1, ids(6, 4, 90, 99)), (4, 6, 90, 99)),
    "nll of many weighted rows": (lambda x: F.nll_loss(x + 1, ids(6, 40_000), weights(x)), (40_000, 6)),
    "sum of many weighted rows": (lambda x: F.nll_loss(x + 1, ids(6, 40_000), weights(x), -1, "sum"), (40_000, 6)),
    "transducer": (transducer, (4, 30, 7, 9)),
    "padded embedding": (lambda w: F.embedding(ids(9, 300, 400), w, 3), (9, 4)),
    "neighbours": (lambda x: paddle.geometric.send_u_recv(x, ids(90, 3000), ids(70, 3000, seed=1), "mean"), (90, 8, 4)),
}


def results(function, shapes, dtype="float32"):
    leaves = [paddle.to_tensor(noise(*shape, seed=at), dtype, stop_gradient=False) for at, shape in enumerate(shapes)]
    out = function(*leaves)
    out, *others = out if isinstance(out, tuple | list) else [out]
    grads = paddle.grad(out, leaves, paddle.to_tensor(noise(*out.shape, seed=9), dtype))
    return [x.numpy() for x in (out, *others, *grads)]


def assert_close(actual, expected, tolerance=1e-4):
    for got, want in zip(actual, expected, strict=True):
        assert got.shape == want.shape
        limit = tolerance if got.dtype.kind == "f" else 0
        np.testing.assert_allclose(got, want, rtol=limit, atol=limit * np.abs(want).max())


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_matches_portable_form(name, monkeypatch):
    function, *shapes = KERNELS[name]
    actual = results(function, shapes)
    without_kernels(monkeypatch)
    assert_close(actual, results(function, shapes, "float64"))


@pytest.mark.parametrize("mode", ["nearest", "bilinear", "bicubic", "area"])
def test_resizing_to_a_few_pixels(mode, monkeypatch):
    case = lambda x: F.interpolate(x, [3, 2], mode=mode, align_mode=1), [(2, 3, 41, 37)]
    actual = results(*case)
    monkeypatch.delitem(paddle.to_tensor(0)._backend.routes, "map_axes", raising=False)
    assert_close(actual, results(*case, "float64"))


@pytest.mark.parametrize("pool", ["roi_align", "roi_pool", "psroi_pool"])
def test_few_regions_of_a_large_map(pool, monkeypatch):
    case = regions(getattr(paddle.vision.ops, pool), 3, 2), [(2, 8, 60, 70)]
    actual = results(*case)
    monkeypatch.setattr(paddle.vision.ops.regions, "_FEW_READS", 10**9)
    assert_close(actual, results(*case))


@pytest.mark.parametrize(("size", "kernel", "stride"), [((4, 5), (2, 3), 1), ((6, 16), (3, 8), (3, 8)), ((4, 4), 2, 2)])
def test_fold_and_unfold(size, kernel, stride):
    """Both are checked against the position that each entry of a column stands for."""
    numbers = np.arange(np.prod(size)).reshape(size)
    down, across = np.broadcast_to(stride, 2)
    boxes = np.lib.stride_tricks.sliding_window_view(numbers, np.broadcast_to(kernel, 2))[::down, ::across]
    positions = boxes.transpose(2, 3, 0, 1).reshape(boxes[0, 0].size, -1)
    shape = (3, 5 * len(positions), positions.shape[1])
    out, grad = results(lambda x: F.fold(x, size, kernel, stride), [shape])
    expected = np.zeros((15, numbers.size), "float32")
    np.add.at(expected, (slice(None), positions), noise(*shape).reshape(15, *positions.shape))
    unfolded = noise(*out.shape, seed=9).reshape(15, -1)[:, positions]
    assert_close([out, grad], [expected.reshape(3, 5, *size), unfolded.reshape(shape)])


def test_a_nan_wins_its_box():
    values = noise(1, 2, 7, 7)
    values[0, 1, 1, 2] = np.nan
    out, mask = F.adaptive_max_pool2d(paddle.to_tensor(values), 3, True)
    assert np.isnan(out.numpy()[0, 1, 0, :2]).all() and mask.numpy()[0, 1, 0, :2].tolist() == [9, 9]


def test_a_variance_far_below_epsilon_keeps_its_digits():
    values = noise(4, 32) * np.float32([[1], [1e-3], [1e-6], [0]])
    variance = fused_layer_norm(paddle.to_tensor(values), paddle.ones([32]), None, 1e-5)[3]
    np.testing.assert_allclose(variance.numpy(), values.astype("float64").var(1), rtol=1e-5)


def test_a_transducer_with_impossible_steps():
    log_probs = np.full((1, 2, 2, 2), np.log(0.5), "float32")
    log_probs[0, 0, 0, 0] = -np.inf  # leaves one path: the label, then two blanks
    loss = F.rnnt_loss(paddle.to_tensor(log_probs), *map(paddle.to_tensor, ([[1]], [2], [1])))
    assert float(loss) == pytest.approx(3 * np.log(2))


def test_ctc_reads_only_the_steps_in_use():
    def loss(x):
        return F.ctc_loss(x, ids(4, 2, 3) + 1, paddle.to_tensor([9, 7]), paddle.to_tensor([3, 2]), 0, "none")

    assert_close(results(loss, [(40, 2, 5)]), results(lambda x: loss(x[:9]), [(40, 2, 5)]))


def test_channel_dropout_of_large_images():
    x = paddle.ones([4, 30, 40, 40]) * paddle.to_tensor(np.inf)
    planes = F.dropout2d(x, 0.5).numpy().reshape(120, -1)
    assert set(np.unique(planes)) == {0, np.inf} and (planes == planes[:, :1]).all()


@pytest.mark.parametrize("rows", [9, 5000])
def test_renorm_shrinks_each_named_row_once(rows):
    table = noise(rows, 4) * 3
    weight = F.embedding_renorm_(paddle.to_tensor([7, 2, 7]), paddle.to_tensor(table), 0.5)
    table[[2, 7]] *= 0.5 / np.linalg.norm(table[[2, 7]], axis=1, keepdims=True)
    assert_close([weight.numpy()], [table])


def test_one_hot_of_many_ids():
    labels = ids(6, 300, 400)
    np.testing.assert_array_equal(F.one_hot(labels, 6).numpy(), labels.numpy()[..., None] == np.arange(6))
    labels[7, 7] = -1
    with pytest.raises(ValueError, match="got -1"):
        F.one_hot(labels, 6)


def test_hsigmoid_refuses_a_node_without_a_weight():
    path = paddle.to_tensor([[0, 3]])
    with pytest.raises(IndexError, match="node 3"):
        F.hsigmoid_loss(paddle.ones([1, 2]), paddle.to_tensor([0]), 4, paddle.ones([3, 2]), None, path, path * 0)


def test_divergence_of_many_labels_with_void_ones():
    x, y = noise(600, 500), noise(600, 500, seed=1)
    live, g = y > 0, noise(600, 500, seed=9)
    gaps = np.log(np.where(live, y, 1)) - x
    expected = [live * y * gaps, live * -g * y, live * g * (gaps + 1)]
    assert_close(results(lambda x, y: F.kl_div(x, y, "none"), [x.shape, y.shape]), expected, 1e-6)


@pytest.mark.parametrize("count", [50, 41])
def test_multiplex_of_long_rows(count):
    shape, chosen, g = (50, 9, 30), ids(3, count, 1), noise(count, 9, 30, seed=9)
    picked = np.stack([noise(*shape, seed=at) for at in range(3)])[chosen.numpy()[:, 0], np.arange(count)]
    grads = np.zeros((3, *shape), "float32")
    grads[chosen.numpy()[:, 0], np.arange(count)] = g
    assert_close(results(lambda *xs: paddle.multiplex(xs, chosen), [shape] * 3), [picked, *grads], 0)


def test_divergence_of_single_numbers():
    assert float(F.kl_div(paddle.to_tensor(-1.0), paddle.to_tensor(1.0))) == 1
