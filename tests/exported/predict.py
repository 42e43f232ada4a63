"""On real Paddle: `python -m exported.predict FOLDER` runs each NAME.N.npz through the predictor of NAME.json.

Beside it goes NAME.N.out.npz, or NAME.N.error. With `plain` after FOLDER, oneDNN and the passes are off.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import paddle
from exported.comparing import predicted, recorded


def predict(path, is_plain):
    prefix = path.with_suffix("").with_suffix("")
    config = paddle.inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
    config.disable_glog_info()
    if is_plain:
        config.disable_mkldnn()
        config.switch_ir_optim(False)
    np.savez(path.with_suffix(".out.npz"), *predicted(paddle.inference.create_predictor(config), recorded(path)[0]))


def main(folder, mode=""):
    child = ProcessPoolExecutor(1, get_context("fork"))  # Paddle crashes on some inputs
    for path in sorted(Path(folder).glob("*.[0-9].npz")):
        if error := child.submit(predict, path, mode == "plain").exception():
            path.with_suffix(".error").write_text(f"{type(error).__name__}: {str(error).split('Summary:')[-1]}")
        if isinstance(error, BrokenProcessPool):
            child = ProcessPoolExecutor(1, get_context("fork"))


if __name__ == "__main__":
    main(*sys.argv[1:])
