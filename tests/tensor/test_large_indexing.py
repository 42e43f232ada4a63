"""The routes that only large tensors take, on several threads, against plain NumPy."""

import numpy as np
import pytest

import paddle
from paddle_backends.numpy import threads

tensor = paddle.to_tensor


@pytest.fixture(autouse=True)
def four_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "4")
    monkeypatch.setattr(threads, "free_threads", lambda wanted: wanted)
    threads.thread_count.cache_clear()
    yield
    threads.thread_count.cache_clear()


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def assert_same(got, want):
    np.testing.assert_array_equal(got.numpy(), want, strict=True)


def test_copies(rng):
    x = rng.random((3, 700, 510), "float32")
    ours = tensor(x)
    assert_same(paddle.concat([ours, ours[:, :99]], 1), np.concatenate([x, x[:, :99]], 1))
    assert_same(paddle.stack([ours, -ours], -1), np.stack([x, -x], -1))
    assert_same(ours.split([10, -1], 2)[1], x[..., 10:])
    assert_same(ours.flip([0, 2]), x[::-1, :, ::-1])
    assert_same(ours.roll([5, -9], [1, 2]), np.roll(x, (5, -9), (1, 2)))
    assert_same(ours.tile([2, 1]), np.tile(x, (2, 1)))
    assert_same(ours.triu(3), np.triu(x, 3))
    with pytest.raises(ValueError, match="concat cannot join"):
        paddle.concat([ours, ours[:1]], 1)


@pytest.mark.parametrize("axis", range(3))
def test_gathers(rng, axis):
    x = rng.random((5, 300, 260), "float32")
    size = x.shape[axis]
    index, elements = rng.integers(-size, size, (2, size)), rng.integers(-size, size, x.shape)
    assert_same(tensor(x)[(*[slice(None)] * axis, tensor(index))], x.take(index, axis))
    assert_same(tensor(x).take_along_axis(tensor(elements), axis), np.take_along_axis(x, elements, axis))
    index[1, 1] = elements[-1, -1, -1] = size
    with pytest.raises(IndexError, match="gather"):
        tensor(x).gather(tensor(index.ravel()), axis)
    with pytest.raises(IndexError, match="take_along_axis"):
        tensor(x).take_along_axis(tensor(elements), axis)


@pytest.mark.parametrize("shape", [(20, 30, 20), (5, 300, 260)])
def test_masks(rng, shape):
    x = rng.random(shape, "float32")
    x[0, 0, :3] = np.nan, np.inf, -0.0
    mask = rng.random(shape) < 0.4
    assert_same(tensor(x)[tensor(mask)], x[mask])
    assert_same(tensor(x)[tensor(mask[..., 0])], x[mask[..., 0]])
    assert_same(tensor(mask).nonzero(), np.argwhere(mask))
    assert_same(paddle.where(tensor(mask), tensor(x), tensor(x[0, 0])), np.where(mask, x, x[0, 0]))
    assert_same(tensor(x).masked_fill(tensor(mask[0]), -np.inf), np.where(mask[0], -np.inf, x))


@pytest.mark.parametrize(("length", "width"), [(50, 1), (50, 3), (50, 32), (9000, 32)])
def test_rows_add_up(rng, length, width):
    index, rows = rng.integers(-length, length, 4000), rng.integers(-5, 5, (4000, width)).astype("float32")
    expected = np.zeros((length, width), "float32")
    np.add.at(expected, index, rows)
    table = paddle.ones([length, width])
    assert_same(table.index_add(tensor(index), 0, tensor(rows)), expected + 1)
    table.stop_gradient = False
    assert_same(paddle.grad(table[tensor(index)], table, tensor(rows))[0], expected)


def test_last_write_wins(rng):
    count = 200_000
    index, values = rng.integers(0, 7, count), np.arange(count)
    last = np.array([values[index == position].max() for position in range(7)])
    x = paddle.zeros([7], "int64")
    assert_same(x.scatter(tensor(index), tensor(values)), last)
    assert_same(x.put_along_axis(tensor(index), tensor(values), 0), last)
    x[tensor(index.reshape(-1, 500).T.copy()).T] = tensor(values.reshape(-1, 500).T.copy()).T
    assert_same(x, last)


def test_last_write_wins_among_parallel_writers(rng):
    torch = pytest.importorskip("torch")
    from paddle_backends.torch.indexing import put_at

    rows, columns, values = rng.integers(-3, 3, (2, 9000)), rng.integers(0, 4, 9000), rng.random((2, 9000, 2))
    target, expected = torch.zeros(3, 4, 2, dtype=torch.float64), np.zeros((3, 4, 2))
    put_at(target, [torch.from_numpy(rows), torch.from_numpy(columns)], torch.from_numpy(values))
    expected[rows, columns] = values
    np.testing.assert_array_equal(target.numpy(), expected)


@pytest.mark.parametrize("write", ["scatter_", "index_add_", "__setitem__"])
def test_a_bad_index_changes_nothing(write):
    x, index, rows = paddle.zeros([4, 8]), tensor([1] * 9000 + [4]), paddle.ones([9001, 8])
    with pytest.raises((IndexError, ValueError), match="out of"):
        getattr(x, write)(index, *[0] * (write == "index_add_"), rows)
    assert not x.numpy().any()


def keys(rng, kind, shape):
    if kind == "ties":
        return rng.choice(np.array([-np.inf, -1, -0.0, 0, 2, np.inf, np.nan, -np.nan], "float32"), shape)
    if kind == "int32":
        return rng.choice(np.array([-(2**31), -1, 0, 2**31 - 1], "int32"), shape)
    return rng.integers(-(2**40), 2**40, shape) if kind == "int64" else rng.standard_normal(shape).astype(kind)


@pytest.mark.parametrize("kind", ["float32", "float64", "ties", "int32", "int64"])
@pytest.mark.parametrize(("shape", "axis"), [((40, 50, 3), 1), ((600, 450), 0), ((270_000,), 0)])
def test_orders_are_stable(rng, kind, shape, axis):
    x = keys(rng, kind, shape)
    ranks = np.unique(x, return_inverse=True)[1].reshape(shape)
    for descending in (False, True):
        order = np.argsort(-ranks if descending else ranks, axis, "stable")
        assert_same(tensor(x).argsort(axis, descending), order)
        assert_same(tensor(x).sort(axis, descending), np.take_along_axis(x, order, axis))
        for k in (1, 7):
            assert_same(tensor(x).topk(k, axis, descending).indices, order.take(range(k), axis))
    assert_same(tensor(x).argmax(axis), np.nanargmax(x, axis))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("length", [0, 1, 2, 7, 64, 101])
def test_searchsorted(rng, side, length):
    ordered, values = np.sort(keys(rng, "ties", (2, length))), keys(rng, "ties", (2, 40_000))
    assert_same(
        paddle.searchsorted(tensor(ordered[0]), tensor(values), side=side), ordered[0].searchsorted(values, side)
    )
    by_row = np.stack([row.searchsorted(part, side) for row, part in zip(ordered, values)])
    assert_same(paddle.searchsorted(tensor(ordered), tensor(values), side=side), by_row)
