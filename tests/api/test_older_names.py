"""The names of `paddle.base` and its like that scripts and Paddle's own tests use."""

import numpy as np
import pytest
from paddle.base import core, data_feeder, framework

import paddle
from harness.programs import building, fetch
from paddle import base


def test_the_tensor_module_has_the_functions_that_the_top_level_lacks():
    x = paddle.to_tensor([[2.0, 0.0], [0.0, 4.0]])
    assert paddle.tensor.solve(x, paddle.ones([2])).tolist() == [0.5, 0.25]
    assert paddle.tensor.manipulation.fill_diagonal_tensor(x, paddle.ones([2])).tolist() == [[1, 0], [0, 1]]
    assert paddle.tensor.stft is paddle.signal.stft
    assert paddle.tensor.create_parameter is paddle.create_parameter
    assert not hasattr(paddle, "solve") and not hasattr(paddle.tensor, "no_such_name")


def test_a_program_is_built_through_base():
    mine, startup = base.Program(), base.Program()
    with paddle.IrGuard():
        earlier = framework.switch_main_program(mine), framework.switch_startup_program(startup)
        try:
            x, weight = paddle.static.data("x", [2]), paddle.static.create_parameter([2], "float32")
            x.stop_gradient = False
            (grad,) = base.gradients((x * x).sum(), x)
            (cubic,) = paddle.autograd.ir_backward.grad((x**3).sum(), x)
        finally:
            assert framework.switch_main_program(earlier[0]) is mine
            assert framework.switch_startup_program(earlier[1]) is startup
    assert grad.name == framework.grad_var_name("x")
    assert [framework.is_parameter(v) and paddle.static.is_persistable(v) for v in (x, weight)] == [False, True]
    found = base.Executor(base.cpu_places()[0]).run(mine, {"x": np.float32([1, 2])}, [grad, cubic], scope=base.Scope())
    assert [array.tolist() for array in found] == [[2, 4], [3, 12]]


def test_decorators_choose_or_demand_a_mode():
    is_dynamic = framework.static_only(paddle.in_dynamic_mode)
    assert base.dygraph.base.switch_to_static_graph(is_dynamic)() is False
    with pytest.raises(AssertionError, match="only in static mode"):
        is_dynamic()


def test_core_answers_questions_about_the_build():
    assert not (core.is_compiled_with_onednn() or core.is_compiled_with_nccl() or framework.in_cinn_mode())
    assert core.is_float16_supported(core.CPUPlace()) == core.supports_bfloat16() == paddle.amp.is_float16_supported()
    assert core.size_of_dtype(framework.paddle_type_to_proto_type[paddle.float64]) == 8
    assert (framework._get_paddle_place("cpu"), framework._get_paddle_place(None)) == (paddle.CPUPlace(), None)
    assert (paddle.Stream, paddle.Event) == (paddle.device.Stream, paddle.device.Event)
    for value in (True, False):
        core._set_prim_backward_enabled(value)
        assert (core._is_bwd_prim_enabled(), core._is_fwd_prim_enabled()) == (value, False)


def test_bfloat16_bits_convert_on_the_host():
    bits = data_feeder.convert_float_to_uint16(np.float32([1, -2.5, 1.006]))
    assert bits.tolist() == [0x3F80, 0xC020, 0x3F80]
    assert data_feeder.convert_uint16_to_float(bits).tolist() == [1, -2.5, 1]


def test_zero_grad_drops_gradients_unless_told_to_keep_them():
    weight = paddle.create_parameter([2], "float32")
    optimizer = paddle.optimizer.SGD(parameters=[weight])
    weight.sum().backward()
    optimizer.zero_grad(set_to_none=False)
    assert weight.grad.tolist() == [0, 0]
    optimizer.zero_grad()
    assert weight.grad is None


def test_set_tensor_shares_memory():
    x, other = paddle.zeros([1]), paddle.ones([2])
    x.set_tensor(other)
    other[0] = 5
    assert x.tolist() == [5, 1]


def test_numpy_leaves_operators_to_the_tensor():
    x, array = paddle.ones([2]), np.float32([1, 2])
    assert [type(y) for y in (array + x, array > x, array[1] * x)] == [paddle.Tensor] * 3


@pytest.mark.parametrize(
    ("function", "dtype"), [(paddle.nn.functional.elu, "int32"), (paddle.prod, "int8"), (paddle.sin, "bool")]
)
def test_a_program_refuses_the_dtypes_that_paddle_checks(function, dtype):
    with building() as program:
        with pytest.raises(TypeError, match=f"does not take {dtype}"):
            function(paddle.ones([2], dtype))
        result = function(paddle.ones([2], dtype).astype("float32"))
    np.testing.assert_allclose(fetch(program, {}, result)[0], function(paddle.ones([2], dtype)))


def test_seeding_the_programs_repeats_their_draws():
    def drawn():
        with building() as program:
            paddle.framework.random._manual_program_seed(5)
            assert program.random_seed == 5
            noise = paddle.rand([3])
        return fetch(program, {}, noise)[0].tolist()

    assert drawn() == drawn()
