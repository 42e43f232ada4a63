import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import paddle
from harness.scripts import run_source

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
