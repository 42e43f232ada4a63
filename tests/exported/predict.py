"""On real Paddle: `python -m exported.predict FOLDER` runs each NAME.N.npz through the predictor of NAME.json.

Beside it goes NAME.N.out.npz, or NAME.N.error. With `plain` after FOLDER, oneDNN and the passes are off.
"""

import signal
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import paddle
from exported.comparing import predicted, recorded


@lru_cache(1)
def predictor_at(prefix, is_plain):
    config = paddle.inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.disable_glog_info()
    if b"_interp" in Path(f"{prefix}.json").read_bytes():  # Paddle 3.3.1 fails if oneDNN gets one, from any exporter
        config.delete_pass("onednn_placement_pass")
    if is_plain:
        config.disable_mkldnn()
        config.switch_ir_optim(False)
    return paddle.inference.create_predictor(config)


def predict(path, is_plain):
    prefix, inputs = path.with_suffix("").with_suffix(""), recorded(path)[0]
    signal.alarm(5 + Path(f"{prefix}.json").stat().st_size // 2000)  # it may hang after it has corrupted its heap
    predictor = predictor_at(prefix, is_plain)
    try:
        results = predicted(predictor, inputs)
    except Exception:  # its handles lack some dtypes, and empty results
        results = [x.numpy() for x in predictor.run(list(map(paddle.to_tensor, inputs)))]
    np.savez(path.with_suffix(".out.npz"), *results)


def main(folder, mode=""):
    child = ProcessPoolExecutor(1, get_context("fork"))  # Paddle crashes on some inputs
    for path in sorted(Path(folder).glob("*.[0-9].npz")):
        if error := child.submit(predict, path, mode == "plain").exception():
            path.with_suffix(".error").write_text(f"{type(error).__name__}: {str(error).split('Summary:')[-1]}")
            child.shutdown()
            child = ProcessPoolExecutor(1, get_context("fork"))
    child.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
