"""On a torch newer than any we have tested, a private function that has changed gives way to its public route."""

import importlib.util

import numpy as np
import pytest

import paddle

torch = pytest.importorskip("torch")

from paddle_backends.torch import private, trials  # noqa: E402


@pytest.fixture
def as_if_newer(monkeypatch):
    """Gives the module `private` as it would load there."""
    monkeypatch.setattr(trials, "IS_TESTED", False)

    def load():
        module = importlib.util.module_from_spec(private.__spec__)
        private.__spec__.loader.exec_module(module)
        return module

    return load


def test_every_private_name_passes_its_trial(as_if_newer, monkeypatch):
    verdicts, behaves, state = {}, trials.behaves, torch.get_rng_state()
    monkeypatch.setattr(trials, "behaves", lambda name, *both: verdicts.setdefault(name, behaves(name, *both)))
    with torch.inference_mode(), torch.autocast("cpu"):
        as_if_newer()
        assert torch.is_inference_mode_enabled() and torch.is_autocast_enabled("cpu")
    assert len(verdicts) > 20 and [name for name in verdicts if not verdicts[name]] == []
    assert torch.equal(state, torch.get_rng_state())


def test_training_is_the_same_when_private_functions_have_changed(as_if_newer, monkeypatch):
    def trained():
        with paddle.use_backend("torch"):
            paddle.seed(0)
            layer = paddle.nn.Linear(3, 4)
            optimizer = paddle.optimizer.Adam(0.1, parameters=layer.parameters())
            for _ in range(3):
                paddle.nn.functional.cross_entropy(layer(paddle.rand([2, 3])), paddle.to_tensor([0, 3])).backward()
                optimizer.step()
            return layer.weight.numpy()

    expected = trained()
    monkeypatch.setattr(torch, "_fused_adam_", lambda *, renamed: None)
    monkeypatch.setattr(torch, "_log_softmax_backward_data", lambda g, *rest, out: g)
    changed = as_if_newer()
    assert changed.fused_adam_ is None and changed.fused_adamw_ is torch._fused_adamw_
    for name in ("fused_adam_", "log_softmax_backward"):
        monkeypatch.setattr(private, name, getattr(changed, name))
    np.testing.assert_allclose(trained(), expected, 1e-5)
