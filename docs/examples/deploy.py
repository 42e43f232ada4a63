"""Run a model that Paddle exported: `python deploy.py PREFIX INPUT.npy ...`, with one file for each input."""

import sys

import numpy as np

from paddle import inference

prefix, *files = sys.argv[1:]
predictor = inference.create_predictor(inference.Config(f"{prefix}.json", f"{prefix}.pdiparams"))

for name, file in zip(predictor.get_input_names(), files, strict=True):
    predictor.get_input_handle(name).copy_from_cpu(np.load(file))
predictor.run()

for name in predictor.get_output_names():
    result = predictor.get_output_handle(name).copy_to_cpu()
    print(f"{name}: {result.dtype}{list(result.shape)}, largest at {result.argmax(-1).tolist()}")
