import numpy as np
import pytest

import paddle
from paddle import geometric

RNG = np.random.default_rng(0)


@pytest.mark.parametrize("how", ["sum", "mean", "max", "min"])
@pytest.mark.parametrize("features", [(), (3, 16)])
def test_many_edges_with_a_hub_and_unreached_nodes(how, features):
    x, sources = RNG.normal(size=(500, *features)).astype("float32"), RNG.integers(500, size=6000)
    targets = np.where(RNG.random(6000) < 0.2, 7, RNG.integers(450, size=6000))
    expected = np.zeros_like(x)
    for node in np.unique(targets):
        expected[node] = getattr(np, how)(x[sources[targets == node]], 0)
    out = geometric.send_u_recv(*map(paddle.to_tensor, (x, sources, targets)), how)
    np.testing.assert_allclose(out.numpy(), expected, atol=1e-3)
    order = np.argsort(targets)
    out = getattr(geometric, f"segment_{how}")(paddle.to_tensor(x[sources[order]]), paddle.to_tensor(targets[order]))
    np.testing.assert_allclose(out.numpy(), expected[: targets.max() + 1], atol=1e-3)


@pytest.mark.parametrize(("degree", "size"), [(5, 2), (600, 300)])
def test_sampling_is_uniform_without_repeats_and_follows_the_seed(degree, size):
    row, colptr = paddle.arange(degree + 1), paddle.to_tensor([0, 1, degree + 1])
    nodes = paddle.to_tensor([0] + [1] * 1000)

    def sample():
        paddle.seed(3)
        return [part.numpy() for part in geometric.sample_neighbors(row, colptr, nodes, size, row * 10, True)]

    neighbours, counts, eids = sample()
    assert counts.tolist() == [1] + [size] * 1000
    assert (eids == neighbours * 10).all() and (sample()[0] == neighbours).all()
    assert (np.diff(np.sort(neighbours[1:].reshape(-1, size))) > 0).all()
    np.testing.assert_allclose(np.bincount(neighbours)[1:] / 1000, size / degree, atol=0.08)


def test_weighted_sampling_follows_the_weights():
    paddle.seed(0)
    graph = paddle.arange(3), paddle.to_tensor([0, 3]), paddle.to_tensor([1.0, 0.0, 3.0])
    neighbours, _ = geometric.weighted_sample_neighbors(*graph, paddle.zeros([4000], "int64"), 1)
    np.testing.assert_allclose(np.bincount(neighbours.numpy()) / 4000, [0.25, 0, 0.75], atol=0.03)
