from pathlib import Path

import numpy as np
import pytest

from harness.scripts import run_python
from paddle import inference
from paddle_adapter.core import current_backend


@pytest.mark.skipif(current_backend().name != "numpy", reason="it trains for seconds, and the files are the same")
def test_the_digits_keep_their_accuracy_in_eight_bits(tmp_path):
    digits, onnxruntime = pytest.importorskip("sklearn.datasets").load_digits(), pytest.importorskip("onnxruntime")
    prefix = tmp_path / "digits"
    run_python(Path(__file__).parents[2] / "docs" / "examples" / "digits.py", prefix, "--qat")
    held_out = np.random.default_rng(0).permutation(len(digits.target))[:360]
    images = (digits.images[held_out, None] / 16).astype("float32")
    results = onnxruntime.InferenceSession(f"{prefix}.onnx").run(None, {"images": images})
    for has_engine in (True, False):
        config = inference.Config(f"{prefix}.json", f"{prefix}.pdiparams")
        config.enable_onnxruntime() if has_engine else config.disable_onnxruntime()
        predictor = inference.create_predictor(config)
        predictor.get_input_handle("images").copy_from_cpu(images)
        predictor.run()
        results.append(predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu())
    assert min([np.mean(scores.argmax(1) == digits.target[held_out]) for scores in results]) >= 0.97
    assert b"QuantizeLinear" in Path(f"{prefix}.onnx").read_bytes()
