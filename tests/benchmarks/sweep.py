"""Time every op of the case tables at about a million elements, and print real Paddle's time over ours."""

import argparse
import ast
import json
import math
import multiprocessing
import os
import re
import resource
import signal
import statistics
import sys
import tempfile
import time
import timeit
from contextlib import suppress
from pathlib import Path

from benchmarks.comparison import output_of, shown

SECONDS_CAP = 1.0
MEMORY_CAP = 4 << 30
SIZES = range(300_000, 20_000_000)
"""Of the largest input or result."""
SIZELESS = 20e-6
BATCH_SECONDS = 2e-4
FLOOR = 0.5


def prepared(line, backward):
    """The last call of `line` with its arguments already computed, and the tensors that the line starts from."""
    from benchmarks.enlarge import Maker
    from harness import cases

    *before, last = map(ast.unparse, ast.parse(line).body)
    if isinstance(call := ast.parse(last).body[0].value, ast.Call):
        last = "partial(" + ", ".join(map(ast.unparse, [call.func, *call.args, *call.keywords])) + ")"
    else:
        last = f"lambda: {last}"
    program = cases.Program("; ".join(["from functools import partial", *before, last]))
    inputs = program.inputs(Maker)
    tensors = [item.tensor() for item in inputs]
    for item, tensor in zip(inputs, tensors):
        tensor.stop_gradient = not (backward and item.varies)
    return program(tensors)[0], tensors


def seconds_of(line, backward, cap):
    """The best time of one line. It raises if the line is refused, or is a scaled one that is not large."""
    import paddle
    from benchmarks.enlarge import WRITTEN
    from harness.cases import flatten

    signal.setitimer(signal.ITIMER_PROF, cap)  # its signal ends the process
    call, inputs = prepared(line, backward)
    # On one thread, processor time is the same figure, and other programs disturb it less.
    clock = time.thread_time if os.environ["OMP_NUM_THREADS"] == "1" else time.perf_counter
    originals = [x.clone() for x in inputs] if re.search(r"\w_\(", line) and not backward else []
    times, seed = [], None
    while len(times) < 8 and sum(times[1:]) < 0.015:
        signal.setitimer(signal.ITIMER_PROF, cap)
        for original, x in zip(originals, inputs):
            paddle.assign(original, x)
        results, began = None, clock()
        results = [leaf for leaf in flatten(call()) if isinstance(leaf, paddle.Tensor)]
        if backward:
            seed = paddle.ones_like(results[0]) if seed is None else seed
            paddle.grad(results[0], [x for x in inputs if not x.stop_gradient], seed, True, allow_unused=True)
        times.append(clock() - began)
        if line not in WRITTEN.values() and max(int(x.size) for x in inputs + results) not in SIZES:
            raise ValueError("not large")
    return min(times)


def seconds_in_batches(line, cap):
    """The best time of a line that is too quick to time alone."""
    signal.setitimer(signal.ITIMER_PROF, cap)
    call, _ = prepared(line, False)
    count = math.ceil(BATCH_SECONDS / min(timeit.repeat(call, number=1, repeat=3)))
    return min(timeit.repeat(call, number=count, repeat=5)) / count


def serve(pipe):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    if "torch" in sys.modules:
        # The backend drops to one thread after a fork. That is needless here, as the parent has started none.
        sys.modules["torch"].set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    while True:
        line, how, cap = pipe.recv()
        try:
            answer = seconds_in_batches(line, cap) if how == "small" else seconds_of(line, how == "backward", cap)
        except Exception as error:
            answer = f"{type(error).__name__}: {error}"[:100]
        signal.setitimer(signal.ITIMER_PROF, 0)
        pipe.send(answer)


class Child:
    """A forked process, replaced whenever a line ends it or makes it hang."""

    process = None

    def time(self, line, how, cap):
        """Seconds, or what went wrong."""
        if self.process is None:
            self.pipe, far_end = multiprocessing.Pipe()
            self.process = multiprocessing.get_context("fork").Process(target=serve, args=[far_end], daemon=True)
            self.process.start()
            far_end.close()
        self.pipe.send((line, how, cap))
        with suppress(EOFError):
            if self.pipe.poll(6 * cap):
                return self.pipe.recv()
        self.end()
        return "ended"

    def end(self):
        if self.process:
            self.process.kill()  # real Paddle catches gentler signals, and may hang on them
        self.process = None


def first_accepted(child, lines, how):
    ended = 0
    for line in lines:
        seconds = child.time(line, how, SECONDS_CAP)
        if isinstance(seconds, float):
            return line, seconds
        if (ended := ended + (seconds == "ended")) == 3:
            break
    return None, None


def work(path):
    """Answer the request in a file: choose a line for each op, or time the lines that it gives."""
    import paddle
    from benchmarks import enlarge

    if not hasattr(paddle, "set_backend"):
        paddle.base.core.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
    else:
        paddle.zeros([1])  # loads the backend once for all children
    request, child = json.loads(Path(path).read_text()), Child()
    if "lines" in request:
        found = {op: child.time(line, request["how"], 5 * SECONDS_CAP) for op, line in request["lines"].items()}
    else:
        found = {
            op: first_accepted(child, lines, request["how"])
            for op, lines in (enlarge.calls_by_op() if request["how"] == "small" else enlarge.large_calls()).items()
            if re.search(request["only"], op)
        }
    child.end()
    print("\n" + json.dumps(found))


def ask(python, threads, backend, **request):
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(request, file)
        file.flush()
        command = ["-c", "import sys, benchmarks.sweep as sweep; sweep.work(sys.argv[1])", file.name]
        return json.loads(output_of(python, command, threads, backend))


def reference_figures(options):
    """For each op, its line and real Paddle's better time, on one thread or on all."""
    if options.saved and options.saved.exists():
        return {op: row for op, row in json.loads(options.saved.read_text()).items() if re.search(options.only, op)}
    rows = ask(options.reference, 1, None, only=options.only, how=options.how)
    if options.threads > 1:
        lines = {op: line for op, (line, _) in rows.items() if line}
        for op, seconds in ask(options.reference, options.threads, None, lines=lines, how=options.how).items():
            rows[op][1] = min(rows[op][1], seconds) if isinstance(seconds, float) else rows[op][1]
    if options.saved:
        options.saved.write_text(json.dumps(rows, indent=0))
    return rows


def report(rows, columns, sizeless_below):
    timed = {op: [column[op] for column in columns.values()] for op, (line, _) in rows.items() if line}
    failed = {op: times for op, times in timed.items() if any(isinstance(one, str) for one in times)}
    sizeless = [op for op, times in timed.items() if op not in failed and max(rows[op][1], *times) < sizeless_below]
    ratios = {op: [rows[op][1] / one for one in timed[op]] for op in timed if op not in [*failed, *sizeless]}
    print(f"{'':32}{'paddle':>12}" + "".join(f"{name:>9}" for name in columns))
    for op in sorted(ratios, key=lambda op: -max(ratios[op])):
        cells = "".join(f"{ratio:8.2f}x" for ratio in ratios[op])
        print(f"{op[-31:]:32}{shown(rows[op][1]):>12}{cells}  {rows[op][0][-110:]}")
    means = "".join(f"{statistics.geometric_mean(column):8.2f}x" for column in zip(*ratios.values()))
    print(f"{f'geometric mean of {len(ratios)}':44}{means}")
    lists = {
        f"Under {FLOOR}x on every backend": [op for op, row in ratios.items() if max(row) < FLOOR],
        "Refused or failed here": [f"{op} {times}" for op, times in failed.items()],
        "Left out, as their cost does not depend on size": sizeless,
        "Not timed, as real Paddle accepts none of their lines at this size": [op for op in rows if op not in timed],
    }
    for title, ops in lists.items():
        print(f"\n{title} ({len(ops)}): {', '.join(ops)}")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sweep", description=__doc__)
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--only", default="", help="a regular expression that op names must match")
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)), help="default: all cores")
    ways = parser.add_mutually_exclusive_group()
    for way, text in [("backward", "together with its gradient"), ("small", "at the size that its table has")]:
        ways.add_argument(f"--{way}", dest="how", action="store_const", const=way, help=f"time each op {text}")
    parser.add_argument("--saved", type=Path, help="real Paddle's figures: read if the file exists, or else written")
    options = parser.parse_args()
    rows = reference_figures(options)
    request = {"lines": {op: line for op, (line, _) in rows.items() if line}, "how": options.how}
    columns = {backend: ask(sys.executable, options.threads, backend, **request) for backend in options.backends}
    report(rows, columns, 0 if options.how == "small" else SIZELESS)


if __name__ == "__main__":
    main()
