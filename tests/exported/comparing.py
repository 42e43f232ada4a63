"""Running a predictor, and measuring how far its outputs are from Paddle's."""

from contextlib import suppress

import numpy as np


def recorded(path):
    """The inputs and the outputs in a NAME.npz."""
    with np.load(path) as arrays:
        return [[arrays[key] for key in arrays if key.startswith(prefix)] for prefix in ("arr_", "out_")]


def predictor_on(engine, *where):
    """Our predictor: on a backend alone, or with "onnx" on ONNX Runtime wherever that can run the model."""
    import paddle

    config = paddle.inference.Config(*where)
    config.enable_onnxruntime() if engine == "onnx" else config.disable_onnxruntime()
    with paddle.use_backend(paddle.get_backend() if engine == "onnx" else engine):
        return paddle.inference.create_predictor(config)


def predicted(predictor, inputs):
    for name, values in zip(predictor.get_input_names(), inputs, strict=True):
        predictor.get_input_handle(name).copy_from_cpu(values)
    predictor.run()
    return [predictor.get_output_handle(name).copy_to_cpu() for name in predictor.get_output_names()]


def predicted_with_unknown_sizes(predictor, inputs):
    """A predictor traces with symbols from its second size on. The first, twice the rows, need not suit the model."""
    with suppress(Exception):
        predicted(predictor, [np.concatenate([x, x]) if x.ndim else x for x in inputs])
    return predicted(predictor, inputs)


def distance(ours, theirs):
    """The largest difference, as a share of the largest value. It is infinite if a shape or dtype differs."""
    if [(x.shape, x.dtype) for x in ours] != [(x.shape, x.dtype) for x in theirs]:
        return np.inf
    shares = [np.abs(x.astype("float64") - y).max() / np.abs(y).max() for x, y in zip(ours, theirs)]
    return np.nan_to_num(np.max(shares), nan=np.inf)
