"""The inner names that libraries built on Paddle reach for."""

import numpy as np
import pytest
from paddle.base import core

import paddle
from api import usage
from paddle import common_ops_import
from paddle_adapter.cli.scan import lack
from paddle_adapter.core.unsupported_names import UNSUPPORTED


def test_usage_counts_unsupported_and_missing_names_as_misses(tmp_path, capsys):
    table = tmp_path / "uses.tsv"
    table.write_text("name\tuses\npaddle.concat\t6\npaddle.static.nn.nce\t3\npaddle.no_such_name\t1\n")
    assert usage.main([str(table)]) == 1
    assert capsys.readouterr().out.endswith("1 of 3 names; 6 of 10 uses = 60.00%\n")


def test_every_unsupported_name_resolves_and_says_why():
    paddle.install()
    assert {name: lack(name) for name in UNSUPPORTED} == {n: f"is unsupported: {why}" for n, why in UNSUPPORTED.items()}
    with pytest.raises(NotImplementedError, match="no backend runs on an IPU"):
        paddle.static.IpuStrategy()


@pytest.mark.usefixtures("posing_gpu")
def test_the_tracer_shows_and_sets_this_threads_modes():
    tracer = paddle.framework._dygraph_tracer()
    assert (tracer._amp_level, tracer._amp_dtype, tracer._has_grad) == (core.AmpLevel.O0, "float32", True)
    assert tracer._expected_place == paddle.ones([1]).place
    with paddle.amp.auto_cast(level="O2", dtype="bfloat16", custom_black_list=["sin"]):
        assert (tracer._amp_level, tracer._amp_dtype) == (core.AmpLevel.O2, "bfloat16")
        assert "sin" in paddle.base.framework._dygraph_tracer()._get_amp_op_list()[1]
    with paddle.enable_grad():
        tracer._has_grad = False
        assert not paddle.is_grad_enabled()
    with pytest.raises(AttributeError):
        tracer._amp_level = core.AmpLevel.O1


def test_saving_hooks_apply_until_they_are_reset():
    x, kept = paddle.to_tensor([2.0], stop_gradient=False), []
    core.eager.register_saved_tensors_hooks(lambda saved: kept.append(saved) or saved, lambda saved: saved)
    y = x.sin()
    core.eager.reset_saved_tensors_hooks()
    y.sin()
    assert [saved.item() for saved in kept] == [2.0]


def test_the_decomposition_switches_are_remembered():
    for value in (True, False):
        core._set_prim_all_enabled(value)
        core.set_prim_eager_enabled(value)
        assert core._is_all_prim_enabled() is core._is_eager_prim_enabled() is value


def test_argument_checks_apply_in_static_mode_alone():
    assert [common_ops_import.convert_dtype(dtype) for dtype in (paddle.bfloat16, np.int32)] == ["uint16", "int32"]
    assert common_ops_import.convert_np_dtype_to_dtype_("int8") is paddle.int8
    common_ops_import.check_type(1, "x", str, "mine")
    with paddle.pir_utils.IrGuard(), paddle.static.program_guard(paddle.static.Program()):
        x = paddle.static.data("x", [2], "float32")
        assert isinstance(x, common_ops_import.Variable)
        common_ops_import.check_variable_and_dtype(x, "x", ["float32"], "mine")
        with pytest.raises(TypeError, match="not float32"):
            common_ops_import.check_variable_and_dtype(x, "x", ["int64"], "mine")
        with pytest.raises(TypeError, match="mine needs"):
            common_ops_import.check_type(1, "x", str, "mine")


def test_a_layer_helper_makes_parameters():
    from paddle.nn.initializer.constant import Constant

    made = common_ops_import.LayerHelper("mine").create_parameter(None, [2], default_initializer=Constant(3.0))
    assert isinstance(made, paddle.framework.io.EagerParamBase)
    assert made.tolist() == [3.0, 3.0]


def test_a_library_converts_a_checkpoint_with_the_steps_of_load():
    from paddle.framework.io import _parse_every_object, _to_LodTensor, _transformed_from_lodtensor

    state = _parse_every_object({"w": [np.ones(2)], "step": 3}, _transformed_from_lodtensor, _to_LodTensor)
    assert (state["w"][0].shape(), state["step"]) == ([2], 3)


def test_to_static_converts_nothing():
    from paddle.nn.layer.layers import in_declarative_mode

    @paddle.jit.to_static
    def converting():
        with paddle.framework._no_check_dy2st_diff(), paddle.device_guard("cpu"):
            return in_declarative_mode()

    assert converting() is False
    assert not paddle.incubate.jit.is_inference_mode(converting)


@pytest.mark.needs("strided_views")
def test_tensors_pass_through_the_queues_of_incubate():
    queue, done = paddle.incubate.multiprocessing.Queue(), paddle.incubate.multiprocessing.Event()
    queue.put(paddle.arange(3))
    done.set()
    assert done.is_set() and queue.get(timeout=30).tolist() == [0, 1, 2]


def test_md5file_and_the_commit(tmp_path):
    (tmp_path / "file").write_bytes(b"abc")
    assert paddle.dataset.common.md5file(tmp_path / "file") == "900150983cd24fb0d6963f7d28e17f72"
    assert paddle.__git_commit__ == paddle.version.commit
