"""Two one-thread ranks beside one, on the same global batch: `python -m benchmarks.scaling`."""

import argparse
import multiprocessing
import os
import statistics
import time

import paddle.distributed as dist

import paddle
from paddle import nn

BATCH = 64
TARGET = 1.6


def convolutions():
    """Few weights, each used many times: compute-bound."""
    blocks = [layer for width in (3, 64, 64, 64) for layer in (nn.Conv2D(width, 64, 3, padding=1), nn.ReLU())]
    return nn.Sequential(*blocks, nn.AdaptiveAvgPool2D(1), nn.Flatten(), nn.Linear(64, 10))


def train(steps, report):
    dist.init_parallel_env()
    model, share = paddle.DataParallel(convolutions()), BATCH // dist.get_world_size()
    optimizer = paddle.optimizer.Momentum(0.01, parameters=model.parameters())
    images, labels, times = paddle.randn([share, 3, 32, 32]), paddle.randint(0, 10, [share]), []
    for _ in range(2 + steps):
        start = time.perf_counter()
        nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
        optimizer.clear_grad()
        times.append(time.perf_counter() - start)
    if dist.get_rank() == 0:
        report.put(statistics.median(times[2:]))


def step_time(ranks, steps):
    report = multiprocessing.get_context("spawn").SimpleQueue()
    dist.spawn(train, (steps, report), nprocs=ranks)
    return report.get()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=15)
    parser.add_argument("backends", nargs="*", default=["numpy", "torch"])
    options = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    print(f"| Backend | Median step, 1 rank | 2 ranks | Speed-up (target {TARGET}x) |\n|---|---|---|---|")
    for backend in options.backends:
        with paddle.use_backend(backend):
            one, two = step_time(1, options.steps), step_time(2, options.steps)
        print(f"| {backend} | {one * 1e3:.0f} ms | {two * 1e3:.0f} ms | {one / two:.2f}x |", flush=True)


if __name__ == "__main__":
    main()
