"""Default threads against one thread, on idle cores and beside busy loops. Run it on an otherwise quiet machine."""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_WAIT_POLICY", "GOMP_SPINCOUNT")
ROUND_SECONDS = 0.3


def workloads():
    import paddle
    from paddle import nn

    def training(model, *shape):
        x, optimizer = paddle.randn(shape), paddle.optimizer.Adam(parameters=model.parameters())

        def step():
            out = model(x)
            (out[0] if isinstance(out, tuple) else out).mean().backward()
            optimizer.step()
            optimizer.clear_grad()

        return step

    small, large, wide, row = map(paddle.randn, ([160, 160], [1000, 1000], [600, 2400], [1, 600]))
    convolutions = nn.Conv2D(3, 32, 3), nn.BatchNorm2D(32), nn.ReLU(), nn.MaxPool2D(2), nn.Conv2D(32, 64, 3)
    return {
        "MLP": training(nn.Sequential(nn.Linear(256, 256), nn.ReLU(), nn.Linear(256, 256)), 64, 256),
        "CNN": training(nn.Sequential(*convolutions), 16, 3, 32, 32),
        "Transformer": training(nn.TransformerEncoderLayer(128, 4, 256), 8, 32, 128),
        "LSTM": training(nn.LSTM(64, 128), 32, 20, 64),
        "matmul 160": lambda: small @ small,
        "matmul 1000": lambda: large @ large,
        "row x matrix": lambda: row @ wide,
        "exp": large.exp,
        "tiny add": lambda: row + row,
        "svd 160": lambda: paddle.linalg.svd(small),
    }


def serve():
    """Run each workload that is named on the input for one round, and print its mean time: the best hides waits."""
    known = workloads()
    print(json.dumps(list(known)), flush=True)
    for line in sys.stdin:
        work = known[line.strip()]
        work()
        calls, began = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - began) < ROUND_SECONDS:
            work()
            calls += 1
        print(elapsed / calls, flush=True)


def contender(backend, **settings):
    """It imports the backend's library first, as a host program may, so no setting of ours comes in time."""
    inherited = {name: value for name, value in os.environ.items() if name not in THREAD_SETTINGS}
    command = [sys.executable, "-c", f"import {backend}; from benchmarks.contention import serve; serve()"]
    environment = inherited | settings | {"PADDLE_BACKEND": backend}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def one_round(process, name):
    print(name, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def compared(default, single, name, rounds, settle):
    pairs = []
    for _ in range(rounds):
        time.sleep(settle)  # to the default, the other contender was a busy core
        pairs.append((one_round(default, name), one_round(single, name)))
    return f"{name} {median(ours / one for ours, one in pairs):.2f} ({median(ours for ours, _ in pairs) * 1e3:.2f})"


@contextmanager
def busy_loops(count):
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def main():
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backends", nargs="+", default=["numpy", "torch"])
    parser.add_argument("--loops", nargs="+", type=int, default=[0, cores // 2, cores, 2 * cores])
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print("The default's time over that of one thread, and the default's in ms: medians of alternating rounds")
    for backend in options.backends:
        with contender(backend) as default, contender(backend, OMP_NUM_THREADS="1") as single:
            names, _ = [json.loads(process.stdout.readline()) for process in (default, single)]
            for count in options.loops:
                with busy_loops(count):
                    cells = [compared(default, single, name, options.rounds, 0 if count else 1) for name in names]
                print(f"{backend}, {count} busy loops:", "; ".join(cells), flush=True)


if __name__ == "__main__":
    main()
