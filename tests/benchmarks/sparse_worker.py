"""The sparse benchmark in this process: `python -m benchmarks.sparse_worker SECONDS PATTERN`. It prints JSON.

Real Paddle has no CPU kernel for a sparse product. It runs `geometric.send_ue_recv` there, which computes the same.
"""

import json
import re
import resource
import sys
import time
from functools import partial

import numpy as np

import paddle

IS_OURS = hasattr(paddle, "set_backend")


def random(rng, *shape):
    return paddle.to_tensor(rng.standard_normal(shape, "float32"), stop_gradient=False)


def timed_call(forward, leaves, backward):
    def step():
        for leaf in leaves:
            leaf.clear_gradient(False)
        forward().sum().backward()

    for leaf in leaves:
        leaf.stop_gradient = not backward
    return step if backward else forward


def product(side, stored, width, backward):
    rng = np.random.default_rng(0)
    rows, columns = np.sort(rng.integers(0, side, stored)), paddle.to_tensor(rng.integers(0, side, stored))
    values, y = random(rng, stored), random(rng, side, width)
    if not IS_OURS:
        rows = paddle.to_tensor(rows)
        forward = partial(paddle.geometric.send_ue_recv, y, values, columns, rows, "mul", "sum")
        return timed_call(forward, [values, y], backward)
    x = paddle.sparse.sparse_csr_tensor(rows.searchsorted(np.arange(side + 1)), columns, values.detach(), [side, side])
    return timed_call(partial(paddle.sparse.matmul, x, y), [x, y], backward)


def surface(rng, count):
    """Sites on a rough sheet, as a scan gives them: each has about five neighbours."""
    side = int((1.5 * count) ** 0.5) + 1
    y, x = np.divmod(rng.choice(side * side, count, replace=False), side)
    z = (16 + 6 * np.sin(y / 9) + 6 * np.cos(x / 7) + rng.random(count)).astype("int64")
    return np.unique([0 * z, z, y, x], axis=1).astype("int32"), [1, 32, side, side]


def network(make, count, channels, backward):
    """Each call gets a new tensor, so it includes the search for neighbours."""
    rng = np.random.default_rng(0)
    indices, sizes = surface(rng, count)
    indices, values, model = paddle.to_tensor(indices), random(rng, count, channels), make(channels)

    def forward():
        x = paddle.sparse.sparse_coo_tensor(indices, values, [*sizes, channels], stop_gradient=not backward)
        return model(x).values()

    return timed_call(forward, [values, *model.parameters()], backward)


def submanifold(channels):
    return paddle.sparse.nn.SubmConv3D(channels, channels, 3, bias_attr=False, key="shared")


def four_submanifolds(channels):
    return paddle.nn.Sequential(*[submanifold(channels) for _ in range(4)])


def strided(channels):
    return paddle.sparse.nn.Conv3D(channels, channels, 3, 2, 1, bias_attr=False)


def calls():
    for backward, suffix in [(False, ""), (True, ", backward")]:
        for side, stored, width in [(100, 500, 16), (20_000, 200_000, 64), (200_000, 1_000_000, 1)]:
            yield (
                f"matmul {side:,}, {stored:,} nnz, by {width}{suffix}",
                partial(product, side, stored, width, backward),
            )
        for title, make in [("subm", submanifold), ("4 subm", four_submanifolds), ("strided", strided)]:
            for count, channels in [(100, 8), (4_000, 64)]:  # Paddle's time grows with the square of the sites
                name = f"{title} conv, {count:,} sites, {channels} ch{suffix}"
                yield name, partial(network, make, count, channels, backward)


def least_time(call, seconds):
    times = []
    while len(times) < 3 or sum(times[1:]) < seconds:
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def peak_of_a_large_product():
    product(1_000_000, 5_000_000, 16, True)()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


if __name__ == "__main__":
    seconds, pattern = float(sys.argv[1]), sys.argv[2]
    if pattern == "memory":
        print(json.dumps({"1,000,000, 5 million values, by 16, backward": peak_of_a_large_product()}))
    else:
        print(json.dumps({name: least_time(make(), seconds) for name, make in calls() if re.search(pattern, name)}))
