"""Programs with unknown sizes: an inferred size is right or -1, however large the op's settings are."""

import numpy as np
import pytest

import paddle
from harness.programs import fetch
from paddle import nn, static
from paddle_adapter.core import certainly, fresh_size
from paddle_adapter.graph.paths import Path, usual_answer
from paddle_adapter.graph.trial import META, shape_only
from paddle_backends.unknown import evaluate

SCOPE = {"paddle": paddle, "F": nn.functional}

# Of x [-1, 4], whose one sequence is s [1, 4, -1].
LARGE_SETTINGS = [
    ("x[:-2000]", [-1, 4]),
    ("x[::2000]", [-1, 4]),
    ("x[2000:]", [-1, 4]),
    ("x[:2000]", [-1, 4]),
    ("x[-2000:]", [-1, 4]),
    ("x[1500:3000:700]", [-1, 4]),
    ("x[3000:1200:-5]", [-1, 4]),
    ("x[2000:1500]", [0, 4]),
    ("paddle.slice(x, [0], [1100], [10**9])", [-1, 4]),
    ("paddle.strided_slice(x, [0], [0], [10**9], [1500])", [-1, 4]),
    ("paddle.narrow(x, 0, 1100, 1200)", [1200, 4]),
    ("paddle.crop(x, [-1, 2], [2000, 0])", [-1, 2]),
    ("F.pad(x, [-2000, 0, 1, 1])", [-1, 6]),
    ("F.pad(s, [1500, 0], 'reflect', data_format='NCL')", [1, 4, -1]),
    ("paddle.unfold(x, 0, 1500, 1500)", [-1, 4, 1500]),
    ("F.max_pool1d(s, 2000)", [1, 4, -1]),
    ("F.avg_pool1d(s, 2, 2000, ceil_mode=True)", [1, 4, -1]),
    ("F.conv1d(s, paddle.ones([2, 4, 3]), stride=2000, dilation=600)", [1, 2, -1]),
    ("F.adaptive_avg_pool1d(s, 1500)", [1, 4, 1500]),
    ("F.interpolate(s, scale_factor=1 / 2000, mode='linear', data_format='NCW')", [1, 4, -1]),
    ("paddle.signal.frame(s, 1200, 2000)", [1, 4, 1200, -1]),
    ("paddle.split(x, [2000, -1])[0]", [2000, 4]),
    ("paddle.split(x, [2000, -1])[1]", [-1, 4]),
    ("paddle.tensor_split(x, [2000])[0]", [-1, 4]),
    ("paddle.tensor_split(x, [2000])[1]", [-1, 4]),
    ("paddle.topk(x, 2000, 0)[0]", [2000, 4]),
    ("paddle.diagonal(x, -2300)", [-1]),
    ("paddle.diff(x[:, 0], 2)[1100:]", [-1]),
    ("paddle.fft.rfft(x, 3000, 0)", [1501, 4]),
    ("x.reshape([-1, 2, 2]).flatten(1).tile([1500, 1])[:2000]", [-1, 4]),
]


@pytest.mark.parametrize(("source", "shape"), LARGE_SETTINGS)
def test_settings_past_any_small_size(program, source, shape):
    x = static.data("x", [-1, 4])
    out = eval(source, SCOPE | {"x": x, "s": x.T[None]})
    assert list(out.shape) == shape
    for rows in (2301, 5003):
        (actual,) = fetch(program, {"x": np.ones((rows, 4), "float32")}, [out])
        assert [evaluate(size, {x._shape[0].atom: rows}) for size in out._shape] == list(actual.shape)


@pytest.mark.parametrize(
    ("source", "fed", "shape"),
    [
        ("x.reshape(t)", [1, 2, 0, -1, 1, 1], [-1] * 6),
        ("x.expand(t)", [5, 2, 3, -1], [-1, 2, -1, 4]),
        ("x.tile(t)", [1, 2, 1, 2, 1], [-1] * 5),
        ("F.pad(x, t)", [1, 0, 2, -1], [2, -1, -1]),
        ("paddle.crop(x, t)", [1, -1, 2], [-1] * 3),
        ("x.sum(t, keepdim=True)", [0, -1], [-1, 1, -1]),
        ("x[t[0] : t[1] : t[2]]", [1, -3, -1], [-1, 1, 4]),
        ("paddle.to_tensor([[t[0], t[1]]])", [7, 8], [1, 2]),
        ("paddle.arange(t[0], t[1], t[2])", [1, 9, 3], [-1]),
    ],
)
def test_settings_that_are_fed(program, source, fed, shape):
    x = np.arange(8, dtype="float32").reshape(2, 1, 4)
    out = eval(source, SCOPE | {"x": static.data("x", x.shape), "t": static.data("t", [len(fed)], "int64")})
    assert list(out.shape) == shape
    (actual,) = fetch(program, {"x": x, "t": np.array(fed)}, [out])
    paddle.disable_static()
    np.testing.assert_array_equal(actual, eval(source, SCOPE | {"x": paddle.to_tensor(x), "t": paddle.to_tensor(fed)}))


@pytest.mark.parametrize("source", ["paddle.zeros(t)", "x.reshape(t)", "x.unsqueeze(t)", "x.sum(t)", "x.tile(t)"])
def test_a_list_of_unknown_length_claims_no_size_and_runs(program, source):
    x, fed = np.ones((2, 1, 1), "float32"), [2, 1]
    out = eval(source, SCOPE | {"x": static.data("x", x.shape), "t": static.data("t", [-1], "int64")})
    assert set(out.shape) <= {-1}
    (actual,) = fetch(program, {"x": x, "t": np.array(fed)}, [out])
    paddle.disable_static()
    np.testing.assert_array_equal(actual, eval(source, SCOPE | {"x": paddle.to_tensor(x), "t": paddle.to_tensor(fed)}))


def test_a_file_may_change_after_the_program_is_built(program, tmp_path):
    (tmp_path / "bytes").write_bytes(b"ab")
    contents = paddle.vision.ops.read_file(str(tmp_path / "bytes"))
    assert list(contents.shape) == [-1]
    for written in (b"abc", b"wxyz"):
        (tmp_path / "bytes").write_bytes(written)
        assert fetch(program, {}, [contents])[0].tobytes() == written


def test_a_shape_that_is_computed_with_tensors_keeps_its_sizes():
    batch, length = fresh_size(), fresh_size()
    with paddle.use_backend(META), Path(usual_answer).followed():
        x = shape_only([batch, length, 6], paddle.float32)
        sizes = paddle.shape(x).astype("int32")
        halves = x.reshape(paddle.concat([sizes[:2] * paddle.to_tensor([1, 2], "int32"), sizes[2:] // 2]))
        assert halves._shape == (batch, 2 * length, 3)
        sizes[0] = 1
        assert not certainly(sizes._array.elements()[0] == batch)
