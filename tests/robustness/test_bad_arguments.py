"""One example of each kind of fault that the fuzzer has found. The message is the same on every backend."""

import numpy as np
import pytest

import paddle
from harness.cases import Program

HUGE = 1 << 42
REFUSED = {
    "F.elu(f(2), 'a')": (TypeError, "elu.*'alpha' must be a number, not str"),
    "nn.Softplus(None)(f(2))": (TypeError, "Softplus.*'beta' must be a number, not NoneType"),
    "nn.Conv2D('a', 2, 3)": (TypeError, "Conv2D.*'in_channels' must be an integer, not str"),
    "nn.Softmax2D()(None)": (TypeError, "Softmax2D.*'x' must be a Tensor, not NoneType"),
    "nn.TransformerEncoderLayer(4, 2, 3, activation='rellu')": (ValueError, "rellu"),
    "paddle.fft.fftfreq(1.5)": (TypeError, "must be an integer"),
    "p(2).multigammaln(1.5)": (TypeError, "must be an integer"),
    "F.cross_entropy(f(3, 5), i(3), ignore_index=1.5)": (TypeError, "must be an integer"),
    "F.smooth_l1_loss(f(2), f(2), delta=-1)": (ValueError, "delta of 0 or more"),
    "paddle.cross(b(3), b(3))": (RuntimeError, "cross is not defined for"),
    "paddle.incubate.nn.functional.fast_ln(i(2, 4), f(4), f(4), 0.1)": (RuntimeError, "is not defined for"),
    "F.embedding(i(2), f(5, 2), 1.5)": (TypeError, "padding_idx must be an integer"),
    "F.ctc_loss(f(2, 1, 3), t([[2]]), t([2]), t([1]), 1.5)": (TypeError, "blank of ctc_loss must be an integer"),
    "F.batch_norm(f(3, 2), i(2), p(2), training=True)": (ValueError, "not floats"),
    "paddle.metric.Auc(num_thresholds=-2)": (ValueError, "must not be negative"),
    "paddle.geometric.weighted_sample_neighbors(t([0, 1]), t([0, 2]), p(), t([0]), 1)": (ValueError, "2 edges, but"),
    "paddle.binomial(i(2), c(2))": (RuntimeError, "binomial is not defined for"),
    "paddle.tril_indices(2, 2, 1.5)": (TypeError, "offset must be an integer"),
    "paddle.strided_slice(f(), [0], [0], [1], [1])": (ValueError, r"too few axes.*x of shape \[\]"),
    "F.label_smooth(f(2, 0))": (ValueError, r"label_smooth got a size.* of 0.*\[2, 0\]"),
    "paddle.audio.functional.mel_frequencies(-1)": (ValueError, "negative size.*n_mels=-1"),
    "seeded(nn.GRUCell(3, 2))(f(2, 3), 'a')": (TypeError, "'states' cannot be 'a'"),
    "paddle.full([2], 'a')": (TypeError, "full.*'fill_value' cannot be 'a'"),
    "paddle.optimizer.lr.StepDecay(0.5, 2, 'a')": (TypeError, "StepDecay.*'gamma' must be a number"),
    "paddle.optimizer.Adam(0.1, 'a', parameters=[])": (TypeError, "Adam.*'beta1' must be"),
    "nn.initializer.Orthogonal('a')(f(2, 2))": (TypeError, "Orthogonal.*'gain' must be a number"),
    "paddle.vision.transforms.crop(f(3, 4, 4), None, 1, 2, 2)": (TypeError, "crop.*'top' must be an integer"),
    "paddle.vision.transforms.RandomHorizontalFlip('a')": (TypeError, "RandomHorizontalFlip.*'prob'"),
    "paddle.metric.Accuracy([])": (ValueError, "Accuracy got an empty list"),
    "paddle.io.SequenceSampler(None)": (TypeError, "must be a collection with a length"),
    "paddle.io.WeightedRandomSampler('a', 1)": (TypeError, "'weights' cannot be 'a'"),
    "nn.ReLU().register_forward_pre_hook(None)": (TypeError, "hook must be callable"),
    "nn.Sequential(None)(f(2))": (ValueError, "Sequential got a value that it cannot call"),
    "f(2).type_as(None)": (TypeError, "type_as needs a Tensor"),
    "f(2).size('a')": (TypeError, "must be an integer"),
    "f(2).item(5)": (IndexError, r"position \[5\], outside the shape \[2\]$"),
    "x = f(2); x[t([5])] = 0; x": (IndexError, r"index that is out of range, among: x of shape \[2\]"),
    "F.multi_label_margin_loss(f(3, 4), i(4, 4, hi=4))": (IndexError, "^.OutOfRange. multi_label_margin_loss got"),
    "paddle.incubate.nn.functional.fused_rms_norm(f(2, 4), f(4), f(), 0.1, 1)": (ValueError, "rms_norm got sizes that"),
    "paddle.histogramdd(f(2, 65), 1)": (ValueError, "at most 64, not 65"),
    f"nn.LSTM(3, 2, {HUGE})": (ValueError, "num_layers can be at most 16777216"),
    f"f(2).tensor_split({HUGE})": (ValueError, "parts can be at most"),
    f"f(2, 2).svd_lowrank(1, {HUGE})": (ValueError, "niter can be at most"),
    f"F.conv1d(f(1, 1, 3), f(1, 1, 2), padding={HUGE})": (ValueError, "padding below"),
    f"F.avg_pool2d(f(1, 1, 2, 2), 2, {HUGE})": (ValueError, "stride below"),
}
IMPOSSIBLE = [
    "zeros([N])",
    "empty([N, N])",
    "eye(N)",
    "arange(N)",
    "linspace(0, 1, N)",
    "rand([N])",
    "nn.Linear(N, N)",
    "empty(2, N, dtype='int8')",
]


@pytest.mark.parametrize("source", REFUSED)
def test_the_error_names_the_cause(source):
    with pytest.raises(REFUSED[source][0], match=REFUSED[source][1]):
        Program(source).run()


@pytest.mark.parametrize("source", IMPOSSIBLE)
def test_an_impossible_allocation_is_a_memory_error(source):
    with pytest.raises(MemoryError):
        eval(f"paddle.{source}", {"paddle": paddle, "N": 1 << 56})


@pytest.mark.parametrize("fail", [lambda x: ()[0], lambda x: 1 / 0, lambda x: int("a")])
def test_errors_of_the_users_own_code_pass_unchanged(fail):
    class Failing(paddle.nn.Layer):
        def forward(self, x: int):
            fail(x)

    with pytest.raises((IndexError, ZeroDivisionError, ValueError)) as caught:
        paddle.nn.Sequential(Failing())(paddle.ones([1]))
    assert caught.value.__cause__ is None


def test_errors_of_the_users_own_code_pass_through_our_classes():
    class Failing(paddle.optimizer.lr.LRScheduler):
        def get_lr(self):
            return ()[0]

    with pytest.raises(IndexError, match=r"^tuple index"):
        Failing(0.1)


def test_an_empty_batch_of_no_channels_is_resized():
    assert paddle.nn.functional.interpolate(paddle.ones([0, 0, 2, 2]), [3, 4], mode="bilinear").shape == [0, 0, 3, 4]


def test_an_empty_pooling_has_a_gradient_of_zeros():
    x = paddle.ones([1, 1, 2, 3, 3], requires_grad=True)
    paddle.nn.functional.avg_pool3d(x, 3, 1).sum().backward()
    np.testing.assert_array_equal(x.grad.numpy(), np.zeros(x.shape))


@pytest.mark.needs("strided_views")
def test_an_empty_tensor_has_a_view_in_another_dtype():
    assert paddle.zeros([0, 0], "int64").T.view("int32").shape == [0, 0]
    assert paddle.zeros([0, 0], "int32").view("int64").shape == [0, 0]


@pytest.mark.parametrize("keys", [2, 15, 40])
def test_attention_passes_a_nan_on(keys):
    q, k = paddle.ones([1, 2, 1, 2]), paddle.ones([1, keys, 1, 2])
    q[0, 0, 0, 0] = np.nan
    out = paddle.nn.functional.scaled_dot_product_attention(q, k, k)
    np.testing.assert_allclose(out.numpy().ravel(), [np.nan, np.nan, 1, 1], rtol=1e-6)


@pytest.mark.parametrize("far", [np.nan, np.inf, -1e30])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
def test_a_wild_grid_point_spoils_no_other(padding, far):
    x = paddle.ones([1, 1, 3, 4], "float64", requires_grad=True)
    grid = paddle.to_tensor([[[[far, far], [0.1, 0.2]]]], "float64", stop_gradient=False)
    out = paddle.nn.functional.grid_sample(x, grid, padding_mode=padding)
    out.sum().backward()
    assert out[0, 0, 0, 1].item() == pytest.approx(1) and grid.grad[0, 0, 1].tolist() == pytest.approx([0, 0])


def test_a_flat_image_of_integers_stays_flat():
    image = paddle.full([1, 1, 7, 9], 255, "uint8")
    assert (paddle.nn.functional.interpolate(image, [23, 31], mode="bilinear").numpy() == 255).all()


def test_differences_stop_when_nothing_is_left():
    assert paddle.ones([4, 2]).diff(HUGE, 0).shape == [0, 2]


def test_a_padding_row_keeps_the_tables_dtype():
    out = paddle.nn.functional.embedding(paddle.to_tensor([0, 1]), paddle.ones([2, 1], "bool"), 0)
    assert out.dtype is paddle.bool and out.tolist() == [[False], [True]]


def test_frames_of_no_length_have_an_empty_gradient():
    x = paddle.ones([0, 4, 2], requires_grad=True)
    paddle.signal.overlap_add(x, 1, 0).sum().backward()
    assert x.grad.shape == [0, 4, 2]


@pytest.mark.needs("strided_views")
def test_a_distant_diagonal_is_empty():
    assert [paddle.ones([2, 3]).diagonal(offset).shape for offset in (HUGE, -HUGE)] == [[0], [0]]


@pytest.mark.needs("strided_views")
def test_keepdim_is_any_truth_value():
    assert [paddle.ones([2, 3]).max(0, keepdim).shape for keepdim in (None, 1)] == [[3], [1, 3]]


def test_an_empty_tensor_broadcasts_with_a_large_one():
    assert (paddle.ones([4, 0, 300_000]) * paddle.ones([300_000])).shape == [4, 0, 300_000]


def test_the_divergence_of_one_number():
    assert paddle.nn.functional.kl_div(paddle.to_tensor(0.2), paddle.to_tensor(0.0)).item() == 0


@pytest.mark.parametrize(("name", "after"), [("SGD", 0.9 + 1.8j), ("Momentum", 0.9 + 1.8j), ("Adam", None)])
def test_a_complex_parameter_takes_a_right_step_or_none(name, after):
    w = paddle.to_tensor([1 + 2j], stop_gradient=False)
    optimizer = getattr(paddle.optimizer, name)(0.05, parameters=[w])
    (w.abs() ** 2).sum().backward()
    if after is None:
        with pytest.raises(RuntimeError, match="Adam is not defined for"):
            optimizer.step()
    else:
        optimizer.step()
        assert w.item() == pytest.approx(after)


@pytest.mark.needs("strided_views")
def test_a_likelihood_loss_has_a_gradient_for_scores_in_any_layout():
    x = paddle.ones([2, 1, 5, 2], requires_grad=True)
    paddle.nn.functional.nll_loss(x.T, paddle.zeros([2, 1, 2], "int64"), reduction="none").sum().backward()
    assert x.grad.sum([0, 1, 3]).tolist() == [-4, 0, 0, 0, 0]


def test_a_box_outside_the_image_has_a_gradient_of_zeros():
    x, box = paddle.ones([2, 2, 3, 7], requires_grad=True), paddle.to_tensor([[20.0, 20, 30, 30]])
    paddle.vision.ops.roi_pool(x, box, paddle.to_tensor([1, 0], "int32"), 2).sum().backward()
    assert not x.grad.numpy().any()


def test_a_stick_with_no_break_is_whole():
    assert paddle.distribution.StickBreakingTransform()(paddle.ones([2, 0])).tolist() == [[1], [1]]


def test_the_exponential_of_a_large_skew_matrix_is_a_rotation():
    values = np.random.default_rng(0).uniform(-4, 4, (400, 400)).astype("float32")
    rotation = paddle.linalg.matrix_exp(paddle.to_tensor(values - values.T)).numpy()
    np.testing.assert_allclose(rotation @ rotation.T, np.eye(400), atol=1e-3)


def test_a_complex_squared_error_has_the_gradient_of_a_square():
    x = paddle.to_tensor([1 + 2j], stop_gradient=False)
    (found,) = paddle.grad(paddle.nn.functional.square_error_cost(x, paddle.zeros_like(x)), x)
    assert found.item() == 2 - 4j


def test_a_histogram_of_one_huge_number():
    assert paddle.histogram(paddle.to_tensor([-1e30]), 3).tolist() == [0, 1, 0]


def test_the_gradient_of_a_tall_lu_needs_no_square_of_its_height():
    x = paddle.ones([300_000, 1], requires_grad=True)
    paddle.linalg.lu(x)[0][1:].sum().backward()  # x[i] / x[0]
    assert x.grad[:3, 0].tolist() == [-299_999, 1, 1]
