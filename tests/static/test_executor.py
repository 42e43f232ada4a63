import copy
import gc
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import paddle
from harness.programs import building, fetch
from paddle import static

X = np.arange(6, dtype="float32").reshape(2, 3)


def test_mode_switch():
    assert paddle.in_dynamic_mode()
    with building():
        assert not paddle.in_dynamic_mode()
        assert isinstance(paddle.ones([2]), paddle.pir.Value)
    assert not isinstance(paddle.ones([2]), paddle.pir.Value)
    with pytest.raises(AssertionError, match="enable_static"):
        static.data("x", [1])


def test_ir_guard_is_static_mode_for_a_block():
    with paddle.pir_utils.IrGuard():
        with paddle.pir_utils.IrGuard():
            pass
        assert not paddle.in_dynamic_mode()
    assert paddle.in_dynamic_mode()


def test_a_value_is_no_tensor_but_acts_as_one(program):
    x = static.data("x", [-1, 3])
    assert paddle.is_tensor(x)
    assert not isinstance(x, paddle.Tensor)
    target = paddle.empty([1])
    paddle.neg(x, out=target)
    with static.amp.fp16_guard():
        values = [x == x.flip(1), x.size, x.to(target.astype("int32")), target, static.setitem(x, 0, 7), x]
    results = fetch(copy.deepcopy(program), {"x": X}, values)
    for result, expected in zip(results, [X[:, ::-1] == X, 6, X, -X, [[7, 7, 7], X[1]], X], strict=True):
        assert_array_equal(result, expected)
    assert results[2].dtype == "int32"


def test_fetches_by_value_name_and_nested_list(program):
    x = static.data("x", [None, 3])
    y = x * 2
    assert (y.shape, y.dtype, x.name) == ([-1, 3], paddle.float32, "x")
    results = fetch(program, {"x": X}, [[y, "x"], y.name])
    for result, expected in zip(results, [X * 2, X, X * 2], strict=True):
        assert_array_equal(result, expected, strict=True)
    assert_array_equal(fetch(program, [{"x": X[:1].tolist()}], y)[0], X[:1] * 2, strict=True)
    assert fetch(program, {"x": X}) == []
    assert fetch(static.CompiledProgram(program), {"x": X}, y, return_numpy=False)[0].tolist() == (X * 2).tolist()


def test_feeds_and_results_share_no_memory(program):
    x = static.data("x", [2, 3])
    before, weight = x + 0, static.create_global_var([2], 1.0, "float32")
    x[0] = 9
    x.exp_()
    fed = X.copy()
    results = fetch(program, {"x": fed}, [before, before, x, weight, before.reshape([6])])
    assert_array_equal(fed, X)
    assert_array_equal(results[0], X)
    assert_allclose(results[2], np.exp([[9, 9, 9], X[1]]), rtol=1e-6)
    for result in results[1:]:
        result[...] = -1
    assert_array_equal(results[0], X)
    assert weight.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("feed", "error", "message"),
    [
        ({"y": X}, KeyError, r"needs x: float32\[-1, 3\].*\['y'\]"),
        ({"x": X.T}, ValueError, r"x: float32\[-1, 3\], but was fed float32\[3, 2\]"),
        ({"x": X[0]}, ValueError, r"fed float32\[3\]"),
        ({"x": X.astype("float64")}, ValueError, "fed float64"),
        (X, TypeError, "dict"),
    ],
)
def test_bad_feeds_are_named(program, feed, error, message):
    y = static.data("x", [-1, 3]) + 1
    with pytest.raises(error, match=message):
        fetch(program, feed, y)


def test_mistakes_raise_while_building(program):
    x = static.data("x", [-1, 3])
    assert (x + static.data("rows", [8, 3])).shape == [8, 3]
    with pytest.raises(ValueError, match="Broadcast"):
        x + static.data("wide", [-1, 4])
    with pytest.raises(TypeError):
        x + static.data("count", [-1, 3], "int64")
    with pytest.raises(TypeError, match="must be a Tensor"):
        paddle.exp(X)
    with pytest.raises(TypeError, match="not defined for"):
        paddle.bitwise_not(x)
    with pytest.raises(TypeError, match="cond"):
        bool(x.sum())
    with pytest.raises(ValueError, match="Only -1"):
        static.data("y", [-2])
    with pytest.raises(TypeError, match="list or tuple"):
        static.data("y", 3)


def test_bad_fetches(program):
    with static.program_guard(static.Program()):
        stranger = paddle.ones([1])
    with pytest.raises(ValueError, match="another program"):
        fetch(program, {}, stranger)
    with pytest.raises(ValueError, match="no variable named 'z'"):
        fetch(program, {}, "z")
    with pytest.raises(TypeError, match="NoneType"):
        fetch(program, {}, [None])
    executor = static.Executor(static.cpu_places(2)[1])
    executor.close()
    with pytest.raises(RuntimeError, match="closed"):
        executor.run(program)


def test_an_error_in_a_run_names_its_step(program):
    total = static.data("x", [-1]) + static.data("y", [-1])
    with pytest.raises(ValueError, match="Broadcast") as caught:
        fetch(program, {"x": X[0], "y": X[0, :2]}, total)
    assert caught.value.__notes__[0].endswith("= add(x, y)")


def test_random_ops_draw_on_each_run_and_not_while_building(program):
    paddle.seed(3)
    noise = paddle.rand([4])
    first, second = fetch(program, {}, noise)[0], fetch(program, {}, noise)[0]
    program.random_seed = 3
    assert_array_equal(fetch(program, {}, noise)[0], first)
    assert not np.array_equal(first, second)


def test_arguments_are_recorded_as_they_were(program):
    shape, values = [3, 2], X.copy()
    y = paddle.to_tensor(values).reshape(shape)
    shape.reverse()
    values[...] = 0
    assert_array_equal(fetch(program, {}, y)[0], X.reshape(3, 2))


def test_values_are_freed_after_their_last_use(program):
    seen, alive = [], []

    @static.register_op(infer_meta=lambda x: x, input_names=["x"], output_names=["out"])
    def watched(x):
        alive.append([reference() is not None for reference in seen])
        seen.append(weakref.ref(x))
        return x + 1

    y = watched(watched(watched(static.data("x", [2]) * 0)))
    gc.disable()
    try:
        assert fetch(program, {"x": [1.0, 1.0]}, y)[0].tolist() == [3, 3]
    finally:
        gc.enable()
    assert alive == [[], [False], [False, False]]


def test_a_program_prints_its_steps(program):
    x = static.data("x", [-1, 3])
    with static.name_scope("block"), static.device_guard("cpu"):
        y = paddle.sum(x, axis=1)
    assert str(program) == f"Program {{\n    feed x: float32[-1, 3]\n    {y.name}: float32[-1] = sum(x, axis=1)\n}}"
    assert [step.name() for step in program.global_block().ops] == ["sum"]
    assert static.default_main_program() is program is not static.default_startup_program()
    assert repr(x) == "Value(x: float32[-1, 3], stop_gradient=True)"


def test_places(monkeypatch):
    monkeypatch.setenv("CPU_NUM", "3")
    monkeypatch.delenv("PADDLE_DEVICE_FALLBACK", raising=False)
    assert static.cpu_places() == [paddle.CPUPlace()] * 3
    with pytest.raises(AssertionError, match="no XPU"):
        static.xpu_places()
    monkeypatch.setenv("PADDLE_DEVICE_FALLBACK", "cpu")
    assert [str(place) for place in static.cuda_places([0]) + static.xpu_places()] == ["Place(gpu:0)", "Place(xpu:0)"]
