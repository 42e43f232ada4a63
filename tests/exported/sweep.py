"""Export every case of the tables with real Paddle, and check that each file gives Paddle's results here."""

import argparse
import itertools
import json
import re
import sys
from collections import ChainMap

import numpy as np
from paddle.inference import Config, create_predictor

import paddle
from exported.comparing import predicted, predicted_with_unknown_sizes, recorded
from exported.zoo import add_options, run_on_reference
from paddle_adapter.inference.files.program import declared, parse_program

WRONG_ON_PADDLE = ("indexing-2d02eb56-dynamic", "products-b70440a2", "lenient-c059a87f")
"""It reads past a tensor in the first, and in the others truncates the floats of a product with integers."""


def with_fed_numbers(text):
    """The program with an input in place of each constant, so that axes, sizes and bounds are tensors; and those."""
    document, feeds = json.loads(text), {}
    for op, parsed in zip(document["program"]["regions"][0]["blocks"][0]["ops"], parse_program(text, "").ops):
        if parsed.name in ("full", "full_int_array"):
            like, name = declared(parsed.outputs[0][1]), f"number_{len(feeds)}"
            feeds[name] = paddle.to_tensor(np.broadcast_to(parsed.attributes["value"], like.shape), like.dtype).numpy()
            op |= {"#": "1.data", "A": [{"N": "name", "AT": {"#": "0.a_str", "D": name}}]}
    return json.dumps(document).encode(), feeds


def check(path, feeds_numbers, engine):
    text, weights, config = path.with_suffix(".json").read_bytes(), path.with_suffix(".pdiparams"), Config()
    text, numbers = with_fed_numbers(text) if feeds_numbers else (text, {})
    weights = weights.read_bytes() if weights.exists() else b""
    config.set_model_buffer(text, len(text), weights, len(weights))
    config.enable_onnxruntime() if engine == "onnx" else config.disable_onnxruntime()
    predictor = create_predictor(config)
    with np.load(path) as saved:
        run = predicted_with_unknown_sizes if path.stem.endswith("dynamic") and not feeds_numbers else predicted
        results = run(predictor, [ChainMap(numbers, saved)[name] for name in predictor.get_input_names()])
        tolerance = float(saved["tolerance"])
    for at, (ours, theirs) in enumerate(zip(results, recorded(path)[1], strict=True)):
        found, expected = (ours.shape, ours.dtype), (theirs.shape, theirs.dtype)
        assert found == expected, f"result {at} is {found}, not {expected}"
        is_close = tolerance == np.inf or np.allclose(ours, theirs, 5 * tolerance, 5 * tolerance, equal_nan=True)
        assert is_close, f"result {at} is {ours.ravel()[:6]}, not {theirs.ravel()[:6]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--only", default="", help="a regular expression that the files' names must match")
    options = parser.parse_args()
    folder = options.cache / "tables"
    if options.reference and not folder.exists():
        run_on_reference(options.reference, "exported.export_tables", folder)
    paths = [path for path in sorted(folder.glob("*.npz")) if re.search(options.only, path.stem)]
    paths = [path for path in paths if not path.stem.startswith(WRONG_ON_PADDLE)]
    failures = 0
    for backend in options.backends:
        paddle.set_backend("numpy" if backend == "onnx" else backend)
        for path, feeds_numbers in itertools.product(paths, (False, True)):
            try:
                check(path, feeds_numbers, backend)
            except Exception as error:
                failures += 1
                print(f"{path.stem} ({feeds_numbers=}) on {backend}: {np.load(path)['source']}\n    {error!r}")
    print(f"{failures} failures in {len(paths)} files, each run in 2 ways on {len(options.backends)} backends")
    return int(bool(failures) or not paths)


if __name__ == "__main__":
    sys.exit(main())
