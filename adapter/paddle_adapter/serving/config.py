"""Where a model is, and where it runs."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from copy import copy
from typing import Any

from paddle_adapter.core import Backend, as_int, current_backend, invalid, unsupported
from paddle_adapter.inference.files.finding import files_at
from paddle_adapter.inference.files.model import File
from paddle_adapter.inference.kinds import PrecisionType
from paddle_adapter.serving import runtime


def _tuning(self: Config, *args: Any, **kwargs: Any) -> None:
    """It tunes Paddle's engine, and has no effect here."""


def _switch(name: str, default: bool = True) -> Callable[..., None]:
    def switch(self: Config, x: Any = default) -> None:
        """It tunes Paddle's engine, and has no effect here but on what its getter says."""
        self._switches[name] = x

    return switch


def _getter(name: str, default: Any) -> Callable[[Config], Any]:
    return lambda self: self._switches.get(name, default)


def _refusal(what: str) -> Callable[..., None]:
    def refuse(self: Config, *args: Any, **kwargs: Any) -> None:
        raise unsupported(f"paddle-adapter does not support {what}")

    return refuse


class Config:
    """`Config(program_file, parameter_file)`, `Config(folder, prefix)`, `Config(folder)`, or a copy of another.

    It says which exported model `create_predictor` reads: the `.json` of Paddle 3 or the `.pdmodel` of Paddle 2. Change
    its settings before you make the predictor.

    >>> config = paddle.inference.Config("net.json", "net.pdiparams")
    >>> config.set_cpu_math_library_num_threads(2)
    >>> config.prog_file(), config.cpu_math_library_num_threads()
    ('net.json', 2)
    """

    Precision = PrecisionType
    Float32, Int8, Half, Bfloat16 = PrecisionType

    def __init__(self, *where: Any) -> None:
        self._folder = self._program = self._parameters = ""
        self._buffers: tuple[bytes, bytes] | None = None
        self._gpu: int | None = None
        self._threads: int | None = None
        self._onnxruntime: bool | None = None
        self._switches: dict[str, Any] = {}
        if len(where) == 1 and isinstance(where[0], Config):
            vars(self).update({key: copy(value) for key, value in vars(where[0]).items()})
        elif where:
            self.set_model(*where)

    def set_model(self, first: str | os.PathLike[str], second: str | os.PathLike[str] | None = None, /) -> None:
        self._folder, self._program, self._parameters, self._buffers = "", "", "", None
        if second is None:
            self._folder = os.fspath(first)
        elif os.path.isdir(first):
            self._program, self._parameters = files_at(os.path.join(first, second))
        else:
            self._program, self._parameters = os.fspath(first), os.fspath(second)

    def set_prog_file(self, path: str) -> None:
        self._program = os.fspath(path)

    def set_params_file(self, path: str) -> None:
        self._parameters = os.fspath(path)

    def set_model_buffer(self, program: bytes | str, program_size: int, params: bytes, params_size: int) -> None:
        """Take the contents of the two files."""
        text = program.encode() if isinstance(program, str) else bytes(program)
        self._buffers = text[:program_size], bytes(params)[:params_size]

    def model_dir(self) -> str:
        return self._folder

    def prog_file(self) -> str:
        return self._program

    def params_file(self) -> str:
        return self._parameters

    def model_from_memory(self) -> bool:
        return self._buffers is not None

    def _files(self) -> tuple[File, File]:
        if not (self._buffers or self._program or self._folder):
            raise invalid("The Config names no model; call its set_model")
        if self._buffers:
            return self._buffers
        if self._program:  # without a file of parameters, each is a file of its own
            return self._program, self._parameters or self._folder or os.path.dirname(self._program) or "."
        return files_at(self._folder)

    def enable_use_gpu(
        self, memory_pool_init_size_mb: int, device_id: int = 0, precision_mode: PrecisionType = PrecisionType.Float32
    ) -> None:
        """Run on this GPU of the backend, in the model's own dtypes. Without one it stays on the CPU, as in Paddle."""
        self._gpu = device_id if f"gpu:{device_id}" in current_backend().devices() else None
        if self._gpu is None:
            warnings.warn(f"The backend has no GPU {device_id}, so the model runs on the CPU", stacklevel=2)

    def disable_gpu(self) -> None:
        self._gpu = None

    def use_gpu(self) -> bool:
        return self._gpu is not None

    def gpu_device_id(self) -> int:
        return self._gpu or 0

    def _backend(self) -> Backend:
        return current_backend().on("cpu" if self._gpu is None else f"gpu:{self._gpu}")

    def set_cpu_math_library_num_threads(self, cpu_math_library_num_threads: int) -> None:
        """The most threads that a run uses. Unless it is set, a run uses every core."""
        self._threads = max(as_int(cpu_math_library_num_threads, "The number of threads"), 1)

    def cpu_math_library_num_threads(self) -> int:
        return self._threads or 1

    def enable_onnxruntime(self) -> None:
        """Use ONNX Runtime even for a model that is too light to gain from it."""
        self._onnxruntime = True
        if not runtime.is_installed():
            warnings.warn("The model runs without ONNX Runtime: pip install 'paddle-adapter[onnx]'", stacklevel=2)

    def disable_onnxruntime(self) -> None:
        """Run on the backend alone."""
        self._onnxruntime = False

    def onnxruntime_enabled(self) -> bool:
        return self._onnxruntime is not False and self._gpu is None and runtime.is_installed()

    def summary(self) -> str:
        model = "from memory" if self._buffers else self._program or self._folder
        return f"model: {model}\nruns on: {'ONNX Runtime and ' * self.onnxruntime_enabled()}{self._backend()}\n"

    switch_ir_optim, ir_optim = _switch("ir"), _getter("ir", True)
    enable_new_ir, new_ir_enabled = _switch("pir"), _getter("pir", True)
    enable_mkldnn = enable_onednn = _switch("onednn")
    disable_mkldnn = disable_onednn = _switch("onednn", False)
    mkldnn_enabled = onednn_enabled = _getter("onednn", False)
    disable_glog_info, glog_info_disabled = _switch("quiet"), _getter("quiet", False)
    tensorrt_engine_enabled, use_xpu = _getter("tensorrt", False), _getter("xpu", False)

    enable_memory_optim = enable_new_executor = enable_profile = enable_cinn = set_optimization_level = _tuning
    switch_use_feed_fetch_ops = switch_specify_input_names = switch_ir_debug = delete_pass = _tuning
    set_optim_cache_dir = enable_ort_optimization = _tuning
    set_mkldnn_cache_capacity = set_mkldnn_op = enable_mkldnn_bfloat16 = disable_mkldnn_fc_passes = _tuning
    set_onednn_cache_capacity = set_onednn_op = enable_onednn_bfloat16 = disable_onednn_fc_passes = _tuning
    enable_mkldnn_int8 = enable_onednn_int8 = set_bfloat16_op = exp_disable_mixed_precision_ops = _tuning
    enable_tensorrt_engine = set_trt_dynamic_shape_info = enable_tuned_tensorrt_dynamic_shape = _tuning
    enable_tensorrt_memory_optim = exp_disable_tensorrt_ops = _tuning

    enable_xpu, enable_ipu, enable_custom_device = _refusal("XPUs"), _refusal("IPUs"), _refusal("custom devices")
    collect_shape_range_info = _refusal("collecting shape ranges for TensorRT")
    enable_save_optim_model = _refusal("saving an optimised model")
