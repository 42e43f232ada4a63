import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import paddle


def test_flags_are_remembered(monkeypatch):
    monkeypatch.setattr(paddle.framework.flags, "_values", {})
    monkeypatch.setenv("FLAGS_benchmark", "1")
    paddle.set_flags({"FLAGS_eager_delete_tensor_gb": 1.5})
    found = paddle.get_flags(["FLAGS_eager_delete_tensor_gb", "FLAGS_benchmark", "FLAGS_check_nan_inf"])
    assert list(found.values()) == [1.5, True, False]
    with pytest.raises(ValueError, match="FLAGS_unheard_of"):
        paddle.get_flags("FLAGS_unheard_of")
    with pytest.raises(NotImplementedError, match="views"):
        paddle.set_flags({"FLAGS_use_stride_kernel": False})


def test_the_nan_flag_stops_at_the_first_bad_result(monkeypatch, caplog):
    monkeypatch.setattr(paddle.framework.flags, "_values", {})
    zero = paddle.zeros([2])
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        with pytest.raises(RuntimeError, match="NAN or INF in result 0 of log"):
            paddle.log(zero)
        paddle.set_flags({"FLAGS_check_nan_inf_level": 1})
        assert paddle.sqrt(zero - 1).isnan().all()
        assert "sqrt: 2 NaN" in caplog.text
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})
    assert paddle.log(zero).isinf().all()


def test_the_nan_flag_sees_gradients_and_other_threads(monkeypatch, posing_gpu):
    monkeypatch.setattr(paddle.framework.flags, "_values", {})
    zero = paddle.zeros([2], requires_grad=True)
    with paddle.amp.auto_cast():  # it outlasts the block that it is set in
        paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        (zero * 2).sum().backward()
        with pytest.raises(RuntimeError, match="NAN or INF in result 0 of sqrt_grad"):
            paddle.grad(zero.sqrt().sum(), zero)
        with pytest.raises(RuntimeError, match="of log"), ThreadPoolExecutor(1) as pool:
            pool.submit(zero.log).result()
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})
    assert paddle.grad(zero.sqrt().sum(), zero)[0].isinf().all()


def test_the_nan_flag_is_read_from_the_environment():
    code = "import paddle; paddle.log(paddle.zeros([2]))"
    environment = os.environ | {"FLAGS_check_nan_inf": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=False)
    assert "NAN or INF in result 0 of log" in done.stderr


def test_no_signal_handler_is_installed():
    paddle.disable_signal_handler()
    assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL


def test_inner_paths_lead_to_the_public_objects():
    from paddle.base import core
    from paddle.base.framework import EagerParamBase, Program, convert_np_dtype_to_dtype_, convert_nptype_to_vartype

    assert (EagerParamBase, Program, core.eager.Tensor) == (paddle.nn.Parameter, paddle.static.Program, paddle.Tensor)
    assert paddle.framework.core is core and paddle.framework.save is paddle.save
    assert paddle.base.Executor is paddle.static.Executor and core.default_cpu_generator() is paddle.seed(0)
    assert convert_np_dtype_to_dtype_(np.int8) is core.DataType.INT8 is paddle.int8
    assert convert_nptype_to_vartype(np.uint16) is core.VarDesc.VarType.BF16


@pytest.mark.parametrize("package", [paddle.base, paddle.framework], ids=["base", "framework"])
def test_every_deferred_name_loads(package):
    assert all(hasattr(package, name) for name in dir(package) if not name.startswith("_"))


def test_the_dygraph_guard_leaves_static_mode_for_a_while():
    eager_only = paddle.framework.dygraph_only(lambda: paddle.ones([1]).tolist())
    paddle.enable_static()
    try:
        with paddle.base.dygraph.guard(paddle.CPUPlace()):
            assert eager_only() == [1] and not paddle.framework.in_pir_mode()
        assert not paddle.framework.in_dynamic_mode() and paddle.framework.in_dynamic_or_pir_mode()
        with pytest.raises(AssertionError, match="dynamic mode"):
            eager_only()
    finally:
        paddle.disable_static()


def test_version_is_that_of_a_cpu_build(capsys):
    version = paddle.version
    assert ".".join([version.major, version.minor, version.patch]) == version.full_version == paddle.__version__
    assert (version.cuda(), version.cudnn(), version.nccl(), version.cuda_archs()) == ("False", "False", "0", [])
    version.show()
    assert "full_version: 3.3.1" in capsys.readouterr().out
