"""How a loader's workers start and stop."""

import gc
import multiprocessing
import os
import signal
import sys
import time

import numpy as np
import pytest
from paddle.io.dataloader import serving, worker

from harness.scripts import run_source
from paddle import io

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the datasets reach the workers by a fork")


class Calls(io.Dataset):
    def __init__(self, function):
        self.function = function

    def __len__(self):
        return 64

    def __getitem__(self, at):
        self.function(at)
        return np.int64(at)


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists() and time.monotonic() < deadline:
        time.sleep(0.01)


def test_a_worker_finishes_its_sample_and_begins_no_other(tmp_path):
    def cache(at):
        with open(tmp_path / f"{at}.txt", "w") as file:
            time.sleep(2 * (at >= 4))
            file.write("whole")

    batches = iter(io.DataLoader(Calls(cache), batch_size=4, num_workers=1))
    next(batches)
    wait_for(tmp_path / "4.txt")
    del batches
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {f"{at}.txt": "whole" for at in range(5)}
    assert not multiprocessing.active_children()


def test_a_stream_is_closed_when_its_loader_is_left(tmp_path):
    class Stream(io.IterableDataset):
        def __iter__(self):
            try:
                while True:
                    yield np.int64(1)
            finally:
                (tmp_path / "closed").touch()

    next(iter(io.DataLoader(Stream(), num_workers=1)))
    assert (tmp_path / "closed").exists()


@pytest.mark.parametrize("frozen", [False, True])
def test_a_stuck_worker_is_interrupted_and_a_frozen_one_killed(tmp_path, monkeypatch, frozen):
    for module in (serving, worker):
        monkeypatch.setattr(module, "FINISHING_SECONDS", 0.2)

    def stick(at):
        if at:
            with open(tmp_path / "log", "w") as file:
                file.write("so far")
                wait_for(tmp_path / "go")
                os.kill(os.getpid(), signal.SIGSTOP) if frozen else time.sleep(600)

    batches = iter(io.DataLoader(Calls(stick), num_workers=1))
    next(batches)
    wait_for(tmp_path / "log")
    (tmp_path / "go").touch()
    time.sleep(0.3)
    del batches
    assert not multiprocessing.active_children()
    assert (tmp_path / "log").read_text() == ("" if frozen else "so far")


def test_a_task_too_large_for_a_frozen_worker_times_out(monkeypatch):
    monkeypatch.setattr(worker, "FINISHING_SECONDS", 0)
    dataset = Calls(lambda at: os.kill(os.getpid(), signal.SIGSTOP))
    with pytest.raises(RuntimeError, match="timeout"):
        list(io.DataLoader(dataset, batch_sampler=[[0] * 2_000_000] * 9, num_workers=1, prefetch_factor=9, timeout=0.5))
    assert not multiprocessing.active_children()


def test_passes_leave_no_descriptor_open():
    gc.collect()
    before = len(os.listdir("/proc/self/fd"))
    for _ in range(3):
        assert len(list(io.DataLoader(range(4), num_workers=2))) == 4
        next(iter(io.DataLoader(range(40), num_workers=2)))
        with pytest.raises(ZeroDivisionError):
            list(io.DataLoader(Calls(lambda at: 1 / 0), num_workers=2))
    assert len(os.listdir("/proc/self/fd")) == before


@pytest.mark.parametrize("persistent", [False, True])
def test_workers_output_reaches_a_pipe(persistent):
    source = f"""
        import paddle
        def collate(samples):
            print("seen", end=" ")
            return samples
        loader = paddle.io.DataLoader(range(3), collate_fn=collate, num_workers=2, persistent_workers={persistent})
        list(loader)
    """
    assert run_source(source, PYTHONUNBUFFERED="") == "seen seen seen"


def test_threads_that_multiply_go_on_while_workers_start():
    source = """
        import faulthandler, threading
        import numpy as np, paddle
        faulthandler.dump_traceback_later(200, exit=True)
        array, stop = np.random.rand(200, 200), threading.Event()
        x = paddle.to_tensor(array)
        def repeat(work):
            while not stop.is_set():
                work()
        works = [lambda: x @ x, lambda: paddle.linalg.inv(x), lambda: array @ array]
        threads = [threading.Thread(target=repeat, args=[work]) for work in works]
        for thread in threads:
            thread.start()
        counts = [len(list(paddle.io.DataLoader(range(2), num_workers=2))) for _ in range(6)]
        stop.set()
        for thread in threads:
            thread.join()
        print(sum(counts))
    """
    assert run_source(source, OMP_NUM_THREADS="2", OPENBLAS_NUM_THREADS="2") == "12"
