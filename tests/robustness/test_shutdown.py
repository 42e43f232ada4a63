"""Computing, saving and loading while Python shuts down."""

import sys

import numpy as np
import pytest

import paddle
from harness.scripts import run_source

# Each namespace, SciPy, the backend and our threads may all be needed here for the first time.
WORK = """
def work():
    x = paddle.full([600, 600], 0.5)
    layer = paddle.nn.Conv2D(1, 1, 1, weight_attr=paddle.nn.initializer.Constant(2.0))
    results = {
        "product": (x @ x + x).mean(),
        "layer": layer(x[None, None]).max(),
        "scipy": paddle.lgamma(x[0, 0] + 2.5).exp(),
        "solved": paddle.linalg.triangular_solve(paddle.eye(40) * 2, paddle.ones([40, 1])).sum(),
        "drawn": paddle.rand([1 << 20]).mean().scale(10).round(),
        "batches": sum(paddle.io.DataLoader(range(4)), start=paddle.zeros([1], "int64"))[0],
    }
    paddle.save(results, "now")
    paddle.async_save(paddle.load("now"), "later")
"""
EXPECTED = {"product": 150.5, "layer": 1, "scipy": 2, "solved": 20, "drawn": 5, "batches": 6}
MOMENTS = {
    "atexit": "import atexit; atexit.register(work)",
    "__del__": "keeper = type('Keeper', (), {'__del__': lambda self: work()})()",
    "late thread": "import threading as t; t.Thread(target=lambda: (t.main_thread().join(), work())).start()",
}


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("moment", MOMENTS)
def test_work_at_exit_is_done_and_saved(tmp_path, moment, warm):
    warm_up = "work(); paddle.clear_async_save_task_queue(); import os; os.remove('later')" if warm else ""
    run_source(f"import paddle\n{WORK}\n{warm_up}\n{MOMENTS[moment]}", cwd=tmp_path, OMP_NUM_THREADS="2")
    assert {key: float(value) for key, value in paddle.load(tmp_path / "later").items()} == pytest.approx(EXPECTED)


def test_paddle_may_first_be_imported_at_exit(tmp_path):
    source = "import atexit\n" + WORK.replace("def work():", "def work():\n    import paddle") + "atexit.register(work)"
    run_source(source, cwd=tmp_path)
    assert float(paddle.load(tmp_path / "later")["product"]) == EXPECTED["product"]


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 12, 3), reason="these refuse to fork at exit")
def test_a_handler_older_than_the_import_can_use_loader_workers():
    source = """
        import atexit
        atexit.register(lambda: print([int(batch[0]) for batch in loader]))
        import paddle
        loader = paddle.io.DataLoader(range(3), num_workers=2, persistent_workers=True)
        list(loader)
    """
    assert run_source(source) == "[0, 1, 2]"


def test_background_saves_end_in_order_before_the_program_does(tmp_path):
    source = """
        import paddle, threading
        def save_all():
            for step in range(20):
                paddle.async_save(paddle.full([1 << 16], step), "state")
        saver = threading.Thread(target=save_all, daemon=True)
        saver.start(), saver.join()
    """
    run_source(source, cwd=tmp_path)
    assert np.all(paddle.load(tmp_path / "state", return_numpy=True) == 19)


def test_loader_workers_are_refused_once_they_could_only_hang():
    source = """
        import paddle
        class Keeper:
            def __del__(self):
                try:
                    list(paddle.io.DataLoader(range(3), num_workers=1))
                except RuntimeError as error:
                    print(error)
        keeper = Keeper()
    """
    assert run_source(source).endswith("pass num_workers=0")
