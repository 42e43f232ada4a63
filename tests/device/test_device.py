import pickle

import pytest

import paddle
from paddle_adapter.core import current_backend


@pytest.fixture
def cpu_only(monkeypatch):
    monkeypatch.setattr(type(current_backend()), "devices", lambda self: {"cpu": self.device})
    monkeypatch.delenv("PADDLE_DEVICE_FALLBACK", raising=False)


@pytest.fixture
def two_gpus(monkeypatch):
    """NumPy, posing as a library with accelerators."""
    with paddle.use_backend("numpy"):
        places = dict.fromkeys(["cpu", "gpu:0", "gpu:1", "npu:0"])
        monkeypatch.setattr(type(current_backend()), "devices", lambda self: places)
        yield


def test_answers_of_a_cpu_build(cpu_only):
    device, cuda = paddle.device, paddle.cuda
    assert paddle.get_device() == paddle.get_default_device() == "cpu" and device.get_device(paddle.ones([1])) == -1
    assert device.get_available_device() == device.get_available_custom_device() == []
    assert device.get_all_device_type() == device.get_all_custom_device_type() == []
    assert device.device_count() == cuda.device_count() == device.cuda.device_count() == cuda.current_device() == 0
    for name in ("cuda", "rocm", "xpu", "ipu", "cinn"):
        for home in (paddle, device, paddle.base.core):
            assert getattr(home, f"is_compiled_with_{name}")() is False
    assert not any([cuda.is_available(), cuda.is_initialized(), device.is_current_stream_capturing()])
    assert not paddle.is_compiled_with_custom_device("npu") and paddle.get_cudnn_version() is None
    assert paddle.is_compiled_with_distribute() and paddle.get_device_module() is device
    assert cuda.is_bf16_supported() is current_backend().half_types and not cuda.is_bf16_supported(False)
    for ask in (
        lambda: paddle.set_device("gpu"),
        lambda: cuda.set_device(0),
        device.IPUPlace,
        lambda: device.XPUPlace(0),
    ):
        with pytest.raises(ValueError, match="There is no"):
            ask()


def test_accelerators_come_from_the_backend(two_gpus):
    assert paddle.cuda.is_available() and paddle.is_compiled_with_cuda() and paddle.cuda.device_count() == 2
    assert paddle.device.get_all_device_type() == ["gpu", "npu"] and paddle.is_compiled_with_custom_device("npu")
    assert paddle.base.core.get_custom_device_count("npu") == 1
    assert paddle.set_device("cuda:1") == paddle.CUDAPlace(1) == paddle.framework._current_expected_place()
    x = paddle.ones([1])
    assert (paddle.get_device(), paddle.cuda.current_device(), x.device, x.is_cuda) == ("gpu:1", 1, "cuda:1", True)
    assert paddle.get_device_module() is paddle.cuda
    paddle.set_default_device("cpu")
    assert paddle.get_device() == "cpu"


@pytest.mark.parametrize("guard", [paddle.device, paddle.device.device_guard, paddle.cuda.device])
def test_guards_put_the_device_back(guard, two_gpus):
    with pytest.raises(KeyError), guard("gpu:1"):
        assert paddle.zeros([1]).get_device() == 1
        raise KeyError
    assert paddle.get_device() == "cpu"


def test_calling_the_module_describes_a_device():
    made = [paddle.device("cpu"), paddle.device("cuda"), paddle.device("gpu", 2), paddle.device(1)]
    parts = [(d, d.type, d.index) for d in pickle.loads(pickle.dumps(made))]
    assert parts == [("cpu", "cpu", None), ("cuda:0", "cuda", 0), ("gpu:2", "gpu", 2), ("cuda:1", "cuda", 1)]
    with pytest.raises(ValueError, match="tpu"):
        paddle.device("tpu")


@pytest.mark.parametrize("home", [paddle.device, paddle.cuda])
def test_streams_and_events(home, monkeypatch):
    default, stream = home.current_stream(), home.Stream()
    for guard in (home.stream, home.StreamContext, paddle.device.stream_guard):
        with guard(stream):
            assert home.current_stream() is stream
    assert home.set_stream(stream) is default and home.set_stream(default) is stream
    start = home.Event(enable_timing=True)
    with pytest.raises(RuntimeError, match="recorded"):
        start.elapsed_time(start)
    with monkeypatch.context() as patch:
        patch.setattr("time.perf_counter", iter([1.0, 1.25]).__next__)
        start.record()
        end = stream.record_event()
    stream.wait_event(end), stream.wait_stream(default), home.synchronize(), home.empty_cache()
    assert end.query() and stream.query() and start.elapsed_time(end) == 250


@pytest.mark.parametrize("name", ["get_device_name", "max_memory_allocated", "mem_get_info"])
def test_questions_for_a_gpu_runtime_are_refused(name, cpu_only):
    with pytest.raises(ValueError, match=f"{name} asks a GPU"):
        getattr(paddle.cuda, name)()


def test_check_error():
    paddle.cuda.check_error(0)
    with pytest.raises(RuntimeError, match="error 2"):
        paddle.cuda.check_error(2)
