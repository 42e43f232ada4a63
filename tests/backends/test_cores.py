"""Thread counts under quotas and on busy cores. Linux's files are stand-ins made here."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import paddle
from harness.scripts import run_source
from paddle_backends import cores
from paddle_backends.blas import factorizing, one_blas_thread
from paddle_backends.numpy import threads

V2 = "0::/pod/box", "30 1 0:26 / {top} rw shared:4 - cgroup2 cgroup2 rw"
V1 = "5:memory:/other\n4:cpu,cpuacct:/pod/box", "31 1 0:27 / {top} rw - cgroup cgroup rw,cpu,cpuacct"
V1_IN_DOCKER = "4:cpu,cpuacct:/docker/f00", "31 1 0:27 /docker/f00 {top} ro - cgroup cgroup rw,cpu,cpuacct"


def fake_proc(folder, layout, files):
    texts = {"self/cgroup": layout[0], "self/mountinfo": layout[1].format(top=folder / "groups")}
    for name, text in (texts | {f"groups/{name}": text for name, text in files.items()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
    return str(folder)


@pytest.mark.parametrize(
    ("layout", "files", "expected"),
    [
        (V2, {"pod/box/cpu.max": "max 100000"}, 8),
        (V2, {"pod/box/cpu.max": "300000 100000"}, 3),
        (V2, {"pod/box/cpu.max": "400000 100000", "pod/cpu.max": "100000 50000"}, 2),
        (V2, {"pod/box/cpu.max": "10000 100000"}, 1),
        (V2, {"pod/box/cpu.max": "6400000 100000"}, 8),
        (("0::/", V2[1]), {"cpu.max": "150000 100000"}, 2),
        (V1, {"pod/box/cpu.cfs_quota_us": "-1", "pod/box/cpu.cfs_period_us": "100000"}, 8),
        (V1, {"pod/box/cpu.cfs_quota_us": "120000", "pod/box/cpu.cfs_period_us": "100000"}, 1),
        (V1_IN_DOCKER, {"cpu.cfs_quota_us": "400000", "cpu.cfs_period_us": "100000"}, 4),
        (V2, {}, 8),
    ],
)
def test_a_quota_bounds_the_cores(tmp_path, monkeypatch, layout, files, expected):
    monkeypatch.setattr(cores, "PROC", fake_proc(tmp_path, layout, files))
    monkeypatch.setattr(cores, "allowed_cores", lambda: set(range(8)))
    assert cores.usable_cores() == expected


@pytest.mark.skipif(paddle.get_backend() != "torch" or len(cores.allowed_cores()) < 2, reason="needs torch, two cores")
@pytest.mark.parametrize(("asked", "expected"), [(None, "1"), ("2", "2")])
def test_torch_keeps_to_a_quota_unless_told_otherwise(tmp_path, asked, expected):
    source = f"""
        import torch
        from paddle_backends import cores
        cores.PROC = {fake_proc(tmp_path, V2, {"cpu.max": "100000 100000"})!r}
        import paddle
        paddle.ones([1])
        print(torch.get_num_threads())
    """
    assert run_source(source, OMP_NUM_THREADS=asked) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="asks for the length of a tick")
@pytest.mark.parametrize(("idle_ticks", "crowded"), [(0, True), (10_000, False)])
def test_the_load_is_read_from_idle_time(tmp_path, monkeypatch, idle_ticks, crowded):
    monkeypatch.setattr(cores, "PROC", str(tmp_path))
    monkeypatch.setattr(cores, "allowed_cores", lambda: {0, 2})
    monkeypatch.setattr(cores, "_latest", cores._latest)
    for step in (0, 1):
        ours, other = 5 + step * idle_ticks, 5 + step * 10_000
        rows = [f"cpu{core} 9 0 9 {idle} 0 0 0 0 0 0" for core, idle in enumerate([ours, other, ours])]
        (tmp_path / "stat").write_text("\n".join([*rows, "ctxt 7"]))
        time.sleep(2 * cores.SAMPLE_SECONDS)
        found = cores.free_threads(2) < 2
    assert found == crowded


@pytest.mark.skipif(sys.platform != "linux" or paddle.get_backend() != "torch", reason="needs torch on Linux")
@pytest.mark.skipif(len(cores.allowed_cores()) < 2, reason="needs two cores")
@pytest.mark.parametrize(("asked", "while_busy"), [("", 1), ("2", 2)])
def test_torch_gives_way_only_while_the_cores_are_busy(asked, while_busy):
    paddle.ones([1])  # loads torch
    if "libgomp" not in Path("/proc/self/maps").read_text():
        pytest.skip("it counts the threads of GNU OpenMP")
    source = """
        import os, time
        os.environ.pop("OMP_WAIT_POLICY", None)
        import torch
        torch.set_num_threads(2)
        from paddle_backends import cores, load_backend
        free = 9
        cores.free_cores, cores.usable_cores = lambda: free, lambda: 9
        b = load_backend("torch")
        torch.ones(1 << 20).exp()
        count = lambda: len(os.listdir("/proc/self/task"))
        def report(goal):
            deadline = time.monotonic() + 30
            while count() != goal and time.monotonic() < deadline:
                time.sleep(0.05)
            time.sleep(1)
            print(count() == goal, b.scope().run(torch.get_num_threads), torch.get_num_threads())
        calm, free = count(), 0.5
        report(calm + len(cores.allowed_cores()))  # the sleeping team
        free = 9
        report(calm)
    """
    assert run_source(source, OMP_NUM_THREADS=asked) == f"True {while_busy} 2\nTrue 2 2"


@pytest.fixture
def three_threads(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    monkeypatch.setattr(cores, "free_cores", lambda: 3)
    cores.thread_count.cache_clear()
    yield
    cores.thread_count.cache_clear()


def test_helpers_share_the_work_and_hand_back_their_errors(three_threads):
    meeting, caller = threading.Barrier(3, timeout=30), threading.current_thread()

    def work(item):
        meeting.wait()
        if threading.current_thread() is not caller:
            raise KeyError("from a helper")

    with pytest.raises(KeyError, match="from a helper"):
        threads.for_each(work, range(3))


@pytest.mark.skipif(paddle.get_backend() != "numpy", reason="our threads serve NumPy")
def test_the_load_changes_no_bit_of_work_that_our_threads_share(three_threads, monkeypatch):
    x, y = np.random.default_rng(0).normal(size=(2, 400, 400)).astype("float32")
    free = paddle.matmul(paddle.to_tensor(x), paddle.to_tensor(y)).numpy()
    np.testing.assert_allclose(free, x.astype(float) @ y, atol=1e-3)
    monkeypatch.setattr(cores, "free_cores", lambda: 0.3)
    assert np.array_equal(paddle.matmul(paddle.to_tensor(x), paddle.to_tensor(y)).numpy(), free)


def blas_threads(*_):
    return {library["num_threads"] for library in threadpool_info() if library.get("threading_layer") == "pthreads"}


@pytest.mark.skipif(not blas_threads(), reason="needs OpenBLAS")
@pytest.mark.parametrize(("free", "expected"), [(2, {2}), (1, {1})])
def test_the_host_gets_its_blas_threads_back(monkeypatch, free, expected):
    import scipy.linalg  # noqa: F401  it has a BLAS of its own

    monkeypatch.setattr("paddle_backends.blas._limits", lambda: (False, 2))
    monkeypatch.setattr("paddle_backends.blas.thread_count", lambda: 2)
    monkeypatch.setattr(cores, "free_cores", lambda: free)
    with threadpool_limits(2, "blas"):
        with one_blas_thread:
            with one_blas_thread:
                pass
            assert blas_threads() == {1}
        assert factorizing(blas_threads)(np.eye(100)) == expected
        with ThreadPoolExecutor(1) as other:
            assert other.submit(factorizing(blas_threads), np.eye(100)).result() == {1}
        assert blas_threads() == {2}


@pytest.mark.skipif(
    paddle.get_backend() != "numpy" or sys.platform != "linux" or not blas_threads(), reason="needs OpenBLAS on Linux"
)
@pytest.mark.parametrize(("has_thread", "expected"), [(False, "20"), (True, "0")])
def test_blas_spins_briefly_unless_another_thread_may_be_in_it(has_thread, expected):
    source = f"""
        import ctypes, subprocess, sys, threading, numpy as np, threadpoolctl
        from paddle_backends.blas import one_blas_thread
        from paddle_backends.numpy.threads import _pool
        _pool.grow(1)
        while sys._current_frames()[_pool.helpers[0].ident].f_code.co_name != "_serve":
            pass
        if {has_thread}:
            threading.Thread(target=threading.Event().wait, daemon=True).start()
        with one_blas_thread:
            pass
        assert (np.ones((300, 300)) @ np.ones((300, 300)) == 300).all()
        assert "OPENBLAS_THREAD_TIMEOUT" not in subprocess.getoutput("env")
        library = ctypes.CDLL(threadpoolctl.threadpool_info()[0]["filepath"])
        print(library.openblas_thread_timeout() if hasattr(library, "blas_thread_init") else "hidden")
    """
    if (printed := run_source(source)) == "hidden":
        pytest.skip("this OpenBLAS, as in NumPy 2.6, hides the functions that restart its threads")
    assert printed == expected
