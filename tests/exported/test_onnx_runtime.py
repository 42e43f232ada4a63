"""With the extra [onnx], a predictor runs on ONNX Runtime, and gives what the backend would."""

import os
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

pytest.importorskip("onnxruntime")

import paddle.nn.functional as F
from paddle.static import InputSpec

import paddle
from exported.comparing import predicted
from exported.op_cases import INPUTS
from harness.scripts import run_python
from paddle import inference, nn
from paddle_adapter.serving import runtime
from paddle_backends import cores

X = INPUTS["x"]


@pytest.fixture
def runs(monkeypatch):
    """The threads of each session that has given results."""
    seen, run = [], runtime.Session.run

    def counted(self, inputs):
        results = run(self, inputs)
        seen.extend([self._inner.get_session_options().intra_op_num_threads] * (results is not None))
        return results

    monkeypatch.setattr(runtime.Session, "run", counted)
    return seen


@pytest.fixture
def served(tmp_path):
    def serve(layer, *specs):
        paddle.jit.save(layer, str(tmp_path / "model"), list(specs))
        return inference.create_predictor(inference.Config(tmp_path, "model"))

    return serve


class Then(nn.Layer):
    def __init__(self, layer, function):
        super().__init__()
        self.layer, self.function = layer, function
        self.eval()

    def forward(self, x):
        return self.function(self.layer(x))


def agree(predictor, layer, *arrays):
    for x in arrays:
        for ours, eager in zip(
            predicted(predictor, [x]), paddle.utils.flatten(layer(paddle.to_tensor(x))), strict=True
        ):
            assert_allclose(ours, eager.numpy(), rtol=1e-4, atol=1e-5, strict=True)


def test_the_switches_mean_what_they_say(classifier, runs):
    config = inference.Config(classifier.parent)
    assert config.onnxruntime_enabled() and "ONNX Runtime" in config.summary()
    (by_default,) = predicted(inference.create_predictor(config), [X])
    for threads in (1, 999):
        config.set_cpu_math_library_num_threads(threads)
        predicted(inference.create_predictor(config).clone(), [X])
    assert runs == [cores.thread_count(), 1, cores.thread_count()]
    config.disable_onnxruntime()
    assert not config.onnxruntime_enabled()
    assert_allclose(predicted(inference.create_predictor(config), [X])[0], by_default, rtol=1e-4, atol=1e-6)
    assert len(runs) == 3


def test_a_light_model_runs_there_only_on_request(served, tmp_path, runs):
    agree(served(nn.Tanh(), InputSpec([-1])), paddle.tanh, X[0, 0, 0])
    assert not runs
    config = inference.Config(tmp_path, "model")
    config.enable_onnxruntime()
    agree(inference.create_predictor(config), paddle.tanh, X[0, 0, 0])
    assert runs


def test_without_the_extra_it_says_so_and_runs(classifier, monkeypatch, runs):
    monkeypatch.setattr(runtime, "is_installed", lambda: False)
    config = inference.Config(classifier.parent)
    with pytest.warns(UserWarning, match=r"paddle-adapter\[onnx\]"):
        config.enable_onnxruntime()
    assert predicted(inference.create_predictor(config), [X])[0].shape == (3, 3) and not runs


def test_sizes_after_the_first_share_one_session(served, runs):
    layer = nn.TransformerEncoderLayer(8, 2, 8).eval()
    predictor = served(layer, InputSpec([-1, -1, 8]))
    agree(predictor, layer, X[:, 0], X[:2, 1, :5], X[:, 2], X[1:, 0, 2:])
    assert (len(runs), len(predictor._runner.runners[False].first.versions)) == (4, 1)


def test_an_offset_before_a_padded_convolution(served, runs):
    layer = nn.Sequential(Then(nn.Conv2D(4, 4, 1), lambda x: F.hardswish(x) * 2 - 1), nn.Conv2D(4, 4, 3, padding=1))
    agree(served(layer, InputSpec([-1, 4, -1, -1])), layer, X, X[:1, :, 1:])
    assert len(runs) == 2


@pytest.mark.parametrize("tail", [paddle.lgamma, lambda x: x[x > 0] * 2, lambda x: x * 2 if x.sum() > 0 else -x])
def test_what_it_lacks_is_replayed_after_it(served, runs, tail):
    layer = Then(nn.Linear(8, 3), tail)
    agree(served(layer, InputSpec([-1, 8])), layer, X[0, 0], -X[1, 0], X[0, 1, 2:])
    assert len(runs) >= 3


def test_draws_follow_the_seed(served, runs):
    predictor, results = served(Then(nn.Linear(8, 3), lambda x: x + paddle.rand([3])), InputSpec([-1, 8])), []
    for seed in (1, 2, 1):
        paddle.seed(seed)
        results.append(predicted(predictor, [X[0, 0]])[0].tolist())
    assert results[0] == results[2] != results[1] and len(runs) == 3


def test_nan_and_empty_inputs_are_left_to_the_backend(served, runs):
    layer = Then(nn.LSTM(8, 4), lambda results: results[0].max(-1))
    spoilt = X[:, 0].copy()
    spoilt[1, 2, 3] = np.nan
    agree(served(layer, InputSpec([-1, -1, 8])), layer, X[:, 0], X[:2, 0], spoilt, X[:0, 0])
    assert len(runs) == 2


@pytest.mark.parametrize("bad", [-1, 5])
def test_a_bad_id_is_named(served, bad):
    predictor = served(nn.Sequential(nn.Embedding(5, 3), nn.Linear(3, 2)), InputSpec([-1], "int64"))
    with pytest.raises(ValueError, match=f"but got {bad}"):
        predicted(predictor, [np.array([0, bad])])
    assert predicted(predictor, [np.array([0, 4])])[0].shape == (2, 2)


@pytest.mark.skipif(not hasattr(os, "fork") or paddle.get_backend() != "numpy", reason="needs fork, and is slow")
def test_it_reports_to_nobody_and_a_forked_child_can_use_it_and_end(classifier, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    script = """
import os, sys, numpy as np
from exported.comparing import predicted
from paddle import inference
def note(event, args):
    if event == "import" and args[0].startswith("onnxruntime"):
        seen.add(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(note)
seen, x = set(), np.ones([2, 4, 9, 9], "float32")
predictor = inference.create_predictor(inference.Config(sys.argv[1]))
before = predicted(predictor, [x])[0]
if not os.fork():
    sys.exit(not np.allclose(predicted(predictor, [x[:1]])[0], before[:1], atol=1e-5))
print(seen, os.wait()[1])
"""
    assert run_python("-c", script, classifier.parent, cwd=Path(__file__).parents[1], OMP_NUM_THREADS="2") == "{'1'} 0"
