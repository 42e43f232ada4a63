"""Time quanters, quantisation-aware steps, calibration and quantised models beside real Paddle."""

import argparse
import json
import os
import re
import sys
import tempfile
from functools import partial

from benchmarks.comparison import output_of, report
from benchmarks.traced import draws
from benchmarks.worker import best_time

SIZES = {"small": (16, (32, 1, 8, 8)), "large": (48, (8, 3, 56, 56))}
"""The width of the network, and the shape of its input."""


def quantised(paddle, size, how):
    """The method, a CNN with its quanters on the convolutions and the linear map, and an input."""
    import paddle.quantization.observers
    import paddle.quantization.quanters

    nn, Q, (width, shape) = paddle.nn, paddle.quantization, SIZES[size]
    stem = [nn.Conv2D(shape[1], width, 3, padding=1), nn.BatchNorm2D(width), nn.ReLU()]
    head = [nn.AdaptiveAvgPool2D(4), nn.Flatten(), nn.Linear(width * 32, 10)]
    model = nn.Sequential(*stem, nn.Conv2D(width, width * 2, 3, padding=1), nn.ReLU(), *head)
    model.train() if how == "QAT" else model.eval()
    quanter = Q.quanters.FakeQuanterWithAbsMaxObserver() if how == "QAT" else Q.observers.AbsmaxObserver()
    config = Q.QuantConfig(None, None)
    config.add_type_config([nn.Conv2D, nn.Linear], quanter, quanter)
    method, x = getattr(Q, how)(config), paddle.to_tensor(*draws(shape))
    model = method.quantize(model)
    model(x)
    return method, model, x


def quanter(size, paddle):
    layer = quantised(paddle, "small", "QAT")[1][0].activation_quanter
    return partial(layer, paddle.to_tensor(*draws((1000,) if size == "small" else (4_000_000,))))


def step(size, paddle, traced=False):
    _, model, x = quantised(paddle, size, "QAT")
    model = paddle.jit.to_static(model, full_graph=True) if traced else model
    optimizer = paddle.optimizer.Adam(1e-4, parameters=model.parameters())

    def run():
        model(x).square().mean().backward()
        optimizer.step()
        optimizer.clear_grad()

    return run


def calibration(size, paddle):
    _, model, x = quantised(paddle, size, "PTQ")
    return paddle.no_grad()(lambda: model(x))


def converted(size, paddle):
    method, model, x = quantised(paddle, size, "PTQ")
    model = method.convert(model)
    return paddle.no_grad()(lambda: model(x))


def predictor(size, paddle):
    """Paddle's own predictor fails on every quantised model, so it runs the Layer."""
    if not hasattr(paddle, "set_backend"):
        return converted(size, paddle)
    method, model, x = quantised(paddle, size, "PTQ")
    with tempfile.TemporaryDirectory() as folder:
        paddle.jit.save(method.convert(model), f"{folder}/model", [paddle.static.InputSpec(x.shape)])
        config = paddle.inference.Config(f"{folder}/model.json", f"{folder}/model.pdiparams")
        config.set_cpu_math_library_num_threads(int(os.environ["OMP_NUM_THREADS"]))
        return partial(paddle.inference.create_predictor(config).run, [x])


KINDS = {
    "quanter": quanter,
    "QAT step": step,
    "QAT step under to_static": partial(step, traced=True),
    "calibration": calibration,
    "converted model": converted,
    "predictor": predictor,
}
WORKLOADS = {f"{name}, {size}": partial(kind, size) for name, kind in KINDS.items() for size in SIZES}


def work(pattern):
    import paddle

    if not hasattr(paddle, "set_backend"):
        paddle.base.core.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    chosen = filter(partial(re.search, pattern), WORKLOADS)
    print(json.dumps({name: best_time(WORKLOADS[name](paddle), 0.1) for name in chosen}))


def main():
    parser = argparse.ArgumentParser(prog="nox -s bench_quantized --", description=__doc__)
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all cores")
    parser.add_argument("--work", action="store_true", help="time the workloads in this process")
    options = parser.parse_args()
    if options.work:
        return work(options.only)
    if not options.reference:
        parser.error("--reference is required")

    def measure(python, threads, backend=None):
        arguments = ["-m", "benchmarks.quantized", "--work", "--only", options.only]
        return json.loads(output_of(python, arguments, threads, backend))

    theirs = [measure(options.reference, threads) for threads in {1, options.threads}]
    best = {name: min(times[name] for times in theirs) for name in theirs[0]}
    ours = {backend: measure(sys.executable, options.threads, backend) for backend in options.backends}
    report("quantisation", {"paddle": best} | ours)


if __name__ == "__main__":
    main()
