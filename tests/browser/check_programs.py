"""What a browser's 32-bit NumPy, and its lack of threads and processes, could break. `nox -s pyodide` runs it."""

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle_backends.numpy import private


class Bars(paddle.io.Dataset):
    """Noisy images with one bright row, and its number as a Python integer."""

    def __len__(self):
        return 64

    def __getitem__(self, at):
        image = np.random.default_rng(at).normal(0, 0.1, (1, 4, 4)).astype("float32")
        image[0, at % 4] += 1
        return image, at % 4


def test_training_and_predictor(tmp_path):
    paddle.seed(0)
    model = nn.Sequential(nn.Conv2D(1, 4, 3, padding=1), nn.BatchNorm2D(4), nn.ReLU(), nn.Flatten(), nn.Linear(64, 4))
    optimizer = paddle.optimizer.Adam(0.02, parameters=model.parameters())
    with pytest.warns(UserWarning, match="no workers"):
        loader = paddle.io.DataLoader(Bars(), batch_size=16, shuffle=True, num_workers=2)
    for images, labels in [batch for _ in range(5) for batch in loader]:
        assert labels.dtype == paddle.int64
        nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
        optimizer.clear_grad()
    model.eval()
    scores = model(images)
    assert float(paddle.metric.accuracy(scores, labels[:, None])) == 1

    path = str(tmp_path / "bars")
    paddle.jit.save(model, path, [paddle.static.InputSpec([None, 1, 4, 4])])
    predictor = paddle.inference.create_predictor(paddle.inference.Config(f"{path}.json", f"{path}.pdiparams"))
    np.testing.assert_allclose(predictor.run([images])[0].numpy(), scores.numpy(), atol=1e-4)


def test_profiler(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a Profiler also writes to ./profiler_log
    with paddle.profiler.Profiler() as profiler, paddle.profiler.RecordEvent("my block"):
        paddle.ones([2]).sum()
    profiler.export(str(tmp_path / "trace.json"))
    assert "my block" in (tmp_path / "trace.json").read_text()


def test_only_python_integers_are_widened():
    assert paddle.to_tensor([[np.int32(1)], [2]]).dtype == paddle.int64
    assert paddle.to_tensor([np.int32(1), True]).dtype == paddle.int32
    assert paddle.to_tensor(np.array([1], "int32")).dtype == paddle.int32
    assert paddle.to_tensor([2**31 - 1, 1], "int32").sum().item() == 2**31


@pytest.mark.parametrize("rows, columns", [(3, 5), (50, 101), (701, 803), (100_001, 5)])
def test_indices_of_every_size(rows, columns):
    """Large inputs take other routes than the tables' small ones."""
    array = np.random.default_rng(0).integers(0, 1000, (rows, columns)).astype("float32")
    x, order = paddle.to_tensor(array), array.argsort(1, "stable")
    edges, ids = np.arange(0, 1000, 7, dtype="float32"), x.astype("int64").flatten()
    pairs = [
        (x.argmax(1), array.argmax(1)),
        (x.argmin(0), array.argmin(0)),
        (x.argmax(), array.argmax()),
        (x.argsort(1, stable=True), order),
        (x.topk(2, largest=False)[1], order[:, :2]),
        (x.nonzero(), np.argwhere(array)),
        (paddle.searchsorted(paddle.to_tensor(edges), x), edges.searchsorted(array)),
        (ids.bincount(), np.bincount(array.astype(int).ravel())),
        (paddle.repeat_interleave(ids, ids % 2), array[array % 2 == 1]),
        (ids.reshape(x.shape).take_along_axis(paddle.to_tensor(order, "int64"), 1), np.sort(array)),
        *zip(ids.unique(True, True, True), np.unique(array.ravel(), True, True, True), strict=True),
    ]
    for at, (actual, expected) in enumerate(pairs):
        assert actual.dtype == paddle.int64, at
        assert np.array_equal(actual.numpy(), expected), at


@pytest.mark.parametrize(
    "use",
    [
        lambda x, at: x[at],
        lambda x, at: x[at, at],
        lambda x, at: x.gather(at),
        lambda x, at: x.take_along_axis(at[None], 0),
        lambda x, at: x.scatter(at, x[:1]),
        lambda x, at: x.index_add(at, 0, x[:1]),
        lambda x, at: x.put_along_axis(at[None], 2.0, 0, "mul"),
        lambda x, at: nn.functional.embedding(at, x),
    ],
)
def test_an_index_keeps_its_high_bits(use):
    use(paddle.ones([3, 3]), paddle.to_tensor([1]))
    with pytest.raises((IndexError, ValueError), match=str(2**32 + 1)):
        use(paddle.ones([3, 3]), paddle.to_tensor([2**32 + 1]))


def test_a_singular_matrix_raises_without_floating_point_flags(monkeypatch):
    """As on the NumPy 2.4 that Pyodide comes with."""
    monkeypatch.setattr(private, "inv", np.errstate(all="ignore")(np.linalg._umath_linalg.inv))
    with pytest.raises(ValueError, match="singular"):
        paddle.linalg.inv(paddle.zeros([2, 2], "float64"))
