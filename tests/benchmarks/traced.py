"""Time training steps made of many small ops in each mode, and print real Paddle's best mode over our traced ones."""

import argparse
import json
import os
import re
import sys
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.comparison import output_of, report
from benchmarks.worker import best_time

MODES = ["eager", "to_static", "static"]


def draws(*shapes):
    return [np.random.default_rng(at).uniform(-1, 1, shape).astype("float32") for at, shape in enumerate(shapes)]


def mlp(paddle, *widths):
    layers = [[paddle.nn.Linear(*pair), paddle.nn.Tanh()] for pair in pairwise(widths)]
    return paddle.nn.Sequential(*[layer for pair in layers for layer in pair][:-1])


def derivative(paddle, y, x):
    if paddle.in_dynamic_mode():
        return paddle.grad(y, x, create_graph=True)[0]
    return paddle.static.gradients(y, x)[0]


def poisson(points, paddle):
    """The residual of Poisson's equation in two dimensions, for an MLP with three hidden layers of 32."""
    net = mlp(paddle, 2, 32, 32, 32, 1)

    def loss(x, y, source):
        u = net(paddle.concat([x, y], 1))
        u_xx = derivative(paddle, derivative(paddle, u, x), x)
        u_yy = derivative(paddle, derivative(paddle, u, y), y)
        residual = u_xx + u_yy - source
        return (residual * residual).mean()

    return net, loss, draws(*[(points, 1)] * 3), 2


def burgers(points, paddle):
    """The residual of Burgers' equation, for an MLP with six hidden layers of 20."""
    net = mlp(paddle, 2, *[20] * 6, 1)

    def loss(x, t):
        u = net(paddle.concat([x, t], 1))
        u_x = derivative(paddle, u, x)
        residual = derivative(paddle, u, t) + u * u_x - 0.01 * derivative(paddle, u_x, x)
        return (residual * residual).mean()

    return net, loss, draws(*[(points, 1)] * 2), 2


def recurrence(paddle):
    """A gated cell of width 32, written by hand, over 50 steps of a batch of 16."""
    cell = paddle.nn.LayerList([paddle.nn.Linear(size, 32) for size in (8, 32, 8, 32)])

    def loss(x, h, target):
        for step in range(50):
            row = x[:, step]
            gate = paddle.nn.functional.sigmoid(cell[0](row) + cell[1](h))
            h = gate * h + (1 - gate) * paddle.tanh(cell[2](row) + cell[3](h))
        return ((h - target) ** 2).mean()

    return cell, loss, draws((16, 50, 8), (16, 32), (16, 32)), 0


def integration(paddle):
    """50 midpoint steps along a field that is an MLP, from 20 starting points."""
    field = mlp(paddle, 2, 32, 2)

    def loss(y, target):
        for _ in range(50):
            y = y + 0.02 * field(y + 0.01 * field(y))
        return ((y - target) ** 2).mean()

    return field, loss, draws((20, 2), (20, 2)), 0


# Each gives a Layer, its loss, the inputs, and how many of those are differentiated.
WORKLOADS = {
    **{f"Poisson, {points} points": partial(poisson, points) for points in (1, 100, 2000)},
    **{f"Burgers, {points} points": partial(burgers, points) for points in (1, 100, 2000)},
    "recurrent cell, 50 steps": recurrence,
    "integrator, 50 steps": integration,
}


def dynamic_step(paddle, workload, traced):
    net, loss, arrays, varying = workload(paddle)
    inputs = [paddle.to_tensor(array, stop_gradient=at >= varying) for at, array in enumerate(arrays)]
    loss = paddle.jit.to_static(loss, full_graph=True) if traced else loss
    optimizer = paddle.optimizer.Adam(1e-4, parameters=net.parameters())

    def step():
        value = loss(*inputs)
        value.backward()
        optimizer.step()
        optimizer.clear_grad()
        return float(value)

    return step


def static_step(paddle, workload):
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        _, loss, arrays, varying = workload(paddle)
        feed = {f"input{at}": array for at, array in enumerate(arrays)}
        inputs = [paddle.static.data(name, array.shape) for name, array in feed.items()]
        for x in inputs[:varying]:
            x.stop_gradient = False
        value = loss(*inputs)
        paddle.optimizer.Adam(1e-4).minimize(value)
    executor = paddle.static.Executor()
    executor.run(startup)
    return lambda: float(executor.run(main, feed, [value])[0])


def work(mode, pattern):
    """Print the seconds of each step."""
    import paddle

    if not hasattr(paddle, "set_backend"):
        paddle.base.core.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    if mode == "static":
        paddle.enable_static()
    prepare = static_step if mode == "static" else partial(dynamic_step, traced=mode == "to_static")
    chosen = filter(partial(re.search, pattern), WORKLOADS)
    print(json.dumps({name: best_time(prepare(paddle, WORKLOADS[name]), 0.2) for name in chosen}))


def main():
    parser = argparse.ArgumentParser(prog="nox -s bench_traced --", description=__doc__)
    parser.add_argument("--reference", help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all cores")
    parser.add_argument("--avx2", action="store_true", help="keep every contender's libraries from using AVX-512")
    parser.add_argument("--work", choices=MODES, help="time one mode in this process")
    options = parser.parse_args()
    if options.work:
        return work(options.work, options.only)
    if not options.reference:
        parser.error("--reference is required")

    def measure(mode, python, threads, backend=None):
        arguments = ["-m", "benchmarks.traced", "--work", mode, "--only", options.only]
        return json.loads(output_of(python, arguments, threads, backend, options.avx2))

    theirs = [(mode, measure(mode, options.reference, threads)) for mode in MODES for threads in {1, options.threads}]
    best = {}
    for name in theirs[0][1]:
        best[name], mode = min((times[name], mode) for mode, times in theirs)
        print(f"{name}: Paddle's best mode is {mode}")
    for backend in options.backends:
        ours = {mode: measure(mode, sys.executable, options.threads, backend) for mode in MODES}
        report(backend, {"paddle": best} | ours, options.avx2)


if __name__ == "__main__":
    main()
