"""Run cases on whichever Paddle this interpreter has: `python -m clients.worker MODULE FOLDER SIDE VARIANT PATTERN`.

Real Paddle is the side `paddle`. It runs first and leaves its random weights in the folder for the other sides.
"""

import importlib
import pickle
import re
import sys
import time
import traceback
from pathlib import Path

import numpy as np

import clients.offline  # noqa: F401
import paddle

KEPT_VALUES = 20_000


def thinned(array):
    """The shape, the dtype and evenly spread values, since all gradients of all models would fill gigabytes."""
    kept = np.linspace(0, array.size - 1, min(array.size, KEPT_VALUES)).astype(int)
    return array.shape, str(array.dtype), array.ravel()[kept]


def varied(weights, variant):
    """The weights as they are, in float64, or each moved at random by up to a millionth of itself."""
    generator = np.random.default_rng(list(variant.encode()))
    for name, array in weights.items():
        if array.dtype == "float32" and variant == "float64":
            array = array.astype("float64")
        elif array.dtype == "float32" and variant.startswith("nudged"):
            array = array * (1 + generator.integers(-1, 2, array.shape, "int8") * np.float32(1e-6))
        yield name, array


def run_case(build, run, weights_file, variant):
    paddle.seed(0)
    np.random.seed(0)
    with paddle.utils.unique_name.guard():
        model = build()
    if not weights_file.exists():
        np.savez(weights_file, **{name: value.numpy() for name, value in model.state_dict().items()})
    if variant == "float64":
        model.to(dtype="float64")
    with np.load(weights_file) as weights:
        missing, unexpected = model.set_state_dict(dict(varied(weights, variant)))
    assert not missing and not unexpected, (missing, unexpected)
    paddle.set_default_dtype("float64" if variant == "float64" else "float32")
    try:
        began = time.process_time()
        results = run(model)
        seconds = time.process_time() - began
    finally:
        paddle.set_default_dtype("float32")
    return {"seconds": seconds, "values": {name: thinned(array) for name, array in results.items()}}


def main(module, folder, side, variant, pattern):
    assert (side == "paddle") != hasattr(paddle, "set_backend"), f"the side {side} imported {paddle.__file__}"
    for name, (build, run) in importlib.import_module(f"clients.{module}").CASES.items():
        file = Path(folder, name, f"{side}.{variant}.pickle")
        if file.exists() or not re.search(pattern, name):
            continue
        file.parent.mkdir(exist_ok=True)
        try:
            outcome = run_case(build, run, file.with_name("weights.npz"), variant)
        except Exception:
            outcome = {"error": traceback.format_exc(limit=-6)}
        file.write_bytes(pickle.dumps(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
