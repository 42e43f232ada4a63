import numpy as np
import pytest
from numpy.testing import assert_allclose
from paddle.static.nn import case, cond, static_pylayer, switch_case, while_loop

import paddle
from harness.programs import fetch
from paddle import static


def variable(name="x", shape=()):
    x = static.data(name, shape)
    x.stop_gradient = False
    return x


def run(program, values, **feed):
    return [result.tolist() for result in fetch(program, feed, values)]


def test_cond_takes_one_branch_with_its_gradient(program):
    x, weight = (
        variable(),
        static.create_parameter([], "float32", default_initializer=paddle.nn.initializer.Constant(4)),
    )
    y, rest = cond(x > 0, lambda: (x * x, {"n": paddle.ones([2])}), lambda: (x * weight, {"n": paddle.ones([3])}))
    values = [y, *static.gradients(y, [x, weight]), rest["n"]]
    assert (rest["n"].shape, program.num_blocks) == ([-1], 3)
    assert run(program, values, x=3.0) == [9, 6, 0, [1, 1]]
    assert run(program, values, x=-2.0) == [-8, 4, -2, [1, 1, 1]]


def test_branches_write_to_outer_tensors(program):
    x, total = static.data("x", []), paddle.zeros([])
    count = static.create_global_var([], 0, "int64", persistable=True)

    def large():
        total.add_(x)
        cond(x > 10, lambda: total.multiply_(x), lambda: total)
        paddle.assign(count + 1, count)

    assert cond(x > 0, large) is None
    assert [run(program, [total, count], x=value) for value in (2.0, -1.0, 20.0)] == [[2, 1], [0, 1], [400, 2]]


def test_case_and_switch_case(program):
    index = static.data("index", [], "int32")
    values = [
        case([(index < 1, lambda: 10), (index < 3, lambda: 20)], lambda: 30),
        case([(index < 1, lambda: 10), (index < 3, lambda: 20)]),
        switch_case(index, {5: lambda: 50, 0: lambda: 1}),
        switch_case(index, [lambda: 0, lambda: 1, lambda: 2], lambda: -1),
    ]
    results = [run(program, values, index=at) for at in (0, 2, 7)]
    assert results == [[10, 10, 1, 0], [20, 20, 50, 2], [30, 20, 50, -1]]


def test_while_loop_with_gradients_and_growing_state(program):
    x, turns, calls = variable(), static.data("turns", [], "int64"), paddle.zeros([])

    def body(i, power, lagging, seen):
        calls.add_(paddle.ones([]))
        return i + 1, power * x, power, paddle.concat([seen, power[None]])

    start = [0, paddle.ones([]), paddle.ones([]), paddle.zeros([1])]
    _, power, lagging, seen = while_loop(lambda i, *_: i < turns, body, start)
    values = [power, static.gradients(power, x)[0], static.gradients(lagging, x)[0], seen, calls]
    assert seen.shape == [-1]
    assert run(program, values, x=2.0, turns=3) == [8, 12, 4, [0, 1, 2, 4], 3]
    assert run(program, values, x=2.0, turns=0) == [1, 0, 0, [0], 0]


def test_control_flow_runs_at_once_in_dynamic_mode():
    two = paddle.to_tensor(2)
    assert cond(two > 1, lambda: "yes", lambda: "no") == "yes"
    assert switch_case(two, [(2, lambda: "two"), (3, lambda: "three")]) == "two"
    assert while_loop(lambda i: i < 20, lambda i: i * 2, [two])[0].item() == 32


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        (lambda x: cond(x, lambda: x, lambda: x), TypeError),
        (lambda x: cond(x > 0, x, x), TypeError),
        (lambda x: cond(x > 0, lambda: x, lambda: (x, x)), ValueError),
        (lambda x: cond(x > 0, lambda: x), ValueError),
        (lambda x: cond(x > 0, lambda: x, lambda: x > 0), RuntimeError),
        (lambda x: case([[x > 0, lambda: x]]), TypeError),
        (lambda x: switch_case(x, [lambda: x]), TypeError),
        (lambda x: switch_case(x.astype("int32"), [(1, lambda: x), (1, lambda: x)]), ValueError),
        (lambda x: while_loop(lambda i: i, lambda i: i, [x]), TypeError),
        (lambda x: while_loop(lambda i: i < 1, lambda i: (i, i), [x]), ValueError),
        (lambda x: while_loop(lambda: x < 1, lambda: (), []), ValueError),
    ],
)
def test_mistakes(program, mistake, error):
    with pytest.raises(error):
        mistake(static.data("x", []))
    assert program.current_block() is program.global_block()


def test_static_pylayer(program):
    x = variable(shape=[-1])
    y = static_pylayer(paddle.exp, [x], lambda grad: 3 * grad)
    assert static.gradients(static_pylayer(paddle.exp, [x]), x) == [None]
    value, grad = fetch(program, {"x": [0.0, 1.0]}, [y, static.gradients(y * 2, x)])
    assert_allclose(value, np.exp([0, 1]), rtol=1e-6)
    assert grad.tolist() == [6, 6]


def test_py_func(program):
    x, seen = variable(shape=[-1]), []
    y = program.current_block().create_var("y", [-1], "float32")
    static.py_func(np.tanh, x, y, lambda out, grad: np.array(grad) * (1 - np.array(out) ** 2), x)
    static.nn.py_func(lambda value: seen.append(value.tolist()), x * 2, None)
    value, grad = fetch(program, {"x": [0.0, 1.0]}, ["y", static.gradients(y, x)])
    assert_allclose(value, np.tanh([0, 1]), rtol=1e-6)
    assert_allclose(grad, 1 - np.tanh([0, 1]) ** 2, rtol=1e-6)
    assert seen == [[0, 2]]


def test_print(program, capsys):
    x = variable(shape=[3])
    grad = static.gradients(static.Print(x, first_n=1, message="note", summarize=2) * 5, x)
    assert [run(program, grad, x=[1.0, 2.0, 3.0]) for _ in range(2)] == [[[5, 5, 5]]] * 2
    printed = capsys.readouterr().out.splitlines()
    assert [line for line in printed if "data" in line or "Variable" in line] == [
        "Variable: x",
        "  - data: [1.0 2.0]",
        "Variable: x@GRAD",
        "  - data: [5.0 5.0]",
    ]
    assert "  - message: note" in printed


def test_register_op(program):
    def describe(x, times):
        return static.MetaTensor(x.dtype, [x.shape[0] * times])

    @static.register_op(infer_meta=describe, input_names=["x"], output_names=["out"])
    def repeated(x, times):
        return paddle.concat([x] * times) if x.sum() > 0 else x

    x = variable(shape=[2])
    y = repeated(x, times=3)
    assert y.shape == [6]
    assert run(program, [y, static.gradients(y, x)], x=[1.0, 2.0]) == [[1, 2] * 3, [3, 3]]
    with pytest.raises(ValueError, match=r"returned float32\[2\], but float32\[6\] was declared"):
        run(program, y, x=[-1.0, 0.0])
    paddle.disable_static()
    assert repeated(paddle.ones([1]), 2).tolist() == [1, 1]
    with pytest.raises(ValueError, match="needs infer_meta"):
        static.register_op(describe)
