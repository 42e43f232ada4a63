"""A third-party backend whose arrays have no `-=` and the like, so that Python rebinds the name instead."""

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from harness.checkpoints import OPTIMIZERS
from harness.training import descended, trained
from paddle_backends import load_backend

strict = pytest.importorskip("array_api_strict")


@pytest.fixture
def on_both(monkeypatch):
    """Runs a function on such a backend and on NumPy's, and compares the tensors that it gives."""
    array_type = type(strict.zeros(()))
    for name in "add sub mul truediv floordiv mod pow matmul and or xor lshift rshift".split():  # noqa: SIM905
        monkeypatch.delattr(array_type, f"__i{name}__")

    class Viewing(type(load_backend("strict"))):
        strided_views = True

    def compare(run, views=False):
        results = []
        for backend in (Viewing() if views else "strict", "numpy"):
            with paddle.use_backend(backend):
                paddle.seed(0)
                results.append(np.concatenate([x.numpy().ravel() for x in run()]))
        np.testing.assert_allclose(*results, rtol=1e-4, atol=1e-5)

    return compare


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        *[(kind, {}) for kind in OPTIMIZERS],
        ("SGD", {"weight_decay": 0.1}),
        ("Momentum", {"use_nesterov": True}),
        ("AdamW", {"amsgrad": True}),
        ("ASGD", {"batch_num": 3}),
        ("RMSProp", {"centered": True, "momentum": 0.5}),
    ],
)
def test_every_optimizer_steps_and_keeps_its_state(on_both, kind, settings):
    def run():
        params, _, state = trained(kind, 0.05, steps=7, **settings)
        return params + state

    on_both(run)


def test_lbfgs(on_both):
    on_both(lambda: descended(max_iter=3)[1:3])


def test_running_statistics_and_in_place_ops(on_both):
    def run():
        norm, x = paddle.nn.BatchNorm1D(2), paddle.rand([3, 2])
        norm(x)
        x[0] += 1
        return norm._mean, norm._variance, x.add_(x).scale_(3.0)

    on_both(run)


@pytest.mark.parametrize("views", [False, True])
@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.unfold(3, 3, 2),
        lambda x: F.avg_pool2d(x, 3, 1),
        lambda x: F.conv2d(x, paddle.ones([1, 1, 2, 2])),
        lambda x: F.interpolate(x, scale_factor=2, mode="bicubic"),
    ],
)
def test_gradients_that_add_up_overlapping_windows(on_both, function, views):
    def run():
        x = paddle.rand([1, 1, 4, 5], requires_grad=True)
        return paddle.grad(function(x).square().sum(), x)

    on_both(run, views)
