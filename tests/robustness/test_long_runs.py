"""Memory stays flat without the garbage collector, so a step leaves no cycle and grows no table."""

import gc
import sys

import pytest

import paddle
from harness.networks import NETWORKS


def growth(step, steps):
    """The blocks that Python holds after `steps`, beyond those after 1,000 (caches fill). Each array has one.

    A collection also empties Python's free lists, which would count as growth; what it finds is counted instead.
    """
    gc.disable()
    try:
        for count in range(steps):
            if count == 1000:
                gc.collect()
                before = sys.getallocatedblocks()
            step(count)
        in_cycles = gc.collect()
        return in_cycles + sys.getallocatedblocks() - before
    finally:
        gc.enable()


def test_ten_thousand_steps():
    model = paddle.nn.Sequential(paddle.nn.Linear(4, 8), paddle.nn.ReLU(), paddle.nn.Dropout(), paddle.nn.Linear(8, 3))
    schedule = paddle.optimizer.lr.ExponentialDecay(0.01, 0.999)
    optimizer = paddle.optimizer.AdamW(schedule, parameters=model.parameters())
    data, labels = paddle.randn([64, 4]), paddle.randint(0, 3, [64])

    def step(count):
        rows = slice(count % 60, count % 60 + 4)
        loss = paddle.nn.functional.cross_entropy(model(data[rows]), labels[rows]) * (1 + 1 / (count + 1))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()

    # A leak of one block a step would give 9,000.
    assert growth(step, 10_000) < 2_000


@pytest.mark.skipif(paddle.get_backend() == "strict", reason="too slow")
@pytest.mark.parametrize("name", ["ResNet", "LSTM", "Transformer"])
def test_a_step_leaves_nothing_to_collect(name):
    build, shape, optimizer_name, settings = NETWORKS[name]
    model = build()
    x = paddle.randint(0, 11, [2, *shape]) if hasattr(model, "embed") else paddle.randn([2, *shape])
    optimizer = getattr(paddle.optimizer, optimizer_name)(parameters=model.parameters(), **settings)

    def step():
        model(x)  # a graph that is dropped unused
        model(x).square().mean().backward()
        optimizer.step()
        optimizer.clear_grad()

    step()
    gc.collect()
    gc.disable()
    try:
        step()
        assert gc.collect() == 0
    finally:
        gc.enable()
