"""Public names for hardware and storage that no other test has a use for."""

import numpy as np
import pytest

import paddle
from harness.programs import building, fetch


@pytest.mark.parametrize(("place", "kind"), [(paddle.CUDAPinnedPlace, "gpu"), (paddle.XPUPinnedPlace, "xpu")])
def test_a_pinned_place_needs_its_device(place, kind):
    if kind in paddle.device.get_all_device_type():
        pytest.skip("the device is there")
    with pytest.raises(ValueError, match=f"no {kind}:0"):
        place()


def test_no_vendor_library_is_built_in():
    device = paddle.device
    checks = device.is_compiled_with_cinn, device.is_compiled_with_ipu, device.is_compiled_with_rocm
    assert [check() for check in (*checks, device.is_compiled_with_xpu)] == [False] * 4


@pytest.mark.parametrize("dtype", [paddle.uint32, paddle.uint64])
def test_wide_unsigned_integers_store_and_cast(dtype):
    stored = paddle.to_tensor([0, 2**32 - 1]).astype(dtype)
    assert (stored.dtype, stored.astype("int64").tolist()) == (dtype, [0, 2**32 - 1])


@pytest.mark.needs("half_types")
def test_float8_keeps_two_bits_of_a_fraction():
    stored = paddle.to_tensor([1.2, -3.3, 57344.0]).astype(paddle.float8_e5m2)
    np.testing.assert_array_equal(stored.astype("float32"), [1.25, -3.5, 57344])


def test_flatten_and_unflatten_layers():
    x = paddle.arange(12).reshape([2, 3, 2])
    flat = paddle.nn.Flatten()(x)
    assert flat.tolist() == [list(range(6)), list(range(6, 12))]
    assert paddle.nn.Unflatten(1, [3, -1])(flat).tolist() == x.tolist()


@pytest.mark.needs("half_types")
def test_the_dtypes_that_only_store():
    x = paddle.to_tensor([3.0, 200.0])
    assert x.astype(paddle.uint32).tolist() == x.astype(paddle.uint64).tolist() == [3, 200]
    assert x.astype(paddle.float8_e4m3fn).astype("float32").tolist() == [3, 192]


def test_operator_statistics_count_each_dtype(capsys):
    x = paddle.ones([2])
    with paddle.amp.debugging.collect_operator_stats():
        x.sin().sin()
    header, row = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert {column: count for column, count in zip(header, row) if count != "0"} == {"op": "sin", "float32": "2"}


def test_a_schedule_steps_by_epoch_through_its_callback():
    schedule, model = paddle.optimizer.lr.ExponentialDecay(1.0, 0.5), paddle.Model(paddle.nn.Linear(1, 1))
    model.prepare(paddle.optimizer.SGD(schedule, model.parameters()), paddle.nn.MSELoss())
    data = paddle.io.TensorDataset([paddle.zeros([3, 1])] * 2)
    model.fit(data, epochs=2, verbose=0, callbacks=[paddle.callbacks.LRScheduler(by_step=False, by_epoch=True)])
    assert schedule() == 0.25


def test_a_build_strategy_leaves_results_alone():
    with building() as program:
        doubled = paddle.static.data("x", [1]) * 2
    strategy = paddle.static.BuildStrategy()
    strategy.fuse_elewise_add_act_ops = True
    assert fetch(paddle.static.CompiledProgram(program, strategy), {"x": paddle.ones([1])}, [doubled])[0] == [2]


def test_a_parameters_block_is_that_of_the_main_program():
    assert paddle.ones([1]).block is paddle.static.default_main_program().global_block()


def test_the_build_has_no_tensorrt():
    assert paddle.version.tensorrt() == "None"
