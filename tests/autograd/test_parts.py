"""Many small reads and writes of one large tensor. The tape adds to its gradient, and clears parts of it, in place."""

import tracemalloc

import numpy as np
import pytest

import paddle

ROWS, WIDTH = 96, 48


def random_key(rng):
    row, rows, columns = int(rng.integers(4)), rng.integers(-2, 4, 3), rng.integers(0, 4, 3)  # these often meet
    keys = [row, slice(row, row + 2), (..., row), (row, row), (row, slice(None, None, -1)), rows, (rows, columns)]
    keys += [(slice(None), columns), (rows, slice(1, 4)), (row, columns), (rows, slice(4, 0, -2))]
    return keys[rng.integers(len(keys))]


def program(seed, start, weight, tensor, watch=lambda x: None):
    """The same steps on NumPy's arrays or on tensors. `watch` sees the tensor halfway."""
    rng = np.random.default_rng(seed)
    x, total = start * 1, 0
    for step in range(24):
        key, kind = random_key(rng), rng.integers(6)
        key = tuple(tensor(part) if type(part) is np.ndarray else part for part in np.index_exp[key])
        key = key[0] if len(key) == 1 else key
        factors = tensor(rng.standard_normal(tuple(x[key].shape)))
        if kind == 0:
            x[key] = weight * factors
        elif kind == 1:
            x[key] = x[key] * factors + weight
        elif kind == 2:
            x[key] = weight if step % 2 else 0.5
        else:
            total = total + ((x[key] * factors) ** 2).sum()
        if step == 12:
            watch(x)
    return total + (x * x).sum()


def inputs(seed):
    rng = np.random.default_rng(seed)
    return rng.standard_normal((ROWS, WIDTH)), rng.standard_normal(())


def leaves(values):
    return [paddle.to_tensor(value, "float64", stop_gradient=False) for value in values]


@pytest.mark.parametrize("seed", range(25))
def test_gradients_match_differences(seed):
    point, way = inputs(seed), inputs(seed + 100)
    below, at, above = (program(seed, *[p + t * w for p, w in zip(point, way)], np.asarray) for t in (-1, 0, 1))
    sources = leaves(point)
    loss = program(seed, *sources, paddle.to_tensor)
    assert float(loss) == pytest.approx(at)

    def along(grads):
        return sum((grad * paddle.to_tensor(w, "float64")).sum() for grad, w in zip(grads, way) if grad is not None)

    # The loss is quadratic, so the differences are exact.
    for create_graph in (False, False, True):
        slope = along(paddle.grad(loss, sources, retain_graph=True, create_graph=create_graph, allow_unused=True))
        assert float(slope) == pytest.approx((above - below) / 2)
    assert float(along(paddle.grad(slope, sources, allow_unused=True))) == pytest.approx(above + below - 2 * at)


@pytest.mark.parametrize("seed", range(10))
def test_a_gradient_that_a_hook_kept_is_not_written_to(seed):
    kept = []

    def watch(x):
        x.register_hook(lambda grad: kept.extend([grad, grad.numpy()]))

    program(seed, *leaves(inputs(seed)), paddle.to_tensor, watch).backward()
    np.testing.assert_array_equal(kept[0].numpy(), kept[1])


@pytest.mark.parametrize("retained", [False, True])
def test_the_gradient_of_a_written_tensor_keeps_the_written_part(retained):
    (weight,) = leaves([np.ones(WIDTH)])
    x = paddle.zeros([ROWS, WIDTH], "float64")
    x[1] = weight
    loss = x[1].sum() + 2 * x[1].sum()
    if retained:
        x.retain_grads()
        loss.backward()
    grad, for_weight = (x.grad, weight.grad) if retained else paddle.grad(loss, [x, weight])
    assert grad.sum(1).tolist() == [0, 3 * WIDTH, *[0] * (ROWS - 2)] and for_weight.tolist() == [3] * WIDTH


def test_changing_the_index_of_a_write_is_caught():
    x, index = paddle.zeros([4], "float64"), paddle.to_tensor([1])
    x[index] = leaves([np.ones(1)])[0]
    index[0] = 2
    with pytest.raises(RuntimeError, match="modified by an inplace"):
        x.sum().backward()


def embed(x, index):
    return paddle.nn.functional.embedding(index, x, padding_idx=3)


READS = {
    "gather": paddle.gather,
    "gather_nd": lambda x, index: paddle.gather_nd(x, index.unsqueeze(1)),
    "take_along_axis": lambda x, index: paddle.take_along_axis(x, index.unsqueeze(1), 0),
    "embedding": embed,
}


@pytest.mark.parametrize("read", READS.values(), ids=READS)
def test_small_reads_share_one_gradient(read):
    (x,), indices = leaves([np.ones((5000, 64))]), np.random.default_rng(0).integers(0, 9, (20, 3))
    loss = paddle.add_n([read(x, paddle.to_tensor(index)).sum() for index in indices])
    loss.backward(retain_graph=True)  # compiles what it needs
    x.clear_gradient()
    tracemalloc.start()
    loss.backward()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    counts = np.bincount(indices.ravel(), minlength=5000)
    counts[3] *= read is not embed
    np.testing.assert_array_equal(x.grad.numpy(), np.broadcast_to(counts[:, None], (5000, 64)))
    if paddle.get_backend() == "numpy":  # tracemalloc sees no other's memory
        assert peak < 1.5 * x.numpy().nbytes
