"""Which shape ops share memory, what only half types reach, and nucleus sampling."""

import numpy as np
import pytest

import paddle

VIEWS = """x.reshape([-1]); x.view(4, 2); x.view_as(x.T); x.view("int32"); x.flatten(); x.T.unsqueeze(1)
    x[None].squeeze(); x.T; x.moveaxis(0, 1); x.diagonal(); x.unbind(1)[0]; x.narrow(1, 0, 2)
    paddle.slice(x, [1], [0], [3]); x.unfold(1, 2, 2); x.as_strided([2], [5]); x[:, ::2]; x[paddle.to_tensor(0)]
    next(iter(x)); x.tensor_split([1])[0]; x.reshape([4, 2]).as_complex().as_real()"""
COPIES = """x.split(2)[0]; x.chunk(1)[0]; x.expand([2, 4]); x.broadcast_to([1, 2, 4]); x.unstack()[0]
    x.flip([]); x[[0]]; x.cast("float32"); x.T.reshape([-1]); x.tile([1]); x.roll(0); paddle.concat([x]); x.diag()
    x.gather(paddle.to_tensor(0)); x.T.gather(paddle.to_tensor(0)); x.gather_nd(paddle.to_tensor([0]))
    x.T.contiguous(); x.tensor_split(2)[0]"""


def expressions(text):
    return [part.strip() for line in text.splitlines() for part in line.split(";")]


def reaches_its_source(expression):
    x = paddle.ones([2, 4])
    eval(expression).zero_()
    return not x.numpy().all()


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("expression", expressions(VIEWS))
def test_views_share_memory(expression):
    assert reaches_its_source(expression)


@pytest.mark.parametrize("expression", expressions(COPIES))
def test_copies_do_not(expression):
    assert not reaches_its_source(expression)


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize(
    "expression", ["y.diagonal()", "y.unbind(1)[0]", "y.unfold(1, 1, 2)", "y.as_strided([2], [5])"]
)
def test_a_write_through_a_view_reaches_the_gradient(expression):
    x = paddle.ones([2, 4])
    x.stop_gradient = False
    y = x.clone()
    eval(expression).scale_(3)
    np.testing.assert_array_equal(paddle.grad(y, x)[0].numpy(), y.numpy())
    assert y.numpy().max() == 3


def test_an_in_place_scatter_invalidates_saved_values():
    x, weight = paddle.ones([3]), paddle.ones([3])
    weight.stop_gradient = False
    y = x * weight
    x.scatter_(paddle.to_tensor([0]), paddle.zeros([1]))
    with pytest.raises(RuntimeError, match="inplace"):
        y.backward()


@pytest.mark.needs("strided_views", "half_types")
def test_float16_split_positions_reach_past_two_to_the_31():
    half = 2**30 + 1
    x = paddle.to_tensor([1, 2], "float16").as_strided([2, half], [1, 0])  # without the memory
    assert x.size > 2**31
    assert x.tensor_split([half - 1], 1)[1].tolist() == [[1], [2]]


@pytest.mark.parametrize(
    ("settings", "shares"),
    [
        ({}, [0, 1 / 6, 5 / 6]),
        ({"mode": "non-truncated"}, [0, 3 / 8, 5 / 8]),
        ({"threshold": [0.4] * 2000}, [0, 0, 1]),
        ({"topp_seed": list(range(2000))}, [0, 1 / 6, 5 / 6]),
    ],
)
def test_top_p_sampling_follows_the_nucleus(settings, shares):
    x, ps = paddle.to_tensor([[0.2, 0.3, 0.5]] * 2000), paddle.full([2000], 0.6)
    settings = {key: paddle.to_tensor(value) if isinstance(value, list) else value for key, value in settings.items()}
    scores, ids, top, top_ids = x.top_p_sampling(ps, seed=1, k=2, return_top=True, **settings)
    np.testing.assert_allclose(np.bincount(ids.numpy()[:, 0], minlength=3) / 2000, shares, atol=0.04)
    np.testing.assert_array_equal(scores.numpy(), x.numpy()[0][ids.numpy()])
    assert (top_ids[0].tolist(), top.shape) == ([2, 1], [2000, 2])
    assert x.top_p_sampling(ps, seed=1, **settings)[1].tolist() == ids.tolist()


def trainable(values):
    return paddle.to_tensor(values, "float32", stop_gradient=False)


@pytest.mark.needs("strided_views")
def test_a_row_may_be_assigned_a_column_that_crosses_it():
    x = paddle.arange(9).reshape([3, 3])
    x[1] = x[:, 2]
    assert x[1].tolist() == [2, 5, 8]


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("key", ["0", "[0]", "paddle.to_tensor([True, False])"])
def test_a_write_to_part_of_a_stopped_view_leaves_the_rest_of_its_base_its_gradient(key):
    w = trainable([[1, 1], [1, 1]])
    y = w * 2
    row = y[0]
    row.stop_gradient = True
    row[eval(key)] = 5
    assert row.stop_gradient and paddle.grad(y, w)[0].tolist() == [[0, 2], [2, 2]]


@pytest.mark.needs("strided_views")
def test_a_write_through_an_earlier_view_leaves_its_base_stopped():
    y = trainable([1, 2]) * 2
    first = y[:1]
    y.stop_gradient = True
    first.scale_(3)
    assert y.stop_gradient and not first.stop_gradient


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("window", ["y.unfold(0, 2, 1)[1]", "y.unfold(0, 2, 1)[::-1][1]"])
def test_a_write_to_one_of_several_overlapping_windows(window):
    w = trainable([1, 1, 1, 1])
    y = w * 1
    eval(window).scale_(3)
    assert y.tolist() == paddle.grad(y, w)[0].tolist() == [1, 3, 3, 1]


@pytest.mark.needs("strided_views")
def test_no_gradient_passes_a_write_to_overlapping_elements():
    y = trainable([1, 1, 1]) * 1
    y.unfold(0, 2, 1).scale_(3)
    with pytest.raises(RuntimeError, match="share memory"):
        y.backward()


@pytest.mark.needs("strided_views")
def test_a_masked_write_through_a_view_gives_a_leaf_new_values():
    w = trainable([[1, 2], [3, 4]])
    w[0][paddle.to_tensor([True, False])] = 9
    assert w.is_leaf and w.tolist() == [[9, 2], [3, 4]]
