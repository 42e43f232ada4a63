import multiprocessing
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest

import paddle
from paddle import io


class Made(io.Dataset):
    def __init__(self, make, length=5):
        self.make, self.length = make, length

    def __len__(self):
        return self.length

    def __getitem__(self, at):
        return self.make(at)


class Counting(io.IterableDataset):
    def __iter__(self):
        info = io.get_worker_info()
        return iter(range(7) if info is None else range(info.id, 7, info.num_workers))


def listed(loader):
    return [batch.tolist() for batch in loader]


@pytest.mark.parametrize("workers", [0, 2])
def test_fields_are_collated_in_order(workers):
    dataset = Made(lambda at: (np.full(2, at, "float32"), at / 2, f"n{at}", {"t": paddle.full([1], at, "int32")}))
    loader = io.DataLoader(dataset, batch_size=2, num_workers=workers)
    batches = list(loader)
    rows, halves, names, nested = batches[1]
    assert (len(loader), len(iter(loader)), len(batches)) == (3, 3, 3)
    assert (rows.tolist(), rows.dtype) == ([[2, 2], [3, 3]], paddle.float32)
    assert (halves.tolist(), halves.dtype) == ([1, 1.5], paddle.float64)
    assert (names, nested["t"].tolist()) == (["n2", "n3"], [[2], [3]])
    assert (rows + nested["t"].astype("float32")).tolist() == [[4, 4], [6, 6]]


@pytest.mark.parametrize("workers", [0, 1])
def test_a_dataset_may_reuse_its_array(workers):
    buffer = np.zeros(1 << 17)
    dataset = Made(lambda at: buffer.fill(at) or buffer)
    batches = list(io.DataLoader(dataset, batch_size=None, num_workers=workers))
    assert [(float(batch.min()), float(batch.max())) for batch in batches] == [(at, at) for at in range(5)]


def test_options():
    numbers = Made(np.int64)
    assert listed(io.DataLoader(numbers, batch_size=2, drop_last=True)()) == [[0, 1], [2, 3]]
    assert listed(io.DataLoader(numbers, batch_sampler=[[4], [0, 2]])) == [[4], [0, 2]]
    assert listed(io.DataLoader(numbers, batch_size=5, collate_fn=lambda batch: -np.array(batch))) == [
        [0, -1, -2, -3, -4]
    ]
    np.random.seed(0)
    assert listed(io.DataLoader(numbers, batch_size=5, shuffle=True)) == [[2, 0, 1, 3, 4]]
    assert list(paddle.batch(lambda: range(5), 2, drop_last=True)()) == [[0, 1], [2, 3]]


@pytest.mark.parametrize("persistent", [False, True])
def test_streams_are_shared_by_workers_each_epoch(persistent):
    assert listed(io.DataLoader(Counting(), batch_size=3)) == [[0, 1, 2], [3, 4, 5], [6]]
    loader = io.DataLoader(Counting(), batch_size=3, num_workers=2, persistent_workers=persistent)
    assert listed(loader) == listed(loader) == [[0, 2, 4], [1, 3, 5], [6]]
    assert len(multiprocessing.active_children()) == 2 * persistent
    del loader
    assert not multiprocessing.active_children()


def test_workers_are_initialised_and_draw_their_own_numbers():
    dataset = Made(lambda at: np.array([np.random.rand(), float(paddle.rand([])), float(os.environ["WHO"])]), 2)
    loader = io.DataLoader(dataset, num_workers=2, worker_init_fn=lambda rank: os.environ.update(WHO=str(rank)))
    (first,), (second,) = listed(loader)
    assert all(np.not_equal(first, second))
    assert [first[2], second[2]] == [0, 1]


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda at: {}["label"], KeyError, "label"),
        (lambda at: os.kill(os.getpid(), signal.SIGKILL), RuntimeError, "exit code -9"),
        (lambda at: time.sleep(60), RuntimeError, "timeout"),
        (lambda at: None, TypeError, "NoneType"),
        (lambda at: np.ones(at), ValueError, "cannot be stacked"),
    ],
)
def test_a_failing_worker_raises_and_all_stop(make, error, cause):
    with pytest.raises(error, match=cause):
        list(io.DataLoader(Made(make), batch_size=2, num_workers=2, timeout=0.2 if cause == "timeout" else 0))
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_program_leaves_no_worker(how):
    script = (
        "import paddle, signal, time\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job inherits it ignored
        "for _ in paddle.io.DataLoader(list(range(99)), num_workers=2):\n"
        "    print(flush=True); time.sleep(60)"
    )
    child = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    child.stdout.readline()
    child.send_signal(how)
    assert child.communicate(timeout=30)[0] == b""  # the pipe closes only once the workers are gone too


@pytest.mark.parametrize(
    ("dataset", "options", "error"),
    [
        (Counting(), {"shuffle": True}, ValueError),
        (range(3), {"batch_size": 0}, AssertionError),
        (range(3), {"batch_size": 2, "batch_sampler": [[0]]}, AssertionError),
        (range(3), {"num_workers": -1}, AssertionError),
    ],
)
def test_bad_options(dataset, options, error):
    with pytest.raises(error):
        io.DataLoader(dataset, **options)
