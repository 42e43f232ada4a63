"""Export a zoo of models with real Paddle, and check that we give its outputs on ONNX Runtime and each backend.

The reference interpreter needs PaddlePaddle, paddleclas, paddleseg, paddlenlp and ppdet.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

from exported.comparing import distance, predicted, predictor_on, recorded

TOLERANCE = 1e-3


def run_on_reference(reference, module, folder, *arguments, clients=None):
    """Have real Paddle run a module that fills `folder`; say whether it succeeded."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = os.environ | {"PYTHONPATH": str(clients or ""), "GLOG_minloglevel": "2", "PYTHONWARNINGS": "ignore"}
    command = [reference, "-m", module, folder.resolve(), *arguments]
    return subprocess.run(command, env=environment, cwd=Path(__file__).parents[1]).returncode == 0


def export(reference, folder, pattern, clients=None):
    """Fill `folder` with the exports that it lacks; say whether Paddle made them all."""
    return run_on_reference(reference, "exported.export", folder, pattern, clients=clients)


def add_options(parser):
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle; without it, nothing is exported")
    parser.add_argument("--clients", type=Path, help="a folder with the client libraries, if the reference lacks them")
    parser.add_argument("--cache", type=Path, default=Path("../build/exported"), help="where exports are kept")
    parser.add_argument("--backends", nargs="+", default=["onnx", "numpy", "torch"])


def check(path, backend):
    inputs, outputs = recorded(path)
    fresh, warm = predictor_on(backend, path.parent, path.stem), predictor_on(backend, path.parent, path.stem)
    predicted(warm, [x[:1] for x in inputs])  # after another size, it runs its graph for all sizes
    return max([distance(predicted(predictor, inputs), outputs) for predictor in (fresh, warm)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--only", default="", help="a regular expression that models must match")
    options = parser.parse_args()
    complete = not options.reference or export(options.reference, options.cache, options.only, options.clients)
    paths = [path for path in sorted(options.cache.glob("*.npz")) if re.search(options.only, path.stem)]
    passed = 0
    for path in paths:
        try:
            distances = {backend: check(path, backend) for backend in options.backends}
        except Exception as error:
            print(f"{path.stem:50} FAILS: {error} {getattr(error, '__notes__', '')}")
            continue
        is_close = max(distances.values()) <= TOLERANCE
        passed += is_close
        shown = "  ".join(f"{backend} {value:.1e}" for backend, value in distances.items())
        print(f"{path.stem:50} {shown}{'' if is_close else '  FAILS'}", flush=True)
    print(f"{passed} of {len(paths)} models are within {TOLERANCE} of Paddle")
    return int(not (complete and paths and passed == len(paths)))


if __name__ == "__main__":
    sys.exit(main())
