import os
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import paddle
from harness.scripts import run_source
from paddle_adapter.core.tensor import Storage, WeakList
from paddle_backends.numpy import threads as pool

# A fresh interpreter, since the first call of each op compiles it.
TRAINING = """
    import sys
    from concurrent.futures import ThreadPoolExecutor
    import numpy as np
    from harness.networks import NETWORKS, losses

    sys.setswitchinterval(1e-5)
    names = [name for name in NETWORKS for _ in range(2)]
    with ThreadPoolExecutor(len(names)) as threads:
        together = list(threads.map(lambda name: losses(name, 2), names))
    alone = {name: losses(name, 2) for name in NETWORKS}
    for name, seen in zip(names, together):
        np.testing.assert_allclose(seen, alone[name], rtol=1e-5, err_msg=name)
    print(len(together))
"""


def test_threads_train_at_once_as_they_do_alone():
    assert run_source(TRAINING, cwd=os.path.dirname(os.path.dirname(__file__)), OMP_NUM_THREADS="2") == "8"


def test_threads_share_a_model_for_gradients():
    model = paddle.nn.Sequential(paddle.nn.Linear(8, 8), paddle.nn.LayerNorm(8), paddle.nn.Tanh())
    batches = paddle.randn([64, 4, 8]).unbind()

    def slope(x):
        return paddle.grad((model(x) @ model[0].weight.T).sum(), model[0].weight)[0].numpy()

    with ThreadPoolExecutor(8) as threads:
        np.testing.assert_array_equal(list(threads.map(slope, batches)), list(map(slope, batches)))


def at_once(function, count=4):
    barrier = threading.Barrier(count)
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(lambda _: (barrier.wait(), function())[1], range(count)))


def test_the_pool_runs_each_item_once(monkeypatch):
    monkeypatch.setattr(pool, "thread_count", lambda: 4)
    monkeypatch.setattr(pool, "free_threads", lambda wanted: wanted)
    seen = []
    pool.for_each(seen.append, items := list(range(200_000)))
    assert sorted(seen) == items


def test_threads_get_tensors_names_and_random_numbers_of_their_own():
    x, generator = paddle.ones([1]), paddle.Generator()

    def make():
        return [(generator.random(), paddle.utils.unique_name.generate("at_once"), x + 1) for _ in range(500)]

    numbers, names, tensors = zip(*[row for rows in at_once(make) for row in rows])
    assert len(set(numbers)) == len(set(names)) == len(set(map(id, tensors))) == 2000


def test_a_sweep_loses_no_reference_that_another_thread_adds():
    references = WeakList()

    def add():
        kept = []
        for at in range(4000):
            kept.append(item := Storage())
            references.append(weakref.ref(item))
            references.append(weakref.ref(Storage()))
            if at % 200 == 0:
                references.live()
        return kept

    kept = [item for items in at_once(add) for item in items]
    assert sorted(map(id, references.live())) == sorted(map(id, kept))
