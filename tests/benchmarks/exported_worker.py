"""One exported model in this process: `python -m benchmarks.exported_worker PREFIX SECONDS SHAPE...`.

With 0 seconds it stops at the first result. Otherwise it prints the least time of a run, with its copies in and out.
"""

import os
import sys
import time
from pathlib import Path

import numpy as np

from paddle import inference


def main(prefix, seconds, *shape):
    config = inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.enable_mkldnn()
    if b"_interp" in Path(f"{prefix}.json").read_bytes():
        # Paddle 3.3.1 fails if oneDNN gets an interpolation. Its fused convolutions still run there.
        config.delete_pass("onednn_placement_pass")
    config.set_cpu_math_library_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    config.disable_glog_info()
    predictor = inference.create_predictor(config)
    shape = tuple(map(int, shape))
    with np.load(f"{prefix}.npz") as arrays:
        samples = [arrays[key] for key in arrays if key.startswith("arr_")]
    inputs = [np.resize(x, shape if x.shape == samples[0].shape else (shape[0], *x.shape[1:])) for x in samples]

    def timed():
        began = time.perf_counter()
        for name, values in zip(predictor.get_input_names(), inputs):
            predictor.get_input_handle(name).copy_from_cpu(values)
        predictor.run()
        for name in predictor.get_output_names():
            predictor.get_output_handle(name).copy_to_cpu()
        return time.perf_counter() - began

    times = [timed()]
    while float(seconds) and (len(times) < 6 or sum(times[1:]) < float(seconds)):
        times.append(timed())
    print(min(times))


main(*sys.argv[1:])
