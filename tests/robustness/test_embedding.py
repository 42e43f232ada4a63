"""Living inside another program, whose settings neither change nor matter."""

from contextlib import contextmanager, nullcontext
from functools import cache

import numpy as np
import pytest

import paddle
from harness.networks import NETWORKS, losses
from harness.scripts import run_source

HOST = """
    import os, random, sys, types, warnings
    import numpy as np

    np.seterr(all="raise")
    sys.modules["paddle"] = types.ModuleType("paddle")
    uses_torch = os.environ.get("PADDLE_BACKEND") == "torch"
    if uses_torch and {torch_first}:
        import torch
        torch.set_num_threads(3)
        torch.set_default_dtype(torch.float64)
        torch.set_grad_enabled(False)

    def state():
        found = dict(errors=np.geterr(), printing=np.get_printoptions(), paddle=sys.modules["paddle"])
        found |= dict(numpy_random=np.random.get_state()[1].tolist(), numpy_position=np.random.get_state()[2])
        found |= dict(random=random.getstate(), filters=list(warnings.filters), recursion=sys.getrecursionlimit())
        if uses_torch and {torch_first}:
            found |= dict(torch_random=torch.get_rng_state().tolist(), grad=torch.is_grad_enabled())
            found |= dict(dtype=torch.get_default_dtype(), threads=torch.get_num_threads())
        return found

    before = state()
    import paddle_adapter as paddle
    nn, F = paddle.nn, paddle.nn.functional

    paddle.seed(1)
    model = nn.Sequential(nn.Conv2D(2, 4, 3), nn.BatchNorm2D(4), nn.GELU(), nn.Dropout(), nn.Flatten(2), nn.LSTM(9, 3))
    optimizer = paddle.optimizer.AdamW(parameters=model.parameters())
    model(paddle.randn([2, 2, 5, 5]))[0].mean().backward()
    optimizer.step()
    x, table = paddle.rand([3, 3]), nn.Embedding(50, 64, weight_attr=nn.initializer.TruncatedNormal())
    table(paddle.randint(0, 50, [4096])).sum().backward()
    x / 0, paddle.log(-x), paddle.exp(1e3 * x), str(x), paddle.lgamma(x), paddle.fft.fft(x), paddle.finfo("bfloat16")
    paddle.linalg.lu(x), paddle.linalg.lstsq(x, x), paddle.linalg.matrix_exp(x), paddle.linalg.triangular_solve(x, x)
    F.grid_sample(paddle.rand([1, 2, 4, 4]), paddle.rand([1, 3, 3, 2])), paddle.einsum("ij,jk,kl", x, x, x)
    paddle.audio.functional.get_window("hann", 8)
    if paddle.get_backend() != "strict":
        x.astype("bfloat16").numpy()
    list(paddle.io.DataLoader(paddle.io.TensorDataset([x])))
    print([name for name, value in state().items() if value != before[name]], "scipy.linalg" in sys.modules)
"""


@pytest.mark.parametrize("torch_first", [False, True] if paddle.get_backend() == "torch" else [False])
def test_use_leaves_the_hosts_state_alone(torch_first):
    assert run_source(HOST.format(torch_first=torch_first)) == "[] True"


@contextmanager
def default_dtype(torch, dtype):
    torch.set_default_dtype(dtype)
    try:
        yield
    finally:
        torch.set_default_dtype(torch.float32)


MODES = {
    "no_grad": lambda torch: torch.no_grad(),
    "inference_mode": lambda torch: torch.inference_mode(),
    "autocast": lambda torch: torch.autocast("cpu", torch.bfloat16),
    "float64": lambda torch: default_dtype(torch, torch.float64),
    "float16": lambda torch: default_dtype(torch, torch.float16),
}
TRAINED = ["ResNet", "LSTM", "Transformer"]
on_torch = pytest.mark.skipif(paddle.get_backend() != "torch", reason="torch's modes reach only its own backend")


def trained(name, mode=nullcontext, inside=lambda: True):
    """The parameters after three steps, where `inside()` says whether each stage runs in the mode."""

    def stage(work, *args):
        with mode() if inside() else nullcontext():
            return work(*args)

    build, shape, optimizer_name, settings = NETWORKS[name]
    paddle.seed(0)
    model = stage(build)
    x = stage(lambda: paddle.randint(0, 11, [4, *shape]) if hasattr(model, "embed") else paddle.randn([4, *shape]))
    optimizer = getattr(paddle.optimizer, optimizer_name)(parameters=model.parameters(), **settings)
    for _ in range(3):
        loss = stage(lambda: paddle.nn.functional.cross_entropy(model(x), paddle.arange(4)))
        stage(loss.backward)
        stage(lambda: model(x).square().mean().backward())  # adds to the gradients
        stage(optimizer.step)
        stage(optimizer.clear_grad)
    return np.concatenate([parameter.numpy().ravel() for parameter in model.parameters()])


undisturbed = cache(trained)


@on_torch
@pytest.mark.parametrize("pattern", ["1", "10", "01", "110"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", TRAINED)
def test_torchs_modes_change_no_result(name, mode, pattern):
    import torch

    turns = iter(pattern * 20)
    actual = trained(name, lambda: MODES[mode](torch), lambda: next(turns) == "1")
    np.testing.assert_array_equal(actual, undisturbed(name), strict=True)


@pytest.mark.parametrize("name", TRAINED)
def test_numpys_error_state_changes_no_result(name):
    with np.errstate(all="raise"):
        actual = losses(name, 2)
    np.testing.assert_array_equal(actual, losses(name, 2))
