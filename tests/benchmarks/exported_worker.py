"""One exported model in this process: `python -m benchmarks.exported_worker ENGINE PREFIX SECONDS SHAPE...`.

It prints the time of day at its first result, the least time of a run with its copies in and out, and its peak memory.
"""

import os
import re
import sys
import time
from pathlib import Path

import numpy as np

THREADS = int(os.environ["OMP_NUM_THREADS"])


def predictor_of(prefix, has_onnx):
    from exported.comparing import predicted
    from paddle import inference

    program = next(path for path in (Path(f"{prefix}.json"), Path(f"{prefix}.pdmodel")) if path.exists())
    config = inference.Config(str(program), f"{prefix}.pdiparams")
    config.enable_mkldnn()
    if program.suffix == ".json" and b"_interp" in program.read_bytes():
        # Paddle 3.3.1 fails if oneDNN gets an interpolation. Its fused convolutions still run there.
        config.delete_pass("onednn_placement_pass")
    config.set_cpu_math_library_num_threads(THREADS)
    config.disable_glog_info()
    if not has_onnx:
        config.disable_onnxruntime()
    predictor = inference.create_predictor(config)
    return lambda inputs: predicted(predictor, inputs)


def on_onnx_runtime(prefix):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = THREADS, 3
    session = onnxruntime.InferenceSession(f"{prefix}.onnx", options)
    return lambda inputs: session.run(None, {x.name: values for x, values in zip(session.get_inputs(), inputs)})


def on_openvino(prefix):
    import openvino

    settings = {"INFERENCE_NUM_THREADS": THREADS, "INFERENCE_PRECISION_HINT": "f32"}  # it would choose bfloat16
    return openvino.Core().compile_model(f"{prefix}.onnx", "CPU", settings).create_infer_request().infer


ENGINES = {
    "predictor": lambda prefix: predictor_of(prefix, has_onnx=True),
    "backend": lambda prefix: predictor_of(prefix, has_onnx=False),
    "onnxruntime": on_onnx_runtime,
    "openvino": on_openvino,
}


def inputs_for(prefix, shape):
    if not Path(f"{prefix}.npz").exists():
        return [np.resize(np.linspace(-1, 1, 251, dtype="float32"), shape)]
    with np.load(f"{prefix}.npz") as arrays:
        samples = [arrays[key] for key in arrays if key.startswith("arr_")]
    return [np.resize(x, shape if x.shape == samples[0].shape else (shape[0], *x.shape[1:])) for x in samples]


def main(engine, prefix, seconds, *shape):
    run, inputs = ENGINES[engine](prefix), inputs_for(prefix, tuple(map(int, shape)))
    run(inputs)
    first, times = time.time(), []
    while len(times) < 5 or sum(times) < float(seconds):
        began = time.perf_counter()
        run(inputs)
        times.append(time.perf_counter() - began)
    print(first, min(times), 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]))


main(*sys.argv[1:])
