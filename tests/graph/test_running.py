"""A run lowers its calls for the inputs that come, and gives what the calls would."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
from harness.programs import building, fetch
from paddle import nn, static
from paddle_adapter.graph import folding


def built(function, *shapes, dtype="float32"):
    """A function that runs the program of `function`, and one that lists the lowered graphs of its first stretch."""
    with building() as program:
        out = function(*[static.data(f"x{at}", shape, dtype) for at, shape in enumerate(shapes)])

    def run(*inputs):
        return fetch(program, {f"x{at}": np.asarray(x, dtype) for at, x in enumerate(inputs)}, out)[0]

    return run, lambda: next(iter(program.plans.values())).run.first.versions


def test_sizes_after_the_first_share_one_graph():
    layer = nn.Sequential(nn.Conv2D(1, 2, 3, 2, 1), nn.ReLU(), nn.Flatten())
    run, versions = built(layer, [-1, 1, -1, 6])
    for n, height in [(2, 8), (3, 9), (1, 20), (5, 5001), (2, 8)]:
        x = paddle.rand([n, 1, height, 6])
        assert_allclose(run(x.numpy()), layer(x).numpy(), atol=1e-5)
    assert [[node.type for node in version.graph.nodes] for version in versions()] == [["conv", "relu", "reshape"]] * 2


def test_sizes_that_take_ever_other_paths_still_run():
    run, versions = built(lambda x: paddle.squeeze(x) * 2, [-1] * 4)
    for shape in np.ndindex(3, 3, 3, 3):
        assert run(np.ones(shape)).shape == np.squeeze(np.ones(shape)).shape
    assert len(versions()) == 8


def test_calls_after_a_shape_that_values_decide_are_lowered_too():
    def positives(x):
        y = paddle.masked_select(x, x > 0)
        for _ in range(30):
            y = y + 1
        return y[::2]

    run, versions = built(positives, [-1])
    for x in ([1, -1, 2, 3], [-1, -1], [4], [1, 2, 3, 4, 5], [-1, 7, -1, -1]):
        assert run(x).tolist() == [value + 30 for value in x if value > 0][::2]
    assert all([node.primitive for node in versions()[0].rest.versions[0].graph.nodes])


@pytest.mark.parametrize(
    ("function", "bad"),
    [
        (lambda x: paddle.gather(paddle.arange(3), x), [5, 1]),
        (lambda x: nn.functional.embedding(x, paddle.ones([3, 2])), [3, 0]),
        (lambda x: nn.functional.one_hot(x, 3), [0, 7]),
        (lambda x: 6 // x, [0, 1]),
        (lambda x: x.reshape([-1, 2]), [1, 1, 1]),
        (lambda x: x[1], [1]),
    ],
)
def test_bad_input_raises_the_ops_own_error(function, bad):
    run, _ = built(function, [-1], dtype="int64")
    with pytest.raises(Exception, match=r"^\(") as eager:
        function(paddle.to_tensor(bad))
    for good in ([1, 2], [1, 2, 1, 2]):
        assert run(good).tolist() == function(paddle.to_tensor(good)).tolist()
        with pytest.raises(eager.type) as caught:
            run(bad)
        assert str(caught.value) == str(eager.value)
        assert __file__ in caught.value.__notes__[-1]


def test_a_failed_run_moves_statistics_once():
    with building() as program:
        norm = nn.BatchNorm1D(1)
        out = paddle.gather(norm(static.data("x", [2, 1])), static.data("at", [1], "int64"))
    with pytest.raises(IndexError):
        fetch(program, {"x": [[1.0], [3.0]], "at": [9]}, out)
    assert norm._mean.item() == pytest.approx(0.2)


def test_a_folded_constant_is_not_lent_out():
    run, versions = built(lambda x: paddle.ones([3]) * 2, [1])
    run([0])[:] = 7
    assert (run([0]).tolist(), versions()[0].graph.nodes) == ([2, 2, 2], [])


def test_folding_keeps_to_its_budget(monkeypatch):
    monkeypatch.setattr(folding, "SPARE_ELEMENTS", 10)
    run, versions = built(lambda x: paddle.ones([100]).sum() + paddle.ones([2]), [1])
    assert run([0]).tolist() == [101, 101]
    assert [node.type for node in versions()[0].graph.nodes] == ["full", "reduce_sum", "add"]


def test_a_real_tensor_is_read_in_each_run():
    weight = paddle.ones([2])
    run, _ = built(lambda x: x + weight * 2, [2])
    assert run([0, 0]).tolist() == [2, 2]
    weight[0] = 5
    assert run([0, 0]).tolist() == [10, 2]


def test_a_sparse_embedding_stays_sparse():
    with building() as program:
        table = nn.Embedding(3, 1, sparse=True)
        paddle.optimizer.Adam(0.1, lazy_mode=True).minimize(table(static.data("ids", [1], "int64")).sum())
    fetch(program, {"ids": [0]})
    before = table.weight[0].item()
    fetch(program, {"ids": [1]})
    assert table.weight[0].item() == before


def test_a_transposed_input_is_made_contiguous_before_its_memory_is_read():
    if not paddle.ones([1])._backend.strided_views:
        pytest.skip("the backend lacks strided_views")
    run, _ = built(lambda x: x.T.contiguous().as_strided([2], [1]), [2, 2])
    assert run([[1, 2], [3, 4]]).tolist() == [1, 3]


def test_a_program_runs_on_the_executors_place(posing_gpu):
    with building() as program:
        out = nn.Linear(2, 2)(static.data("x", [-1, 2])) + paddle.ones([2])
    for rows in (1, 2):
        (result,) = fetch(program, {"x": np.zeros((rows, 2), "float32")}, out, return_numpy=False)
        assert (str(result.place), result.tolist()) == ("Place(gpu:0)", [[1, 1]] * rows)


def test_the_check_for_nan_sees_each_step():
    run, _ = built(lambda x: static.nn.cond(x.sum() < 9, lambda: paddle.sqrt(x), lambda: x) > 0, [1])
    assert run([-1]).tolist() == [False]
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        assert run([1]).tolist() == [True]
        with pytest.raises(RuntimeError, match="sqrt"):
            run([-1])
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})


@pytest.mark.parametrize("size", [3, 1 << 18])
def test_a_buffer_is_reused_only_when_nothing_else_sees_it(size):
    def function(x):
        doubled = x * 2
        view = doubled[::-1][:1] + doubled.reshape([1, -1])
        later = doubled.reshape([1, -1])
        return nn.functional.relu(-(doubled + 1)) + view * later + nn.functional.relu(x)

    run, _ = built(function, [size])
    x = np.linspace(-2, 2, size, dtype="float32")
    for _ in range(2):
        assert_allclose(run(x), function(paddle.to_tensor(x)).numpy())
    assert x[0] == -2


def test_equal_nodes_merge_but_draws_and_signed_zeros_do_not():
    def function(x):
        return paddle.stack([x.exp() + x.exp(), 1 / (x * 0.0), 1 / (x * -0.0), paddle.rand([1]) - paddle.rand([1])])

    run, versions = built(function, [1])
    total, positive, negative, difference = run([1])[:, 0]
    assert (total, positive, negative) == (pytest.approx(2 * np.e), np.inf, -np.inf) and difference != 0
    assert [node.type for node in versions()[0].graph.nodes].count("exp") == 1
