"""Time one group of workloads in this process: `python -m benchmarks.worker GROUP PATTERN [--plain-torch]`."""

import io
import json
import os
import re
import resource
import sys
import timeit
from functools import partial

import numpy as np

from benchmarks import models, operations


def best_time(call, seconds):
    """The best of at least five rounds, after a warm-up."""
    timer = timeit.Timer(call)
    once = min(timer.repeat(2, 1))
    calls = max(1, int(seconds / 25 / once))
    return min(timer.repeat(max(5, min(25, int(seconds / once))), calls)) / calls


def statements(paddle, lines, *size):
    scope = operations.scope(paddle, *size)
    return {line: partial(eval, f"lambda: {line}", scope) for line in lines}


def layer_step(paddle, source, shape):
    layer = eval(source, operations.scope(paddle, 1, 1))
    x = paddle.randn(shape)
    x.stop_gradient = False

    def forward():
        result = layer(x)
        return result[0] if isinstance(result, tuple) else result

    seed = paddle.randn(forward().shape)
    return lambda: forward().backward(seed)


def data_work(paddle):
    def epoch(workers):
        samples = [(image, 1) for image in np.zeros((2048, 3, 32, 32), "float32")]
        methods = {"__len__": lambda self: len(samples), "__getitem__": lambda self, at: samples[at]}
        dataset = type("Images", (paddle.io.Dataset,), methods)()
        loader = paddle.io.DataLoader(dataset, batch_size=32, shuffle=True, num_workers=workers)
        return lambda: sum(1 for _ in loader)

    def checkpoint(load):
        state = models.resnet(models.PaddleKit(paddle), (2, 2, 2, 2)).state_dict()
        paddle.save(state, saved := io.BytesIO())
        if load:
            return lambda: paddle.load(io.BytesIO(saved.getvalue()))
        return lambda: paddle.save(state, io.BytesIO())

    return {
        "DataLoader": partial(epoch, 0),
        "DataLoader, 2 workers": partial(epoch, 2),
        "save ResNet-18": partial(checkpoint, False),
        "load ResNet-18": partial(checkpoint, True),
    }


def model_work(table, training):
    return lambda kit: {name: partial(models.step, kit, *row, training) for name, row in table.items()}


# For each group: its workloads, each as a function that prepares it, and the seconds to spend on one.
OF_PADDLE = {
    "small": (lambda paddle: statements(paddle, operations.OPS + operations.VIEWS, 8, 8), 0.05),
    "large": (lambda paddle: statements(paddle, operations.OPS, 3000, 1000), 0.15),
    "layers": (lambda p: {line: partial(layer_step, p, line, shape) for line, shape in operations.LAYERS.items()}, 0.2),
    "data": (data_work, 0.3),
}
OF_KITS = {
    "training": (model_work(models.MODELS, True), 0.7),
    "inference": (model_work(models.MODELS, False), 0.4),
    "memory": (model_work(models.FOR_MEMORY, True), None),
}


def measure(call, seconds):
    if seconds:
        return best_time(call, seconds)
    call(), call()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def main(group, pattern, plain_torch=None):
    if plain_torch:
        import torch

        subject = models.TorchKit(torch)
    else:
        import paddle

        if not hasattr(paddle, "set_backend"):
            paddle.base.core.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
        subject = models.PaddleKit(paddle) if group in OF_KITS else paddle
    workloads, seconds = (OF_PADDLE | OF_KITS)[group]
    chosen = {name: prepare for name, prepare in workloads(subject).items() if re.search(pattern, name)}
    print(json.dumps({name: measure(prepare(), seconds) for name, prepare in chosen.items()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
