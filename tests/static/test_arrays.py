import numpy as np
import pytest
from paddle.static.nn import cond, while_loop
from paddle.static.nn.control_flow import Assert
from paddle.tensor import array_length, array_read, array_write, create_array
from paddle.tensor.manipulation import tensor_array_to_tensor

import paddle
from harness.programs import fetch

X = np.array([[1, 2, 3], [4, 5, 6]], "float32")


def index(value):
    return paddle.full([1], value, "int64")


def powers(x, count):
    """An array of x, x**2, ..., with `count` more after the first."""

    def body(i, array):
        array_write(array_read(array, i) * x, i + 1, array)
        return i + 1, array

    return while_loop(lambda i, array: i < count, body, [index(0), array_write(x, index(0))])[1]


def test_in_dynamic_mode_an_array_is_a_list():
    x = paddle.to_tensor(X)
    array = powers(x, index(2))
    assert (type(array), array_length(array), array[0] is x) == (list, 3, True)
    assert array_write(-x, index(1), array) is array
    joined, sizes = tensor_array_to_tensor(array, axis=0)
    np.testing.assert_array_equal(joined, np.concatenate([X, -X, X**3]))
    assert sizes.tolist() == [2, 2, 2]
    with pytest.raises(AssertionError, match="index 5, but the array has 3"):
        array_write(x, index(5), array)
    with pytest.raises(IndexError, match="index 3"):
        array_read(array, index(3))
    with pytest.raises(TypeError, match="list or tuple of tensors"):
        create_array("float32", [1.0])


def test_a_loop_fills_an_array_and_gradients_pass_through_it(program):
    x, count = paddle.static.data("x", [-1, 3]), paddle.static.data("count", [1], "int64")
    x.stop_gradient = False
    array = powers(x, count)
    array.stop_gradient = False
    stacked, (joined, sizes) = paddle.stack(array), tensor_array_to_tensor(array)
    assert (stacked.shape, joined.shape, sizes.shape) == ([-1, -1, 3], [-1, -1], [-1])
    assert array.is_dense_tensor_array_type() and not x.is_dense_tensor_array_type()
    (grad,) = paddle.static.gradients(stacked.sum(), x)
    for turns in (0, 2):
        wanted = [array, array_length(array), stacked, joined, sizes, grad]
        found = fetch(program, {"x": X, "count": np.array([turns])}, wanted)
        items = [X ** (n + 1) for n in range(turns + 1)]
        slope = sum((n + 1) * X**n for n in range(turns + 1))
        for actual, expected in zip(found, [items, [turns + 1], items, np.hstack(items), [3] * len(items), slope]):
            np.testing.assert_allclose(actual, expected)


def test_a_loop_or_branch_writes_to_an_outer_array(program):
    array, pred = create_array("float32"), paddle.static.data("pred", [], "bool")

    def body(i):
        array_write(paddle.arange(i[0] + 1), i, array)
        return i + 1

    while_loop(lambda i: i < 3, body, [index(0)])
    cond(pred, lambda: (array_write(paddle.full([2], 9.0), index(0), array), None)[1])
    joined = paddle.concat(array)
    assert fetch(program, {"pred": np.array(False)}, joined)[0].tolist() == [0, 0, 1, 0, 1, 2]
    assert fetch(program, {"pred": np.array(True)}, joined)[0].tolist() == [9, 9, 0, 1, 0, 1, 2]


def test_a_read_sees_the_array_as_it_was(program):
    array = create_array("float64", [paddle.ones([2]), paddle.zeros([2])])
    before = array_read(array, index(1))
    array_write(paddle.full([2], 7.0), index(1), array)
    found = fetch(program, {}, [before, array_read(array, index(1))])
    assert ([x.tolist() for x in found], found[0].dtype) == ([[0, 0], [7, 7]], "float64")


def test_misuse_is_refused_while_building(program):
    x = paddle.ones([2])
    with pytest.raises(TypeError, match="needs an array from create_array"):
        array_length(x)
    with pytest.raises(ValueError, match="nothing was written"):
        array_read(create_array("float32"), index(0))
    with pytest.raises(TypeError, match="must be a Tensor, not list"):
        paddle.sin(create_array("float32", [x]))
    with pytest.raises(ValueError, match="one number of dimensions"):
        create_array("float32", [x, x[0]])


def test_an_assertion_runs_without_being_fetched(program):
    x = paddle.static.data("x", [2, 3])
    Assert(x.min() > 0, [x], summarize=2)
    assert fetch(program, {"x": X}) == []
    with pytest.raises(ValueError, match=r"-1\., -2\.\]"):
        fetch(program, {"x": -X})
