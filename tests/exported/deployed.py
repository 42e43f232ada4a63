"""Build the zoo's models here, export them with dynamic sizes, and compare each runtime with our eager results."""

import argparse
import re
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import paddle
from exported.comparing import distance, predicted, recorded
from exported.deciding import DECIDING
from exported.export import enliven
from exported.networks import ZOO
from exported.zoo import TOLERANCE, run_on_reference

MODELS = ZOO | DECIDING


def on_our_predictor(layer, specs, prefix):
    paddle.jit.save(layer, prefix, specs)
    predictor = paddle.inference.create_predictor(paddle.inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))
    return lambda inputs: predicted(predictor, inputs)


def on_onnx_runtime(layer, specs, prefix):
    import onnxruntime

    paddle.onnx.export(layer, prefix, specs)
    session = onnxruntime.InferenceSession(f"{prefix}.onnx")
    return lambda inputs: session.run(None, {spec.name: x for spec, x in zip(specs, inputs)})


RUNTIMES = {"ours": on_our_predictor, "onnx": on_onnx_runtime}
"""Each exports a model, and gives the function that runs it. Real Paddle runs the files of the first."""


def at_other_sizes(inputs, specs):
    """One example, longer on each axis that may vary."""
    shapes = [
        [size + 32 * (wanted == -1) for size, wanted in zip(x.shape, spec.shape)] for x, spec in zip(inputs, specs)
    ]
    return [np.resize(x, [1, *shape[1:]]) for x, shape in zip(inputs, shapes)]


def deploy(name, folder, runtimes=tuple(RUNTIMES)):
    """The distance of each runtime from our eager results. Those go into NAME.N.npz, with their inputs."""
    paddle.seed(0)
    rng, prefix = np.random.default_rng(0), str(Path(folder, name))
    layer, specs, make_inputs = MODELS[name]()
    enliven(layer, make_inputs(rng, 3), rng)
    trials = []
    for at, inputs in enumerate([make_inputs(rng, 2), at_other_sizes(make_inputs(rng, 2), specs)]):
        with paddle.no_grad():
            results = [x.numpy() for x in paddle.utils.flatten(layer(*map(paddle.to_tensor, inputs)))]
        np.savez(f"{prefix}.{at}.npz", *inputs, **{f"out_{at}": x for at, x in enumerate(results)})
        trials.append((inputs, results))
    distances = {}
    for runtime in runtimes:
        try:
            run = RUNTIMES[runtime](layer, specs, prefix)
            distances[runtime] = max(distance(run(inputs), results) for inputs, results in trials)
        except Exception as error:
            print(f"{name} fails on {runtime}: {error} {getattr(error, '__notes__', '')}")
            distances[runtime] = np.inf
    return distances


def on_real_paddle(name, folder):
    distances = []
    for path in sorted(folder.glob(f"{name}.[0-9].npz")):
        if not (results := path.with_suffix(".out.npz")).exists():
            print(f"{name} fails on real Paddle: {path.with_suffix('.error').read_text()[-600:]}")
            return np.inf
        distances.append(distance(recorded(results)[0], recorded(path)[1]))
    return max(distances, default=np.inf)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle")
    parser.add_argument("--clients", type=Path, help="a folder with the client libraries, if they are not installed")
    parser.add_argument("--folder", type=Path, default=Path("../build/deployed"), help="where exports are kept")
    parser.add_argument("--only", default="", help="a regular expression that models must match")
    parser.add_argument("--runtimes", nargs="+", default=list(RUNTIMES), choices=RUNTIMES)
    options = parser.parse_args()
    sys.path += [str(options.clients)] * bool(options.clients)
    warnings.simplefilter("ignore")
    options.folder.mkdir(parents=True, exist_ok=True)
    for stale in [*options.folder.glob("*.[0-9].npz"), *options.folder.glob("*.out.npz")]:
        stale.unlink()
    found = {}
    for _, names in groupby(filter(re.compile(options.only).search, MODELS), lambda name: name.partition(".")[0]):
        with ProcessPoolExecutor(1, get_context("fork")) as child:  # one for each client, since some patch Paddle
            for name in names:
                job = child.submit(deploy, name, options.folder, options.runtimes)
                if error := job.exception():
                    print(f"{name} cannot be built: {error!r}")
                found[name] = dict.fromkeys(options.runtimes, np.inf) if error else job.result()
                print(f"{name:50}", *[f"{key} {value:.1e}" for key, value in found[name].items()], flush=True)
    if options.reference:
        run_on_reference(options.reference, "exported.predict", options.folder)
        for name, distances in found.items():
            distances["paddle"] = on_real_paddle(name, options.folder)
            print(f"{name:50} paddle {distances['paddle']:.1e}")
    failed = [name for name, distances in found.items() if not max(distances.values()) <= TOLERANCE]
    print(f"{len(found) - len(failed)} of {len(found)} models are within {TOLERANCE} on every runtime", *failed)
    return int(bool(failed) or not found)


if __name__ == "__main__":
    sys.exit(main())
