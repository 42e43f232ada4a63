"""Top-level names that load on first use. `_imports` notes these imports; only type checkers follow them."""

from paddle_adapter import (
    amp,
    audio,
    autograd,
    base,
    callbacks,
    compat,
    cuda,
    device,
    distributed,
    distribution,
    fft,
    framework,
    geometric,
    hapi,
    incubate,
    inference,
    io,
    jit,
    linalg,
    metric,
    nn,
    onnx,
    optimizer,
    profiler,
    quantization,
    regularizer,
    signal,
    sparse,
    static,
    text,
    utils,
    version,
    vision,
)
from paddle_adapter.amp import (
    autocast,
    get_autocast_cpu_dtype,
    get_autocast_dtype,
    get_autocast_gpu_dtype,
    is_autocast_enabled,
)
from paddle_adapter.audio.functional.window import (
    bartlett_window,
    blackman_window,
    hamming_window,
    hann_window,
    kaiser_window,
)
from paddle_adapter.autograd import enable_grad, grad, is_grad_enabled, no_grad, set_grad_enabled
from paddle_adapter.compat import disable_compat, enable_compat, use_compat_guard
from paddle_adapter.device import (
    Event,
    Stream,
    device_guard,
    get_cudnn_version,
    get_default_device,
    get_device,
    get_device_module,
    is_compiled_with_cinn,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
    is_compiled_with_distribute,
    is_compiled_with_ipu,
    is_compiled_with_rocm,
    is_compiled_with_xpu,
    set_default_device,
    set_device,
)
from paddle_adapter.distributed import DataParallel
from paddle_adapter.framework import disable_signal_handler, get_flags, set_flags
from paddle_adapter.framework.io import async_save, clear_async_save_task_queue, load, save
from paddle_adapter.graph.programs.mode import disable_static, enable_static, in_dynamic_mode
from paddle_adapter.hapi import Model, flops, summary
from paddle_adapter.io.batch import batch
from paddle_adapter.nn.functional import adaptive_avg_pool1d, conv1d, conv2d, conv3d, group_norm, layer_norm
from paddle_adapter.nn.parameter import LazyGuard, ParamAttr, create_parameter
from paddle_adapter.pir_utils import IrGuard
from paddle_adapter.static.inference import infer_meta
from paddle_adapter.version import commit as __git_commit__
from paddle_adapter.version import full_version as __version__
