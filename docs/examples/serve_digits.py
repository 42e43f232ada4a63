"""Serve what `python digits.py PREFIX` exported, in both formats: `python serve_digits.py PREFIX`."""

import os
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports its use to its makers otherwise

import numpy as np
import onnxruntime
from sklearn.datasets import load_digits

from paddle import inference

prefix, digits = sys.argv[1], load_digits()
images = (digits.images[:, None] / 16).astype("float32")

predictor = inference.create_predictor(inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))
predictor.get_input_handle("images").copy_from_cpu(images)
predictor.run()
from_paddle = predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()

(from_onnx,) = onnxruntime.InferenceSession(f"{prefix}.onnx").run(None, {"images": images})

for runtime, scores in {"Paddle's predictor": from_paddle, "ONNX Runtime": from_onnx}.items():
    print(f"{runtime}: {np.mean(scores.argmax(1) == digits.target):.1%} of all the digits are right")
print(f"Their scores differ by at most {np.abs(from_paddle - from_onnx).max():.1e}")
