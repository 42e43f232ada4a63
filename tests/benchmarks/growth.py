"""How time and memory grow with ten times the work: larger tensors, and longer graphs."""

import argparse
import ctypes
import gc
import json
import multiprocessing
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import operations
from benchmarks.comparison import output_of

ROWS, WIDTH, OPS = 1000, 1000, 10_000
COPY = "x.clone()"
"""The yardstick for tensors: the larger ones leave the cache, which slows even a copy."""
MOST_FOR_CACHE = 45
SLACK = 2
NOISE = 2 << 20
"""Bytes that the allocator may hide or add."""


def leaf(paddle, *shape):
    return paddle.ones(shape).requires_grad_()


def chained(x, weight, count):
    for _ in range(count // 2):
        x = (x * weight).tanh()
    return x.sum()


def eager_chain(paddle, count):
    chained(leaf(paddle, 8), leaf(paddle, 8), count).backward()


def second_order(paddle, count):
    x = leaf(paddle, 8)
    paddle.grad(chained(x, x, count // 4), x, create_graph=True)[0].sum().backward()


def writes_beside_views(paddle, count):
    x, weight = leaf(paddle, 4, 8).clone(), leaf(paddle, 8)
    rows = [x[row] for row in range(4)]
    for step in range(count // 8):
        x[step % 4].multiply_(weight)
    rows[0].sum().backward()


def split_and_joined(paddle, count):
    paddle.stack([row.tanh() for row in leaf(paddle, count, 8).unbind()]).sum().backward()


def indexed_rows(paddle, count):
    x = leaf(paddle, count // 2, 64)
    paddle.add_n([x[row].tanh() for row in range(count // 2)]).sum().backward()


def gathered_rows(paddle, count):
    x, index = leaf(paddle, count // 2, 64), paddle.arange(count // 2).reshape([-1, 1])
    paddle.add_n([paddle.gather(x, row).tanh() for row in index]).sum().backward()


def assigned_rows(paddle, count):
    x, weight, index = paddle.zeros([count // 2, 64]), leaf(paddle, 64), paddle.arange(count // 2)
    for row in range(1, count // 2, 2):
        x[row] = x[row - 1] + weight
        x[index[row + 1 : row + 2]] = weight
    x.sum().backward()


def many_parameters(paddle, count):
    parameters = [paddle.create_parameter([8], "float32") for _ in range(count // 4)]
    paddle.add_n(parameters).sum().backward()
    paddle.optimizer.Adam(parameters=parameters).step()


def static_chain(paddle, count, train=False):
    paddle.enable_static()
    with paddle.static.program_guard(main := paddle.static.Program(), startup := paddle.static.Program()):
        loss = chained(paddle.static.data("x", [-1, 8]), paddle.create_parameter([8], "float32"), count)
        if train:
            paddle.optimizer.SGD().minimize(loss)
    executor = paddle.static.Executor()
    executor.run(startup)
    executor.run(main, {"x": np.ones((2, 8), "float32")}, [loss])
    paddle.disable_static()


def static_training(paddle, count):
    static_chain(paddle, count, train=True)


GRAPHS = [
    eager_chain,
    second_order,
    writes_beside_views,
    split_and_joined,
    indexed_rows,
    gathered_rows,
    assigned_rows,
    many_parameters,
    static_chain,
    static_training,
]


def resident(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def cost(call, repeats):
    """The best time, and the most memory that a call adds."""
    gc.disable()  # as timeit does. Its full passes cost a constant for each object, but a short run meets none.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, times = resident("VmRSS"), []
    for _ in range(repeats):
        began = time.process_time()
        call()
        times.append(time.process_time() - began)
    return min(times), resident("VmHWM") - before


def tensor_costs(lines, scale):
    import paddle

    scope = operations.scope(paddle, ROWS * scale, WIDTH)
    calls = {line: eval(f"lambda: {line}", scope) for line in lines}
    for call in calls.values():
        call()  # imports what it needs
    return {line: cost(call, 3) for line, call in calls.items()}


def graph_costs(build, scale):
    import paddle

    build(paddle, 16)
    return {build.__name__.replace("_", " "): cost(partial(build, paddle, OPS * scale), 2)}


def work(pattern):
    import paddle

    paddle.zeros([1])  # loads the backend once for all children
    lines = [COPY, *[line for line in operations.OPS if re.search(pattern, line)]]
    jobs = [(tensor_costs, lines), *[(graph_costs, build) for build in GRAPHS if re.search(pattern, build.__name__)]]
    found = {1: {}, 10: {}}
    for job in jobs:
        for scale, costs in found.items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
                costs |= child.submit(*job, scale).result()
    print(json.dumps({name: [*found[1][name], *found[10][name]] for name in found[1]}))


def report(backend, rows):
    print(f"\n{backend:40}{'time':>12}{'growth':>9}{'memory':>12}{'growth':>9}")
    steep = []
    for name, (seconds, memory, more_seconds, more_memory) in rows.items():
        times, memories = more_seconds / seconds, max(more_memory, NOISE) / max(memory, NOISE)
        print(f"{name[-39:]:40}{more_seconds * 1e3:9.1f} ms{times:8.1f}x{more_memory / 2**20:8.0f} MiB{memories:8.1f}x")
        expected = (
            sorted([10, rows[COPY][2] / rows[COPY][0], MOST_FOR_CACHE])[1] if name in [COPY, *operations.OPS] else 10
        )
        if times > SLACK * expected or more_memory > SLACK * 10 * (memory + NOISE):
            steep.append(name)
    print(f"Growing faster than the work ({len(steep)}): {'; '.join(steep)}")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth", description=__doc__)
    parser.add_argument("--only", default="", help="a regular expression that workloads must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    options = parser.parse_args()
    print(f"Tensors of {ROWS * WIDTH:,} elements and graphs of {OPS:,} ops, then ten times that; on one thread.")
    command = ["-c", "import sys, benchmarks.growth as growth; growth.work(sys.argv[1])", options.only]
    for backend in options.backends:
        report(backend, json.loads(output_of(sys.executable, command, 1, backend)))


if __name__ == "__main__":
    main()
